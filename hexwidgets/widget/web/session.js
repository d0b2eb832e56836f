// @ts-check
// What all the displays of one board share: the link, the frames, the backup and the records.

import { Autosave } from "./autosave.js";
import { Link } from "./link.js";
import { hubUser, isApp, serverPath } from "./page.js";
import { Prefetcher } from "./prefetcher.js";
import { Projection } from "./projection.js";
import { Records } from "./records.js";
import { NOT_KEPT } from "./saved.js";
import { Sound } from "./sound.js";
import { Ticker } from "./ticker.js";

/** @import { CanvasModel, Model } from "./host.js" */
/** @import { Click, CueData, ToBrowser, ToKernel, XY } from "./messages.js" */

/**
 * @typedef {"scene" | "frame" | "activity" | "controls" | "hotspots" | "aim" | "spoken" | "error" | "saved" | "records"} Part
 *
 * @typedef {object} Display
 * @property {(part: Part) => void} show
 * @property {(text: string, at?: XY | null) => void} refuse
 * @property {() => XY} size
 */

/** @type {("scene" | "controls" | "hotspots" | "aim" | "spoken" | "error")[]} */
const SHOWN_TRAITS = ["scene", "controls", "hotspots", "aim", "spoken", "error"];
const PICTURE_SIZE = [240, 168];
const PICTURE_DELAY = 200;
const RECORDS_PATIENCE = 500;

