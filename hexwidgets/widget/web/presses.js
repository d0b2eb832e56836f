// @ts-check
// Turns presses of a mouse or a finger into clicks: taps, holds, drags, and slips that are none.

/**
 * @typedef {{ clientX: number, clientY: number }} Position
 * @typedef {Position & { timeStamp: number }} Moment
 * @typedef {"left" | "right" | "drag"} ClickButton
 *
 * @typedef {object} Held
 * @property {Position} from
 * @property {"piece" | "pan" | "paint" | null} drag What it does if it moves.
 * @property {boolean} clicks Whether it is a click if it does not.
 * @property {boolean} dragging
 * @property {number} [timer]
 *
 * @typedef {object} Surface
 * @property {(at: Position, button: ClickButton) => void} click
 * @property {(at: Position) => { name: string, draggable: boolean } | null} spotAt
 * @property {(from: Position | null, to: Position) => void} showDrag
 * @property {() => number} doubleClickSeconds
 * @property {() => "pan" | "paint" | null} dragMeans What a drag does, away from any piece.
 * @property {(from: Position, to: Position) => void} pan
 */

const LONG_PRESS = 450;
const SLOP = 10; // Pixels that a press may wander and still be a tap.
const SAME_SPOT = 16;

export class Presses {
  #surface;
  /** @type {Held | null} */
  #held = null;
  /** @type {Moment | null} */
  #last = null;

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /** The kind of drag that is under way, if any. */
  get dragging() {
    return this.#held?.dragging ? this.#held.drag : null;
  }

  /**
   * Returns false for a slip.
   * @param {Moment} at
   * @param {"left" | "right" | "touch" | "pan"} kind
   */
  down(at, kind) {
    this.cancel();
    if (this.#isSlip(at)) return false;
    this.#last = { clientX: at.clientX, clientY: at.clientY, timeStamp: at.timeStamp };
    const from = { clientX: at.clientX, clientY: at.clientY };
    const onPiece = this.#surface.spotAt(from)?.draggable;
    const drag = kind === "pan" ? kind : onPiece ? "piece" : this.#surface.dragMeans();
    // A mouse plays as it goes down, unless that may be the start of a drag or a pan.
    if (kind === "right" || (kind === "left" && (!drag || drag === "paint"))) {
      this.#surface.click(from, kind);
      return true;
    }
    this.#held = { from, drag, clicks: kind !== "pan", dragging: false };
    if (kind === "touch") this.#held.timer = setTimeout(() => this.#heldLong(from), LONG_PRESS);
    return true;
  }

  /** @param {Position} to */
  move(to) {
    const held = this.#held;
    if (!held || (!held.dragging && distance(held.from, to) <= SLOP)) return;
    if (!held.drag) return this.cancel(); // The finger is scrolling.
    clearTimeout(held.timer);
    if (held.drag === "pan") {
      this.#surface.pan(held.from, to);
      held.from = { clientX: to.clientX, clientY: to.clientY };
    } else if (!held.dragging)
      this.#surface.click(held.from, held.drag === "piece" ? "drag" : "left");
    held.dragging = true;
    if (held.drag === "piece") this.#surface.showDrag(held.from, to);
  }

  /** @param {Position} at */
  up(at) {
    const held = this.#held;
    this.cancel();
    if (!held?.clicks) return;
    const { click, spotAt } = this.#surface;
    if (!held.dragging) click(held.from, "left");
    else if (held.drag === "piece" && spotAt(at)?.name !== spotAt(held.from)?.name)
      click(at, "left");
  }

  cancel() {
    clearTimeout(this.#held?.timer);
    if (this.#held?.dragging) this.#surface.showDrag(null, this.#held.from);
    this.#held = null;
  }

  /** @param {Position} at */
  #heldLong(at) {
    this.cancel();
    this.#last = null; // Looking at a preview and then playing it is no slip.
    this.#surface.click(at, "right");
  }

  /** @param {Moment} at */
  #isSlip(at) {
    const last = this.#last;
    if (!last || distance(last, at) > SAME_SPOT) return false;
    return at.timeStamp - last.timeStamp < this.#surface.doubleClickSeconds() * 1000;
  }
}

/**
 * @param {Position} a
 * @param {Position} b
 */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
