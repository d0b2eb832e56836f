// The keyboard, and sharing it with Jupyter.

const BOARD_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " "];

// `localKeys` are handled in the browser; `send` takes the others to the kernel.
function listenToKeys(root, stage, localKeys, send, signal) {
  // Keys should reach the board under the mouse, or "2" would turn its cell into a heading.
  // So hovering borrows the focus, and a click keeps it.
  let lender = null;
  const giveFocusBack = () => {
    if (document.activeElement === stage.node) lender?.focus({ preventScroll: true });
    lender = null;
  };
  const borrowFocus = ({ pointerType }) => {
    if (pointerType === "touch" || root.contains(document.activeElement) || isTyping(document.activeElement)) return;
    lender = document.activeElement;
    stage.focus();
  };
  root.addEventListener("pointermove", borrowFocus, { signal });
  root.addEventListener("pointerleave", giveFocusBack, { signal });
  root.addEventListener("pointerdown", () => (lender = null), { signal });

  // Running the board's own cell again would end the game, so Shift+Enter runs the cell that lent
  // the focus, or else just moves on.
  const passOnShiftEnter = () => {
    const cell = root.closest(".jp-Cell");
    const elsewhere = lender?.closest(".jp-Cell") && !cell?.contains(lender);
    (elsewhere ? lender : cell)?.focus({ preventScroll: true });
    lender = null;
    const key = elsewhere ? { key: "Enter", keyCode: 13, shiftKey: true } : { key: "ArrowDown", keyCode: 40 };
    if (cell) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));
  };

  const onKey = (event) => {
    const { key, target } = event;
    if (!root.contains(target)) return;
    // Jupyter keeps Ctrl+S and the like, and sees no other key.
    const command = event.ctrlKey || event.metaKey || event.altKey;
    root.toggleAttribute("data-lm-suppress-shortcuts", !command || isTyping(target));
    if (command || (isTyping(target) && key === "Enter")) return;
    event.stopPropagation();
    if (key !== "Escape" && (isTyping(target) || target.tagName === "SELECT")) return;
    if (key === "Enter" && event.shiftKey) passOnShiftEnter();
    else if (localKeys[key.toLowerCase()]) localKeys[key.toLowerCase()]();
    else if (/^\S$/.test(key) || (target === stage.node && BOARD_KEYS.includes(key))) send(key);
    else return;
    event.preventDefault();
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}

function isTyping(node) {
  return !!node?.matches("textarea, input:not([type=range], [type=checkbox], [type=radio]), [contenteditable=true]");
}
