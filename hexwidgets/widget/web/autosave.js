// @ts-check
// One board's side of the store: keeps its backup, and finds what it can resume.

import { firstFormatGames, forgetFirstFormat } from "./old-formats.js";
import { askToPersist, currentEntry, JobQueue, randomName, Store, versionOf } from "./store.js";

/** @import { StoreBackup } from "./messages.js" */
/** @import { Facts, Stored, Writer } from "./store.js" */

/**
 * @typedef {object} Owner
 * @property {(version: string, text: string) => Promise<void>} resume Sends an entry to the kernel.
 * @property {() => void} onChange
 * @property {() => void} onFailure Called once, when storage proves full or blocked.
 */

export class Autosave extends JobQueue {
  /** @type {StoreBackup | undefined} The view's latest backup, but for its text. */
  backup;
  text = "";
  /** @type {Stored[]} Those of this board's kind, newest first. */
  entries = [];
  /** @type {Map<string, { entry: Stored, text: string }>} Those that can be brought back. */
  removed = new Map();
  failed = false;
  #owner;
  #user;
  #store;
  #tab = tabName();
  // Only a board played by hand is stored, so that scripted examples push out no real game.
  #touched = false;
  #pictured = true;
  #declined = new Set();
  /** @type {Writer} */
  #writer = { branch: "" };
  /** @type {Map<string, { facts: Facts, text: string, writer: Writer }>} */
  #unwritten = new Map();

