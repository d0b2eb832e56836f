// @ts-check
// Paints a large board's items on a canvas, to look as canvas.py would have painted them.

import { isHotspot, ROOT3 } from "./kept.js";
import { around, intersection, overlap } from "./viewport.js";

/** @import { Item } from "./kept.js" */
/** @import { XY } from "./messages.js" */
/** @import { Camera, Rect } from "./viewport.js" */

// As in shapes.py.
const FONT = "system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";
const [BASELINE, LINE_HEIGHT, HALO] = [0.355, 1.15, 0.22];
// In CSS pixels. Smaller text is left out, and a route or an arrow is never thinner.
export const SMALLEST_TEXT = 7;
const THINNEST_ROUTE = 1.5;
const MARGIN = 4; // The pixels by which a shape may spill over its box.
// With more cells than this in view, they are too many to trace one by one.
const MOST_TRACED = 6000;
const MOST_OVERSAMPLED = 1_200_000; // Pixels.
// Keeps two neighbours from rounding an edge that lies midway between pixels in different ways.
const NUDGE = 1e-4;

/** @type {CanvasRenderingContext2D | undefined} Kept, as making one for each frame is slow. */
let patch;

export class Painter {
  #context;
  #camera;
  #sizes;
  #smallestText;
  /** @type {Rect} The part being painted, in the picture's units. */
  #seen = [0, 0, 0, 0];

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {{ pixel: number, cell: number }} sizes A CSS pixel and a cell's radius, in units.
   */
  constructor(context, camera, sizes) {
    this.#context = context;
    this.#camera = camera;
    this.#sizes = sizes;
    this.#smallestText = SMALLEST_TEXT * sizes.pixel;
  }

  /**
   * @param {Item[]} items
   * @param {Rect} region The pixels to replace.
   */
  paint(items, region) {
    const [left, top, right, bottom] = region;
    if (left >= right || top >= bottom) return;
    const context = this.#context;
    const { scale, x, y } = this.#camera;
    /** @type {Rect} */
    const seen = [(left - x) / scale, (top - y) / scale, (right - x) / scale, (bottom - y) / scale];
    this.#seen = around([seen], MARGIN / scale);
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.clearRect(left, top, right - left, bottom - top);
    Object.assign(context, { lineJoin: "round", lineCap: "round", textAlign: "center" });
    const runs = items.filter(({ kind }) => kind === "CellRun");
    const many = runs.reduce((sum, { codes }) => sum + codes.length, 0) > MOST_TRACED;
    /** @type {Item[]} Tiles of tiny cells that follow each other are painted together. */
    const tiny = [];
    for (const [number, item] of items.entries()) {
      if (isHotspot(item) || !overlap(item.box, this.#seen)) continue;
      if (item.textSizes && Math.max(...item.textSizes) < this.#smallestText) continue;
      // One cell amid other shapes is quicker to trace.
      const isLone =
        item.places?.length === 1 && !items[number - 1]?.places && !items[number + 1]?.places;
      if (many && item.kind === "CellRun" && !isLone && this.#hasTinyCells(item)) tiny.push(item);
      else {
        if (tiny.length) this.#tinyCells(tiny.splice(0), region);
        this.#item(item);
      }
    }
    if (tiny.length) this.#tinyCells(tiny, region);
    context.restore();
  }

  /** @param {Item} item */
  #item(item) {
    const { kind, fill, stroke, width } = item;
    if (kind === "CellRun") this.#cells(item);
    else if (kind === "LabelRun")
      this.#eachInSight(item, (center, code) => this.#text(center, item.palette[code]));
    else if (kind === "Sprite") this.#sprite(item);
    else if (kind === "Text")
      this.#text(item.center, [[item.text], item.size, item.color, item.halo], item.bold);
    else {
      this.#trace(item.points ?? [], item.closed);
      const radius = item.radius * this.#camera.scale;
      if (kind === "Circle") this.#context.arc(...this.#pixel(item.center), radius, 0, 2 * Math.PI);
      const { pixel, cell } = this.#sizes;
      const isRoute = item.closed === false && width >= 0.099 * cell;
      this.#fillAndStroke(fill, stroke, Math.max(width, isRoute ? THINNEST_ROUTE * pixel : 0));
    }
  }

  /** @param {Item} tile */
  #cells(tile) {
    const [flat, sizeX, sizeY] = tile.layout;
    const [stroke, width] = tile.style;
    const corners = [0, 1, 2, 3, 4, 5].map((number) => {
      const angle = ((number - (flat ? 0 : 0.5)) * Math.PI) / 3;
      return /** @type {XY} */ ([Math.cos(angle) * sizeX, Math.sin(angle) * sizeY]);
    });
    // Unless a stroke hides it, the background would show in a seam between two cells.
    const isHidden = stroke && width * this.#camera.scale >= 1;
    const grown = isHidden ? 1 : 1 + 0.6 / (Math.min(sizeX, sizeY) * this.#camera.scale);
    this.#eachInSight(tile, ([x, y], code) => {
      const fill = tile.palette[code];
      const share = fill?.length === "#rrggbb".length ? grown : 1;
      this.#trace(corners.map(([dx, dy]) => [x + dx * share, y + dy * share]));
      this.#fillAndStroke(fill, stroke, width);
    });
  }

  /** @param {Item} tile */
  #hasTinyCells({ layout: [, sizeX, sizeY] }) {
    const { width, height } = this.#context.canvas;
    const area = 1.5 * ROOT3 * sizeX * sizeY * this.#camera.scale ** 2;
    return (width * height) / area > MOST_TRACED;
  }

