// One display of a board: the stage, the status line, the panel, and the sheets that cover them.

const PANEL_WIDTH = 264;
const NARROWEST_STAGE = 330;
const GENERAL_HELP =
  "Keyboard: the arrows aim, Enter clicks and Space right-clicks. F fills the screen.\n" +
  "Touch: tap to click, hold to right-click, pinch to zoom.";
const KERNEL_NEWS = {
  waiting: "Waiting for the kernel, which may be running a cell. Your clicks are kept.",
  offline: "The connection to the kernel is lost. Download still saves your work.",
  gone: "The kernel has stopped. Download still saves your work; run the cell again to resume it.",
};

class Screen {
  root = null;
  #ending = new AbortController();
  #size;
  #celebrated = true; // A game that was won before this display appeared gets no confetti.

  constructor(el, shared) {
    Object.assign(this, { el, shared });
    this.actions = {
      use: (label, value) => shared.input({ type: "control", label, value }),
      drag: (label, value) => shared.link.sendLatest(label, { type: "control", label, value }),
      upload: (label, file) => shared.upload(label, file).catch(({ message }) => this.stage.refuse(message)),
      backup: () => shared.autosave.text,
    };
    this.#build();
    listenToPointer(this.stage, shared, this.#ending.signal);
    this.observer = new ResizeObserver(() => this.#resized());
    this.observer.observe(this.stage.node);
  }

  close() {
    this.#ending.abort();
    this.observer.disconnect();
    this.stage.setPointer(null);
  }

  // Calls one of the methods below. If it takes away the focused control, the board gets the keys.
  show(method) {
    const focused = this.el.contains(document.activeElement) && document.activeElement;
    this[method]();
    if (focused && focused !== this.stage.node && !focused.getClientRects().length) this.stage.focus();
  }

  showScene() {
    const { model, link, autosave } = this.shared;
    const scene = model.get("scene");
    setText(this.title, scene.title ?? "");
    setText(this.helpText, [scene.help, GENERAL_HELP].filter(Boolean).join("\n\n"));
    setText(this.status, scene.status ?? "");
    setText(this.news, link.state === "waiting" && scene.busy ? "" : (KERNEL_NEWS[link.state] ?? ""));
    this.stage.node.ariaLabel = `${scene.title} board. The arrow keys aim and Enter plays.`;
    this.stage.node.classList.toggle("hexw-no-pointer", !!scene.sparks);
    this.stage.sparks.setColor(scene.sparks);
    this.offer.hidden = !autosave.offers.length || link.state === "gone";
    this.offer.children[1].hidden = autosave.offers.length < 2;
    this.status.classList.toggle("hexw-busy", !!scene.busy);
    this.root?.style.setProperty("--hexw-ground", scene.ground ?? "");
    this.root?.classList.toggle("hexw-night", !!scene.dark);
    this.root?.classList.toggle("hexw-gone", link.state === "gone");
    if (this.#size !== String(scene.size)) this.#layOut();
    this.showFrame();
  }

  showFrame() {
    const { model, pacer } = this.shared;
    const { banner, pulse } = model.get("scene");
    const resting = this.shared.resting;
    this.stage.setBox(pacer.box);
    this.stage.node.classList.toggle("hexw-playing", !resting);
    setMarkup(this.stage.pulse, (resting && pulse) || "");
    this.showActivity();
    // A banner waits for the animation, so that it does not give away the ending.
    if (resting || !banner) this.#showBanner(banner);
  }

  showActivity() {
    const { resting, resizing, link, pacer } = this.shared;
    const busy = String(!resting || resizing || !link.idle || !pacer.box);
    if (this.stage.node.ariaBusy !== busy) this.stage.node.ariaBusy = busy;
  }

  showControls() {
    renderControls(this.controls, this.shared.model.get("controls"), this.actions);
  }

  showError() {
    const [summary, ...details] = this.shared.model.get("error").split("\n");
    this.error.hidden = !summary;
    setText(this.errorSummary, summary);
    setText(this.errorDetails, details.join("\n"));
  }

  #build() {
    const button = (control, onClick) => {
      const made = makeButton(onClick);
      made.update(control);
      return made.node;
    };
    const part = (name, tag, className, properties, ...children) =>
      (this[name] = element(tag, className, properties, ...children));
    const { shared } = this;
    const resume = (index) => this.actions.upload(null, new Blob([shared.autosave.accept(index)]));

    part("caption", "span", "hexw-hover-caption", {});
    this.stage = new Stage((text, byKeyboard) => {
      this.caption.ariaLive = byKeyboard ? "polite" : "off";
      setText(this.caption, text);
    });
    part("offer", "span", "hexw-offer", { hidden: true },
      button({ label: "Resume", icon: "play", tip: "Go on where you left off" }, () => resume(0)),
      button({ label: "Earlier", tip: "Resume the longer one that came before it" }, () => resume(1)),
      button({ label: "Do not resume", icon: "cross", style: "icon" }, () => {
        shared.autosave.decline();
        shared.each("showScene");
      }));
    const bar = element("div", "hexw-bar", {}, part("status", "span", "hexw-status", { role: "status" }), this.caption, this.offer);

    this.fullButton = button({ label: "Full screen", icon: "enlarge", key: "f", style: "icon" }, () => this.#toggleFull());
    const header = element("div", "hexw-header", {},
      part("title", "span", "hexw-title", {}),
      button({ label: "Help", icon: "help", key: "?", style: "icon" }, () => this.#toggleHelp()),
      this.fullButton);
    part("banner", "div", "", { hidden: true },
      part("bannerTitle", "div", "hexw-banner-title", {}),
      part("bannerText", "div", "hexw-banner-text", {}),
      part("bannerControls", "div", "hexw-controls", {}));
    part("panel", "div", "hexw-panel", {}, header, part("controls", "div", "hexw-controls", {}));

    part("help", "div", "hexw-help", { hidden: true, role: "dialog", ariaLabel: "Help" },
      part("helpText", "div", "hexw-help-text", {}),
      button({ label: "Close help", style: "primary" }, () => this.#toggleHelp()));
    part("error", "div", "hexw-error", { hidden: true, role: "alert" },
      element("details", "", {}, part("errorSummary", "summary", "", {}), part("errorDetails", "pre", "", {})),
      button({ label: "Dismiss", icon: "cross", style: "icon" }, () => shared.link.send({ type: "dismiss" })));
    part("news", "div", "hexw-news", { role: "status" });

    this.el.classList.add("hexw-overlay");
    this.el.append(this.stage.lightBox, this.stage.node, bar, this.panel, this.help, this.news, this.error);
  }

  #showBanner(banner) {
    if (this.banner.shown === (this.banner.shown = JSON.stringify(banner))) return;
    this.banner.hidden = !banner;
    if (banner?.confetti && !this.#celebrated) this.stage.throwConfetti();
    this.#celebrated = !!banner?.confetti;
    if (!banner) return;
    this.banner.className = banner.cover ? "hexw-menu" : "hexw-banner";
    const [parent, before] = banner.cover ? [this.el, this.stage.node.nextSibling] : [this.panel, this.controls];
    if (this.banner.parentNode !== parent) parent.insertBefore(this.banner, before);
    setText(this.bannerTitle, banner.title);
    setText(this.bannerText, banner.text);
    renderControls(this.bannerControls, banner.controls, this.actions);
  }

  // The grid that holds the canvas is another widget, found once this one is on the page.
  #resized() {
    if (!this.root && this.el.closest(".hexw")) {
      this.root = this.el.closest(".hexw");
      // The canvas's own key and wheel handlers would trap Tab and stop scrolling.
      this.root.querySelector(":scope > canvas")?.setAttribute("inert", "");
      const keys = { f: () => this.#toggleFull(), "?": () => this.#toggleHelp(), escape: () => this.#escape() };
      const send = (key) => this.help.hidden && this.shared.input({ type: "key", key });
      listenToKeys(this.root, this.stage, keys, send, this.#ending.signal);
      this.root.addEventListener("fullscreenchange", () => this.#setFull(!!document.fullscreenElement));
      this.observer.observe(this.root);
      this.showScene();
    }
    requestAnimationFrame(() => this.#layOut());
    this.shared.reportStage();
  }

  #layOut() {
    if (!this.root?.clientWidth) return;
    const [width, height] = this.shared.model.get("scene").size ?? [];
    const fixed = !!width && !this.root.classList.contains("hexw-full");
    this.root.classList.toggle("hexw-fixed", fixed);
    this.root.style.setProperty("--hexw-size", fixed ? `${width} / ${height}` : "");
    this.root.style.setProperty("--hexw-width", fixed ? `${width}px` : "");
    const needed = PANEL_WIDTH + Math.max(fixed ? width : 0, NARROWEST_STAGE);
    this.root.classList.toggle("hexw-narrow", this.root.clientWidth < needed);
    if (this.#size !== (this.#size = String(this.shared.model.get("scene").size))) this.shared.reportStage();
  }

  #toggleHelp() {
    this.help.hidden = !this.help.hidden;
    (this.help.hidden ? this.stage.node : this.help.lastChild).focus({ preventScroll: true });
  }

  #escape() {
    if (!this.help.hidden) this.#toggleHelp();
    else if (this.root.classList.contains("hexw-full")) this.#toggleFull();
    else this.root.parentElement.closest("[tabindex]")?.focus({ preventScroll: true });
  }

  // Phones either lack true full screen or forbid zoom in it, so there the board fills the page.
  #toggleFull() {
    const { root } = this;
    if (document.fullscreenElement) return document.exitFullscreen();
    if (document.fullscreenEnabled && !matchMedia("(pointer: coarse)").matches) return root.requestFullscreen();
    root.popover = root.popover ? null : "manual";
    if (root.popover) root.showPopover();
    this.#setFull(!!root.popover);
  }

  #setFull(full) {
    this.root.classList.toggle("hexw-full", full);
    this.fullButton.firstChild.replaceWith(icon(full ? "shrink" : "enlarge"));
    this.stage.focus();
    this.#layOut();
  }
}
