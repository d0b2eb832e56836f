// @ts-check
// What the displays of one arcade share: the link, the store, the date and the address.

import { Link } from "../../widget/web/link.js";
import { hubUser, isApp, serverPath } from "../../widget/web/page.js";
import { Records } from "../../widget/web/records.js";
import { JobQueue, Store, versionOf } from "../../widget/web/store.js";
import { localDate } from "./calendar.js";

/** @import { Stored } from "../../widget/web/store.js" */
/** @import { ArcadeTraits, Fetch, ToBrowser, ToKernel } from "./messages.js" */

/**
 * @typedef {object} ArcadeModel
 * @property {<Name extends keyof ArcadeTraits>(name: Name) => ArcadeTraits[Name]} get
 * @property {(event: string, listener: (message: ToBrowser) => void) => void} on
 */

const DATE_CHECK = 20_000;

export class Visit extends JobQueue {
  // Whether the kernel has shown the address that this page was loaded at.
  arrived = false;
  /** @type {Stored[]} */
  #kept = [];
  /** @type {Set<() => void>} */
  #watchers = new Set();
  #ending = new AbortController();
  #records;
  #store;
  #told = "";
  #going = false;
  /** @type {Fetch | undefined} */
  #wanted;

  /** @param {ArcadeModel} model */
  constructor(model) {
    super(() => this.#show());
    this.model = model;
    const show = () => this.#show();
    this.link = new Link(/** @type {any} */ (model), show, show);
    const user = model.get("anonymous") ? "" : hubUser(serverPath());
    this.#records = new Records(user, {
      report: (records, through) => this.#send({ type: "RecordsLoaded", records, through }),
      onChange: show,
      onFailure: () => {}, // The board says so.
    });
    const look = () => this.#later(() => this.#look());
    this.#store = new Store(user, (part) => {
      if (part !== "records" && !model.get("location").bar) look();
    });

    const { signal } = this.#ending;
    const timer = setInterval(look, DATE_CHECK);
    signal.addEventListener("abort", () => clearInterval(timer));
    signal.addEventListener("abort", this.link.watchKernel(look));
    document.addEventListener("visibilitychange", look, { signal });
    if (isApp()) addEventListener("popstate", () => this.#go(this.#asked(), "", false), { signal });
    model.on("msg:custom", (message) => {
      if (message.type === "Ack") this.link.acknowledge(message.serial);
      else if (this.#going) this.#wanted = message;
    });
    model.on("change:record_changes", () => this.#records.receive(model.get("record_changes")));
    model.on("change:location", () => {
      if (this.arrived && !this.#going) this.#showAddress(false);
    });
    for (const name of ["location", "front", "covers"]) model.on(`change:${name}`, show);

    this.#records.receive(model.get("record_changes"));
    this.#later(() => this.#records.load());
    this.#go(this.#asked(), "", false);
  }

  get busy() {
    return !this.idle || !this.link.idle || !this.#records.idle;
  }

  /** The games' covers by their names, and the stored games' pictures by their ids. */
  pictures() {
    const stored = this.#kept.map(({ id, picture }) => /** @type {const} */ ([id, picture]));
    return new Map([...this.model.get("covers"), ...stored]);
  }

  /**
   * Returns a function that stops watching.
   * @param {() => void} watcher
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    watcher();
    return () => this.#watchers.delete(watcher);
  }

  /**
   * @param {string} address
   * @param {string} entry
   */
  follow(address, entry) {
    this.#go(address, entry, true);
  }

  close() {
    this.#ending.abort();
    this.#records.close();
    this.#store.close();
  }

  /**
   * @param {string} address
   * @param {string} entry
   * @param {boolean} isStep Whether Back should undo it.
   */
  #go(address, entry, isStep) {
    this.#later(async () => {
      this.#going = true;
      try {
        await this.#look();
        await this.#ask({ type: "Go", address, entry });
        if (this.#wanted) await this.#ask(await this.#read(this.#wanted));
      } finally {
        this.#going = false;
        this.#wanted = undefined;
        this.arrived = true;
        this.#showAddress(isStep);
      }
      const lacksCovers = !this.model.get("location").bar && !this.model.get("covers").length;
      if (lacksCovers) this.#send({ type: "DrawCovers" });
    });
  }

  /**
   * @param {Fetch} wanted
   * @returns {Promise<ToKernel>}
   */
  async #read({ address, entry: id }) {
    const { entry, text = "" } = await this.#store.read(id);
    return { type: "Open", address, version: entry ? versionOf(entry) : "", save: text };
  }

  async #look() {
    const lists = this.model.get("kinds").map((kind) => this.#store.list(kind).catch(() => []));
    this.#kept = (await Promise.all(lists)).flat().sort((a, b) => b.time - a.time);
    const games = JSON.stringify(
      this.#kept.map((entry) => ({ ...entry, version: versionOf(entry) })),
      ["id", "identity", "version", "branches", "kind", "progress", "finished"],
    );
    const today = localDate(new Date());
    if (this.#told === today + games) return;
    this.#told = today + games;
    this.#send({ type: "BrowserState", today, games });
  }

  // A notebook's address is Jupyter's own business.
  #asked() {
    if (!isApp()) return this.model.get("location").address;
    return decoded(location.hash.slice(1)) || this.model.get("first");
  }

  /** @param {boolean} isStep */
  #showAddress(isStep) {
    const { address } = this.model.get("location");
    if (address === this.#asked()) return;
    const url = `${location.pathname}${location.search}#${address}`;
    if (isStep) history.pushState(null, "", url);
    else history.replaceState(null, "", url);
  }

  /** @param {ToKernel} message */
  #send(message) {
    this.link.send(/** @type {any} */ (message));
  }

  /** @param {ToKernel} message */
  #ask(message) {
    this.#send(message);
    return this.link.answered();
  }

  /** @param {() => Promise<void>} job */
  #later(job) {
    this.enqueue(() => job().catch(reportError));
    this.#show();
  }

  #show() {
    for (const watcher of this.#watchers) watcher();
  }
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
