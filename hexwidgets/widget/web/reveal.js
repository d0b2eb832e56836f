// @ts-check

/**
 * Shift+Enter centres the next cell, which can push a demo and its text off the top of the window.
 * This brings them back, unless the reader has gone on or the whole notebook is being run.
 * @param {HTMLElement} root
 */
export function revealDemo(root) {
  const cell = root.matches(".hexw-demo") ? root.closest(".jp-CodeCell") : null;
  const next = cell?.nextElementSibling;
  if (!cell || !next?.matches(".jp-mod-active")) return;
  const inReach = cell.getBoundingClientRect().top < innerHeight;
  if (!inReach || next.getBoundingClientRect().bottom < 0) return;
  const text = cell.previousElementSibling;
  if (text?.matches(".jp-MarkdownCell")) text.scrollIntoView({ block: "nearest" });
  root.scrollIntoView({ block: "nearest" }); // Last, so that it wins where both do not fit.
}
