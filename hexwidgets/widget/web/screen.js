// @ts-check
// One display of a board: the stage, the status line, the panel, and the sheets that cover them.

import { BannerCard } from "./banner.js";
import { allControls, localButton } from "./controls.js";
import { deviceMarkup, deviceWords } from "./device.js";
import { element, setMarkup, setText } from "./dom.js";
import { Frame } from "./frame.js";
import { HelpSheet } from "./help.js";
import { listenToKeys } from "./keys.js";
import { isApp, kernelNews } from "./page.js";
import { Panel } from "./panel.js";
import { listenToPointer } from "./pointer.js";
import { reveal } from "./reveal.js";
import { SavedSheet } from "./saved.js";
import { Stage } from "./stage.js";
import { ZoomControls } from "./zoom.js";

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
  /** @type {Actions} */
  #actions;

  #caption = element("span", "hexw-hover-caption");
  #spoken = element("span", "hexw-spoken", { ariaLive: "polite", ariaAtomic: "true" });
  #stage = new Stage((text) => setText(this.#caption, deviceWords(text)));
  #prompt = element("div", "hexw-prompt", { hidden: true, ariaLive: "polite" });
  #status = element("span", "hexw-status", { role: "status" });
  #offer = element("span", "hexw-offer", { hidden: true });
  #offerOwner = element("span", "hexw-offer-owner");
  #goal = element("div", "hexw-goal", { hidden: true });
  #panel;
  #banner = new BannerCard();
  #errorSummary = element("summary", "");
  #errorDetails = element("pre", "");
  #error = element("div", "hexw-error", { hidden: true, role: "alert" });
  #news = element("div", "hexw-news", { role: "status" });
  #help = new HelpSheet(() => this.#toggleSheet(this.#help));
  #saved;
  #zoom;

  /**
   * @param {HTMLElement} overlay
   * @param {Session} session
   */
  constructor(overlay, session) {
    this.#overlay = overlay;
    this.#session = session;
    const { link, autosave } = session;
    this.#saved = new SavedSheet(autosave, () => this.#toggleSheet(this.#saved));
    this.#panel = new Panel(session, {
      saved: () => this.#toggleSheet(this.#saved),
      help: () => this.#toggleSheet(this.#help),
      fullScreen: () => this.#frame?.toggleFull(),
    });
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
    const fullScreen = () => this.#frame?.toggleFull();
    this.#zoom = new ZoomControls(this.#stage, session.projection, fullScreen, this.#ending.signal);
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
    this.#stage.refuse(deviceWords(text), at);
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
      controls: () => this.#panel.showControls(this.#actions),
      hotspots: () => this.#stage.setHotspots(model.get("hotspots")),
      aim: () => this.#stage.setAim(model.get("aim")),
      spoken: () => setText(this.#spoken, model.get("spoken")),
      error: () => this.#showError(),
      saved: () => this.#showSaved(),
      records: () => this.#showSaved(),
    };
    painters[part]();
    if (onControl && !focused?.getClientRects().length) this.#stage.focus();
  }

  #assemble() {
    const { autosave } = this.#session;
    const resume = { label: "Resume", icon: "play", tip: "Go on where you left off" };
    this.#offer.append(
      this.#offerOwner,
      localButton(resume, () => autosave.resume()),
      localButton({ label: "Do not resume", icon: "cross", style: "icon" }, () =>
        autosave.decline(),
      ),
    );
    this.#error.append(
      element("details", "", {}, this.#errorSummary, this.#errorDetails),
      localButton({ label: "Dismiss", icon: "cross", style: "icon" }, () =>
        this.#session.dismissError(),
      ),
    );
    const bar = element("div", "hexw-bar", {}, this.#status, this.#caption, this.#offer);
    this.#overlay.classList.add("hexw-overlay");
    this.#overlay.append(this.#prompt, this.#goal, this.#stage.lightBox, this.#stage.node, bar);
    this.#overlay.append(
      this.#zoom.node,
      this.#panel.node,
      this.#help.node,
      this.#saved.node,
      this.#news,
      this.#spoken,
      this.#error,
    );
  }

  #allControls() {
    const { model, scene } = this.#session;
    return allControls([...(scene?.banner?.controls ?? []), ...model.get("controls")]);
  }

  #showScene() {
    const { scene, link, autosave } = this.#session;
    const downloads = this.#allControls().some(({ kind }) => kind === "Download");
    const stored = autosave.entries.some(({ id }) => id === autosave.id) && !autosave.failed;
    const kept = autosave.backup ? stored : null;
    const news = kernelNews(link.state, { app: isApp(), downloads, kept });
    setText(this.#news, link.state === "waiting" && scene?.busy ? "" : deviceWords(news));
    this.#showSaved();
    if (!scene) return;
    this.#panel.showTitle(scene.title);
    setText(this.#status, deviceWords(scene.status));
    setText(this.#goal, deviceWords(scene.goal));
    this.#goal.hidden = !scene.goal || !!scene.prompt;
    setMarkup(this.#prompt, `<div>${deviceMarkup(scene.prompt)}</div>`);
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
    const owner = autosave.offer?.owner;
    setText(this.#offerOwner, owner ? `Saved by ${owner}` : "");
    this.#panel.showSwitches();
    this.#saved.show();
    this.#showActivity();
  }

  #showFrame() {
    const { scene, projection, resting } = this.#session;
    this.#stage.setBox(projection.box, projection.large?.kept);
    this.#zoom.show(scene?.panel ?? true);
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
    const { model, drawingError } = this.#session;
    const [summary = "", ...details] = (model.get("error") || drawingError).split("\n");
    this.#error.hidden = !summary;
    setText(this.#errorSummary, summary);
    setText(this.#errorDetails, details.join("\n"));
  }

  /** @param {BannerData | null} banner */
  #showBanner(banner) {
    const { node } = this.#banner;
    const news = this.#banner.show(banner, this.#actions);
    const previous = banner?.cover ? this.#stage.node : this.#panel.header;
    if (banner && previous.nextSibling !== node) previous.after(node);
    if (!news) return;
    this.#panel.node.scrollTop = 0;
    if (news === "win") this.#stage.throwConfetti();
    this.#session.play([[news, 0]]);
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
    const { signal } = this.#ending;
    const onFull = (/** @type {boolean} */ full) => {
      this.#panel.showFull(full);
      this.#stage.focus();
    };
    const frame = new Frame(root, onFull, signal);
    // A finger counts as a gesture only as it lifts. Keys are stopped before they reach the root.
    for (const type of ["pointerdown", "pointerup"]) {
      root.addEventListener(type, () => this.#wakeSound(), { signal, capture: true });
    }
    const keyActions = {
      claimed: () => this.#allControls().flatMap((each) => ("key" in each && each.key) || []),
      send: (/** @type {string} */ key) => {
        this.#wakeSound();
        if (!this.#openSheet())
          session.input({ type: "Key", key, render_id: session.projection.newest });
      },
      zoom: (/** @type {KeyboardEvent} */ event) => this.#zoom.press(event),
      help: () => session.scene?.panel && this.#toggleSheet(this.#help),
      fullScreen: () => frame.toggleFull(),
      escape: () => {
        const sheet = this.#openSheet();
        if (sheet) this.#toggleSheet(sheet);
        else frame.leave();
      },
    };
    listenToKeys(root, this.#stage, keyActions, signal);
    this.#frame = frame;
    this.#observer.observe(root);
    requestAnimationFrame(() => reveal(root, this.#stage.node));
    this.#showScene();
  }

  #wakeSound() {
    if (this.#session.model.get("audible")) this.#session.sound.wake();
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
    // On a phone the button that opens a sheet is below it, and may be a screen away.
    if (opening) sheet.closeButton.scrollIntoView({ block: "nearest" });
  }
}
