// @ts-check
// The transparent sheet over the canvas: highlights, press feedback, the pulse and refusals.

import { element, reducedMotion, removeAfterAnimation, setMarkup, svgElement } from "./dom.js";
import { icon } from "./icons.js";
import { Sparks } from "./sparks.js";

/** @import { KeptItems } from "./kept.js" */
/** @import { Hotspots, Scene, XY } from "./messages.js" */
/** @import { Position } from "./presses.js" */

const UNIT = 100; // SVG units to one unit of the picture; see scene.py.
const SMALLEST_CURSOR = 7; // Pixels.

export class Stage {
  /** @type {Position | null} Where the mouse or a finger is, in the window. */
  #pointer = null;
  /** @type {XY | null} Where the keyboard is, in the picture. */
  #aim = null;
  /** @type {Hotspots} */
  #hotspots = { spots: [], highlights: [] };
  /** @type {KeptItems | undefined} A large board's hotspots are among these. */
  #kept;
  /** @type {number[] | null} */
  #box = null;
  #place = "";
  /** @type {number | undefined} */
  #toastTimer;

  /** @param {(caption: string) => void} onCaption */
  constructor(onCaption) {
    this.onCaption = onCaption;
    this.marks = svgElement("g", "hexw-marks");
    this.highlight = svgElement("g", "hexw-highlight");
    this.drag = svgElement("path", "hexw-drag");
    this.cursor = svgElement("circle", "hexw-cursor");
    this.svg = svgElement("svg", "hexw-sheet", this.marks, this.highlight, this.drag, this.cursor);
    this.pulse = svgElement("svg", "hexw-sheet hexw-pulse");
    this.svg.ariaHidden = this.pulse.ariaHidden = "true";
    this.sparks = new Sparks();
    this.toast = element("div", "hexw-toast", { role: "alert" });
    const layers = [this.pulse, this.svg, this.sparks.canvas, this.toast];
    this.node = element("div", "hexw-stage", { tabIndex: 0, role: "application" }, ...layers);
    // Beside the stage, not in it, so that it blends with the canvas underneath.
    this.lightBox = element("div", "hexw-light-box", {}, this.sparks.light);
  }

  get hasHotspots() {
    return this.#hotspots.spots.length > 0 || !!this.#kept;
  }

  focus() {
    this.node.focus({ preventScroll: true });
  }

  /**
   * The canvas is shown with object-fit: contain, which is just how a viewBox fits, too.
   * @param {number[] | null} box
   * @param {KeptItems} [kept]
   */
  setBox(box, kept) {
    const unchanged = !kept && !this.#kept && String(box) === String(this.#box);
    if (!box || unchanged) return;
    this.#kept = kept;
    this.#box = box;
    for (const svg of [this.svg, this.pulse])
      svg.setAttribute("viewBox", box.map((n) => n * UNIT).join(" "));
    this.#showHighlight();
  }

  /** @param {Scene | null} scene Null while the board is moving. */
  showAtRest(scene) {
    this.node.classList.toggle("hexw-playing", !scene);
    setMarkup(this.pulse, scene?.pulse ?? "");
    if (scene) setMarkup(this.marks, scene.marks);
  }

  /** @param {string | null} color */
  setSparks(color) {
    this.node.classList.toggle("hexw-no-pointer", !!color);
    this.sparks.setColor(color);
  }

  /** @param {Hotspots} hotspots */
  setHotspots(hotspots) {
    this.#hotspots = hotspots;
    this.#showHighlight();
  }

  /** @param {XY | null} aim */
  setAim(aim) {
    this.#aim = aim;
    this.#showHighlight();
  }

  /** @param {Position | null} event */
  setPointer(event) {
    this.#pointer = event && { clientX: event.clientX, clientY: event.clientY };
    if (event) this.#aim = null;
    this.sparks.moveTo(event && this.#inStage(event));
    this.#showHighlight();
  }

  /**
   * Uses the camera of the frame now on screen, so a click during a glide lands where it looks.
   * @param {Position} position
   * @returns {XY | null}
   */
  pointAt({ clientX, clientY }) {
    const matrix = this.#box && this.#toScreen();
    if (!matrix) return null;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix.inverse());
    return [x / UNIT, y / UNIT];
  }

  /**
   * @param {Position} position
   * @returns {XY} How far it is from the middle of the canvas, as a share of its width and height.
   */
  shareAt(position) {
    return this.#shareOf(this.pointAt(position) ?? [0, 0]);
  }

  /** The same for the keyboard's cursor, if there is one. */
  aimShare() {
    return this.#aim && this.#shareOf(this.#aim);
  }

