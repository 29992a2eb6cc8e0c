// Compiles WGSL files with Tint, on a device of Dawn's that needs no GPU. A warning is a failure.

import { readFile } from "node:fs/promises";
import { create } from "webgpu";

/** naga accepts this, and the WGSL specification does not. */
const KNOWN_BAD = "fn pack(a: u32) -> u32 { return a << 1u | 1u; }";

/**
 * @param {GPUDevice} device
 * @param {string} code
 * @returns {Promise<string[]>} Each of the compiler's messages, after its line and column.
 */
async function diagnose(device, code) {
  // Outside a scope, Dawn would print the error as well.
  device.pushErrorScope("validation");
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  const error = await device.popErrorScope();
  const lines = messages.map((it) => `${it.lineNum}:${it.linePos}: ${it.type}: ${it.message}`);
  return error && lines.length === 0 ? [error.message] : lines;
}

const paths = process.argv.slice(2);
const gpu = create(["backend=null"]);
const device = await (await gpu.requestAdapter())?.requestDevice();
if (!device || paths.length === 0) {
  throw new Error(device ? "usage: check.js FILE..." : "Dawn gave no device");
}
if ((await diagnose(device, KNOWN_BAD)).length === 0) {
  throw new Error("the compiler accepted a shader that it must reject");
}

let failures = 0;
for (const path of paths) {
  const lines = await diagnose(device, await readFile(path, "utf8"));
  for (const line of lines) {
    console.error(`${path}:${line}`);
  }
  failures += lines.length > 0 ? 1 : 0;
}
device.destroy();
console.log(`Tint accepted ${paths.length - failures} of ${paths.length} shaders.`);
process.exitCode = failures > 0 ? 1 : 0;
