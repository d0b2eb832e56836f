// @ts-check
// Version 1 of browser storage: under "hexwidgets:NAME" in local storage, a list with the latest
// game first. It did not record whose they were.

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
