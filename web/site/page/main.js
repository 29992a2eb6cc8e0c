// The page only passes events to its worker, and does what that asks.

import { element } from "./dom.js";
import { download, listenForFiles } from "./files.js";
import { listenToKeys, setTyping } from "./keys.js";
import { showFound, startLookUp } from "./look-up.js";
import { listenToGamepads, listenToTouchPad } from "./pads.js";
import { listenToPointers } from "./pointers.js";
import { obey } from "./sound.js";

/** @import { Looks, Send, ToPage, ToWorker } from "../protocol.js" */

/** A phone's third pixel to a point costs much, and is not seen. */
const MOST_PX_PER_POINT = 2;

const { body } = document;
const canvas = element("canvas", HTMLCanvasElement);
const worker = new Worker(new URL("../worker/main.js", import.meta.url), { type: "module" });
const unsaved = { text: false, files: false };
let visit = 0;

/** @type {(message: ToWorker, transfer?: Transferable[]) => void} */
const post = (message, transfer = []) => worker.postMessage(message, transfer);
/** @type {Send} */
const send = (event) => post({ type: "input", event });

function sendSize() {
  const pxPerPoint = Math.min(devicePixelRatio, MOST_PX_PER_POINT);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const sizePx = /** @type {[number, number]} */ (
    [width, height].map((side) => Math.round(side * pxPerPoint))
  );
  send({ type: "size", sizePx, pxPerPoint });
}

function followPixelRatio() {
  const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  ratio.addEventListener("change", followPixelRatio, { once: true });
  sendSize();
}

function startMap() {
  body.dataset.shows = "map";
  listenToKeys(send);
  listenToPointers(send, canvas);
  listenToGamepads(send);
  listenToTouchPad(send);
  listenForFiles(post);
  // The worker gets to save while the browser asks.
  addEventListener("beforeunload", (event) => {
    if (!(unsaved.text || unsaved.files)) return;
    post({ type: "hidden", isHidden: true });
    post({ type: "hidden", isHidden: false });
    event.preventDefault();
  });
}

/** @param {Looks} looks */
function show({ title, cursor, isTyping, isAtTerminal, hasUnsavedText, isResting }) {
  if (body.dataset.shows === "splash") startMap();
  document.title = title;
  canvas.style.cursor = cursor;
  canvas.ariaBusy = String(!isResting);
  body.classList.toggle("at-terminal", isAtTerminal);
  unsaved.text = hasUnsavedText;
  setTyping(isTyping, isAtTerminal);
}

/** A place is copied as a link to it, which the desktop takes too.
 * @param {string} text */
async function copy(text) {
  const link = new URL(`#${text}`, location.href).href;
  await navigator.clipboard.writeText(text.startsWith("tauceti:") ? link : text);
}

/** @param {string} message */
function fail(message) {
  if (body.dataset.shows === "map") body.dataset.shows = "failure";
  element("#loading", HTMLElement).hidden = true;
  element("#failure", HTMLElement).textContent = message;
}

/** @param {ToPage} news */
async function hear(news) {
  switch (news.type) {
    case "looks":
      return show(news);
    case "address":
      if (news.visit !== visit) return;
      history.replaceState(null, "", `#${news.left ?? news.fragment}`);
      if (news.left) history.pushState(null, "", `#${news.fragment}`);
      return;
    case "loading":
      element("#loading", HTMLElement).hidden = news.share === null;
      element("progress", HTMLProgressElement).value = news.share ?? 0;
      element("#loading p", HTMLElement).textContent = news.trouble;
      return;
    case "saving":
      unsaved.files = news.isSaving;
      return;
    case "sound":
      return obey(news);
    case "copy":
      return copy(news.text);
    case "download":
      return download(news.name, news.file);
    case "pickFile":
      return element("#picker", HTMLInputElement).showPicker();
    case "toggleFullScreen":
      return document.fullscreenElement ? document.exitFullscreen() : body.requestFullscreen();
    case "noWebGpu":
      return startLookUp(post);
    case "found":
      return showFound(news.found);
    case "failure":
      return fail(news.message);
  }
}

worker.addEventListener("message", ({ data }) => {
  hear(data).catch((error) => post({ type: "warn", message: `The browser refused: ${error}` }));
});
worker.addEventListener("error", ({ message }) => {
  fail(`Tau Ceti has stopped: ${message ?? "its script did not load"}. Reload the page to go on.`);
});

const offscreen = canvas.transferControlToOffscreen();
post({ type: "start", canvas: offscreen, fragment: location.hash.slice(1) }, [offscreen]);
new ResizeObserver(sendSize).observe(canvas);
followPixelRatio();
addEventListener("hashchange", () => {
  post({ type: "goTo", fragment: location.hash.slice(1), visit: ++visit });
});
document.addEventListener("visibilitychange", () => {
  post({ type: "hidden", isHidden: document.hidden });
});
