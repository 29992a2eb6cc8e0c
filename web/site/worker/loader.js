// Fetches the site's large files.

import { SIZES } from "../generated/sizes.js";
import { fileName } from "./file-name.js";
import { causeOf, tell } from "./tell.js";

const RETRY_MS = { first: 500, most: 15_000 };
/** For a load that the worker cannot go on without. */
const MOST_BLOCKING_TRIES = 6;

/** @type {Map<string, { bytes: number, isDone: boolean, trouble: string }>} */
const underWay = new Map();
/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const loads = new Map();

/** @param {string} path */
const urlOf = (path) => new URL(`../${fileName(path)}`, import.meta.url);

/** @type {(path: string, error: unknown) => string} */
const troubleWith = (path, error) => `Cannot load ${path.split("/").at(-1)}: ${causeOf(error)}.`;

export const isStalled = () => [...underWay.values()].some(({ trouble }) => trouble);

function report() {
  const all = [...underWay];
  if (all.every(([, { isDone }]) => isDone)) underWay.clear();
  const loaded = all.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  const total = all.reduce((sum, [path]) => sum + SIZES[path], 0);
  const trouble = all.find(([, it]) => it.trouble)?.[1].trouble ?? "";
  tell({ type: "loading", share: underWay.size ? loaded / total : null, trouble });
}

/** A host may answer with a page of its own, or be cut off.
 * @type {(path: string, status: number, length: number) => void} */
function check(path, status, length) {
  if (status !== 200) throw new Error(`the server answered ${status}`);
  if (length !== SIZES[path]) throw new Error("it is not the file that was asked for");
}

/** @param {string} path */
async function loadUntilWhole(path) {
  const load = { bytes: 0, isDone: false, trouble: "" };
  underWay.set(path, load);
  for (let waitMs = RETRY_MS.first; ; waitMs = Math.min(2 * waitMs, RETRY_MS.most)) {
    try {
      load.bytes = 0;
      report();
      const response = await fetch(urlOf(path), { cache: load.trouble ? "reload" : "force-cache" });
      /** @type {TransformStream<Uint8Array, Uint8Array>} */
      const counter = new TransformStream({
        transform(chunk, output) {
          load.bytes += chunk.length;
          report();
          output.enqueue(chunk);
        },
      });
      const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
      check(path, response.status, bytes.byteLength);
      Object.assign(load, { isDone: true, trouble: "" });
      report();
      return new Uint8Array(bytes);
    } catch (error) {
      load.trouble = `${troubleWith(path, error)} Trying again…`;
      report();
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
}

/** It never fails, but tells the user and tries again.
 * @param {string} path */
export function load(path) {
  const started = loads.get(path) ?? loadUntilWhole(path);
  loads.set(path, started);
  return started;
}

/** Holds the worker, though not the page.
 * @param {string} path */
export function loadNow(path) {
  let trouble = "";
  for (let tries = 1; ; tries++) {
    tell({ type: "loading", share: 0, trouble: trouble && `${trouble} Trying again…` });
    try {
      const request = new XMLHttpRequest();
      request.open("GET", urlOf(path), false);
      request.responseType = "arraybuffer";
      request.send();
      check(path, request.status, request.response.byteLength);
      const bytes = new Uint8Array(/** @type {ArrayBuffer} */ (request.response));
      loads.set(path, Promise.resolve(bytes));
      report();
      return bytes;
    } catch (error) {
      trouble = troubleWith(path, error);
      if (tries === MOST_BLOCKING_TRIES) throw new Error(trouble.slice(0, -1));
      // With no shared memory, a worker has no way to sleep.
      for (const until = Date.now() + tries * RETRY_MS.first; Date.now() < until; );
    }
  }
}
