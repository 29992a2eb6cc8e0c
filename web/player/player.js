// Plays the cart in an exported page. lib.rs is the other side of the messages.

/**
 * @typedef {{ title: string, files: [string, string][] }} Game
 * @typedef {Record<string, number[]>} Saves
 * @typedef {object} Reply
 * @property {[number, number, number] | null} picture
 * @property {[number, number] | null} sound
 * @property {Saves} saves
 * @property {string} printed
 * @typedef {{ memory: WebAssembly.Memory, inbox(length: number): number, handle(): number }} Runtime
 * @typedef {(message: unknown) => Reply} Send
 */

const FRAME_MS = 1000 / 60;
/** A page that falls further behind than this runs slow instead. */
const MOST_LAG_MS = 100;
const SAMPLE_RATE = 44100;
/** How far ahead sound is queued: at its start, and at most. */
const LATENCY_S = { first: 0.06, most: 0.25 };
const SAVE_PREFIX = "tauceti-cart/";

/** The terminal's names for keys, where they are not the browser's in lower case.
 * @type {Record<string, string>} */
const KEY_NAMES = {
  Backquote: "grave",
  Backspace: "back",
  BracketLeft: "lbracket",
  BracketRight: "rbracket",
  ControlLeft: "lcontrol",
  ControlRight: "rcontrol",
  Equal: "equals",
  Quote: "apostrophe",
  ShiftLeft: "lshift",
  ShiftRight: "rshift",
};
/** For each of two players: left, right, up, down, O, X and pause. */
const PAD_KEYS = ["left right up down z x enter".split(" "), "s f e d lshift tab enter".split(" ")];

/** @param {string} selector */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} text */
function tell(text) {
  element("#note").textContent = text;
}

/** @param {string} selector */
function unpacked(selector) {
  const bytes = Uint8Array.from(atob(element(selector).textContent), (it) => it.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/**
 * @param {Runtime} runtime
 * @returns {Send}
 */
function sender({ memory, inbox, handle }) {
  // Any call may grow the memory, and so replace its buffer.
  /** @param {number} length */
  const mail = (length) => {
    const address = inbox(length);
    return new Uint8Array(memory.buffer, address, length);
  };
  return (message) => {
    const bytes = new TextEncoder().encode(JSON.stringify(message));
    mail(bytes.length).set(bytes);
    return JSON.parse(new TextDecoder().decode(mail(handle())));
  };
}

/** @returns {Saves} */
function readSaves() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(SAVE_PREFIX));
    return Object.fromEntries(
      ours.map(([key, json]) => [key.slice(SAVE_PREFIX.length), JSON.parse(json)]),
    );
  } catch {
    return {};
  }
}

/** @param {Saves} saves */
function writeSaves(saves) {
  try {
    for (const [key, bytes] of Object.entries(saves)) {
      localStorage.setItem(SAVE_PREFIX + key, JSON.stringify(bytes));
    }
  } catch {
    tell("The browser's storage is full or refused, so this game cannot save.");
  }
}

/** Browsers allow sound only once the player has pressed something.
 * @returns {(samples: Float32Array<ArrayBuffer>) => void} */
function speaker() {
  /** @type {AudioContext | undefined} */
  let context;
  let nextSample = 0;
  for (const gesture of ["keydown", "pointerup"]) {
    addEventListener(gesture, () => {
      if (!navigator.userActivation.hasBeenActive) return;
      context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
      context.resume();
    });
  }
  return (samples) => {
    if (context?.state !== "running") return;
    const aheadS = nextSample / SAMPLE_RATE - context.currentTime;
    if (aheadS > LATENCY_S.most) return;
    if (aheadS <= 0) nextSample = Math.ceil((context.currentTime + LATENCY_S.first) * SAMPLE_RATE);
    const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(nextSample / SAMPLE_RATE);
    nextSample += samples.length;
  };
}

/** Takes all the keys that something now holds, and sends the changes.
 * @param {Send} send
 * @returns {(names: string[]) => void} */
function keyHolder(send) {
  /** @type {string[]} */
  let held = [];
  return (names) => {
    for (const name of new Set([...held, ...names])) {
      const isDown = names.includes(name);
      if (isDown !== held.includes(name)) send({ key: { name, text: "", isDown } });
    }
    held = names;
  };
}

/** @param {Send} send */
function listenToKeys(send) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const isDown = event.type === "keydown";
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.code);
    if (isDown && isBrowsers) return;
    event.preventDefault();
    const name = KEY_NAMES[event.code] ?? event.code.replace(/^(Key|Digit|Arrow)/, "");
    send({ key: { name, text: event.key, isDown } });
  };
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  addEventListener("blur", () => send("releaseKeys"));
}

