// @ts-check
// What this browser keeps: the twenty most recently changed entries of each kind, and all records.

import { upgrade } from "./old-formats.js";

/**
 * @typedef {object} Facts
 * @property {string} identity The game's. Its attempts and its forks have the same one.
 * @property {string} kind
 * @property {string} name
 * @property {number} progress
 * @property {boolean} finished
 * @property {string} [owner] Whose work it is. Older entries do not say.
 * @property {string} tab The tab that stored it; empty if it was carried over from local storage.
 *
 * @typedef {object} History
 * @property {string} id
 * @property {number} changes How often it has been written.
 * @property {string[]} branches Those that have written it, the latest last.
 * @property {number} time
 * @property {string} picture
 *
 * @typedef {{ branch: string, replaces?: string, unchanged?: boolean }} Writer As in `Backup`.
 * @typedef {Facts & History} Stored
 * @typedef {"entries" | "records" | "all"} StorePart
 * @typedef {(entries: IDBObjectStore, texts: IDBObjectStore, records: IDBObjectStore) => Promise<any>} Work
 */

export const MOST_OF_A_KIND = 20;
const TABLES = ["entries", "texts", "records"];

/** The base of whatever uses the store, which does so one job at a time, in the order asked. */
export class JobQueue {
  #jobs = Promise.resolve();
  #left = 0;
  #onJobEnd;

  /** @param {() => void} onJobEnd */
  constructor(onJobEnd) {
    this.#onJobEnd = onJobEnd;
  }

  get idle() {
    return this.#left === 0;
  }

  /** @param {() => Promise<void>} job It must catch its own errors. */
  enqueue(job) {
    this.#left += 1;
    this.#jobs = this.#jobs.then(job).finally(() => {
      this.#left -= 1;
      this.#onJobEnd();
    });
    return this.#jobs;
  }

  /** Resolves when nothing is left to read or write. */
  async settled() {
    while (!this.idle) await this.#jobs;
  }
}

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
   * Stores a board's text in the entry that it goes on from or, if there is none, in a new one.
   * @param {Facts} facts
   * @param {string} text
   * @param {Writer} writer
   */
  put(facts, text, writer) {
    return this.#change(async (entries, texts) => {
      const all = await newestFirst(entries, facts.kind);
      const source = all.find((entry) => versionOf(entry) === writer.replaces);
      let target = currentEntry(all, writer);
      if (writer.unchanged && target?.branches.at(-1) !== writer.branch) return;
      // Another board has played on in this one's entry, but perhaps just as this one has.
      for (const entry of target ? [] : all.filter((each) => isSharedWith(each, writer))) {
        const [ours, theirs] = [lineOfPlay(text), lineOfPlay(await result(texts.get(entry.id)))];
        if (ours.startsWith(theirs)) target ??= entry;
        else if (theirs.startsWith(ours)) return;
      }
      // A workbook that has an entry already takes in those that it resumes.
      const merged = source === target ? undefined : source;
      if (target?.identity === facts.identity && target.owner === facts.owner && !merged) {
        if (text === (await result(texts.get(target.id)))) return;
      }
      const others = all.filter((entry) => entry !== target && entry !== merged);
      for (const entry of [merged, ...others.slice(MOST_OF_A_KIND - 1)]) {
        if (!entry) continue;
        entries.delete(entry.id);
        texts.delete(entry.id);
      }
      const { id = randomName(), changes = 0, branches = [], picture = "" } = target ?? {};
      entries.put({
        ...facts,
        id,
        changes: changes + 1,
        branches: [...branches.filter((branch) => branch !== writer.branch), writer.branch],
        // Later than all the others, even if the clock has been put back.
        time: Math.max(Date.now(), (all[0]?.time ?? 0) + 1),
        picture,
      });
      texts.put(text, id);
    });
  }

  /**
   * Puts back an entry that was removed.
   * @param {Stored} entry
   * @param {string} text
   */
  restore(entry, text) {
    return this.#change(async (entries, texts) => {
      entries.put(entry);
      texts.put(text, entry.id);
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
    const request = indexedDB.open(this.#name, 3);
    request.onupgradeneeded = ({ oldVersion }) => upgrade(request, oldVersion);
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
 * Names an entry as it is now. The kernel's `GameIdentity` reads this too.
 * @param {Stored} entry
 */
export function versionOf({ identity, id, changes }) {
  return JSON.stringify([identity, id, changes]);
}

/**
 * The entry that a board wrote or resumed, unless another board has changed it since.
 * @param {Stored[]} entries
 * @param {Writer} writer
 */
export function currentEntry(entries, { branch, replaces }) {
  const written = entries.find(({ branches }) => branches.at(-1) === branch);
  return written ?? entries.find((entry) => versionOf(entry) === replaces);
}

/**
 * @param {Stored} entry
 * @param {Writer} writer
 */
function isSharedWith({ id, branches }, { branch, replaces }) {
  return branches.includes(branch) || (!!replaces && id === JSON.parse(replaces)[1]);
}

/**
 * A save's deal and all its moves, as a text to which playing on only adds.
 * @param {string} text
 */
function lineOfPlay(text) {
  try {
    const { options, start, moves, undone = [] } = JSON.parse(text);
    return [options, start, ...moves, ...undone]
      .map((part) => `${JSON.stringify(part)}\n`)
      .join("");
  } catch {
    return JSON.stringify(text); // It is no save, so it agrees only with itself.
  }
}

export function randomName() {
  return Math.random().toString(36).slice(2);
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
