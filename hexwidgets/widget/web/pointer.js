// @ts-check
// Mouse and touch, passed on to the kernel.

import { Presses } from "./presses.js";

/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

// Most views need not hear of each hotspot that the mouse passes over, only of where it stops.
const HOVER_PAUSE = 60;

/**
 * @param {Stage} stage
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function listenToPointer(stage, session, signal) {
  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} listener
   */
  const on = (type, listener) =>
    stage.node.addEventListener(type, listener, { signal, passive: false });
  const follows = () => !!session.scene?.follows;
  const paints = () => !!session.scene?.drag_paints;
  const zoomed = () => (session.projection.viewport?.zoom ?? 1) > 1;
  /** @type {string | undefined} */
  let hovered;
  // A drag that began elsewhere, as on a slider beside the board, must not paint.
  let pressedHere = false;
  const notePress = (/** @type {Event} */ event) => {
    pressedHere = event.composedPath().includes(stage.node);
  };
  window.addEventListener("pointerdown", notePress, { signal, capture: true });

  /**
   * @param {PointerEvent | null} event
   * @param {"left" | "right" | null} button
   */
  const hover = (event, button = heldButton(event)) => {
    stage.setPointer(event);
    const name = event ? stage.spotAt(event)?.name : undefined;
    // Between hotspots the place still matters: another tool may put one there.
    if (name === undefined || name !== hovered || follows()) {
      const point = event && stage.pointAt(event);
      const pause = follows() || button ? 0 : HOVER_PAUSE;
      // A drag paints each hotspot that it crosses, so none may be dropped for a newer one.
      if (button && name && name !== hovered) session.link.send({ type: "Hover", point, button });
      else session.link.sendLatest("hover", { type: "Hover", point, button }, pause);
    }
    hovered = name;
    const hovering = event && event.pointerType !== "touch" && !button;
    session.prefetcher.follow(hovering ? () => placeOf(event) : null);
  };
  /** @param {PointerEvent} event */
  const placeOf = (event) => {
    const point = stage.pointAt(event);
    return point && { point, spot: stage.spotAt(event)?.name };
  };
  const presses = new Presses({
    click(at, button) {
      const point = stage.pointAt(at);
      session.link.cancel("hover"); // A click says where the pointer is, too.
      if (point) session.click(point, button, stage.spotAt(at)?.name);
    },
    spotAt: (at) => stage.spotAt(at),
    showDrag: (from, to) => stage.showDrag(from, to),
    doubleClickSeconds: () => session.scene?.double_click ?? 0,
    dragMeans: () => (paints() ? "paint" : zoomed() ? "pan" : null),
    pan: (from, to) => session.projection.moveView(stage.shareAt(from), stage.shareAt(to), 1),
  });

  on("pointerdown", (event) => {
    if (zoomed() && (event.button === 1 || (event.shiftKey && !event.button)))
      return void presses.down(event, "pan");
    if (event.button === 1 || event.button > 2) return;
    if (!event.isPrimary) return presses.cancel(); // A second finger is a pinch.
    stage.focus();
    const touch = event.pointerType === "touch";
    const button = event.button || event.ctrlKey ? "right" : "left";
    if (touch) hover(event);
    if (presses.down(event, touch ? "touch" : button)) stage.showPress(event);
  });
  on("pointermove", (event) => {
    presses.move(event);
    if (presses.dragging === "pan") {
      stage.node.setPointerCapture(event.pointerId); // A pan goes on past the board's edge.
      return stage.node.classList.add("hexw-panning");
    }
    if (presses.dragging === "paint") return hover(event, "left");
    if (event.pointerType === "touch") return;
    const mayPan = zoomed() && (event.shiftKey || !paints());
    if (event.buttons && (mayPan || !pressedHere)) return hover(event, null);
    // A busy browser joins movements into one event.
    if (event.buttons) for (const step of event.getCoalescedEvents?.() ?? []) hover(step);
    hover(event);
  });
  on("pointerup", (event) => presses.up(event));
  on("lostpointercapture", () => stage.node.classList.remove("hexw-panning"));
  on("pointercancel", () => presses.cancel());
  on("pointerleave", (event) => {
    presses.cancel();
    if (event.pointerType !== "touch" || !follows()) hover(null);
  });
  on("touchstart", (event) => {
    const [finger, second] = event.touches;
    const spot = finger && !second && stage.spotAt(finger);
    const pinches = second && (session.projection.viewport?.mostZoom ?? 1) > 1;
    // Otherwise the page would scroll or zoom.
    const isOurs = pinches || zoomed() || (spot && (spot.draggable || paints()));
    if (isOurs && event.cancelable) event.preventDefault();
  });
  for (const type of /** @type {const} */ (["contextmenu", "mousedown", "dblclick"])) {
    on(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }
}

/** @param {PointerEvent | null} event */
function heldButton(event) {
  if (event?.pointerType !== "mouse" || !event.buttons) return null;
  return event.buttons & 2 ? "right" : "left";
}
