// The mouse, a trackpad, and fingers.

import { sendModifiers } from "./keys.js";

/** @import { Send } from "../protocol.js" */

/** By a button's number, its bit in `buttons`. The side buttons are the browser's Back and Forward. */
const BUTTON_BITS = [1, 4, 2];
const PHASES = /** @type {const} */ ({
  pointerdown: "start",
  pointermove: "move",
  pointerup: "end",
  pointercancel: "cancel",
});
/** A wheel's notch is about this many pixels, and a trackpad's steps are much smaller. */
const NOTCH_PX = 100;
const ZOOM_PER_PINCHED_PX = 0.01;

/**
 * @param {Send} send
 * @param {HTMLCanvasElement} canvas
 */
export function listenToPointers(send, canvas) {
  for (const type of /** @type {(keyof typeof PHASES)[]} */ (Object.keys(PHASES))) {
    canvas.addEventListener(type, (event) => {
      /** @type {[number, number]} */
      const at = [event.clientX, event.clientY];
      const { button, buttons, pointerId } = event;
      if (type === "pointerdown") canvas.setPointerCapture(pointerId);
      if (event.pointerType === "touch") {
        return send({ type: "touch", at, id: pointerId >>> 0, phase: PHASES[type] });
      }
      sendModifiers(send, event);
      send({ type: "move", at });
      // A second button that goes down or up comes as a move.
      const bit = BUTTON_BITS[button];
      if (bit) send({ type: "button", at, button, isDown: Boolean(buttons & bit) });
    });
  }
  canvas.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") send({ type: "leave" });
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { deltaX, deltaY, deltaMode, ctrlKey } = event;
    const isInPixels = deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const isNotch = !isInPixels || Math.abs(deltaY) >= NOTCH_PX;
    // A pinch on a trackpad comes as Ctrl and the wheel.
    if (ctrlKey && !isNotch) {
      return send({ type: "zoom", factor: Math.exp(-deltaY * ZOOM_PER_PINCHED_PX) });
    }
    const unit = isInPixels ? (isNotch ? NOTCH_PX : 1) : 3;
    sendModifiers(send, event);
    send({ type: "wheel", by: [-deltaX / unit, -deltaY / unit], isInLines: isNotch });
  });
  // The one would open a menu, and the other take the focus from the hidden field.
  for (const type of ["contextmenu", "mousedown"]) {
    canvas.addEventListener(type, (event) => event.preventDefault());
  }
  canvas.addEventListener("pointerdown", () => window.focus());
}
