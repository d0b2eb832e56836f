// @ts-check
// The keyboard, and sharing it with Jupyter.

import { keyName, routeKey } from "./key-routes.js";

/** @import { Focus } from "./key-routes.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} KeyActions
 * @property {() => string[]} claimed
 * @property {(key: string) => void} send
 * @property {(event: KeyboardEvent) => boolean} zoom Returns whether the key zooms or pans.
 * @property {() => void} help
 * @property {() => void} fullScreen
 * @property {() => void} escape
 */

/**
 * @param {HTMLElement} root
 * @param {Stage} stage
 * @param {KeyActions} actions
 * @param {AbortSignal} signal
 */
export function listenToKeys(root, stage, actions, signal) {
  // Keys should reach the board under the mouse, or "2" would turn its cell into a heading.
  // So hovering borrows the focus, and a click keeps it.
  /** @type {HTMLElement | null} */
  let lender = null;
  const giveFocusBack = () => {
    if (document.activeElement === stage.node) lender?.focus({ preventScroll: true });
    lender = null;
  };
  const borrowFocus = (/** @type {PointerEvent} */ { pointerType, target, buttons }) => {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    if (pointerType === "touch" || !focused) return;
    if (root.contains(focused)) {
      // Pointing at something to play takes the keys back from the panel, or Enter would press
      // New game again. Text that is still being typed keeps them.
      const atPlay = target === stage.node && stage.hasHotspots && !buttons;
      if (atPlay && !focused.dataset.edited) stage.focus();
    } else if (!isTyping(focused)) {
      lender = focused;
      stage.focus();
    }
  };
  const keepFocus = () => {
    lender = null;
  };
  root.addEventListener("pointermove", borrowFocus, { signal });
  root.addEventListener("pointerleave", giveFocusBack, { signal });
  root.addEventListener("pointerdown", keepFocus, { signal });

  // Running the board's own cell again would end the game, so Shift+Enter runs the cell that lent
  // the focus, or else just moves on.
  const passOnShiftEnter = () => {
    const cell = /** @type {HTMLElement | null} */ (root.closest(".jp-Cell"));
    const elsewhere = lender?.closest(".jp-Cell") && !cell?.contains(lender);
    (elsewhere ? lender : cell)?.focus({ preventScroll: true });
    lender = null;
    const key = elsewhere
      ? { key: "Enter", keyCode: 13, shiftKey: true }
      : { key: "ArrowDown", keyCode: 40 };
    const event = new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true });
    if (cell) document.activeElement?.dispatchEvent(event);
  };

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const { target } = event;
    if (!(target instanceof HTMLElement) || !root.contains(target)) return;
    // Jupyter keeps Ctrl+S and the like, and sees no other key.
    const command = event.ctrlKey || event.metaKey || event.altKey;
    root.toggleAttribute("data-lm-suppress-shortcuts", !command || isTyping(target));
    if (command || (isTyping(target) && event.key === "Enter")) return;
    event.stopPropagation();
    const box = /** @type {HTMLInputElement | null} */ (root.querySelector("[data-takes-typing]"));
    const route = routeKey(event, focusOf(target, stage), actions.claimed(), !!box);
    if (route === "box") {
      // The browser then types the key there, in place of any answer that was already sent.
      box?.focus({ preventScroll: true });
      if (!box?.dataset.edited && event.key !== "Backspace") box?.select();
      return;
    }
    if (route === "focused") return;
    event.preventDefault();
    if (!actions.claimed().includes(keyName(event.key)) && actions.zoom(event)) return;
    const handlers = {
      kernel: () => actions.send(keyName(event.key)),
      help: actions.help,
      "full screen": actions.fullScreen,
      escape: actions.escape,
      "next cell": passOnShiftEnter,
      nobody: () => {},
    };
    handlers[route]();
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}

/**
 * @param {Element} node
 * @param {Stage} stage
 * @returns {Focus}
 */
function focusOf(node, stage) {
  if (node === stage.node) return "stage";
  if (isTyping(node)) return "text";
  if (node.matches("select")) return "list";
  return node.matches("input") ? "slider" : "button";
}

/** @param {Element} node */
function isTyping(node) {
  const inputs = "input:not([type=range], [type=checkbox], [type=radio])";
  return node.matches(`textarea, ${inputs}, [contenteditable=true]`);
}
