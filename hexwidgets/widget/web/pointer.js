// Mouse and touch, passed on to the kernel.

const LONG_PRESS = 450;
const FINGER_SLOP = 10;
// Most views need not hear of each hotspot that the mouse passes over, only of where it stops.
const HOVER_PAUSE = 60;

function listenToPointer(stage, shared, signal) {
  const on = (type, listener) => stage.node.addEventListener(type, listener, { signal });
  let lastHover, finger;

  const hover = (event) => {
    const spot = stage.setPointer(event);
    const button = event?.pointerType === "mouse" && event.buttons ? (event.buttons & 2 ? "right" : "left") : null;
    const place = String(spot?.slice(0, 2));
    const { follows } = shared.model.get("scene");
    if (lastHover === (lastHover = place) && !follows) return;
    const message = { type: "hover", point: event && stage.pointAt(event), button };
    shared.link.sendLatest("hover", message, follows || button ? 0 : HOVER_PAUSE);
  };
  const click = (event, button) => {
    const point = stage.pointAt(event);
    shared.link.cancel("hover"); // A click says where the pointer is, too.
    if (point) shared.input({ type: "click", point, button });
  };
  const dropFinger = () => {
    clearTimeout(finger?.timer);
    finger = null;
  };

  on("pointermove", (event) => {
    if (finger && Math.hypot(event.clientX - finger.clientX, event.clientY - finger.clientY) > FINGER_SLOP) dropFinger();
    if (event.pointerType !== "touch") hover(event);
  });
  on("pointerleave", (event) => {
    if (event.pointerType === "touch" && shared.model.get("scene").follows) return;
    hover(null);
  });
  on("pointerdown", (event) => {
    if (event.button === 1 || event.button > 2) return;
    dropFinger();
    if (!event.isPrimary) return; // A second finger is a pinch.
    stage.showPress(event);
    stage.focus();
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
