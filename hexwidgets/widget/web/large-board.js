// @ts-check
// A board whose picture the page keeps, so that it can be panned and zoomed without the kernel.
// Only what has changed, or has come into view, is painted again.

import { KeptItems } from "./kept.js";
import { newCanvas, Painter, pixelsOf, SMALLEST_TEXT } from "./painter.js";
import { around, intersection, overlap, Viewport } from "./viewport.js";

/** @import { Changes, FrameTiming } from "./messages.js" */
/** @import { Camera, Rect } from "./viewport.js" */
/** @typedef {{ context: CanvasRenderingContext2D, camera: Camera }} Bitmap */

// In CSS pixels. A board zooms if its cells' radius or its text is small, until both are large.
const [SMALL_CELL, LARGE_CELL, LARGE_TEXT] = [20, 48, 14];
const BAND = 128; // Pixels.

export class LargeBoard {
  kept = new KeptItems();
  viewport = new Viewport();
  /** While this is true, the last sharp picture is stretched, which is quick. */
  zooming = false;
  #whole = { scale: 1, cell_size: 1 };
  /** @type {Bitmap | undefined} */
  #sharp;
  /** @type {Bitmap | undefined} The whole board, to show around the sharp part while zooming out. */
  #overview;

  /**
   * Returns false if earlier changes were missed.
   * @param {FrameTiming & { changes: Changes }} frame
   * @param {(name: string) => Promise<CanvasImageSource>} findImage
   */
  async receive({ changes, box: [, , width = 1, height = 1] }, findImage) {
    for (const edit of changes.edits) if (edit.image) edit.source = await findImage(edit.image);
    if (!this.kept.apply(changes)) return false;
    const cell = changes.cell_size * changes.scale;
    const sizes = this.kept.items.flatMap((item) => item.textSizes ?? []);
    const text =
      changes.scale * sizes.reduce((least, size) => Math.min(least, size || least), Infinity);
    const zooms = cell < SMALL_CELL || text < SMALLEST_TEXT;
    const mostZoom = zooms ? Math.max(LARGE_CELL / cell, LARGE_TEXT / text) : 1;
    this.viewport.fit(changes.window, [width, height], mostZoom);
    this.#whole = { scale: changes.scale, cell_size: changes.cell_size };
    return true;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @returns {number[]} The part of the picture that it now shows: x, y, width, height.
   */
  showOn(canvas) {
    const camera = this.viewport.camera(canvas);
    if (!this.zooming || !this.#sharp) this.#sharpen(canvas, camera);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.globalAlpha = 1;
    context.clearRect(0, 0, canvas.width, canvas.height);
    for (const bitmap of [this.zooming && this.#overview, this.#sharp]) {
      if (bitmap) copyBitmap(bitmap, context, camera);
    }
    return [-camera.x, -camera.y, canvas.width, canvas.height].map((n) => n / camera.scale);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  #sharpen(canvas, camera) {
    const { width, height } = canvas;
    const old = this.#sharp;
    const changed = this.kept.changed.splice(0).map((box) => pixelsOf(box, camera));
    const fits = old?.context.canvas.width === width && old.context.canvas.height === height;
    const shifts = fits && old.camera.scale === camera.scale;
    const context = shifts ? old.context : newCanvas(canvas);
    /** @type {Rect} */
    const all = [0, 0, width, height];
    let regions = [all];
    if (shifts) {
      const [dx, dy] = [camera.x - old.camera.x, camera.y - old.camera.y];
      context.globalCompositeOperation = "copy";
      if (dx || dy) context.drawImage(context.canvas, dx, dy);
      context.globalCompositeOperation = "source-over";
      regions = [
        dx < 0 ? [width + dx, 0, width, height] : [0, 0, dx, height],
        dy < 0 ? [0, height + dy, width, height] : [0, 0, width, dy],
      ];
      // In upright bands, so that two changes far apart do not repaint all that lies between.
      for (let left = 0; left < width; left += BAND) {
        /** @type {Rect} */
        const band = [left, 0, left + BAND, height];
        regions.push(intersection(band, around(changed.filter((box) => overlap(box, band)))));
      }
    }
    const pixel = 1 / (this.#whole.scale * this.viewport.zoom);
    const painter = new Painter(context, camera, { pixel, cell: this.#whole.cell_size });
    for (const region of regions) painter.paint(this.kept.items, intersection(region, all));
    this.#sharp = { context, camera };
    if (this.viewport.zoom === 1) this.#overview = this.#sharp;
  }
}

/**
 * @param {Bitmap} bitmap
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
function copyBitmap({ context: { canvas }, camera: old }, context, camera) {
  const ratio = camera.scale / old.scale;
  const [x, y] = [camera.x - old.x * ratio, camera.y - old.y * ratio];
  context.clearRect(x, y, canvas.width * ratio, canvas.height * ratio);
  context.drawImage(canvas, x, y, canvas.width * ratio, canvas.height * ratio);
}
