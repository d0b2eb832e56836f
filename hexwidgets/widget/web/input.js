// Mouse, touch and keys, passed on to the kernel.

const LONG_PRESS = 450;
const FINGER_SLOP = 10;
const BOARD_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " "];

function listenToPointer(stage, shared, signal) {
  const on = (type, listener) => stage.node.addEventListener(type, listener, { signal });
  let lastHover, finger, focusBefore;

  const hover = (event) => {
    const spot = stage.setPointer(event);
    const button = event?.pointerType === "mouse" && event.buttons ? (event.buttons & 2 ? "right" : "left") : null;
    const place = String(spot?.slice(0, 2));
    if (lastHover === (lastHover = place) && !shared.model.get("scene").follows) return;
    shared.link.sendLatest("hover", { type: "hover", point: event && stage.pointAt(event), button });
  };
  const click = (event, button) => {
    const point = stage.pointAt(event);
    if (point) shared.input({ type: "click", point, button });
  };
  const dropFinger = () => {
    clearTimeout(finger?.timer);
    finger = null;
  };

  on("pointermove", (event) => {
    if (finger && Math.hypot(event.clientX - finger.clientX, event.clientY - finger.clientY) > FINGER_SLOP) dropFinger();
    if (event.pointerType === "touch") return;
    hover(event);
    // Keys should reach the board under the mouse, or "2" would turn the cell into a heading.
    if (document.activeElement !== stage.node && !isTyping(document.activeElement)) {
      focusBefore = document.activeElement;
      stage.node.focus({ preventScroll: true, focusVisible: false });
    }
  });
  on("pointerleave", (event) => {
    if (event.pointerType === "touch" && shared.model.get("scene").follows) return;
    hover(null);
    if (document.activeElement === stage.node) focusBefore?.focus({ preventScroll: true });
    focusBefore = null;
  });
  on("pointerdown", (event) => {
    if (event.button === 1 || event.button > 2) return;
    dropFinger();
    if (!event.isPrimary) return; // A second finger is a pinch.
    stage.showPress(event);
    focusBefore = null;
    stage.node.focus({ preventScroll: true, focusVisible: false });
    if (event.pointerType !== "touch") return click(event, event.button || event.ctrlKey ? "right" : "left");
    hover(event);
    const timer = setTimeout(() => (dropFinger(), click(event, "right")), LONG_PRESS);
    finger = { clientX: event.clientX, clientY: event.clientY, timer };
  });
  on("pointerup", () => {
    if (finger) click(finger, "left");
    dropFinger();
  });
  on("pointercancel", dropFinger);
  for (const type of ["contextmenu", "mousedown", "dblclick"]) {
    on(type, (event) => (event.preventDefault(), event.stopPropagation()));
  }
}

function listenToKeys(root, stage, shared, localKeys, signal) {
  const listener = (event) => {
    if (!root.contains(event.target)) return;
    // Jupyter keeps Shift+Enter, Ctrl+S and the like; its one-letter commands are held back.
    const command = event.ctrlKey || event.metaKey || event.altKey;
    const forJupyter = command || (event.shiftKey && event.key === "Enter");
    root.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter || isTyping(event.target));
    if (forJupyter || isTyping(event.target) || event.target.tagName === "SELECT") return;
    const forBoard = event.target === stage.node && BOARD_KEYS.includes(event.key);
    if (localKeys[event.key]) localKeys[event.key]();
    else if (forBoard || /^\S$/.test(event.key)) shared.input({ type: "key", key: event.key });
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("keydown", listener, { capture: true, signal });
}

function isTyping(node) {
  return !!node?.matches("textarea, input:not([type=range], [type=checkbox], [type=radio]), [contenteditable=true]");
}