  /**
   * Writes cells straight into pixels, a row at a time. The stroke goes on their top and left.
   * @param {Item[]} tiles
   * @param {Rect} region
   */
  #tinyCells(tiles, region) {
    const { canvas } = this.#context;
    const fine = canvas.width * canvas.height > MOST_OVERSAMPLED ? 1 : 2;
    const touched = pixelsOf(around(tiles.map((tile) => tile.box)), this.#camera);
    const [left, top, right, bottom] = intersection(touched, region);
    if (left >= right || top >= bottom) return;
    const image = new ImageData((right - left) * fine, (bottom - top) * fine);
    const pixels = new Uint32Array(image.data.buffer);
    const scale = this.#camera.scale * fine;
    const [shiftX, shiftY] = [(this.#camera.x - left) * fine, (this.#camera.y - top) * fine];
    for (const tile of tiles) {
      const [flat, sizeX, sizeY] = tile.layout;
      const across = sizeX * scale * (flat ? 1 : ROOT3 / 2);
      const down = sizeY * scale * (flat ? ROOT3 / 2 : 1);
      const stroke = packed(tile.style[0], Math.min(tile.style[1] * scale, 1));
      tile.packed ??= tile.palette.map((/** @type {string | null} */ fill) => packed(fill));
      this.#eachInSight(tile, (center, code) => {
        const [x, y] = [center[0] * scale + shiftX, center[1] * scale + shiftY];
        const fill = tile.packed[code];
        const edge = over(stroke, fill);
        const first = Math.round(y - down + NUDGE);
        const last = Math.min(Math.round(y + down + NUDGE), image.height);
        for (let row = Math.max(first, 0); row < last; row++) {
          const out = Math.abs(row + 0.5 - y) / down;
          const half = across * (flat ? 1 - out / 2 : Math.min(2 - 2 * out, 1));
          const start = Math.round(x - half + NUDGE);
          const stop = Math.min(Math.round(x + half + NUDGE), image.width);
          for (let column = Math.max(start, 0); column < stop; column++) {
            const at = row * image.width + column;
            pixels[at] = over(column === start || row === first ? edge : fill, pixels[at] ?? 0);
          }
        }
      });
    }
    patch ??= newCanvas(image);
    Object.assign(patch.canvas, { width: image.width, height: image.height });
    patch.putImageData(image, 0, 0);
    this.#context.drawImage(patch.canvas, left, top, right - left, bottom - top);
  }

