// @ts-check
// Messages to the kernel, and whether the kernel is answering them.

/** @import { ToKernel } from "./messages.js" */
/** @import { Model } from "./host.js" */
/** @typedef {"ok" | "waiting" | "offline" | "gone"} LinkState */

const PATIENCE = 1500;
const PIECE = 2 ** 21; // Jupyter drops the connection on a message over 10 MB.
const LARGEST_FILE = 100 * 2 ** 20;

export class Link {
  /** @type {LinkState} */
  state = "ok";
  // Several pages can show one board, and each hears the answers to all.
  #page = String(Math.random());
  #sent = 0;
  #answered = 0;
  /** @type {Map<string, ToKernel>} */
  #held = new Map();
  /** @type {{ serial: number, resolve: () => void }[]} */
  #waiters = [];
  /** @type {number | undefined} */
  #patienceTimer;
  /** @type {number | undefined} */
  #pauseTimer;

  /**
   * @param {Model} model
   * @param {() => void} onChange Called when `state` changes.
   * @param {() => void} onTraffic Called when `idle` may have changed.
   */
  constructor(model, onChange, onTraffic) {
    this.model = model;
    this.onChange = onChange;
    this.onTraffic = onTraffic;
  }

  get idle() {
    return this.#answered === this.#sent && !this.#held.size;
  }

  /**
   * @param {ToKernel} message
   * @param {ArrayBuffer[]} buffers
   */
  send(message, buffers = []) {
    this.#release();
    this.#post(message, buffers);
  }

  /**
   * For hover, sliders and typing: while the kernel is behind, only the newest of a kind is kept.
   * @param {string} kind
   * @param {ToKernel} message
   */
  sendLatest(kind, message, pause = 0) {
    this.#held.set(kind, message);
    const releaseIfFree = () => {
      if (this.#answered === this.#sent) this.#release();
    };
    clearTimeout(this.#pauseTimer);
    if (pause) this.#pauseTimer = setTimeout(releaseIfFree, pause);
    else releaseIfFree();
    this.onTraffic();
  }

  /** @param {string} kind */
  cancel(kind) {
    this.#held.delete(kind);
  }

  /**
   * @param {"upload" | "resume"} purpose
   * @param {string} id
   * @param {Blob} blob
   */
  async sendFile(purpose, id, blob) {
    if (blob.size > LARGEST_FILE) throw new Error("That file is too large: the limit is 100 MB.");
    const data = await blob.arrayBuffer();
    for (let start = 0; start === 0 || start < data.byteLength; start += PIECE) {
      const last = start + PIECE >= data.byteLength;
      const piece = data.slice(start, start + PIECE);
      this.send({ type: "Piece", purpose, id, first: start === 0, last }, [piece]);
    }
  }

  /**
   * Resolves when everything sent so far has been answered, or never will be.
   * @returns {Promise<void>}
   */
  answered() {
    this.#release();
    return new Promise((resolve) => {
      this.#waiters.push({ serial: this.#sent, resolve });
      this.#wake();
    });
  }

  /** Like `answered`, but does not wait for a kernel that is busy. */
  answeredSoon() {
    return Promise.race([this.answered(), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  }

  /** @param {string} serial */
  acknowledge(serial) {
    const [page, count] = serial.split(" ");
    if (page !== this.#page) return;
    this.#catchUpTo(Number(count));
    if (this.#answered === this.#sent) this.#release();
    this.onTraffic();
  }

  /**
   * Calls `onReturn` when a lost connection comes back. Returns a function that stops watching.
   * @param {() => void} onReturn
   */
  watchKernel(onReturn) {
    const kernel = this.model.widget_manager?.kernel;
    /** @type {Record<string, (sender: unknown, status: string) => void>} */
    const slots = {
      disposed: () => this.#become("gone"),
      statusChanged: (_, status) => {
        if (/restarting|dead|terminating/.test(status)) this.#become("gone");
      },
      connectionStatusChanged: (_, status) => {
        if (status !== "connected") return this.#become("offline");
        this.#catchUpTo(this.#sent); // Whatever was under way is lost.
        onReturn();
      },
    };
    for (const [name, slot] of Object.entries(slots)) kernel?.[name]?.connect(slot);
    return () => {
      for (const [name, slot] of Object.entries(slots)) kernel?.[name]?.disconnect(slot);
    };
  }

  /** @param {number} count */
  #catchUpTo(count) {
    this.#answered = Math.max(this.#answered, count);
    clearTimeout(this.#patienceTimer);
    this.#patienceTimer = undefined;
    this.#become("ok");
    this.#wake();
  }

  #wake() {
    const limit = this.state === "gone" ? Infinity : this.#answered;
    for (const { serial, resolve } of this.#waiters) if (serial <= limit) resolve();
    this.#waiters = this.#waiters.filter(({ serial }) => serial > limit);
  }

  #release() {
    const messages = [...this.#held.values()];
    this.#held.clear();
    for (const message of messages) this.#post(message, []);
  }

  /**
   * @param {ToKernel} message
   * @param {ArrayBuffer[]} buffers
   */
  #post(message, buffers) {
    if (this.state === "gone") return;
    this.#sent += 1;
    try {
      this.model.send({ ...message, serial: `${this.#page} ${this.#sent}` }, undefined, buffers);
    } catch {
      this.#become("gone");
      return;
    }
    this.onTraffic();
    if (["Hover", "Prefetch", "RecordsLoaded"].includes(message.type)) return;
    this.#patienceTimer ??= setTimeout(() => {
      if (this.state === "ok") this.#become("waiting");
    }, PATIENCE);
  }

  /** @param {LinkState} state */
  #become(state) {
    if (this.state === state || this.state === "gone") return;
    this.state = state;
    this.#wake();
    this.onChange();
  }
}