export class Session {
  /** What went wrong in this browser's own drawing, until it is dismissed. */
  drawingError = "";
  /** @type {Set<Display>} */
  #displays = new Set();
  #ending = new AbortController();
  /** @type {Promise<CanvasModel> | undefined} */
  #attached;
  #fresh = true;
  #reported = "";
  #unansweredClicks = 0;
  /** @type {number | undefined} */
  #stageTimer;
  /** @type {number | undefined} */
  #pictureTimer;
  #ticker;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.link = new Link(
      model,
      () => this.#show("scene"),
      () => this.#show("activity"),
    );
    this.projection = new Projection({
      onFrame: () => this.#show("frame"),
      onCues: (cues) => this.play(cues),
      onAhead: (batch) => this.prefetcher.receive(batch),
      onError: (error) => this.#drawingFailed(error),
      onMissed: () => this.reportStage(true),
    });
    /** @type {Prefetcher} */
    this.prefetcher = new Prefetcher(model, this.link, this.projection, () =>
      this.#show("controls"),
    );
    const user = model.get("anonymous") ? "" : hubUser(serverPath());
    this.records = new Records(user, {
      report: (records, through) => this.link.send({ type: "RecordsLoaded", records, through }),
      onChange: () => this.#show("records"),
      onFailure: () => this.#refuse(NOT_KEPT),
    });
    this.sound = new Sound(this.records, isApp());
    this.autosave = new Autosave(user, {
      resume: (id, text) => this.link.sendFile("resume", id, new Blob([text])),
      onChange: () => this.#show("saved"),
      onFailure: () => this.#refuse(NOT_KEPT),
    });
    this.#ticker = new Ticker((render_id) => {
      this.link.send({ type: "Tick", render_id });
      return this.link.answered();
    });

    const { signal } = this.#ending;
    const stopWatching = this.link.watchKernel(() => this.reportStage(true));
    signal.addEventListener("abort", stopWatching);
    for (const target of [window, visualViewport]) {
      target?.addEventListener("resize", () => this.reportStage(), { signal });
    }
    model.on("msg:custom", (message) => this.#receive(message));
    for (const name of SHOWN_TRAITS) {
      model.on(`change:${name}`, () => this.#show(name));
    }
    model.on("change:aim", () => {
      const aim = model.get("aim");
      if (aim) this.projection.bringIntoView(aim);
    });
    model.on("change:record_changes", () => this.records.receive(model.get("record_changes")));
    model.on("change:notice", () => {
      const notice = model.get("notice");
      this.#refuse(notice?.text ?? "", notice?.at);
    });
  }

  get scene() {
    return this.model.get("scene");
  }

  get controls() {
    return this.prefetcher.controls ?? this.model.get("controls");
  }

  /** Whether the canvas shows the still picture of the latest scene. */
  get resting() {
    return (
      !!this.scene && !this.projection.playing && this.projection.finished >= this.scene.render_id
    );
  }

  get busy() {
    const resizing = this.#stageTimer !== undefined;
    const storing = !this.autosave.idle || !this.records.idle;
    const drawing = !this.resting || !this.projection.settled || !this.projection.box;
    return drawing || this.projection.moving || resizing || storing || !this.link.idle;
  }

  /** Takes over the ipycanvas. A display can be added once this resolves. */
  attach() {
    this.#attached ??= this.model.widget_manager
      .get_model(this.model.get("canvas_id"))
      .then((canvas) => {
        this.projection.attach(canvas);
        return canvas;
      });
    return this.#attached;
  }

  /** @param {Display} display */
  add(display) {
    this.#displays.add(display);
    for (const part of SHOWN_TRAITS) this.#show(part);
  }

  /** @param {Display} display */
  remove(display) {
    this.#displays.delete(display);
    this.#keepTime();
  }

  /**
   * @param {XY} point
   * @param {Click["button"]} button
   * @param {string} [spot] The hotspot there.
   */
  async click(point, button, spot) {
    const render_id = this.projection.newest;
    this.projection.clicked(!this.link.idle);
    this.input({ type: "Click", point, button, render_id, backlog: this.#unansweredClicks }, spot);
    this.#unansweredClicks += 1;
    await this.link.answered();
    this.#unansweredClicks -= 1;
  }

  /**
   * Sends something that the user did.
   * @param {ToKernel} message
   * @param {string} [spot] The hotspot of a click.
   */
  input(message, spot) {
    this.autosave.touch();
    this.prefetcher.beforeInput();
    this.link.send(message);
    this.prefetcher.afterInput(message.type === "Click" ? message.button : "", spot);
  }

  /** @param {CueData[]} cues */
  play(cues) {
    const inSight = [...this.#displays].some((display) => display.size()[0] > 0);
    if (inSight && this.model.get("audible")) this.sound.play(cues);
  }

  dismissError() {
    this.drawingError = "";
    this.#show("error");
    this.link.send({ type: "Dismiss" });
  }

  /**
   * Python draws nothing until it hears of a stage. All displays show one canvas, sized for the
   * largest. "Fresh" says that this page has none of the images or backup sent before.
   */
  reportStage(fresh = false) {
    this.#fresh ||= fresh;
    clearTimeout(this.#stageTimer);
    this.#stageTimer = setTimeout(() => this.#sendStage(), this.#fresh ? 20 : 90);
  }

  close() {
    this.#ending.abort();
    clearTimeout(this.#stageTimer);
    clearTimeout(this.#pictureTimer);
    this.#ticker.want(null);
    this.autosave.close();
    this.records.close();
  }

  // The first picture waits for the records, or a best score would be seen to jump from 0.
  #loadRecords() {
    this.records.receive(this.model.get("record_changes"));
    const patience = new Promise((resolve) => setTimeout(resolve, RECORDS_PATIENCE));
    return Promise.race([this.records.load(), patience]);
  }

  async #sendStage() {
    const timer = this.#stageTimer;
    if (this.#fresh) await this.#loadRecords();
    if (timer === this.#stageTimer) this.#stageTimer = undefined;
    const sizes = [...this.#displays].map((display) => display.size());
    const [size] = sizes.filter(([w, h]) => w && h).sort((a, b) => b[0] * b[1] - a[0] * a[1]);
    const density = devicePixelRatio * Math.max(Math.ceil((visualViewport?.scale ?? 1) - 0.1), 1);
    if (size && (this.#fresh || this.#reported !== String([size, density]))) {
      this.#reported = String([size, density]);
      this.link.send({ type: "Stage", size, density, fresh: this.#fresh });
      this.#fresh = false;
    }
    this.#show("activity");
  }

  /** @param {ToBrowser} message */
  #receive(message) {
    switch (message.type) {
      case "Ack":
        return this.link.acknowledge(message.serial);
      case "Behind":
        return this.link.sendLatest("catch up", { type: "CatchUp" }, 100);
      case "Prefetched":
        return this.prefetcher.finish(message);
      case "StoreBackup":
        // One that was meant for another page may continue a text that this page lacks.
        if (message.shared === 0 || this.autosave.backup) this.autosave.receive(message);
        return;
      default:
        throw new Error(`The kernel sent an unknown message: ${JSON.stringify(message)}`);
    }
  }

  /**
   * The board is asked for afresh once, so that an error that repeats does not make a loop.
   * @param {Error} error
   */
  #drawingFailed(error) {
    if (!this.drawingError) this.reportStage(true);
    this.drawingError = `This browser could not draw the board: ${error}\n${error?.stack ?? ""}`;
    this.#show("error");
    this.#show("frame");
  }

  /** @param {Part} part */
  #show(part) {
    this.prefetcher.review();
    for (const display of this.#displays) display.show(part);
    if (part === "scene" || part === "frame") this.prefetcher.ask();
    this.#keepTime();
    if (part === "frame" || part === "saved") {
      clearTimeout(this.#pictureTimer);
      this.#pictureTimer = setTimeout(() => this.#takePicture(), PICTURE_DELAY);
    }
  }

  /**
   * @param {string} text
   * @param {XY | null} [at]
   */
  #refuse(text, at) {
    for (const display of this.#displays) display.refuse(text, at);
  }

  #keepTime() {
    const { render_id = 0, tick: seconds = null } = this.scene ?? {};
    const running = this.resting && this.#displays.size > 0 && this.link.state !== "gone";
    this.#ticker.want(running && seconds !== null ? { render_id, seconds } : null);
  }

  async #takePicture() {
    const source = (await this.#attached)?.canvas;
    if (!source || !this.resting || !this.projection.settled) return;
    this.autosave.offerPicture(() => thumbnail(source, this.scene?.ground));
  }
}

/**
 * @param {HTMLCanvasElement} source
 * @param {string | null | undefined} ground
 */
function thumbnail(source, ground) {
  const [width = 1, height = 1] = PICTURE_SIZE;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = Math.min(width / source.width, height / source.height);
  const [w, h] = [source.width * scale, source.height * scale];
  context.fillStyle = ground ?? "#eef0f6";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, (width - w) / 2, (height - h) / 2, w, h);
  return canvas.toDataURL("image/jpeg", 0.85);
}
