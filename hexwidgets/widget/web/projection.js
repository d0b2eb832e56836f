// @ts-check
// Decides which of the batches on the ipycanvas's queue are drawn, and when each frame is shown.
//
// ipycanvas's own `sleep` is a setTimeout that cannot be cancelled, drifts against the display and
// crawls in a hidden tab. This replaces it, on our canvas alone. It is the only JavaScript that
// relies on ipycanvas's internals.

import { reducedMotion } from "./dom.js";
import { LargeBoard } from "./large-board.js";
import { nextDisplayFrame, Pacer } from "./pacing.js";

/** @import { Batch, CanvasModel } from "./host.js" */
/** @import { BatchHeader, CueData, FrameTiming, XY } from "./messages.js" */

/**
 * @typedef {object} Audience
 * @property {() => void} onFrame
 * @property {(cues: CueData[]) => void} onCues
 * @property {(batch: Batch) => void} onAhead
 * @property {(error: Error) => void} onError
 * @property {() => void} onMissed A large board has missed some changes, and needs all afresh.
 */

const ZOOM_ENDS = 140; // Milliseconds without a movement, after which the picture is made sharp.

export class Projection {
  /** @type {number[] | null} The part of the picture that the canvas shows: x, y, width, height. */
  box = null;
  finished = 0; // The last render that was played to its end.
  newest = 0; // The last render that has arrived.
  playing = false;
  /** @type {LargeBoard | null} */
  large = null;
  #missed = true; // A page that has just loaded asks for everything in any case.
  #redrawing = false;
  /** @type {number | undefined} */
  #zoomTimer;
  #pacer = new Pacer();
  #queued = 0;
  /** @type {Batch | undefined} The newest still: the truth to go back to after a prefetched one. */
  #still;
  /** @type {Batch | null} Sent ahead, and shown before the kernel has confirmed it. */
  #prefetched = null;
  #opened = 0; // The render whose opening was played from a prefetch.
  #speck = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  #audience;
  /** @type {ReturnType<typeof takeOver> | undefined} */
  #ipycanvas;

  /** @param {Audience} audience */
  constructor(audience) {
    this.#audience = audience;
  }

  /** Whether the canvas shows the newest render, at rest, and nothing prefetched. */
  get settled() {
    return this.finished === this.newest && !this.playing && !this.#prefetched && !this.#queued;
  }

  get viewport() {
    return this.large?.viewport;
  }

  /** Whether a pan or a zoom has yet to be shown sharp. */
  get moving() {
    return this.#redrawing || !!this.large?.zooming;
  }

