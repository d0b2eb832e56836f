// The entry point, and what all the displays of one board share.

class Shared {
  screens = new Set();
  autosave = new Autosave();
  resizing = false;
  #ending = new AbortController();
  #attached;
  #fresh = true;
  #reported = "";
  #stageTimer;
  #tickTimer;

  constructor(model) {
    this.model = model;
    this.link = new Link(model, () => this.each("showScene"), () => this.each("showActivity"));
    this.pacer = new Pacer(() => (this.each("showFrame"), this.#scheduleTick()));
    const { signal } = this.#ending;
    signal.addEventListener("abort", this.link.watchKernel(() => this.reportStage(true)));
    window.addEventListener("pagehide", () => this.autosave.store(), { signal });
    for (const target of [window, visualViewport]) target.addEventListener("resize", () => this.reportStage(), { signal });

    const onStages = (use) => () => this.screens.forEach((screen) => use(screen.stage));
    model.on("msg:custom", (message) => this.#receive(message));
    model.on("change:scene", () => (this.each("showScene"), this.#scheduleTick()));
    model.on("change:controls", () => this.each("showControls"));
    model.on("change:error", () => this.each("showError"));
    model.on("change:hotspots", onStages((stage) => stage.setHotspots(model.get("hotspots"))));
    model.on("change:aim", onStages((stage) => stage.setAim(model.get("aim"))));
    model.on("change:notice", onStages((stage) => stage.refuse(model.get("notice")?.text ?? "", model.get("notice")?.at)));
  }

  get resting() {
    return !this.pacer.playing && this.pacer.finished >= this.model.get("scene").take;
  }

  each(method) {
    this.screens.forEach((screen) => screen.show(method));
  }

  async display(el) {
    this.#attached ??= this.model.widget_manager.get_model(this.model.get("canvas_id")).then((canvas) => this.pacer.attach(canvas));
    await this.#attached;
    const screen = new Screen(el, this);
    this.screens.add(screen);
    screen.showScene();
    screen.showControls();
    screen.showError();
    screen.stage.setHotspots(this.model.get("hotspots"));
    screen.stage.setAim(this.model.get("aim"));
    return () => {
      this.screens.delete(screen);
      screen.close();
    };
  }

  input(message) {
    this.autosave.touched = true;
    this.link.send({ ...message, seen: this.pacer.stamp });
  }

  upload(label, file) {
    this.autosave.touched = true;
    return this.link.sendFile(label, file);
  }

  // Python draws nothing until it hears of a stage. All displays show one canvas, sized for the
  // largest. "Fresh" says that this page has none of the images or backup sent before.
  reportStage(fresh = false) {
    this.#fresh ||= fresh;
    clearTimeout(this.#stageTimer);
    this.resizing = true;
    this.#stageTimer = setTimeout(() => {
      this.resizing = false;
      queueMicrotask(() => this.each("showActivity"));
      const sizes = [...this.screens].map(({ stage }) => [stage.node.clientWidth, stage.node.clientHeight]);
      const [size] = sizes.filter(([w, h]) => w && h).sort((a, b) => b[0] * b[1] - a[0] * a[1]);
      if (!size) return;
      const density = devicePixelRatio * Math.ceil(visualViewport.scale - 0.1);
      if (this.#reported === (this.#reported = String([size, density])) && !this.#fresh) return;
      this.link.send({ type: "stage", size, density, fresh: this.#fresh });
      this.#fresh = false;
    }, this.#fresh ? 20 : 90);
  }

  close() {
    this.#ending.abort();
    clearTimeout(this.#stageTimer);
    clearTimeout(this.#tickTimer);
    this.autosave.store();
  }

  #receive(message) {
    if (message.type === "ack") this.link.acknowledge(message.serial);
    if (message.type === "wake") setTimeout(() => this.link.send({ type: "wake" }), 100);
    if (message.type !== "backup" || !this.#reported) return;
    const offered = this.autosave.offers.length;
    this.autosave.receive(message);
    if (offered !== this.autosave.offers.length) this.each("showScene");
  }

  // The browser keeps time for the kernel, which therefore needs no threads.
  #scheduleTick() {
    clearTimeout(this.#tickTimer);
    const { tick, refresh } = this.model.get("scene");
    if (tick == null || !this.resting || !this.screens.size) return;
    this.#tickTimer = setTimeout(() => this.link.send({ type: "tick", refresh }), tick * 1000);
  }
}

export default () => {
  let shared;
  return {
    initialize({ model }) {
      shared = new Shared(model);
      return () => shared.close();
    },
    render: ({ el }) => shared.display(el),
  };
};
