// @ts-check
// The grid around a board: its colours, its layout, and full screen.

/** @import { Scene, XY } from "./messages.js" */

const PANEL_WIDTH = 264;
const NARROWEST_STAGE = 330;

export class Frame {
  #root;
  #onFull;
  /** @type {XY | null} The stage's size, if the view fixes it. */
  #size = null;

  /**
   * @param {HTMLElement} root
   * @param {(full: boolean) => void} onFull
   */
  constructor(root, onFull) {
    this.#root = root;
    this.#onFull = onFull;
    // The canvas's own key and wheel handlers would trap Tab and stop scrolling.
    root.querySelector(":scope > canvas")?.setAttribute("inert", "");
    root.addEventListener("fullscreenchange", () => this.#setFull(!!document.fullscreenElement));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} gone
   */
  show({ ground, dark, size }, gone) {
    this.#root.style.setProperty("--hexw-ground", ground ?? "");
    this.#root.classList.toggle("hexw-night", dark);
    this.#root.classList.toggle("hexw-gone", gone);
    if (String(size) === String(this.#size)) return;
    this.#size = size;
    this.layOut();
  }

  layOut() {
    const root = this.#root;
    if (!root.clientWidth) return;
    const [width = 0, height] = (!this.#full && this.#size) || [];
    root.classList.toggle("hexw-fixed", width > 0);
    root.style.setProperty("--hexw-size", width ? `${width} / ${height}` : "");
    root.style.setProperty("--hexw-width", width ? `${width}px` : "");
    const needed = PANEL_WIDTH + Math.max(width, NARROWEST_STAGE);
    root.classList.toggle("hexw-narrow", root.clientWidth < needed);
  }

  // Phones either lack true full screen or forbid zoom in it, so there the board fills the page.
  toggleFull() {
    const root = this.#root;
    if (document.fullscreenElement) {
      document.exitFullscreen();
    } else if (document.fullscreenEnabled && !matchMedia("(pointer: coarse)").matches) {
      root.requestFullscreen();
    } else {
      root.popover = root.popover ? null : "manual";
      if (root.popover) root.showPopover();
      this.#setFull(!!root.popover);
    }
  }

  /** Leaves full screen, or else gives the keyboard back to the page. */
  leave() {
    const outside = this.#root.parentElement?.closest("[tabindex]");
    if (this.#full) this.toggleFull();
    else if (outside instanceof HTMLElement) outside.focus({ preventScroll: true });
  }

  get #full() {
    return this.#root.classList.contains("hexw-full");
  }

  /** @param {boolean} full */
  #setFull(full) {
    this.#root.classList.toggle("hexw-full", full);
    this.#onFull(full);
    this.layOut();
  }
}