  /** @param {Position} position */
  spotAt(position) {
    const point = this.pointAt(position);
    const spot = point && hotspotAt(this.#near(point).spots, point);
    return spot && { name: `${spot[0]},${spot[1]}`, draggable: !!spot[6] };
  }

  /**
   * @param {Position | null} from Null takes the line away.
   * @param {Position} to
   */
  showDrag(from, to) {
    const [start, end] = [from && this.pointAt(from), this.pointAt(to)];
    const [x, y] = (start && hotspotAt(this.#near(start).spots, start)) ?? start ?? [0, 0];
    const line = start && end ? `M${x * UNIT} ${y * UNIT}L${end[0] * UNIT} ${end[1] * UNIT}` : "";
    this.drag.setAttribute("d", line);
    this.node.classList.toggle("hexw-dragging", !!line);
  }

  /** @param {Position} event */
  showPress(event) {
    this.#ring("hexw-press", event);
    this.node.classList.add("hexw-just-played");
  }

  /**
   * @param {string} text
   * @param {XY | null} [point]
   */
  refuse(text, point) {
    clearTimeout(this.#toastTimer);
    this.toast.replaceChildren(...(text ? [element("span", "", {}, text)] : []));
    this.#toastTimer = setTimeout(() => this.toast.replaceChildren(), 2500 + 40 * text.length);
    if (!point || !this.#box) return;
    const inSheet = new DOMPoint(point[0] * UNIT, point[1] * UNIT);
    const { x, y } = inSheet.matrixTransform(this.#toScreen() ?? undefined);
    this.#ring("hexw-refused", { clientX: x, clientY: y }, icon("cross"));
  }

  throwConfetti() {
    if (reducedMotion.matches) return;
    const shower = element("div", "hexw-confetti");
    for (let i = 0; i < 80; i++) {
      const [angle, reach] = [
        Math.random() * 2 * Math.PI,
        (0.1 + Math.random() * 0.5) * this.node.clientHeight,
      ];
      shower.appendChild(element("i", "")).style.cssText =
        `--x:${Math.cos(angle) * reach * 1.3}px; --y:${Math.sin(angle) * reach - 40}px;` +
        `--spin:${Math.random() * 900 - 450}deg; background:hsl(${i * 47} 90% 60%);` +
        `animation-delay:${Math.random() * 180}ms`;
    }
    removeAfterAnimation(this.node, shower, 2300);
  }

  /** @param {XY} point */
  #near(point) {
    return this.#kept?.hotspotsNear(point) ?? this.#hotspots;
  }

  /**
   * @param {XY} point
   * @returns {XY}
   */
  #shareOf([x, y]) {
    const [left = 0, top = 0, width = 1, height = 1] = this.#box ?? [];
    return [(x - left) / width - 0.5, (y - top) / height - 0.5];
  }

  /** @returns {DOMMatrix | null} */
  #toScreen() {
    return this.svg.getScreenCTM();
  }

  /**
   * @param {string} className
   * @param {Position} event
   * @param {Node[]} children
   */
  #ring(className, event, ...children) {
    const { x, y } = this.#inStage(event);
    const ring = element("div", `hexw-ring ${className}`, {}, ...children);
    ring.style.cssText = `left:${x}px; top:${y}px`;
    removeAfterAnimation(this.node, ring, 700);
  }

  /** @param {Position} position */
  #inStage({ clientX, clientY }) {
    const { left, top } = this.node.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #showHighlight() {
    const point = this.#aim ?? (this.#pointer && this.pointAt(this.#pointer));
    const { spots, highlights } = point ? this.#near(point) : this.#hotspots;
    const spot = point && hotspotAt(spots, point);
    const [x = 0, y = 0, reach = 0.5, highlight = -1, centered, caption = ""] = spot ?? point ?? [];
    // The preview of the next move would cover the one that is still playing in the same place.
    const place = spot ? `${x},${y}` : "";
    if (place !== this.#place) this.node.classList.remove("hexw-just-played");
    this.#place = place;
    setMarkup(this.highlight, highlights[highlight] ?? "");
    this.highlight.setAttribute("transform", centered ? `translate(${x * UNIT} ${y * UNIT})` : "");
    this.node.classList.toggle("hexw-on-hotspot", !!spot);
    // Among tiny cells, the keyboard's cursor is larger than its cell.
    const least = this.#aim && this.#kept ? SMALLEST_CURSOR / (this.#toScreen()?.a || 1) : 0;
    const radius = Math.max(Math.min(reach, 0.8) * UNIT * 0.75, least);
    this.cursor.setAttribute("r", this.#aim ? radius : 0);
    this.cursor.setAttribute("cx", x * UNIT);
    this.cursor.setAttribute("cy", y * UNIT);
    this.onCaption(caption);
  }
}

/**
 * The same choice as `under` in aiming.py, which decides what a click means.
 * @param {Hotspots["spots"]} spots
 * @param {XY} point
 */
function hotspotAt(spots, [x, y]) {
  let best = null;
  let least = Infinity;
  for (const spot of spots) {
    const distance = Math.hypot(spot[0] - x, spot[1] - y);
    if (distance < least) [best, least] = [spot, distance];
  }
  return best && least <= best[2] ? best : null;
}
