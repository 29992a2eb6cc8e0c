// Gives each route, search and export a helper of its own.

import * as wasm from "../generated/site.js";
import { CATALOGUE } from "../generated/sizes.js";
import { load } from "./loader.js";
import { tell } from "./tell.js";

/** @import { FromHelper, ToHelper } from "../protocol.js" */

/** @type {Map<number, Worker>} */
const helpers = new Map();

/**
 * @param {number} id
 * @param {Omit<ToHelper, "catalogue">} asked
 */
export async function ask(id, asked) {
  const helper = new Worker(new URL("helper.js", import.meta.url), { type: "module" });
  helpers.set(id, helper);
  /** @param {string} answer */
  const finish = (answer) => {
    withdraw(id);
    wasm.takeAnswer(id, answer);
  };
  helper.addEventListener("message", (/** @type {MessageEvent<FromHelper>} */ { data }) => {
    if (data.type === "progress") wasm.takeProgress(id, data.shareDone);
    else if (data.type === "answer") finish(data.answer);
    else tell(data);
  });
  helper.addEventListener("error", (event) => {
    event.preventDefault();
    const cause = event.message ?? "its script did not load";
    finish(JSON.stringify({ failure: `the browser could not do that: ${cause}` }));
  });
  helper.postMessage({ ...asked, catalogue: await load(CATALOGUE) });
}

/** @param {number} id */
export function withdraw(id) {
  helpers.get(id)?.terminate();
  helpers.delete(id);
}
