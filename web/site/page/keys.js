// The keyboard and the clipboard. A hidden field takes what no key stands for: an on-screen keyboard's
// text, and an input method's.

import { element } from "./dom.js";

/** @import { Send } from "../protocol.js" */

/** In the field from the start, so that there is something for Backspace to remove. */
const FILLER = " ".repeat(200);
const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

const field = element("#typing", HTMLTextAreaElement);
const now = { isTyping: false, isAtTerminal: false, text: "", modifiers: "" };

/**
 * @param {boolean} isTyping
 * @param {boolean} isAtTerminal
 */
export function setTyping(isTyping, isAtTerminal) {
  const hasChanged = isTyping !== now.isTyping || isAtTerminal !== now.isAtTerminal;
  Object.assign(now, { isTyping, isAtTerminal });
  // On a phone, the terminal has a button for it.
  const hasKeys = isTyping || (isAtTerminal && matchMedia("(pointer: fine)").matches);
  if (hasChanged && hasKeys) showKeyboard();
  else if (hasChanged) field.blur();
}

function showKeyboard() {
  field.value = now.text = FILLER;
  field.focus({ preventScroll: true });
  field.setSelectionRange(FILLER.length, FILLER.length);
}

/**
 * @param {Send} send
 * @param {KeyboardEvent | MouseEvent} event
 */
export function sendModifiers(
  send,
  { altKey: alt, ctrlKey: ctrl, shiftKey: shift, metaKey: meta },
) {
  const modifiers = [alt, ctrl, shift, meta].join();
  if (modifiers !== now.modifiers)
    send({ type: "modifiers", alt, ctrl, shift, meta, isMac: IS_MAC });
  now.modifiers = modifiers;
}

/** Reloading, tabs, history, zoom, the clipboard and the developer's tools stay the browser's.
 * @param {KeyboardEvent} event */
function isBrowsers(event) {
  if (/^F(5|6|11|12)$/.test(event.key)) return !(event.key === "F5" && now.isAtTerminal);
  if (event.getModifierState("AltGraph")) return false;
  if (event.altKey && !(now.isTyping || (IS_MAC && now.isAtTerminal))) return event.key !== "Alt";
  const ours = /^([adfyz]|Arrow.*|Backspace|Delete|Enter|Home|End|Control)$/i;
  return (event.ctrlKey || event.metaKey) && !ours.test(event.key);
}

/** @param {Send} send */
export function listenToKeys(send) {
  /** @param {string} key */
  const tap = (key) => {
    for (const isDown of [true, false]) send({ type: "key", key, code: key, isDown });
  };
  addEventListener("keydown", (event) => {
    sendModifiers(send, event);
    const { key, code, ctrlKey, metaKey } = event;
    if (event.isComposing || /^(Dead|Process|Unidentified)$/.test(key) || isBrowsers(event)) return;
    event.preventDefault();
    // What the field holds is no longer what lies before the cursor.
    if (now.text !== FILLER && document.activeElement === field) showKeyboard();
    send({ type: "key", key, code, isDown: true });
    const isShortcut = (ctrlKey || metaKey) && !event.getModifierState("AltGraph");
    if ([...key].length === 1 && !isShortcut) send({ type: "text", text: key });
    // macOS does not report a key that comes up under Cmd.
    if (metaKey) send({ type: "key", key, code, isDown: false });
  });
  addEventListener("keyup", (event) => {
    send({ type: "key", key: event.key, code: event.code, isDown: false });
    sendModifiers(send, event);
  });
  field.addEventListener("input", () => {
    const [before, after] = [[...now.text], [...field.value]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    for (const _ of before.slice(same)) tap("Backspace");
    for (const text of after.slice(same).join("").split(/(\n)/)) {
      if (text === "\n") tap("Enter");
      else if (text) send({ type: "text", text });
    }
    now.text = field.value;
  });
  // Safari shows its keyboard only from within a touch.
  element("canvas", HTMLElement).addEventListener(
    "pointerup",
    () => now.isTyping && showKeyboard(),
  );
  element("#keyboard", HTMLElement).addEventListener("click", showKeyboard);

  for (const type of /** @type {const} */ (["copy", "cut"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      send({ type });
    });
  }
  addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text");
    if (text) send({ type: "paste", text });
  });
  for (const type of ["focus", "blur"]) {
    addEventListener(type, () => send({ type: "focus", isFocused: type === "focus" }));
  }
}
