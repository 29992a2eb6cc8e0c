// Starts the wasm, and stands between it and the browser. host/page.rs is the other side of `host`.

import * as wasm from "../generated/site.js";
import { CATALOGUE, FEATURES, FIRST_CATALOGUE, PROGRAM } from "../generated/sizes.js";
import { XzReadableStream } from "../generated/xz.js";
import { isStalled, load, loadNow } from "./loader.js";
import { ask, withdraw } from "./questions.js";
import { hasStored, hasUnsaved, otherTabs, takeTurn } from "./storage.js";
import { causeOf, tell } from "./tell.js";
import { nextTurn, onRequest } from "./timers.js";

/** @import { ToWorker } from "../protocol.js" */

/** With this many in this long, it is the drawing that brings the GPU down. */
const LOSSES = { most: 3, withinMs: 30_000 };
/** While a load keeps failing and the user does nothing, frames are this far apart. */
const STALLED = { afterMs: 10_000, frameMs: 500 };
/** These come with no act of the user's, and are no reason to fetch the catalogue. */
const PASSIVE_EVENTS = ["size", "focus", "modifiers", "move", "leave"];

/** @type {wasm.Site | undefined} */
let site;
/** @type {WebAssembly.Module} */
let module;
/** @type {OffscreenCanvas} */
let canvas;
/** @type {number[]} */
let lossesMs = [];
let lastInputMs = 0;
let [visit, hasStopped, turnsQueued, lastWarning] = [0, false, 0, ""];
/** Turns at the storage and the page's messages are each taken in order. */
let [turns, messages] = [Promise.resolve(), Promise.resolve()];
/** @type {Set<string>} */
const fetched = new Set();

/** @param {unknown} error */
function stop(error) {
  if (hasStopped) return;
  [hasStopped, site] = [true, undefined];
  console.error(error);
  const advice = "Reload the page to go on from where you were.";
  tell({ type: "failure", message: `Tau Ceti has stopped: ${causeOf(error)}. ${advice}` });
}

/** @param {(site: wasm.Site) => void} call */
function withSite(call) {
  try {
    if (site) call(site);
  } catch (error) {
    stop(error);
  }
}

/** The user hears of one trouble once.
 * @param {() => void} work */
async function useStorage(work) {
  const warning = (await takeTurn(work)) ?? "";
  if (warning && warning !== lastWarning) withSite((it) => it.warn(warning));
  lastWarning = warning;
}

const wantFrame = onRequest(requestAnimationFrame, () => withSite((it) => it.frame()));

const host = {
  crash: stop,
  print: (/** @type {string} */ text) => console.log(text),
  fetchNow: loadNow,
  /** @param {string} path */
  async fetchSoon(path) {
    if (fetched.has(path)) return;
    fetched.add(path);
    // Whatever waits for the catalogue to look a name up needs the named places too.
    const [bytes] = await Promise.all([load(path), path === CATALOGUE && host.fetchSoon(FEATURES)]);
    wasm.supply(path, bytes);
    host.wantFrame(0);
  },
  /** @param {string} json */
  tell: (json) => tell({ ...JSON.parse(json), visit }),
  /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
  download: (name, bytes) => tell({ type: "download", name, file: new Blob([bytes]) }),
  /** The samples are a view of all of wasm's memory, which a message would copy.
   * @type {(speaker: string, order: string, samples: Float32Array, level: number) => void} */
  sound: (speaker, order, samples, level) =>
    tell({ type: "sound", speaker, order, samples: samples.slice(), level }),
  /** @type {(id: number, question: string, files: Map<string, Uint8Array>) => void} */
  ask: (id, question, files) => void ask(id, { module, question, files }),
  withdraw,
  /** A task that waits for a file keeps the frames coming, however long that takes.
   * @param {number} delayMs */
  wantFrame(delayMs) {
    const isIdle = isStalled() && performance.now() - lastInputMs > STALLED.afterMs;
    wantFrame(isIdle && delayMs === 0 ? STALLED.frameMs : delayMs);
  },
  wantWork: onRequest(nextTurn, () => withSite((it) => it.work())),
  wantStorage() {
    // One that has not begun will do this too.
    if (turnsQueued > 1) return;
    if (!turnsQueued++) tell({ type: "saving", isSaving: true });
    const turn = async () => {
      await useStorage(() => withSite((it) => it.runErrands()));
      if (!--turnsQueued) tell({ type: "saving", isSaving: hasUnsaved() });
    };
    turns = turns.then(turn).catch(stop);
  },
  /** @param {string} reason */
  async wantDevice(reason) {
    lossesMs = [...lossesMs, Date.now()].filter((it) => Date.now() - it < LOSSES.withinMs);
    if (lossesMs.length >= LOSSES.most) return stop(`the GPU was lost (${reason})`);
    await wasm.Display.open(canvas).then(
      (display) => withSite((it) => it.setDisplay(display)),
      stop,
    );
  },
};
Object.assign(globalThis, { host });

