// Times the frames that Python queues on the ipycanvas.
//
// ipycanvas's own `sleep` is a setTimeout that cannot be cancelled, drifts against the display and
// crawls in a hidden tab. This replaces it, on our canvas alone. It is the only JavaScript that
// relies on ipycanvas's internals.

import { reducedMotion } from "./dom.js";

// Milliseconds left to an animation once another is waiting behind it, and the speed of that other.
const [HURRY, BRISK] = [70, 1.9];
// In a rush, when move after move interrupts the one before: the milliseconds left to each.
const [RUSHED, RUSHED_LATEST] = [20, 160];

export class Pacer {
  box = null; // The part of the picture that the canvas shows: x, y, width, height.
  finished = 0; // The last take that was played to its end.
  newest = 0; // The last take that has arrived.
  playing = false;
  #interruptions = 0;
  #current = 0;
  #ahead = 0; // How far the frames shown are ahead of the clock, in the animation's own time.
  #speed = 1;
  #lastTime = 0;
  #hiddenCanvas;
  #speck = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  #copyToViews;

  constructor({ onFrame, onCues, onError }) {
    Object.assign(this, { onFrame, onCues, onError });
  }

  attach(canvas) {
    const queue = canvas.get("_canvas_manager");
    queue.on("msg:custom", ({ take }) => {
      if (take === this.newest) return;
      this.#interruptions = this.finished < this.newest ? this.#interruptions + 1 : 0;
      this.newest = take;
    });
    // A message that nobody would see is not drawn, unless it carries images for later ones.
    const draw = queue.onCommand.bind(queue);
    queue.onCommand = async (header, buffers) => {
      // One exception would otherwise stop the queue until the page is reloaded.
      try {
        if (reducedMotion.matches && header.cues?.length && header.take === this.newest) this.onCues(header.cues);
        if (buffers.length > 1 || !this.#needless(header.take, header.still)) await draw(header, buffers);
      } catch (error) {
        this.#recover(header, error);
      }
    };
    this.#hiddenCanvas = canvas.canvas;
    this.#copyToViews = canvas.syncViews.bind(canvas);
    canvas.syncViews = () => {};
    canvas.sleep = (frame) => this.#pace(frame);
  }

  // The canvas may have been left clipped or transformed. Setting its width resets it.
  #recover({ take, still }, error) {
    this.#hiddenCanvas.width += 0;
    if (still) Object.assign(this, { playing: false, finished: take });
    this.onError(error);
  }

  #needless(take, still) {
    const waiting = this.newest - take;
    return still ? waiting > 0 : waiting > 1 || document.hidden || reducedMotion.matches;
  }

  async #pace({ take, lasts, left, box, cue }) {
    if (!left) return this.#rest(box, take);
    if (this.#needless(take, false)) return;
    if (cue) this.onCues([cue]);
    if (take !== this.#current) {
      // The first frame is shown at once, and the clock starts at the display's next refresh.
      [this.#current, this.#ahead, this.#speed] = [take, 0, this.#interruptions ? BRISK : 1];
      await this.#show(box, true, this.finished);
      this.#lastTime = await nextDisplayFrame();
      return;
    }
    const [ifWaiting, ifLatest] = this.#interruptions > 1 ? [RUSHED, RUSHED_LATEST] : [HURRY, Infinity];
    this.#speed = Math.max(this.#speed, left / (take < this.newest ? ifWaiting : ifLatest));
    this.#ahead += lasts;
    if (this.#ahead < lasts / 4) return;
    await this.#show(box, true, this.finished);
    if (left < 1.5 * lasts) return; // The still does the waiting for the last frame.
    while (this.#ahead >= lasts / 4) {
      const now = await nextDisplayFrame();
      this.#ahead -= Math.max(now - this.#lastTime, 0) * this.#speed;
      this.#lastTime = now;
    }
  }

  // The still is the most work to draw, so that is done while the last frame is showing. A canvas
  // puts off its drawing until something reads from it.
  async #rest(box, take) {
    if (this.playing && take === this.newest && !document.hidden) {
      this.#speck.getContext("2d").drawImage(this.#hiddenCanvas, 0, 0);
      this.#speck.width = 1; // Lets go of the copy.
      await nextDisplayFrame();
    }
    await this.#show(box, false, take);
  }

  async #show(box, playing, finished) {
    await this.#copyToViews();
    Object.assign(this, { box, playing, finished });
    this.onFrame();
  }
}

// The timer is for a tab that is hidden in mid-animation, where display frames stop.
function nextDisplayFrame() {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(performance.now()), 100);
    requestAnimationFrame((time) => (clearTimeout(timer), resolve(time)));
  });
}
