// @ts-check
// What the front page and the result card both show.

import { element } from "../../widget/web/dom.js";

/** @import { Link, Streak } from "./messages.js" */
/** @typedef {(link: Link) => void} Follow */

/**
 * A real link, so that it can also be opened in another tab.
 * @param {Link} link
 * @param {string} className
 * @param {Follow} follow
 * @param {(Node | string)[]} contents By default, its label.
 * @returns {HTMLAnchorElement}
 */
export function anchor(link, className, follow, contents = [link.label]) {
  const node = element("a", className, { href: `#${link.address}` }, ...contents);
  node.onclick = (/** @type {MouseEvent} */ event) => {
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (elsewhere && node.closest(".arcade-app")) return;
    event.preventDefault();
    event.stopPropagation();
    // The second of a double click would land on whatever the first brought.
    if (event.detail < 2) follow(link);
  };
  return node;
}

/**
 * A hexagon for each of the last seven days.
 * @param {Streak} streak
 */
export function streakRow({ words, week }) {
  const days = week.map(([initial, mark]) => element("i", mark && `arcade-${mark}`, {}, initial));
  return element(
    "span",
    "arcade-streak",
    {},
    element("span", "arcade-week", { ariaHidden: "true" }, ...days),
    element("span", "", {}, words),
  );
}
