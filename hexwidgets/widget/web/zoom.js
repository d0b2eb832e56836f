// @ts-check
// The buttons, keys and gestures that zoom a large board. A drag, which pans it, is in presses.js.

import { makeButton } from "./controls.js";
import { element } from "./dom.js";
import { clamp } from "./viewport.js";

/** @import { XY } from "./messages.js" */
/** @import { Position } from "./presses.js" */
/** @import { Projection } from "./projection.js" */
/** @import { Stage } from "./stage.js" */

const BUTTONS = [
  { label: "Zoom in", icon: "plus", key: "+", tip: "Zoom in (Ctrl+wheel or pinch). Drag to pan" },
  { label: "Zoom out", icon: "minus", key: "-" },
  { label: "Whole board", icon: "whole", key: "0" },
  { label: "Full screen", icon: "enlarge", key: "f" },
];
const STEP = 2;
/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 };
/** @type {Record<string, XY | undefined>} With Shift. */
const PAN_KEYS = {
  ArrowLeft: [0.25, 0],
  ArrowRight: [-0.25, 0],
  ArrowUp: [0, 0.25],
  ArrowDown: [0, -0.25],
};

export class ZoomControls {
  #stage;
  #projection;
  #buttons;
  /** @type {Map<number, Position>} */
  #fingers = new Map();

  /**
   * @param {Stage} stage
   * @param {Projection} projection
   * @param {() => void} fullScreen
   * @param {AbortSignal} signal
   */
  constructor(stage, projection, fullScreen, signal) {
    this.#stage = stage;
    this.#projection = projection;
    this.#buttons = BUTTONS.map(({ key }) =>
      makeButton(key === "f" ? fullScreen : () => this.press({ key, shiftKey: false })),
    );
    this.node = element("div", "hexw-zoom", { hidden: true });
    this.node.append(...this.#buttons.map(({ node }) => node));
    const options = { signal, passive: false };
    /** @type {HTMLElement} */
    const surface = stage.node;
    surface.addEventListener("wheel", (event) => this.#wheel(event), options);
    for (const type of /** @type {const} */ (["down", "move", "up", "cancel"]))
      surface.addEventListener(`pointer${type}`, (event) => this.#pinch(event), options);
  }

  /** @param {boolean} hasPanel If so, that has the button for full screen. */
  show(hasPanel) {
    const { zoom = 1, mostZoom = 1 } = this.#projection.viewport ?? {};
    const state = String([zoom > 1, zoom < mostZoom, hasPanel]);
    if (state === this.node.dataset.state) return;
    this.node.dataset.state = state;
    this.node.hidden = mostZoom === 1;
    this.#stage.node.classList.toggle("hexw-zooms", mostZoom > 1);
    const enabled = [zoom < mostZoom, zoom > 1, zoom > 1, true];
    for (const [number, look] of BUTTONS.entries())
      this.#buttons[number]?.update({ ...look, enabled: enabled[number], style: "icon" });
    this.node.lastElementChild?.toggleAttribute("hidden", hasPanel);
  }

  /**
   * Returns whether the key zooms or pans.
   * @param {{ key: string, shiftKey: boolean }} event
   */
  press({ key, shiftKey }) {
    const [factor, shift] = [ZOOM_KEYS[key], shiftKey ? PAN_KEYS[key] : undefined];
    if (this.node.hidden || (factor === undefined && !shift)) return false;
    const at = this.#stage.aimShare() ?? [0, 0];
    this.#projection.moveView(shift ? [0, 0] : at, shift ?? at, factor ?? 1);
    return true;
  }

  /** @param {WheelEvent} event A trackpad's pinch comes as one of these, with Ctrl. */
  #wheel(event) {
    if (this.node.hidden || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const at = this.#stage.shareAt(event);
    const pixels = clamp(event.deltaY * (event.deltaMode ? 16 : 1), -40, 40);
    this.#projection.moveView(at, at, Math.exp(-pixels / 100), true);
  }

  /** @param {PointerEvent} event */
  #pinch({ type, pointerType, pointerId, clientX, clientY }) {
    if (pointerType !== "touch") return;
    const before = this.#spread();
    if (type === "pointerdown" || type === "pointermove")
      this.#fingers.set(pointerId, { clientX, clientY });
    else this.#fingers.delete(pointerId);
    const after = this.#spread();
    if (type === "pointermove" && before?.gap && after)
      this.#projection.moveView(before.middle, after.middle, after.gap / before.gap, true);
  }

  #spread() {
    const [a, b] = this.#fingers.values();
    if (!a || !b) return null;
    const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    const gap = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    return { middle: this.#stage.shareAt(middle), gap };
  }
}
