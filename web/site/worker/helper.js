// Answers one long question, and is then ended.

import * as wasm from "../generated/site.js";
import { CATALOGUE } from "../generated/sizes.js";

/** @import { FromHelper, ToHelper } from "../protocol.js" */

const REPORT_EVERY_MS = 50;

/** @type {(message: FromHelper) => void} */
const reply = (message) => postMessage(message);
let reportedMs = 0;

const host = {
  /** @param {string} failure */
  crash: (failure) => reply({ type: "answer", answer: JSON.stringify({ failure }) }),
  /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
  download: (name, bytes) => reply({ type: "download", name, file: new Blob([bytes]) }),
  /** @param {number} shareDone */
  reportProgress(shareDone) {
    if (Date.now() - reportedMs < REPORT_EVERY_MS) return;
    reportedMs = Date.now();
    reply({ type: "progress", shareDone });
  },
};
Object.assign(globalThis, { host });

addEventListener("message", (/** @type {MessageEvent<ToHelper>} */ { data }) => {
  wasm.initSync({ module: data.module });
  wasm.supply(CATALOGUE, data.catalogue);
  for (const [path, bytes] of data.files) wasm.restore(path, bytes);
  reply({ type: "answer", answer: wasm.answer(data.question) });
});
