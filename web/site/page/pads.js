// Gamepads, joysticks and the arcade's buttons on a phone, as the inputs that the desktop names.

import { element } from "./dom.js";

/** @import { Send } from "../protocol.js" */

/** In the order of the W3C's standard layout. An axis has a negative half and a positive one. */
const BUTTONS =
  "South East West North LB RB LT RT Select Start L3 R3 up down left right Mode".split(" ");
const AXES = [
  ["Stick left", "Stick right"],
  ["Stick forward", "Stick back"],
  ["Right stick left", "Right stick right"],
  ["Right stick forward", "Right stick back"],
];
const DEAD_ZONE = 0.12;

/** Takes one player's levels, and sends those that have changed.
 * @param {Send} send
 * @returns {(player: number, levels: [string, number][]) => void} */
function reporter(send) {
  /** @type {Map<string, number>} */
  const last = new Map();
  return (player, levels) => {
    for (const [name, level] of levels) {
      if (level !== (last.get(player + name) ?? 0)) send({ type: "pad", player, name, level });
      last.set(player + name, level);
    }
  };
}

/**
 * @param {Gamepad} pad
 * @returns {[string, number][]}
 */
function levelsOf({ mapping, buttons, axes }) {
  const isStandard = mapping === "standard";
  /** @type {(name: string, value: number) => [string, number]} */
  const level = (name, value) => [name, Math.max(0, (value - DEAD_ZONE) / (1 - DEAD_ZONE))];
  const pressed = buttons.map(({ value }, at) =>
    level(isStandard && BUTTONS[at] ? `Pad ${BUTTONS[at]}` : `Joy button ${at + 1}`, value),
  );
  const pushed = axes.flatMap((value, at) => {
    const raw = ["−", "+"].map((half) => `Joy axis ${at + 1} ${half}`);
    const [less, more] = (isStandard || at < 2 ? AXES[at] : raw) ?? raw;
    return [level(less, -value), level(more, value)];
  });
  return [...pressed, ...pushed];
}

/** They must be polled, which is done only while there is one.
 * @param {Send} send */
export function listenToGamepads(send) {
  const report = reporter(send);
  let frame = 0;
  const poll = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    for (const [player, pad] of pads.entries()) report(player, levelsOf(pad));
    cancelAnimationFrame(frame);
    if (pads.length) frame = requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", poll);
  addEventListener("gamepaddisconnected", () => send({ type: "unplugged" }));
  poll();
}

/** A finger holds whichever button it is over.
 * @param {Send} send */
export function listenToTouchPad(send) {
  const [pad, report] = [element("#pad", HTMLElement), reporter(send)];
  const buttons = [...pad.querySelectorAll("button")].filter(({ dataset }) => dataset.inputs);
  /** @type {Map<number, Element | null>} */
  const fingers = new Map();
  /** @param {PointerEvent} event */
  const follow = ({ type, pointerId, clientX, clientY }) => {
    if (type === "pointerup" || type === "pointercancel") fingers.delete(pointerId);
    else if (type === "pointerdown" || fingers.has(pointerId)) {
      fingers.set(pointerId, document.elementFromPoint(clientX, clientY));
    }
    for (const button of buttons) {
      const isHeld = button.classList.toggle("held", [...fingers.values()].includes(button));
      report(0, [[button.dataset.inputs ?? "", Number(isHeld)]]);
    }
  };
  pad.addEventListener("pointerdown", follow);
  pad.addEventListener("pointermove", follow);
  pad.addEventListener("pointerup", follow);
  pad.addEventListener("pointercancel", follow);
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
}
