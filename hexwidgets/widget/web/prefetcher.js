// @ts-check
// Shows what was prefetched for the pointer at once, until the kernel's own answer takes its place.

import { PrefetchCache } from "./prefetch-cache.js";

/** @import { Batch, Model } from "./host.js" */
/** @import { Link } from "./link.js" */
/** @import { ControlData, Prefetched, XY } from "./messages.js" */
/** @import { Projection } from "./projection.js" */

/** @typedef {{ point: XY, spot: string | undefined }} Place */

// A click's opening is large, so it is asked for only where the mouse stops.
const REST = 60;

export class Prefetcher {
  /** @type {ControlData[] | null} What the panel shows for a prefetched hover. */
  controls = null;
  #cache = new PrefetchCache();
  /** @type {(() => Place | null) | null} Asked anew each time, as the camera may have moved. */
  #locate = null;
  #epoch = -1;
  #model;
  #link;
  #projection;
  #onControls;

  /**
   * @param {Model} model
   * @param {Link} link
   * @param {Projection} projection
   * @param {() => void} onControls
   */
  constructor(model, link, projection, onControls) {
    this.#model = model;
    this.#link = link;
    this.#projection = projection;
    this.#onControls = onControls;
  }

  /** @param {(() => Place | null) | null} locate Null unless a mouse is over the board, unpressed. */
  follow(locate) {
    this.#locate = locate;
    const place = locate?.();
    if (!place) return this.#forget();
    this.#cache.track(place.point, performance.now());
    this.#showHover(place);
    this.ask();
  }

  /**
   * Call this for all input, once it is sent. A click on a `spot` may start its move at once.
   * @param {string} [button]
   * @param {string} [spot]
   */
  afterInput(button = "", spot) {
    const opening = this.#cache.batchFor(button, spot);
    this.#forget();
    if (opening) this.#projection.open(opening);
    this.#link.answered().then(() => {
      if (opening) this.#projection.withdraw(opening);
      this.ask();
    });
  }

  /** Call this before input is sent, or it would wait behind a question that no longer matters. */
  beforeInput() {
    this.#link.cancel("prefetch");
  }

  /** @param {Batch} batch */
  receive(batch) {
    if (batch.header.ahead) this.#cache.keep(batch.header.ahead, batch);
    const place = this.controls && this.#locate?.();
    if (place) this.#showHover(place);
  }

  /** @param {Prefetched} message */
  finish(message) {
    this.#cache.finish(message);
    this.ask();
  }

  /** A prefetched hover lasts until the kernel has caught up with the pointer, or the board changes. */
  review() {
    const epoch = this.#model.get("scene")?.epoch ?? -1;
    const changed = epoch !== this.#epoch;
    this.#epoch = epoch;
    if (changed) this.#cache.forget();
    if (this.controls && (changed || this.#link.idle || this.#link.state === "gone")) {
      this.controls = null;
      this.#projection.withdraw();
      this.#onControls();
    }
  }

  ask() {
    const kind = this.#model.get("scene")?.prefetch;
    const ready = kind === "hover" || (kind === "click" && this.#projection.settled);
    const place = ready && this.#link.state === "ok" && this.#locate?.();
    const { spots } = this.#model.get("hotspots");
    const request = place && this.#cache.request(kind, spots, place.point, place.spot);
    if (request) this.#link.sendLatest("prefetch", request, kind === "click" ? REST : 0);
    else this.#link.cancel("prefetch");
  }

  /** @param {Place} place */
  #showHover({ spot }) {
    const batch = this.#cache.batchFor("hover", spot);
    const controls = batch?.header.ahead?.controls;
    if (!batch || !controls || controls === this.controls || this.#link.idle) return;
    this.controls = controls;
    this.#projection.preview(batch);
    this.#onControls();
  }

  #forget() {
    this.#link.cancel("prefetch");
    this.#cache.forget();
  }
}
