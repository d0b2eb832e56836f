// @ts-check
// The items that the page keeps for a large board: shapes, tiles of cells, and hotspots.
// kept.py sends the changes to them.

import { around, overlap } from "./viewport.js";

/** @import { Changes, Hotspots, XY } from "./messages.js" */
/** @import { Rect } from "./viewport.js" */

/**
 * A shape has the fields of its class in shapes.py. A tile has the `centers` of its cells, and for
 * each a number in `codes`, which picks its value from the `palette`.
 * @typedef {{ kind: string, box: Rect } & Record<string, any>} Item
 */

const TILE = 16; // As in runs.py.
export const ROOT3 = Math.sqrt(3);

export class KeptItems {
  /** @type {Item[]} */
  items = [];
  /** @type {Rect[]} What has changed since it was last painted. */
  changed = [];
  #version = 0;

  /**
   * Returns false, and changes nothing, if earlier changes were missed.
   * @param {Pick<Changes, "base" | "version" | "edits">} changes
   */
  apply({ base, version, edits }) {
    if (base && base !== this.#version) return false;
    const old = this.items;
    const unmoved = new Uint8Array(old.length);
    let reached = 0;
    this.items = edits.flatMap((edit) => {
      const isOld = Array.isArray(edit);
      const items = isOld ? old.slice(edit[0], edit[1]) : [unpacked(edit)];
      // An item that now comes later than it did may cover others.
      if (isOld && edit[0] >= reached) {
        unmoved.fill(1, edit[0], edit[1]);
        reached = edit[1];
      } else this.#touch(items);
      return items;
    });
    this.#touch(old.filter((_, number) => !unmoved[number]));
    this.#version = version;
    return true;
  }

  /**
   * @param {XY} point
   * @returns {Hotspots} Those that may be under the point.
   */
  hotspotsNear([x, y]) {
    /** @type {Hotspots} */
    const near = { spots: [], highlights: [] };
    for (const item of this.items) {
      if (!isHotspot(item) || !overlap(item.box, [x, y, x, y])) continue;
      const spot = item.kind === "Spot" ? [...item.spot] : nearestInTile(item, x, y);
      spot[3] = near.highlights.push(item.highlight ?? item.style[1]) - 1;
      near.spots.push(/** @type {any} */ (spot));
    }
    return near;
  }

  /** @param {Item[]} items */
  #touch(items) {
    for (const item of items) if (!isHotspot(item)) this.changed.push(item.box);
  }
}

/** @param {Item} item */
export function isHotspot({ kind }) {
  return kind === "Spot" || kind === "SpotRun";
}

/**
 * @param {Item} item
 * @returns {Item} The same, with its `box`, and the `textSizes` of any text.
 */
function unpacked(item) {
  const { kind, center, size, width } = item;
  if (kind === "Path") item.box = around(item.points, width / 2);
  else if (kind === "Circle") item.box = around([center], item.radius + width / 2);
  else if (kind === "Text") item.box = around([center], size * (0.7 * item.text.length + 0.5));
  else if (kind === "Sprite") item.box = around([center], Math.hypot(...size) / 2);
  else if (kind === "Spot") item.box = around([item.spot.slice(0, 2)], item.spot[2]);
  else {
    const [flat, sizeX, sizeY, originX, originY] = item.layout;
    item.centers = item.places.map((/** @type {number} */ place) => {
      const [q, r] = cellAt(item, place);
      const x = flat ? 1.5 * q : ROOT3 * (q + r / 2);
      const y = flat ? ROOT3 * (r + q / 2) : 1.5 * r;
      return [originX + x * sizeX, originY + y * sizeY];
    });
    // The number in its style is a stroke's width, or a hotspot's reach.
    item.reach = Math.max(sizeX, sizeY) + (item.style.find(Number.isFinite) ?? 0);
    item.box = around(item.centers, item.reach);
  }
  if (kind === "Text") item.textSizes = [size];
  if (kind === "LabelRun")
    item.textSizes = [...new Set(item.palette.map((/** @type {any[]} */ label) => label[1]))];
  return item;
}

/**
 * @param {Item} tile
 * @param {number} place
 * @returns {XY} Its q and r.
 */
function cellAt({ corner }, place) {
  return [corner[0] + Math.floor(place / TILE), corner[1] + (place % TILE)];
}

/**
 * @param {Item} tile
 * @param {number} x
 * @param {number} y
 */
function nearestInTile(tile, x, y) {
  const [, sizeX, sizeY] = tile.layout;
  /** @type {number[]} */
  const gaps = tile.centers.map((/** @type {XY} */ center) =>
    Math.hypot((center[0] - x) / sizeX, (center[1] - y) / sizeY),
  );
  const number = gaps.indexOf(Math.min(...gaps));
  const caption = tile.palette[tile.codes[number]].join(cellAt(tile, tile.places[number]));
  return [...tile.centers[number], tile.style[0], 0, 1, caption, 0];
}
