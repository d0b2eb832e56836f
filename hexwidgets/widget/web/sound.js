// @ts-check
// Plays a board's cues, if the one remembered switch is on.

import { scheduleCue } from "./cues.js";

/** @import { Records } from "./records.js" */
/** @import { CueData } from "./messages.js" */

const SWITCH = "sound";
// Seconds. Cues that come closer than this, in a rush of moves, would only add up to a loud one.
const LEAST_GAP = 0.05;
const GAP_WITHOUT_FRAMES = 0.16;
const LEAD = 0.01;

/** @type {AudioContext | undefined} All boards share one, as browsers allow only a few. */
let audioContext;

export class Sound {
  #records;
  #onByDefault;
  #latest = -Infinity;

  /**
   * @param {Records} records
   * @param {boolean} onByDefault
   */
  constructor(records, onByDefault) {
    this.#records = records;
    this.#onByDefault = onByDefault;
  }

  get on() {
    return this.#records.loaded && (this.#records.get(SWITCH) ?? this.#onByDefault) === true;
  }

  async toggle() {
    this.#records.set(SWITCH, !this.on);
    await this.wake();
    this.play([["ten", 0]]);
  }

  /** Browsers let sound start only in answer to a press or a key. */
  async wake() {
    if (!this.on || typeof AudioContext === "undefined") return;
    audioContext ??= new AudioContext();
    await audioContext.resume().catch(() => {});
  }

  /** @param {CueData[]} cues The first sounds now, and the others follow. */
  play(cues) {
    const context = audioContext;
    // A context that is not running would save its cues up, and play them all at once.
    if (!this.on || document.hidden || context?.state !== "running") return;
    const now = context.currentTime + LEAD;
    for (const [index, [name, pitch]] of cues.entries()) {
      const isEnding = name === "win" || name === "end";
      if (index === 0 && !isEnding && Math.abs(now - this.#latest) < LEAST_GAP) continue;
      const start = isEnding
        ? Math.max(now, this.#latest + GAP_WITHOUT_FRAMES)
        : now + index * GAP_WITHOUT_FRAMES;
      scheduleCue(context, name, pitch, start);
      this.#latest = start;
    }
  }
}
