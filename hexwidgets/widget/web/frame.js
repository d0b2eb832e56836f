// @ts-check
// The grid around a board: its colours, its layout, and full screen.

import { isTouchScreen } from "./device.js";
import { visibleHeight, watchWindowHeight, windowHeight } from "./page.js";

/** @import { Scene, XY } from "./messages.js" */

const PANEL_WIDTH = 264;
const NARROWEST_STAGE = 330;
// In a window lower than this, such as a phone on its side, the whole board fits the height.
const SHORT_WINDOW = 480;
const NARROWEST_SHORT_BOARD = 440;

export class Frame {
  #root;
  #onFull;
  /** @type {XY | null} The stage's size, if the view fixes it. */
  #size = null;

  /**
   * @param {HTMLElement} root
   * @param {(full: boolean) => void} onFull
   * @param {AbortSignal} signal
   */
  constructor(root, onFull, signal) {
    this.#root = root;
    this.#onFull = onFull;
    // The canvas's own key and wheel handlers would trap Tab and stop scrolling.
    root.querySelector(":scope > canvas")?.setAttribute("inert", "");
    root.addEventListener("fullscreenchange", () => this.#setFull(!!document.fullscreenElement));
    watchWindowHeight(() => this.layOut(), signal);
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
    const short = windowHeight() < SHORT_WINDOW && root.clientWidth >= NARROWEST_SHORT_BOARD;
    root.classList.toggle("hexw-short", short);
    root.classList.toggle("hexw-narrow", !short && root.clientWidth < needed);
    root.style.setProperty("--hexw-visible", short ? `${visibleHeight(root)}px` : "");
  }

  // Phones either lack true full screen or forbid zoom in it, so there the board fills the page.
  toggleFull() {
    const root = this.#root;
    if (document.fullscreenElement) {
      document.exitFullscreen();
    } else if (document.fullscreenEnabled && !isTouchScreen()) {
      root.requestFullscreen();
    } else {
      // A popover lies above all else. An older browser makes do with a fixed position.
      const full = !this.#full;
      root.popover = full ? "manual" : null;
      if (full) root.showPopover?.();
      this.#setFull(full);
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