  /**
   * @param {string} user
   * @param {Owner} owner
   */
  constructor(user, owner) {
    super(() => owner.onChange());
    this.#user = user;
    this.#owner = owner;
    this.#store = new Store(user, (part) => {
      if (part !== "records") this.#later(() => this.#reload());
    });
  }

  /** The id of the entry that is on this board. */
  get id() {
    return currentEntry(this.entries, this.#writer)?.id;
  }

  /** The entry that Resume would bring back. */
  get offer() {
    const { backup } = this;
    if (!backup || (backup.started && !backup.merges)) return undefined;
    return this.#others().find(({ id, finished }) => !finished && !this.#declined.has(id));
  }

  /** How many games of the first format are here, that may be another user's. */
  get unclaimed() {
    return this.backup && this.#user ? firstFormatGames(this.backup.name).length : 0;
  }

  /** @param {StoreBackup} backup */
  receive(backup) {
    const before = this.backup;
    this.backup = backup;
    this.text = this.text.slice(0, backup.shared) + backup.rest;
    const goesOn = before?.started && backup.started && before.name === backup.name;
    const isSame = goesOn && !before.identity && (backup.merges || !backup.replaces);
    const branch =
      backup.branch || backup.identity || (isSame ? this.#writer.branch : randomName());
    const replaces =
      backup.replaces || (branch === this.#writer.branch ? this.#writer.replaces : "");
    this.#writer = { branch, replaces, unchanged: backup.unchanged };
    // A student's work is kept even if it was all done in code.
    this.#touched ||= backup.personal && backup.started;
    this.#keep();
    if (backup.name !== before?.name) this.#later(() => this.#meet(backup));
    this.#owner.onChange();
  }

  touch() {
    // What the same student has done in another tab counts here too.
    if (this.backup?.personal) this.#merge(this.#others());
    if (this.#touched) return;
    this.#touched = true;
    this.#keep();
  }

  /**
   * The entry is read only now, because another board may have played on in it.
   * @param {string} [id] By default, the one on offer.
   */
  resume(id) {
    this.touch();
    return this.#later(async () => {
      await this.#reload();
      await this.#send(id ?? this.offer?.id);
    });
  }

  decline() {
    for (const { id } of this.entries) this.#declined.add(id);
    this.#owner.onChange();
  }

  claim() {
    return this.#later(() => this.#carryOver());
  }

  /** @param {string} id */
  remove(id) {
    return this.#later(async () => {
      const { entry, text = "" } = await this.#store.read(id);
      await this.#store.remove(id);
      if (entry) this.removed.set(id, { entry, text });
      await this.#reload();
    });
  }

  /** @param {string} id */
  bringBack(id) {
    return this.#later(async () => {
      const removed = this.removed.get(id);
      if (removed) await this.#store.restore(removed.entry, removed.text);
      await this.#reload();
      this.removed.delete(id);
    });
  }

  removeAll() {
    return this.#later(async () => {
      await this.#store.clear();
      this.removed.clear();
      forgetFirstFormat();
    });
  }

  /** @param {() => string} take Gives a picture of the board as it is now. */
  offerPicture(take) {
    if (this.#pictured) return;
    this.#pictured = true;
    const [writer, picture] = [this.#writer, take()];
    this.#later(async () => {
      await this.#reload();
      const entry = currentEntry(this.entries, writer);
      if (entry) await this.#store.setPicture(entry.id, picture);
    });
  }

  close() {
    this.#store.close();
  }

  #others() {
    return this.entries.filter(({ id, name }) => id !== this.id && name === this.backup?.name);
  }

  #keep() {
    const { backup, text } = this;
    this.#pictured = !(this.#touched && backup?.started);
    if (!this.#touched || !backup?.started) return;
    const { identity, kind, name, progress, finished, owner } = backup;
    const facts = { identity, kind, name, progress, finished, owner, tab: this.#tab };
    // Moves that come faster than the disk share a write.
    const key = `${this.#writer.branch} ${this.#writer.replaces}`;
    if (!this.#unwritten.has(key)) this.#later(() => this.#write(key));
    this.#unwritten.set(key, { facts, text, writer: this.#writer });
  }

  /** @param {string} key */
  async #write(key) {
    const latest = this.#unwritten.get(key);
    this.#unwritten.delete(key);
    if (latest) await this.#store.put(latest.facts, latest.text, latest.writer);
    this.failed = false;
    // Not in the middle of a game. Nothing waits for the answer, which a user may never give.
    if (this.backup?.merges || this.backup?.finished) askToPersist().catch(() => {});
  }

  /**
   * Finds what is stored for a name that this board has not had before.
   * @param {StoreBackup} backup
   */
  async #meet({ merges, personal }) {
    if (!this.#user || personal) await this.#carryOver();
    await this.#reload();
    this.#merge(this.#others().filter(({ tab }) => merges && (personal || tab === this.#tab)));
  }

  /** @param {Stored[]} entries */
  #merge(entries) {
    this.#touched ||= entries.length > 0;
    for (const { id } of entries) this.#later(() => this.#send(id));
  }

  async #carryOver() {
    if (!this.backup) return;
    const { kind, name } = this.backup;
    const games = firstFormatGames(name);
    for (const { id, progress = 0, text } of games.reverse()) {
      const branch = `${name} ${id}`;
      const facts = { identity: branch, kind, name, progress, finished: false, tab: "" };
      await this.#store.put(facts, text, { branch });
    }
    if (games.length) forgetFirstFormat(name);
  }

  /** @param {string | undefined} id */
  async #send(id) {
    const { entry, text } = id === undefined ? {} : await this.#store.read(id);
    if (entry && text !== undefined) await this.#owner.resume(versionOf(entry), text);
  }

  async #reload() {
    if (this.backup) this.entries = await this.#store.list(this.backup.kind);
  }

  /** @param {() => Promise<void>} job */
  #later(job) {
    return this.enqueue(() => job().catch(() => this.#fail()));
  }

  #fail() {
    // A board that nobody has played has nothing to lose yet.
    if (!this.failed && this.#touched) this.#owner.onFailure();
    this.failed ||= this.#touched;
  }
}

// It outlasts a reload and a restart of the kernel, but not the tab.
function tabName() {
  try {
    const name = sessionStorage.getItem("hexwidgets tab") ?? randomName();
    sessionStorage.setItem("hexwidgets tab", name);
    return name;
  } catch {
    return randomName();
  }
}
