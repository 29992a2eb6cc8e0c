// What the tests share. scripts/check-web says where the programs are.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

export const { CHROMIUM, TAUCETI, SCRATCH } = process.env;
export const ROOT = join(import.meta.dirname, "../..");
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

mkdirSync(SCRATCH, { recursive: true });

/** Runs the desktop's program, and returns what it prints. */
export function desktop(...words) {
  const env = { ...process.env, TAUCETI_HOME: join(SCRATCH, "home") };
  const options = { cwd: SCRATCH, env, stdio: "pipe", encoding: "utf8", maxBuffer: 1 << 28 };
  return execFileSync(TAUCETI, words, options);
}

/** Returns the first value that is truthy. */
export async function until(find, what = find) {
  for (const start = Date.now(); ; await setTimeout(50)) {
    const found = await find();
    if (found) return found;
    assert.ok(Date.now() - start < PATIENCE_MS, `gave up waiting for ${what}`);
  }
}
