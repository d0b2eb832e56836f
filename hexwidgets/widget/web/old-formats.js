// @ts-check
// What earlier releases stored. Format 1 is in local storage: under "hexwidgets:NAME", a list with
// the latest game first. It did not record whose they were. Later ones are versions of the database.

const PREFIX = "hexwidgets:";

/**
 * @param {string} name
 * @returns {{ id: number, progress?: number, text: string }[]}
 */
export function firstFormatGames(name) {
  try {
    const games = JSON.parse(localStorage.getItem(PREFIX + name) ?? "[]");
    return games.filter((/** @type {any} */ game) => typeof game?.text === "string");
  } catch {
    return [];
  }
}

/** @param {string} [name] By default, every name. */
export function forgetFirstFormat(name) {
  for (const key of Object.keys(localStorage)) {
    const wanted = name === undefined ? key.startsWith(PREFIX) : key === PREFIX + name;
    if (wanted) localStorage.removeItem(key);
  }
}

/**
 * Brings the database to format 3, from nothing or from an earlier version.
 * @param {IDBOpenDBRequest} request
 * @param {number} oldVersion
 */
export function upgrade({ result: database, transaction }, oldVersion) {
  if (oldVersion < 1) {
    database.createObjectStore("entries", { keyPath: "id" }).createIndex("kind", "kind");
    database.createObjectStore("texts");
  }
  if (oldVersion < 2) database.createObjectStore("records", { keyPath: "name" });
  if (!transaction) return;
  const [entries, records] = [
    transaction.objectStore("entries"),
    transaction.objectStore("records"),
  ];
  // Format 2 had a record for each daily or code, with its entry's id. That address is now the
  // game's identity. A game that is both gets the daily's, which sorts last.
  const range = IDBKeyRange.bound("arcade/", "arcade/\uffff");
  const [bookmarks, all] = [records.getAll(range), entries.getAll()];
  all.onsuccess = () => {
    for (const entry of all.result) {
      const bookmark = bookmarks.result.filter(({ value }) => value === entry.id).at(-1);
      const identity = bookmark?.name.slice("arcade/".length) ?? entry.id;
      entries.put({ ...entry, identity, changes: 1, branches: [entry.id] });
    }
    records.delete(range);
  };
}
