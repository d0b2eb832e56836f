// @ts-check
// Asks the kernel ahead of time what the places near the pointer would show, and keeps the answers.

/** @import { Ahead, Prefetch, Prefetched, Hotspots, Scene, XY } from "./messages.js" */
/** @import { Batch } from "./host.js" */

const SPOTS_AROUND = 40;
const LOOK_AHEAD = 350; // Milliseconds: about how long an answer takes to come.

export class PrefetchCache {
  #page = String(Math.random());
  #round = 0;
  /** @type {Map<string, Batch>} */
  #batches = new Map();
  /** @type {Set<string>} The spots that the kernel has dealt with, even if it sent nothing. */
  #dealtWith = new Set();
  /** @type {{ point: XY, time: number } | null} */
  #last = null;
  /** @type {XY | null} Where the pointer seems to be going. */
  #heading = null;

  /** Drops all answers, and those that are on their way. */
  forget() {
    this.#round += 1;
    this.#batches.clear();
    this.#dealtWith.clear();
  }

  /**
   * @param {XY} point
   * @param {number} time
   */
  track(point, time) {
    const last = this.#last;
    if (last && time - last.time < LOOK_AHEAD / 8) return;
    const share = last ? LOOK_AHEAD / (time - last.time) : 0;
    const [[x, y], [fromX, fromY]] = [point, last?.point ?? point];
    this.#heading = [x + (x - fromX) * share, y + (y - fromY) * share];
    this.#last = { point, time };
  }

  /**
   * What is still to be asked, the most pressing first; null if nothing is.
   * @param {Scene["prefetch"]} kind
   * @param {Hotspots["spots"]} spots
   * @param {XY} point
   * @param {string | undefined} spot The name of the one under the pointer.
   * @returns {Prefetch | null}
   */
  request(kind, spots, point, spot) {
    const centers = spots.map(([x, y]) => /** @type {XY} */ ([x, y]));
    const wanted = centers.filter((center) => kind && String(center) === spot);
    if (kind === "hover") wanted.push(...alongTheWay(centers, point, this.#heading ?? point));
    const points = [...new Set(wanted)].filter((center) => !this.#dealtWith.has(String(center)));
    return points.length ? { type: "Prefetch", points, token: this.#token } : null;
  }

  /**
   * @param {Ahead} label
   * @param {Batch} batch
   */
  keep({ token, trigger, point }, batch) {
    if (token === this.#token) this.#batches.set(`${trigger} ${point}`, batch);
  }

  /** @param {Prefetched} message */
  finish({ token, points }) {
    if (token === this.#token) for (const point of points) this.#dealtWith.add(String(point));
  }

  /**
   * @param {string} trigger
   * @param {string | undefined} spot
   */
  batchFor(trigger, spot) {
    return this.#batches.get(`${trigger} ${spot}`);
  }

  get #token() {
    return `${this.#page} ${this.#round}`;
  }
}

/**
 * The centres that are least out of the way from one point to another.
 * @param {XY[]} centers
 * @param {XY} from
 * @param {XY} to
 */
function alongTheWay(centers, from, to) {
  /** @param {XY} center */
  const detour = ([x, y]) =>
    Math.hypot(x - from[0], y - from[1]) + Math.hypot(x - to[0], y - to[1]);
  return [...centers].sort((a, b) => detour(a) - detour(b)).slice(0, SPOTS_AROUND);
}
