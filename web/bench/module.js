// Times the npm module's `sector` against native code, in rounds that alternate. Run it from the
// project's root, after `scripts/web --build`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Galaxy } from "../module/index.js";

const ROUNDS = 21;
const NATIVE = "run --release --no-default-features --features milky-way --example native_columns";

/** @type {(x: number, y: number, count: number) => [number, number][]} */
const row = (x, y, count) => Array.from({ length: count }, (_, step) => [x + step, y]);
/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

const samples = {
  core: row(1359, 1360, 2),
  arm: row(1000, 1900, 200),
  home: row(1310, 1882, 100),
  rim: row(1000, 2450, 600),
};
const galaxy = await Galaxy.milkyWay();
const native = spawn("cargo", NATIVE.split(" "), { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface(native.stdout)[Symbol.asyncIterator]();

for (const [name, sectors] of Object.entries(samples)) {
  /** @type {[number[], number[]]} */
  const [ours, theirs] = [[], []];
  let stars = 0;
  for (let round = 0; round < ROUNDS; round++) {
    native.stdin.write(`${sectors.join(" ")}\n`);
    const [nativeStars, nativeNs] = (await answers.next()).value.split(" ").map(Number);
    const startMs = performance.now();
    stars = sectors.reduce((sum, sector) => sum + galaxy.sector(sector).count, 0);
    ours.push(((performance.now() - startMs) * 1e6) / stars);
    theirs.push(nativeNs / stars);
    assert.equal(stars, nativeStars);
  }
  const [ns, nativeNs] = [median(ours), median(theirs)];
  const size = `${Math.round(stars / sectors.length)} stars a sector`;
  console.log(
    `${name}, ${size}: ${ns.toFixed(1)} ns a star, ${(ns / nativeNs).toFixed(2)} times native`,
  );
}
native.stdin.end();