async function instantiate() {
  const unpacked = new XzReadableStream(new Blob([await load(PROGRAM)]).stream());
  const headers = { "Content-Type": "application/wasm" };
  module = await WebAssembly.compileStreaming(new Response(unpacked, { headers }));
  await wasm.default({ module_or_path: module });
}

/** @param {string} fragment */
async function start(fragment) {
  const hasWebGpu = Boolean(await navigator.gpu?.requestAdapter().catch(() => null));
  if (!hasWebGpu) {
    tell({ type: "noWebGpu" });
    return instantiate();
  }
  const [firstStars] = await Promise.all([load(FIRST_CATALOGUE), instantiate()]);
  wasm.supplyStandIn(CATALOGUE, firstStars);
  const display = await wasm.Display.open(canvas);
  // What was stored may refer to any star.
  await takeTurn(() => {});
  if (hasStored()) await host.fetchSoon(CATALOGUE);
  await useStorage(() => {
    site = new wasm.Site(display, fragment);
  });
  if (site?.needsCatalogue()) host.fetchSoon(CATALOGUE);
  otherTabs.addEventListener("message", (/** @type {MessageEvent<string[]>} */ { data }) => {
    if (data.some((path) => path.endsWith("/log.json"))) withSite((it) => it.rereadLog());
    host.wantStorage();
  });
}

/** @param {string} text */
async function lookUp(text) {
  await host.fetchSoon(CATALOGUE);
  try {
    tell({ type: "found", found: JSON.parse(wasm.lookUp(text)) });
  } catch (error) {
    tell({ type: "found", found: { name: "Not found", summary: causeOf(error), tables: [] } });
  }
}

/**
 * @param {string} name
 * @param {Map<string, File>} files
 */
async function open(name, files) {
  /** @type {Map<string, Uint8Array>} */
  const contents = new Map();
  try {
    for (const [path, file] of files) contents.set(path, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return withSite((it) => it.warn(`cannot read ${name}: ${causeOf(error)}`));
  }
  withSite((it) => it.open(name, contents));
}

/** @param {ToWorker} message */
async function hear(message) {
  switch (message.type) {
    case "start":
      canvas = message.canvas;
      return start(message.fragment);
    case "input":
      lastInputMs = performance.now();
      if (site && !PASSIVE_EVENTS.includes(message.event.type)) host.fetchSoon(CATALOGUE);
      return withSite((it) => it.input(JSON.stringify(message.event)));
    case "goTo":
      visit = message.visit;
      if (site) host.fetchSoon(CATALOGUE);
      return withSite((it) => it.goTo(message.fragment));
    case "open":
      return open(message.name, message.files);
    case "warn":
      return withSite((it) => it.warn(message.message));
    case "hidden":
      return withSite((it) => it.setHidden(message.isHidden));
    case "lookUp":
      return lookUp(message.text);
  }
}

addEventListener("message", ({ data }) => {
  messages = messages.then(() => hear(data)).catch(stop);
});
