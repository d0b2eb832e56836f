// @ts-check
// One display of a board: the stage, the status line, the panel, and the sheets that cover them.

import { allControls, localButton, renderControls } from "./controls.js";
import { element, setMarkup, setText } from "./dom.js";
import { Frame } from "./frame.js";
import { HelpSheet } from "./help.js";
import { icon } from "./icons.js";
import { listenToKeys } from "./keys.js";
import { isApp, kernelNews } from "./page.js";
import { listenToPointer } from "./pointer.js";
import { reveal } from "./reveal.js";
import { SavedSheet, savedTitle } from "./saved.js";
import { Stage } from "./stage.js";

/** @import { Actions } from "./controls.js" */
/** @import { BannerData, XY } from "./messages.js" */
/** @import { Part, Session } from "./session.js" */

export class Screen {
  #overlay;
  #session;
  #ending = new AbortController();
  #observer = new ResizeObserver(() => this.#resized());
  /** @type {Frame | undefined} */
  #frame;
  #bannerShown = "";
  #celebrated = true; // A game that was won before this display appeared gets no confetti.
  /** @type {Actions} */
  #actions;

  #caption = element("span", "hexw-hover-caption");
  #stage = new Stage((text, byKeyboard) => {
    this.#caption.ariaLive = byKeyboard ? "polite" : "off";
    setText(this.#caption, text);
  });
  #prompt = element("div", "hexw-prompt", { hidden: true, ariaLive: "polite" });
  #status = element("span", "hexw-status", { role: "status" });
  #offer = element("span", "hexw-offer", { hidden: true });
  #title = element("span", "hexw-title");
  #controls = element("div", "hexw-controls");
  #panel = element("div", "hexw-panel");
  #bannerTitle = element("div", "hexw-banner-title");
  #bannerText = element("div", "hexw-banner-text");
  #bannerControls = element("div", "hexw-controls");
  #banner = element("div", "", { hidden: true });
  #errorSummary = element("summary", "");
  #errorDetails = element("pre", "");
  #error = element("div", "hexw-error", { hidden: true, role: "alert" });
  #news = element("div", "hexw-news", { role: "status" });
  #help = new HelpSheet(() => this.#toggleSheet(this.#help));
  #saved;
  #savedButton = localButton({ label: "Saved games", icon: "saved", style: "icon" }, () =>
    this.#toggleSheet(this.#saved),
  );
  #fullButton = localButton(
    { label: "Full screen", icon: "enlarge", key: "f", style: "icon" },
    () => this.#frame?.toggleFull(),
  );

  /**
   * @param {HTMLElement} overlay
   * @param {Session} session
   */
  constructor(overlay, session) {
    this.#overlay = overlay;
    this.#session = session;
    const { link, autosave } = session;
    this.#saved = new SavedSheet(autosave, () => this.#toggleSheet(this.#saved));
    this.#actions = {
      use: (id, value) => session.input({ type: "Use", id, value: value ?? null }),
      useLatest: (id, value) => {
        autosave.touch();
        link.sendLatest(id, { type: "Use", id, value });
      },
      upload: (id, file) => {
        autosave.touch();
        return link.sendFile("upload", id, file).catch(({ message }) => this.refuse(message));
      },
      caughtUp: () => link.answeredSoon(),
      backup: () => autosave.text,
      drafts: new Map(),
    };
    this.#assemble();
    listenToPointer(this.#stage, session, this.#ending.signal);
    this.#observer.observe(this.#stage.node);
  }

  close() {
    this.#ending.abort();
    this.#observer.disconnect();
    this.#stage.setPointer(null);
  }

  /** @returns {XY} */
  size() {
    return [this.#stage.node.clientWidth, this.#stage.node.clientHeight];
  }

  /**
   * @param {string} text
   * @param {XY | null} [at]
   */
  refuse(text, at) {
    this.#stage.refuse(text, at);
  }

  /**
   * If this takes away the focused control, the board gets the keys.
   * @param {Part} part
   */
  show(part) {
    const { model } = this.#session;
    const focused = document.activeElement;
    const onControl = focused !== this.#stage.node && this.#overlay.contains(focused);
    const painters = {
      scene: () => this.#showScene(),
      frame: () => this.#showFrame(),
      activity: () => this.#showActivity(),
      controls: () => renderControls(this.#controls, model.get("controls"), this.#actions),
      hotspots: () => this.#stage.setHotspots(model.get("hotspots")),
      aim: () => this.#stage.setAim(model.get("aim")),
      error: () => this.#showError(),
      saved: () => this.#showSaved(),
      records: () => this.#showActivity(),
    };
    painters[part]();
    if (onControl && !focused?.getClientRects().length) this.#stage.focus();
  }

  #assemble() {
    const { autosave, link } = this.#session;
    const resume = { label: "Resume", icon: "play", tip: "Go on where you left off" };
    this.#offer.append(
      localButton(resume, () => autosave.resume()),
      localButton({ label: "Do not resume", icon: "cross", style: "icon" }, () =>
        autosave.decline(),
      ),
    );
    const help = localButton({ label: "Help", icon: "help", key: "?", style: "icon" }, () =>
      this.#toggleSheet(this.#help),
    );
    const header = [this.#title, this.#savedButton, help, this.#fullButton];
    this.#panel.append(element("div", "hexw-header", {}, ...header), this.#controls);
    this.#banner.append(this.#bannerTitle, this.#bannerText, this.#bannerControls);
    this.#error.append(
      element("details", "", {}, this.#errorSummary, this.#errorDetails),
      localButton({ label: "Dismiss", icon: "cross", style: "icon" }, () =>
        link.send({ type: "Dismiss" }),
      ),
    );
    const bar = element("div", "hexw-bar", {}, this.#status, this.#caption, this.#offer);
    this.#overlay.classList.add("hexw-overlay");
    this.#overlay.append(this.#prompt, this.#stage.lightBox, this.#stage.node, bar, this.#panel);
    this.#overlay.append(this.#help.node, this.#saved.node, this.#news, this.#error);
  }

  #allControls() {
    const { model, scene } = this.#session;
    return allControls([...(scene?.banner?.controls ?? []), ...model.get("controls")]);
  }

  #showScene() {
    const { scene, link, autosave } = this.#session;
    const downloads = this.#allControls().some(({ kind }) => kind === "Download");
    const kept = autosave.entries.some(({ id }) => id === autosave.id) && !autosave.failed;
    const news = kernelNews(link.state, { app: isApp(), downloads, kept });
    setText(this.#news, link.state === "waiting" && scene?.busy ? "" : news);
    this.#showSaved();
    if (!scene) return;
    setText(this.#title, scene.title);
    setText(this.#status, scene.status);
    setMarkup(this.#prompt, `<div>${scene.prompt}</div>`);
    this.#prompt.hidden = !scene.prompt;
    this.#help.show(scene.help);
    this.#status.classList.toggle("hexw-busy", scene.busy);
    this.#stage.node.ariaLabel = `${scene.title} board. The arrow keys aim and Enter plays.`;
    this.#stage.setSparks(scene.sparks);
    this.#frame?.show(scene, link.state === "gone");
    this.#showFrame();
  }

  #showSaved() {
    const { autosave, link } = this.#session;
    this.#offer.hidden = !autosave.offer || link.state === "gone";
    this.#savedButton.hidden = !autosave.backup;
    this.#savedButton.classList.toggle("hexw-warning", autosave.failed);
    this.#savedButton.ariaLabel = savedTitle(autosave);
    this.#savedButton.title = savedTitle(autosave);
    this.#saved.show();
    this.#showActivity();
  }

  #showFrame() {
    const { scene, pacer, resting } = this.#session;
    this.#stage.setBox(pacer.box);
    this.#stage.showAtRest(resting ? scene : null);
    this.#showActivity();
    // A banner waits for the animation, so that it does not give away the ending.
    if (scene && (resting || !scene.banner)) this.#showBanner(scene.banner);
  }

  #showActivity() {
    const busy = String(this.#session.busy);
    if (this.#stage.node.ariaBusy !== busy) this.#stage.node.ariaBusy = busy;
  }

  #showError() {
    const [summary, ...details] = this.#session.model.get("error").split("\n");
    this.#error.hidden = !summary;
    setText(this.#errorSummary, summary);
    setText(this.#errorDetails, details.join("\n"));
  }

  /** @param {BannerData | null} banner */
  #showBanner(banner) {
    if (this.#bannerShown === JSON.stringify(banner)) return;
    this.#bannerShown = JSON.stringify(banner);
    this.#banner.hidden = !banner;
    if (banner?.confetti && !this.#celebrated) this.#stage.throwConfetti();
    this.#celebrated = !!banner?.confetti;
    if (!banner) return;
    this.#banner.className = banner.cover ? "hexw-menu" : "hexw-banner";
    const previous = banner.cover ? this.#stage.node : this.#panel.firstChild;
    if (previous.nextSibling !== this.#banner) previous.after(this.#banner);
    setText(this.#bannerTitle, banner.title);
    setText(this.#bannerText, banner.text);
    renderControls(this.#bannerControls, banner.controls, this.#actions);
  }

  // The grid that holds the canvas is another widget, found once this one is on the page.
  #resized() {
    const root = this.#overlay.closest(".hexw");
    if (!this.#frame && root instanceof HTMLElement) this.#settleIn(root);
    requestAnimationFrame(() => this.#frame?.layOut());
    this.#session.reportStage();
  }

  /** @param {HTMLElement} root */
  #settleIn(root) {
    const session = this.#session;
    const frame = new Frame(root, (full) => {
      this.#fullButton.firstChild?.replaceWith(icon(full ? "shrink" : "enlarge"));
      this.#stage.focus();
    });
    const keyActions = {
      claimed: () => this.#allControls().flatMap((each) => ("key" in each && each.key) || []),
      send: (/** @type {string} */ key) => {
        if (!this.#openSheet()) session.input({ type: "Key", key, take: session.pacer.newest });
      },
      help: () => this.#toggleSheet(this.#help),
      fullScreen: () => frame.toggleFull(),
      escape: () => {
        const sheet = this.#openSheet();
        if (sheet) this.#toggleSheet(sheet);
        else frame.leave();
      },
    };
    listenToKeys(root, this.#stage, keyActions, this.#ending.signal);
    this.#frame = frame;
    this.#observer.observe(root);
    requestAnimationFrame(() => reveal(root, this.#stage.node));
    this.#showScene();
  }

  #openSheet() {
    return [this.#help, this.#saved].find(({ node }) => !node.hidden);
  }

  /** @param {HelpSheet | SavedSheet} sheet */
  #toggleSheet(sheet) {
    const opening = sheet.node.hidden;
    for (const each of [this.#help, this.#saved]) each.node.hidden = each !== sheet || !opening;
    this.#saved.show();
    (opening ? sheet.closeButton : this.#stage.node).focus({ preventScroll: true });
  }
}
