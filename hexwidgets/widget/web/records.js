// @ts-check
// One board's side of the records: stores the kernel's changes, and says what the store holds.

import { JobQueue, Store } from "./store.js";

/** @import { RecordChange } from "./messages.js" */

/**
 * @typedef {object} RecordsOwner
 * @property {(text: string, through: number) => void} report All the records, as JSON.
 * @property {() => void} onChange
 * @property {() => void} onFailure Called once, when a change cannot be stored.
 */

// Records with such names outlast a reload, but no other tab sees them.
const OF_THE_TAB = "tab/";

export class Records extends JobQueue {
  loaded = false;
  /** @type {Record<string, unknown>} */
  #values = {};
  /** @type {Map<string, unknown>} The overlay's own settings, until they are stored. */
  #unwritten = new Map();
  #owner;
  #store;
  #tabKey;
  #through = 0;
  #reported = "";
  #failed = false;

  /**
   * @param {string} user
   * @param {RecordsOwner} owner
   */
  constructor(user, owner) {
    super(() => owner.onChange());
    this.#owner = owner;
    this.#tabKey = `hexwidgets records ${user}`;
    this.#store = new Store(user, (part) => {
      if (this.loaded && part !== "entries") this.#later(async () => {});
    });
  }

  /** @param {string} name */
  get(name) {
    return this.#unwritten.get(name) ?? this.#values[name];
  }

  /**
   * For the overlay's own switches, which work even if nothing can be stored.
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    this.#unwritten.set(name, value);
    this.#owner.onChange();
    return this.#later(async () => {
      await this.#store.updateRecords([{ name, update: () => value }]);
      this.#values[name] = value;
      if (this.#unwritten.get(name) === value) this.#unwritten.delete(name);
    });
  }

  /** Reports the records even if they have not changed, for a kernel that may have missed them. */
  load() {
    return this.#later(async () => {
      this.#reported = "";
    });
  }

  /**
   * The kernel lists each change until it hears that it is stored, so a failed one is tried again.
   * @param {RecordChange[]} changes
   */
  receive(changes) {
    if (!changes.length) return this.settled();
    return this.#later(async () => {
      const fresh = changes.filter(({ number }) => number > this.#through);
      if (!fresh.length) return;
      const updates = fresh.map(({ merge, name, value }) => ({
        name,
        update: (/** @type {unknown} */ old) => merged(merge, old, JSON.parse(value)),
      }));
      this.#updateTabs(updates.filter(({ name }) => name.startsWith(OF_THE_TAB)));
      await this.#store.updateRecords(updates.filter(({ name }) => !name.startsWith(OF_THE_TAB)));
      this.#through = Math.max(...fresh.map(({ number }) => number));
      this.#failed = false;
    });
  }

  close() {
    this.#store.close();
  }

  /**
   * Each job ends by reading the store.
   * @param {() => Promise<void>} job
   */
  #later(job) {
    return this.enqueue(async () => {
      await job().catch(() => this.#fail());
      await this.#read();
    });
  }

  async #read() {
    this.#values = await this.#store.records().catch(() => this.#values);
    this.loaded = true;
    const text = JSON.stringify({ ...this.#values, ...this.#readTabs() });
    const report = `${this.#through} ${text}`;
    if (report === this.#reported) return;
    this.#reported = report;
    this.#owner.report(text, this.#through);
  }

  /** @returns {Record<string, unknown>} */
  #readTabs() {
    try {
      return JSON.parse(sessionStorage.getItem(this.#tabKey) ?? "{}");
    } catch {
      return {};
    }
  }

  /** @param {{ name: string, update: (old: unknown) => unknown }[]} updates */
  #updateTabs(updates) {
    if (!updates.length) return;
    const values = this.#readTabs();
    for (const { name, update } of updates) values[name] = update(values[name]) ?? undefined;
    sessionStorage.setItem(this.#tabKey, JSON.stringify(values));
  }

  #fail() {
    if (!this.#failed) this.#owner.onFailure();
    this.#failed = true;
  }
}

/**
 * The same rule as `merged` in records.py. Each merge can be repeated without harm, so two pages
 * may show one board.
 * @param {RecordChange["merge"]} merge
 * @param {unknown} old
 * @param {any} value
 */
export function merged(merge, old, value) {
  switch (merge) {
    case "set":
      return value;
    case "set_once":
      return old ?? value;
    case "raise_to":
      return typeof old === "number" ? Math.max(old, value) : value;
    case "lower_to":
      return typeof old === "number" ? Math.min(old, value) : value;
    case "include":
      return [...new Set([...(Array.isArray(old) ? old : []), value])];
  }
}