/** The screen is the cart's mouse. A finger that starts elsewhere holds whichever button it is over.
 * @param {Send} send
 * @param {HTMLCanvasElement} canvas */
function listenToPointers(send, canvas) {
  const hold = keyHolder(send);
  /** @type {Map<number, Element | null>} */
  const fingers = new Map();
  /** @param {MouseEvent} event */
  const pointOf = ({ offsetX, offsetY }) => {
    const scale = canvas.width / canvas.clientWidth;
    return { x: offsetX * scale, y: offsetY * scale };
  };
  canvas.addEventListener("wheel", (event) => {
    send({ scroll: { ...pointOf(event), lines: -Math.sign(event.deltaY) } });
  });
  /** @param {PointerEvent} event */
  const onPointer = (event) => {
    const isDown = event.type === "pointermove" ? null : event.type === "pointerdown";
    if (event.target === canvas) {
      if (isDown) canvas.setPointerCapture(event.pointerId);
      // A second button that goes down or up comes as a move.
      const isRight = event.button === 2;
      const isPressed = event.button < 0 ? null : Boolean(event.buttons & (isRight ? 2 : 1));
      send({ pointer: { ...pointOf(event), button: Number(isRight), isDown: isPressed } });
    } else if (isDown ?? fingers.has(event.pointerId)) {
      fingers.set(event.pointerId, document.elementFromPoint(event.clientX, event.clientY));
    }
    if (isDown === false) fingers.delete(event.pointerId);
    const names = [...fingers.values()].flatMap(
      (under) => under?.getAttribute("data-keys")?.split(" ") ?? [],
    );
    hold(names);
    for (const button of document.querySelectorAll("button")) {
      button.classList.toggle("held", names.includes(button.dataset.keys ?? ""));
    }
  };
  addEventListener("pointerdown", onPointer);
  addEventListener("pointermove", onPointer);
  addEventListener("pointerup", onPointer);
  addEventListener("pointercancel", onPointer);
  addEventListener("contextmenu", (event) => event.preventDefault());
}

/** By the W3C's standard layout.
 * @returns {string[]} */
function keysHeldOnGamepads() {
  const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
  return pads.slice(0, PAD_KEYS.length).flatMap(({ axes: [x, y], buttons }, player) => {
    const any = (/** @type {number[]} */ ...indices) => indices.some((at) => buttons[at]?.pressed);
    const directions = [any(14) || x < -0.5, any(15) || x > 0.5, any(12) || y < -0.5];
    const held = [...directions, any(13) || y > 0.5, any(0, 3), any(1, 2), any(9)];
    return PAD_KEYS[player].filter((_, button) => held[button]);
  });
}

async function play() {
  const { title, files } = /** @type {Game} */ (await unpacked("#game").json());
  const { instance } = await WebAssembly.instantiate(await unpacked("#runtime").arrayBuffer());
  const runtime = /** @type {Runtime} */ (/** @type {unknown} */ (instance.exports));
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const send = sender(runtime);
  const sound = speaker();
  const holdOnGamepads = keyHolder(send);
  document.title = title;
  send({ start: { files, saves: readSaves(), seed: Math.floor(Math.random() * 2 ** 32) } });
  listenToKeys(send);
  listenToPointers(send, canvas);

  const step = () => {
    const reply = send("step");
    if (reply.sound) sound(new Float32Array(runtime.memory.buffer, ...reply.sound));
    if (reply.picture) {
      const [address, width, height] = reply.picture;
      const pixels = new Uint8ClampedArray(runtime.memory.buffer, address, 4 * width * height);
      if (canvas.width !== width) Object.assign(canvas, { width, height });
      canvas.getContext("2d")?.putImageData(new ImageData(pixels, width), 0, 0);
    }
    if (reply.printed) console.log(reply.printed.trimEnd());
    writeSaves(reply.saves);
  };
  // A hidden tab gets no animation frames, which pauses the game.
  for (let dueMs = 0; ; ) {
    /** @type {number} */
    const nowMs = await new Promise(requestAnimationFrame);
    holdOnGamepads(keysHeldOnGamepads());
    send({ clock: { unixMs: Date.now(), utcOffsetS: -60 * new Date().getTimezoneOffset() } });
    // Half a frame's slack keeps a 60 Hz display's jitter from doubling or dropping steps.
    if (nowMs - dueMs > MOST_LAG_MS) dueMs = nowMs - FRAME_MS / 2;
    for (; dueMs <= nowMs; dueMs += FRAME_MS) step();
  }
}

play().catch((error) => tell(`This game cannot run here: ${error}`));