  /**
   * @param {XY} center
   * @param {[lines: string[], size: number, color: string, halo: string | null]} label
   */
  #text([x, y], [lines, size, color, halo], bold = false) {
    if (size < this.#smallestText) return;
    const context = this.#context;
    const pixels = size * this.#camera.scale;
    const font = `${bold ? 700 : 400} ${pixels.toFixed(1)}px ${FONT}`;
    Object.assign(context, { font, fillStyle: color, strokeStyle: halo, lineWidth: pixels * HALO });
    lines.forEach((line, number) => {
      const drop = (number - (lines.length - 1) / 2) * LINE_HEIGHT + BASELINE;
      const place = this.#pixel([x, y + drop * size]);
      if (halo) context.strokeText(line, ...place);
      context.fillText(line, ...place);
    });
  }

  /** @param {Item} sprite */
  #sprite({ source, center, size, angle, opacity, clip }) {
    const context = this.#context;
    const [width, height] = [size[0] * this.#camera.scale, size[1] * this.#camera.scale];
    context.save();
    this.#trace(clip ?? []);
    if (clip) context.clip();
    context.globalAlpha = opacity;
    context.translate(...this.#pixel(center));
    context.rotate((angle * Math.PI) / 180);
    context.drawImage(source, -width / 2, -height / 2, width, height);
    context.restore();
  }

  /**
   * @param {Item} tile
   * @param {(center: XY, code: number) => void} paint
   */
  #eachInSight({ centers, codes, reach }, paint) {
    // A cell spills over by one pixel at most.
    const [left, top, right, bottom] = around(
      [this.#seen],
      reach - (MARGIN - 1) / this.#camera.scale,
    );
    centers.forEach((/** @type {XY} */ center, /** @type {number} */ number) => {
      if (center[0] >= left && center[0] <= right && center[1] >= top && center[1] <= bottom)
        paint(center, codes[number]);
    });
  }

  /** @param {XY[]} points */
  #trace(points, closed = true) {
    this.#context.beginPath();
    for (const point of points) this.#context.lineTo(...this.#pixel(point));
    if (closed) this.#context.closePath();
  }

  /**
   * @param {string | null} fill
   * @param {string | null} stroke
   * @param {number} width
   */
  #fillAndStroke(fill, stroke, width) {
    const context = this.#context;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke && width) {
      context.strokeStyle = stroke;
      context.lineWidth = width * this.#camera.scale;
      context.stroke();
    }
  }

  /**
   * @param {XY} point
   * @returns {XY}
   */
  #pixel(point) {
    const { scale, x, y } = this.#camera;
    return [point[0] * scale + x, point[1] * scale + y];
  }
}

/**
 * @param {Rect} rect In the picture's units.
 * @param {Camera} camera
 * @returns {Rect} The pixels that it may touch.
 */
export function pixelsOf([left, top, right, bottom], { scale, x, y }) {
  const [x0, y0] = [Math.floor(left * scale + x), Math.floor(top * scale + y)];
  return around([[x0, y0, Math.ceil(right * scale + x), Math.ceil(bottom * scale + y)]], MARGIN);
}

/** @param {{ width: number, height: number }} size */
export function newCanvas({ width, height }) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * A colour as one number, with red in the lowest byte and alpha in the highest.
 * @param {string | null} color `#rrggbb` or `#rrggbbaa`.
 */
function packed(color, opacity = 1) {
  if (!color) return 0;
  const byte = (/** @type {number} */ at) => parseInt(color.slice(at, at + 2) || "ff", 16);
  return (byte(1) | (byte(3) << 8) | (byte(5) << 16) | ((byte(7) * opacity) << 24)) >>> 0;
}

/**
 * @param {number} top A packed colour.
 * @param {number} under
 */
function over(top, under) {
  const alpha = top >>> 24;
  if (alpha === 255 || !under) return top;
  const showing = ((under >>> 24) * (255 - alpha)) / 255;
  let color = Math.round(alpha + showing) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const sum = ((top >>> shift) & 255) * alpha + ((under >>> shift) & 255) * showing;
    color |= Math.round(sum / (alpha + showing)) << shift;
  }
  return color >>> 0;
}