  /**
   * Pans and zooms a large board; see `Viewport.move`.
   * @param {XY} from
   * @param {XY} to
   * @param {number} factor
   * @param {boolean} [gradual] Whether this is one of the many steps of a gesture.
   */
  moveView(from, to, factor, gradual = false) {
    const { large } = this;
    if (!large) return;
    const before = large.viewport.zoom;
    large.viewport.move(from, to, factor);
    if (gradual && large.viewport.zoom !== before) {
      large.zooming = true;
      clearTimeout(this.#zoomTimer);
      this.#zoomTimer = setTimeout(() => {
        large.zooming = false;
        this.#redraw();
      }, ZOOM_ENDS);
    }
    this.#redraw();
  }

  /** @param {XY} point */
  bringIntoView(point) {
    if (!this.viewport || this.viewport.zoom === 1) return;
    this.viewport.reveal(point);
    this.#redraw();
  }

  /** @param {CanvasModel} canvas */
  attach(canvas) {
    this.#ipycanvas = takeOver(canvas, {
      arrive: (batch) => this.#arrive(batch),
      draw: (batch) => this.#drawFromKernel(batch),
      endFrame: async (frame) => {
        await this.#keep(frame);
        await (frame.left ? this.#showFrame(frame) : this.#showStill(frame));
      },
    });
  }

  /** @param {boolean} unanswered Whether the kernel has yet to answer earlier input. */
  clicked(unanswered) {
    this.#pacer.clicked(performance.now(), unanswered || !this.settled);
  }

  /**
   * Starts the next render with an opening that was sent ahead.
   * @param {Batch} batch
   */
  open(batch) {
    const atRest = this.finished === this.newest && !this.playing && !this.#prefetched;
    if (!atRest || batch.header.render_id !== this.newest + 1 || reducedMotion.matches) return;
    this.#pacer.arrived(performance.now(), false);
    this.#prefetched = batch;
    this.#enqueue(batch, () => true);
  }

  /**
   * Shows a still that was sent ahead, and holds back the kernel's until `withdraw`.
   * @param {Batch} batch
   */
  preview(batch) {
    this.#prefetched = batch;
    this.#enqueue(batch, () => this.#prefetched === batch);
  }

  /**
   * Goes back to the kernel's own picture, if this prefetched batch still shows.
   * @param {Batch | null} batch
   */
  withdraw(batch = this.#prefetched) {
    const still = this.#still;
    if (!batch || batch !== this.#prefetched) return;
    this.#prefetched = null;
    this.#pacer.reset();
    if (still)
      this.#enqueue(still, () => !this.#prefetched && still.header.render_id === this.newest);
  }

  /** @param {Batch} batch */
  #arrive(batch) {
    const { render_id, still, ahead } = batch.header;
    if (ahead) return this.#audience.onAhead(batch);
    if (!this.#queued) this.#pacer.resume();
    this.#queued += 1;
    if (still) this.#still = batch;
    if (render_id === undefined || render_id === this.newest) return;
    this.#pacer.arrived(performance.now(), this.finished < this.newest);
    this.newest = render_id;
    if (this.#prefetched?.header.opening) {
      this.#opened = render_id;
      this.#prefetched = null;
    }
  }

  /** @param {Batch} batch */
  async #drawFromKernel(batch) {
    const { render_id = 0, still, opening, cues, ahead, large } = batch.header;
    if (ahead) return;
    if (reducedMotion.matches && cues?.length && render_id === this.newest)
      this.#audience.onCues(cues);
    const heldBack = still && !!this.#prefetched?.header.still;
    if (heldBack) this.finished = render_id;
    const needless = still
      ? heldBack || render_id < this.newest
      : (opening && render_id === this.#opened) || this.#skips(render_id);
    // A batch that nobody would see is not drawn, unless later ones depend on it.
    await this.#draw(batch, !needless || large || batch.images.length > 0);
  }

  /** @param {FrameTiming} frame */
  async #keep({ changes, ...frame }) {
    this.large = changes && (this.large ?? new LargeBoard());
    if (!changes || !this.#ipycanvas) return;
    const complete = await this.large?.receive({ ...frame, changes }, this.#ipycanvas.findImage);
    if (!complete && !this.#missed) this.#audience.onMissed();
    this.#missed = !complete;
  }

  async #redraw() {
    if (this.#redrawing) return;
    this.#redrawing = true;
    this.#audience.onFrame();
    await nextDisplayFrame();
    this.#redrawing = false;
    await this.#show({ box: this.box });
  }

  /**
   * @param {Batch} batch
   * @param {() => boolean} stillWanted Asked when its turn comes.
   */
  #enqueue(batch, stillWanted) {
    this.#queued += 1;
    this.#ipycanvas?.enqueue(() => this.#draw(batch, stillWanted()));
  }

  /**
   * One exception would stop the queue until the page is reloaded, so none gets out.
   * @param {Batch} batch
   * @param {boolean} wanted
   */
  async #draw(batch, wanted) {
    try {
      if (wanted) await this.#ipycanvas?.draw(batch);
    } catch (error) {
      this.#ipycanvas?.wipe();
      if (batch.header.still) this.#comeToRest(batch.header.render_id ?? 0);
      this.#audience.onError(/** @type {Error} */ (error));
    } finally {
      this.#queued -= 1;
    }
    if (!this.#queued) this.#audience.onFrame();
  }

  /** @param {number} render_id */
  #skips(render_id) {
    const withdrawn = render_id > this.newest && !this.#prefetched;
    return withdrawn || render_id < this.newest - 1 || document.hidden || reducedMotion.matches;
  }

  /** @param {FrameTiming} frame */
  async #showFrame(frame) {
    if (this.#skips(frame.render_id)) return;
    const inTime = await this.#pacer.due(frame, frame.render_id < this.newest);
    if (frame.cue) this.#audience.onCues([frame.cue]);
    if (!inTime) return;
    this.playing = true;
    await this.#show(frame);
  }

  /**
   * The still is the most work to draw, so that is done while the last frame is showing. A canvas
   * puts off its drawing until something reads from it.
   * @param {FrameTiming} frame
   */
  async #showStill(frame) {
    if (this.playing && frame.render_id === this.newest && !document.hidden && this.#ipycanvas) {
      this.#speck.getContext("2d")?.drawImage(this.#ipycanvas.hidden, 0, 0);
      this.#speck.width = 1; // Lets go of the copy.
      await nextDisplayFrame();
    }
    this.#comeToRest(frame.render_id);
    if (!this.large || frame.render_id >= this.newest) await this.#show(frame);
  }

  /** @param {number} render_id A previewed still has the number of an older one. */
  #comeToRest(render_id) {
    this.playing = false;
    this.finished = Math.max(this.finished, render_id);
  }

  /** @param {{ box: number[] | null }} frame */
  async #show({ box }) {
    const shown = this.#ipycanvas && this.large?.showOn(this.#ipycanvas.hidden);
    await this.#ipycanvas?.copyToViews();
    this.box = shown ?? box;
    this.#audience.onFrame();
  }
}

