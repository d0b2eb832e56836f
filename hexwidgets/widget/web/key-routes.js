// @ts-check
// Who gets a key that is pressed inside a board.

/**
 * @typedef {"stage" | "button" | "list" | "slider" | "text"} Focus
 * @typedef {"kernel" | "help" | "full screen" | "escape" | "next cell" | "box" | "nobody" | "focused"} Route
 */

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const CLICKS = ["Enter", "Space"];
/** @type {Record<string, Route | undefined>} */
const OWN_KEYS = { f: "full screen", "?": "help" };

/**
 * The spelling that `key_name` gives in controls.py.
 * @param {string} key
 */
export function keyName(key) {
  if (key === " ") return "Space";
  return [...key].length === 1 ? key.toLowerCase() : key;
}

/**
 * @param {{ key: string, shiftKey: boolean, repeat: boolean }} event
 * @param {Focus} focus
 * @param {string[]} claimed The keys of the view's buttons.
 * @param {boolean} [hasBox] Whether there is a box that takes all typing.
 * @returns {Route}
 */
export function routeKey({ key, shiftKey, repeat }, focus, claimed, hasBox = false) {
  const name = keyName(key);
  if (name === "Escape") return "escape";
  if (focus === "text") return "focused";
  if (name === "Enter" && shiftKey) return "next cell";
  if (hasBox && ([...name].length === 1 || name === "Backspace")) return "box";
  // A list would take a letter as a choice, and deal a new game.
  if ([...name].length === 1)
    return claimed.includes(name) ? "kernel" : (OWN_KEYS[name] ?? "nobody");
  if (CLICKS.includes(name)) {
    if (focus !== "stage") return "focused";
    return repeat && !claimed.includes(name) ? "nobody" : "kernel";
  }
  if (focus === "list" || focus === "slider") return "focused";
  const aims = focus === "stage" && ARROWS.includes(name);
  return aims || claimed.includes(name) ? "kernel" : "focused";
}
