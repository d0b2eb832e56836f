// Messages to the kernel, and whether the kernel is answering them.

const PATIENCE = 1500;
const PIECE = 2 ** 21; // Jupyter drops the connection on a message over 10 MB.
const LARGEST_FILE = 100 * 2 ** 20;

class Link {
  state = "ok"; // or "waiting", "offline" or "gone"
  #page = Math.random();
  #sent = 0;
  #answered = 0;
  #waiting = new Map();
  #timer;
  #pause;

  constructor(model, onChange, onTraffic) {
    Object.assign(this, { model, onChange, onTraffic });
  }

  get idle() {
    return this.#answered === this.#sent && !this.#waiting.size;
  }

  send(message, buffers = []) {
    this.#flush();
    this.#post(message, buffers);
  }

  // For hover and dragging: while the kernel is behind, only the newest of a kind is kept.
  sendLatest(kind, message, pause = 0) {
    this.#waiting.set(kind, message);
    const flush = () => this.#answered === this.#sent && this.#flush();
    clearTimeout(this.#pause);
    if (pause) this.#pause = setTimeout(flush, pause);
    else flush();
    this.onTraffic();
  }

  cancel(kind) {
    this.#waiting.delete(kind);
  }

  async sendFile(label, blob) {
    if (blob.size > LARGEST_FILE) throw new Error("That file is too large: the limit is 100 MB.");
    const data = await blob.arrayBuffer();
    for (let start = 0; start === 0 || start < data.byteLength; start += PIECE) {
      const last = start + PIECE >= data.byteLength;
      this.send({ type: "file", label, first: !start, last }, [data.slice(start, start + PIECE)]);
    }
  }

  acknowledge([page, serial]) {
    if (page !== this.#page) return;
    this.#answered = serial;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#become("ok");
    if (serial === this.#sent) this.#flush();
    this.onTraffic();
  }

  // Calls onReturn when a lost connection comes back. Returns a function that stops watching.
  watchKernel(onReturn) {
    const kernel = this.model.widget_manager?.kernel;
    const gone = () => this.#become("gone");
    const slots = {
      disposed: gone,
      statusChanged: (_, status) => /restarting|dead|terminating/.test(status) && gone(),
      connectionStatusChanged: (_, status) => {
        if (status !== "connected") return this.#become("offline");
        this.#answered = this.#sent; // Whatever was under way is lost.
        this.#become("ok");
        onReturn();
      },
    };
    const each = (verb) => Object.entries(slots).forEach(([name, slot]) => kernel?.[name]?.[verb](slot));
    each("connect");
    return () => each("disconnect");
  }

  #flush() {
    for (const message of this.#waiting.values()) this.#post(message, []);
    this.#waiting.clear();
  }

  #post(message, buffers) {
    if (this.state === "gone") return;
    try {
      this.model.send({ ...message, serial: [this.#page, ++this.#sent] }, undefined, buffers);
    } catch {
      return this.#become("gone");
    }
    this.onTraffic();
    if (message.type === "hover") return;
    this.#timer ??= setTimeout(() => this.state === "ok" && this.#become("waiting"), PATIENCE);
  }

  #become(state) {
    if (this.state === state || this.state === "gone") return;
    this.state = state;
    this.onChange();
  }
}
