// @ts-check
// What this browser keeps: the twenty most recently changed entries of each kind, and all records.

/**
 * @typedef {object} Facts
 * @property {string} id
 * @property {string} kind
 * @property {string} name
 * @property {number} progress
 * @property {boolean} finished
 * @property {string} [owner] Whose work it is. Older entries do not say.
 * @property {string} tab The tab that stored it; empty if it was carried over from local storage.
 *
 * @typedef {Facts & { time: number, picture: string }} Stored
 * @typedef {"entries" | "records" | "all"} StorePart
 * @typedef {(entries: IDBObjectStore, texts: IDBObjectStore, records: IDBObjectStore) => Promise<any>} Work
 */

export const MOST_OF_A_KIND = 20;
const TABLES = ["entries", "texts", "records"];

export class Store {
  #name;
  #channel;
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  /**
   * @param {string} user Users of one JupyterHub share an origin, so each has a database.
   * @param {(part: StorePart) => void} onChange Called after a change by any board in any tab.
   */
  constructor(user, onChange) {
    this.#name = `hexwidgets ${user}`.trim();
    this.onChange = onChange;
    this.#channel = new BroadcastChannel(this.#name);
    this.#channel.onmessage = ({ data }) => onChange(data);
  }

  /**
   * Newest first.
   * @param {string} kind
   * @returns {Promise<Stored[]>}
   */
  list(kind) {
    return this.#transact("readonly", (entries) => newestFirst(entries, kind));
  }

  /**
   * @param {string} id
   * @returns {Promise<{ entry?: Stored, text?: string }>}
   */
  read(id) {
    return this.#transact("readonly", async (entries, texts) => ({
      entry: await result(entries.get(id)),
      text: await result(texts.get(id)),
    }));
  }

  /**
   * `replaces` goes in the same transaction, unless another board has changed it since it was read.
   * @param {Facts} facts
   * @param {string} text
   * @param {Stored} [replaces]
   */
  put(facts, text, replaces) {
    return this.#change(async (entries, texts) => {
      const all = await newestFirst(entries, facts.kind);
      const replaced = all.find(({ id, time }) => id === replaces?.id && time === replaces.time);
      const own = all.find(({ id }) => id === facts.id);
      const others = all.filter((entry) => entry !== own && entry !== replaced);
      for (const entry of [replaced, ...others.slice(MOST_OF_A_KIND - 1)]) {
        if (!entry) continue;
        entries.delete(entry.id);
        texts.delete(entry.id);
      }
      // Later than all the others, even if the clock has been put back.
      const time = Math.max(Date.now(), (all[0]?.time ?? 0) + 1);
      entries.put({ ...facts, time, picture: (own ?? replaced)?.picture ?? "" });
      texts.put(text, facts.id);
    });
  }

  /**
   * @param {string} id
   * @param {string} picture
   */
  setPicture(id, picture) {
    return this.#change(async (entries) => {
      const entry = await result(entries.get(id));
      if (entry) entries.put({ ...entry, picture });
    });
  }

  /** @param {string} id */
  remove(id) {
    return this.#change(async (entries, texts) => {
      entries.delete(id);
      texts.delete(id);
    });
  }

  /** @returns {Promise<Record<string, unknown>>} */
  records() {
    return this.#transact("readonly", async (_entries, _texts, records) => {
      const all = await result(records.getAll());
      return Object.fromEntries(all.map(({ name, value }) => [name, value]));
    });
  }

  /**
   * Each record is read and written in one transaction, so no other tab comes between.
   * @param {{ name: string, update: (old: unknown) => unknown }[]} changes Null deletes.
   */
  updateRecords(changes) {
    return this.#change(async (_entries, _texts, records) => {
      for (const { name, update } of changes) {
        const value = update((await result(records.get(name)))?.value);
        if (value === null) records.delete(name);
        else records.put({ name, value });
      }
    }, "records");
  }

  /** Every kind, and the records. */
  clear() {
    return this.#change(async (...tables) => {
      for (const table of tables) table.clear();
    }, "all");
  }

  close() {
    this.#channel.onmessage = null;
  }

  /**
   * @param {Work} work
   * @param {StorePart} part
   */
  async #change(work, part = "entries") {
    await this.#transact("readwrite", work);
    this.#channel.postMessage(part);
    this.onChange(part);
  }

  /**
   * Texts are apart from their entries, so that a list does not load twenty photos.
   * @param {IDBTransactionMode} mode
   * @param {Work} work
   */
  async #transact(mode, work) {
    this.#database ??= this.#open();
    const transaction = (await this.#database).transaction(TABLES, mode);
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const table = (/** @type {string} */ name) => transaction.objectStore(name);
    const working = work(table("entries"), table("texts"), table("records"));
    // What was deleted to make room must come back if the rest fails.
    working.catch(() => transaction.abort()).catch(() => {});
    const [value] = await Promise.all([working, done]);
    return value;
  }

  async #open() {
    const request = indexedDB.open(this.#name, 2);
    request.onupgradeneeded = ({ oldVersion }) => {
      request.result.createObjectStore("records", { keyPath: "name" });
      if (oldVersion > 0) return;
      request.result.createObjectStore("entries", { keyPath: "id" }).createIndex("kind", "kind");
      request.result.createObjectStore("texts");
    };
    const database = await result(request);
    // The user has cleared the site's data.
    const reopen = () => {
      database.close();
      this.#database = undefined;
    };
    database.onclose = reopen;
    database.onversionchange = reopen;
    return database;
  }
}

/**
 * Asks the browser not to clear the store by itself. Firefox puts the question to the user, so it
 * is asked in one page a month at most. Other browsers decide in silence, and may say yes later.
 */
export async function askToPersist() {
  const [key, month] = ["hexwidgets asked to persist", new Date().toISOString().slice(0, 7)];
  if (localStorage.getItem(key) === month) return;
  localStorage.setItem(key, month);
  await navigator.storage?.persist(); // A page on plain http has no `storage`.
}

/**
 * @param {IDBObjectStore} entries
 * @param {string} kind
 * @returns {Promise<Stored[]>}
 */
async function newestFirst(entries, kind) {
  const all = await result(entries.index("kind").getAll(kind));
  return all.sort((a, b) => b.time - a.time);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
