// @ts-check

/**
 * Shift+Enter and ▶ centre the next cell, which can push a new board off the top of the window.
 * This brings it back, unless the reader has gone on or the whole notebook is being run.
 * @param {HTMLElement} root
 * @param {HTMLElement} stage
 */
export function reveal(root, stage) {
  const cell = root.closest(".jp-CodeCell");
  const next = cell?.nextElementSibling;
  if (!cell || !next?.matches(".jp-mod-active")) return;
  const inReach = cell.getBoundingClientRect().top < innerHeight;
  if (!inReach || next.getBoundingClientRect().bottom < 0) return;
  const above = cell.previousElementSibling;
  // Where they do not all fit, the later ones win.
  for (const part of [above?.matches(".jp-MarkdownCell") ? above : null, root, stage]) {
    part?.scrollIntoView({ block: "nearest" });
  }
}
