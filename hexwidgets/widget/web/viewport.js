// @ts-check
// Which part of a large board is in view.

/** @import { XY } from "./messages.js" */

/**
 * @typedef {[left: number, top: number, right: number, bottom: number]} Rect
 * @typedef {{ scale: number, x: number, y: number }} Camera A pixel is `scale * point + (x, y)`.
 */

export class Viewport {
  zoom = 1;
  /** @type {XY} */
  #center = [0, 0];
  /** @type {Rect} */
  #window = [0, 0, 1, 1];
  /** @type {XY} What the canvas spans when it shows the whole window. */
  #span = [1, 1];
  mostZoom = 1;

  /**
   * @param {Rect} window The whole picture.
   * @param {XY} span
   * @param {number} mostZoom
   */
  fit(window, span, mostZoom) {
    [this.#window, this.#span, this.mostZoom] = [window, span, mostZoom];
    this.move([0, 0], [0, 0], 1);
  }

  /**
   * Zooms by a factor, and takes what is at one place to another. A place is given from the middle
   * of the canvas, as a share of its width and height.
   * @param {XY} from
   * @param {XY} to
   * @param {number} factor
   */
  move(from, to, factor) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, this.mostZoom);
    if (this.zoom < 1.001) this.zoom = 1;
    for (const axis of /** @type {const} */ ([0, 1])) {
      const span = this.#span[axis];
      const [low, high] = [this.#window[axis], this.#window[axis ? 3 : 2]];
      const wanted = this.#center[axis] + span * (from[axis] / before - to[axis] / this.zoom);
      // The view may go a little past the whole, to bring a corner out from under the buttons.
      const leeway = Math.min(1.25 * (span - span / this.zoom), high - low) / 2;
      this.#center[axis] = clamp(wanted, (low + high) / 2 - leeway, (low + high) / 2 + leeway);
    }
  }

  /**
   * Pans just enough to bring a point well into view.
   * @param {XY} point
   */
  reveal([x, y]) {
    const across = ((x - this.#center[0]) * this.zoom) / this.#span[0];
    const down = ((y - this.#center[1]) * this.zoom) / this.#span[1];
    this.move([across, down], [clamp(across, -0.35, 0.35), clamp(down, -0.35, 0.35)], 1);
  }

  /**
   * It pans by whole pixels, so that what is already painted can be shifted and stay sharp.
   * @param {{ width: number, height: number }} canvas
   * @returns {Camera}
   */
  camera({ width, height }) {
    const scale = (width / this.#span[0]) * this.zoom;
    const [x, y] = this.#center;
    return { scale, x: Math.round(width / 2 - x * scale), y: Math.round(height / 2 - y * scale) };
  }
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * @param {Rect} a
 * @param {Rect} b
 */
export function overlap(a, b) {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

/**
 * @param {Rect} a
 * @param {Rect} b
 * @returns {Rect} It is inside out if they do not overlap.
 */
export function intersection(a, b) {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

/**
 * The smallest rectangle that holds these, made larger by a margin. A point will do for one.
 * @param {Iterable<Rect | XY>} rects
 * @returns {Rect}
 */
export function around(rects, margin = 0) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const rect of rects) {
    left = Math.min(left, rect[0]);
    top = Math.min(top, rect[1]);
    right = Math.max(right, rect[2] ?? rect[0]);
    bottom = Math.max(bottom, rect[3] ?? rect[1]);
  }
  return [left - margin, top - margin, right + margin, bottom + margin];
}
