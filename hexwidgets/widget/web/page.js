// @ts-check
// What kind of page the board is on.

/** @import { LinkState } from "./link.js" */

/**
 * The JupyterHub user whose server this is; empty if there is no hub.
 * @param {string} path
 */
export function hubUser(path) {
  return /\/user\/([^/]+)\//.exec(path)?.[1] ?? "";
}

export function serverPath() {
  const config = document.getElementById("jupyter-config-data")?.textContent;
  return (config && JSON.parse(config).baseUrl) || location.pathname;
}

/** Voilà shows outputs with no cells to run. */
export function isApp() {
  return document.getElementById("rendered_cells") !== null;
}

// What a browser's own bars leave of the screen, and a frame so low that it has yet to grow.
const SHARE_OF_SCREEN = 0.82;
const LOWEST_FRAME = 500;

/** In CSS pixels. */
export function windowHeight() {
  const inFrame = document.documentElement.style.getPropertyValue("--hexw-window");
  return Number.parseFloat(inFrame) || document.documentElement.clientHeight;
}

/**
 * The style sheet sizes boards by `--hexw-window`, which is the window's height. A frame may grow
 * with its content, as VS Code's does, so there it is measured only when the width changes.
 * @param {() => void} onResize
 * @param {AbortSignal} signal
 */
export function watchWindowHeight(onResize, signal) {
  const page = document.documentElement;
  const measureFrame = () => {
    if (window.top === window || page.dataset.hexwWidth === String(innerWidth)) return;
    page.dataset.hexwWidth = String(innerWidth);
    const most = Math.round(screen.availHeight * SHARE_OF_SCREEN);
    const height = innerHeight < LOWEST_FRAME ? most : Math.min(innerHeight, most);
    page.style.setProperty("--hexw-window", `${height}px`);
  };
  measureFrame();
  window.addEventListener("resize", measureFrame, { signal });
  window.addEventListener("resize", onResize, { signal });
}

/**
 * How much of the window is left for this element under a notebook's toolbars.
 * @param {HTMLElement} node
 */
export function visibleHeight(node) {
  const pane = node.closest(".jp-WindowedPanel-outer");
  return Math.min(windowHeight(), pane?.clientHeight || Infinity);
}

/**
 * What to say about the kernel, promising only what this board on this page can do.
 * @param {LinkState} state
 * @param {{ app: boolean, downloads: boolean, kept: boolean | null }} board `kept` is null if it has no backup.
 */
export function kernelNews(state, { app, downloads, kept }) {
  const download = downloads ? " Download still works." : "";
  const again = app ? "Reload the page" : "Run the notebook again";
  const purpose = kept ? " to resume" : " to start afresh";
  return {
    ok: "",
    waiting: `Waiting for the kernel, which ${app ? "is busy" : "may be running a cell"}. Your clicks are kept.`,
    offline: `The connection to the kernel is lost.${download}`,
    gone: `The kernel has stopped.${download} ${again}${kept === null ? "" : purpose}.`,
  }[state];
}
