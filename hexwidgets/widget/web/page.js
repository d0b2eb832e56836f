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

/**
 * What to say about the kernel, promising only what this board on this page can do.
 * @param {LinkState} state
 * @param {{ app: boolean, downloads: boolean, kept: boolean }} board
 */
export function kernelNews(state, { app, downloads, kept }) {
  const download = downloads ? " Download still works." : "";
  const again = app ? "Reload the page" : "Run the notebook again";
  return {
    ok: "",
    waiting: `Waiting for the kernel, which ${app ? "is busy" : "may be running a cell"}. Your clicks are kept.`,
    offline: `The connection to the kernel is lost.${download}`,
    gone: `The kernel has stopped.${download} ${again} to ${kept ? "resume" : "start afresh"}.`,
  }[state];
}
