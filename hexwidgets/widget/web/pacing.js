// @ts-check
// Times an animation's frames against the display, and hurries when more moves are waiting.

/** @import { FrameTiming } from "./messages.js" */

// Milliseconds left to an animation once another is waiting behind it, and the speed of that other.
const [HURRY, BRISK] = [70, 1.9];
// In a rush, when move after move interrupts the one before: the milliseconds left to each.
const [RUSHED, RUSHED_LATEST] = [20, 140];
// Milliseconds: between the clicks of a rush, and for which the last of them hurries its answer.
const [QUICK_CLICKS, RUSH_LASTS] = [300, 1000];

export class Pacer {
  /** How many renders in a row have arrived before the one before them had ended. */
  #interruptions = 0;
  /** How many clicks in a row have not waited for the one before. Some may have missed. */
  #hastyClicks = 0;
  #lastClick = -Infinity;
  #renderId = 0;
  #ahead = 0; // How far the frames shown are ahead of the clock, in the animation's own time.
  #speed = 1;
  /** @type {number | null} */
  #lastTime = null;
  #nextFrame;

  /** @param {() => Promise<number>} nextFrame Resolves with the time of the next display frame. */
  constructor(nextFrame = nextDisplayFrame) {
    this.#nextFrame = nextFrame;
  }

  /**
   * @param {number} time
   * @param {boolean} busy Whether the board had yet to come to rest.
   */
  clicked(time, busy) {
    const hasty = busy && time - this.#lastClick < QUICK_CLICKS;
    this.#hastyClicks = hasty ? this.#hastyClicks + 1 : 0;
    this.#lastClick = time;
  }

  /**
   * A render has arrived.
   * @param {number} time
   * @param {boolean} interrupts Whether the one before it had yet to end.
   */
  arrived(time, interrupts) {
    const hasty = time - this.#lastClick < RUSH_LASTS ? this.#hastyClicks : 0;
    this.#interruptions = Math.max(interrupts ? this.#interruptions + 1 : 0, hasty);
  }

  /** The frames had run out, and the time spent waiting for more is not to be made up. */
  resume() {
    this.#lastTime = null;
  }

  /** The next frame starts an animation, whatever its render. */
  reset() {
    this.#renderId = 0;
  }

  /**
   * Waits until a frame is due. False if it is too late to be shown.
   * @param {Pick<FrameTiming, "render_id" | "lasts" | "left">} frame
   * @param {boolean} overtaken Whether a later render is waiting.
   */
  async due({ render_id, lasts, left }, overtaken) {
    if (render_id !== this.#renderId) {
      this.#renderId = render_id;
      this.#ahead = 0;
      this.#speed = this.#interruptions ? BRISK : 1;
      this.#lastTime = null;
      return true;
    }
    const rushed = this.#interruptions > 1;
    if (overtaken) this.#speed = Math.max(this.#speed, left / (rushed ? RUSHED : HURRY));
    else if (rushed) this.#speed = Math.max(this.#speed, left / RUSHED_LATEST);
    this.#ahead += lasts;
    if (this.#ahead < lasts / 4) return false;
    while (this.#ahead >= lasts / 4) {
      const now = await this.#nextFrame();
      const passed = this.#lastTime === null ? lasts : Math.max(now - this.#lastTime, 0);
      this.#ahead -= passed * this.#speed;
      this.#lastTime = now;
    }
    return true;
  }
}

/**
 * The timer is for a tab that is hidden in mid-animation, where display frames stop.
 * @returns {Promise<number>}
 */
export function nextDisplayFrame() {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(performance.now()), 100);
    requestAnimationFrame((time) => {
      clearTimeout(timer);
      resolve(time);
    });
  });
}
