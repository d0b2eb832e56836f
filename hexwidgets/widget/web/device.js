// @ts-check
// Views write for a mouse. On a touch screen their sentences are put into a finger's words.

/** @type {[RegExp, string][]} */
const TOUCH_WORDS = [
  [/\bright-click or hold\b/gi, "hold"],
  [/\bright[- ]clicking\b/gi, "holding"],
  [/\bright[- ]click(?=s?\b)/gi, "hold"],
  [/\bclicking\b/gi, "tapping"],
  [/\bclicked\b/gi, "tapped"],
  [/\bclick(?=s?\b)/gi, "tap"],
  [/\bpoint at\b/gi, "put a finger on"],
];

export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @param {string} text */
export function touchWords(text) {
  let changed = text;
  for (const [pattern, words] of TOUCH_WORDS) {
    changed = changed.replace(pattern, (found) =>
      /^[A-Z]/.test(found) ? words.charAt(0).toUpperCase() + words.slice(1) : words,
    );
  }
  return changed;
}

/** @param {string} text */
export function deviceWords(text) {
  return isTouchScreen() ? touchWords(text) : text;
}

/**
 * The same for HTML, whose tags and code are left alone.
 * @param {string} html
 */
export function deviceMarkup(html) {
  const part = /<code\b.*?<\/code>|<[^>]*>|([^<]+)/gs;
  return html.replace(part, (whole, text) => (text ? deviceWords(text) : whole));
}