/**
 * @param {CanvasModel} canvas
 * @param {object} hooks
 * @param {(batch: Batch) => void} hooks.arrive
 * @param {(batch: Batch) => Promise<void>} hooks.draw
 * @param {(frame: FrameTiming) => Promise<void>} hooks.endFrame
 */
function takeOver(canvas, { arrive, draw, endFrame }) {
  const queue = canvas.get("_canvas_manager");
  const runCommands = queue.onCommand.bind(queue);
  const copyToViews = canvas.syncViews.bind(canvas);
  /** @type {WeakMap<object, Batch>} */
  const batches = new WeakMap();
  // A batch that was queued before this moment arrives only when its turn comes.
  const receive = (/** @type {BatchHeader} */ header, /** @type {DataView[]} */ buffers) => {
    let batch = batches.get(header);
    if (!batch) {
      const [, commands, ...images] = buffers;
      batch = { header, commands: inflate(commands), images };
      batches.set(header, batch);
      arrive(batch);
    }
    return batch;
  };
  queue.on("msg:custom", receive);
  queue.onCommand = (header, buffers) => draw(receive(header, buffers));
  canvas.syncViews = async () => {};
  canvas.sleep = endFrame;
  return {
    hidden: canvas.canvas,
    copyToViews,
    findImage: async (/** @type {string} */ name) =>
      (await canvas.widget_manager.get_model(name.replace("IPY_MODEL_", ""))).canvas,
    draw: async (/** @type {Batch} */ { header, commands, images }) =>
      runCommands(header, [await commands, ...images]),
    enqueue(/** @type {() => Promise<void>} */ job) {
      queue.currentProcessing = queue.currentProcessing.then(job);
    },
    // An error may have left it clipped or transformed. Setting its width resets it.
    wipe() {
      canvas.canvas.width += 0;
    },
  };
}

/** @param {any} compressed A DataView. */
async function inflate(compressed) {
  const stream = new Response(compressed).body?.pipeThrough(new DecompressionStream("deflate"));
  return new DataView(await new Response(stream).arrayBuffer());
}
