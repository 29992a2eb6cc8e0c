// Installs the packed module outside the checkout, and compares it with the desktop's program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { desktop, ROOT } from "./support.js";

const project = mkdtempSync(join(tmpdir(), "tauceti-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
const json = (...words) => JSON.parse(desktop(...words, "--json"));
let Galaxy;
let galaxy;

before(async () => {
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", join(ROOT, "target/npm/tauceti-0.1.0.tgz"));
  ({ Galaxy } = await import(pathToFileURL(join(project, "node_modules/tauceti/index.js"))));
  galaxy = await Galaxy.milkyWay();
});
after(() => rmSync(project, { recursive: true }));

test("the example runs from the packed file, and its types hold", () => {
  cpSync(join(project, "node_modules/tauceti/example.js"), join(project, "example.js"));
  assert.match(run("node", "example.js"), /^Tau Ceti is a G8.*\n.*Tau Ceti f.*\nTo Vega: Sol > /);
  const options = "--noEmit --strict --checkJs --module nodenext --target es2022".split(" ");
  const check = (file) => run(join(ROOT, "web/node_modules/.bin/tsc"), ...options, file);
  check("example.js");
  const wrong = 'import { Galaxy } from "tauceti"; (await Galaxy.milkyWay()).star("Sol").klass;';
  writeFileSync(join(project, "wrong.ts"), wrong);
  assert.throws(() => check("wrong.ts"), { stdout: /'klass' does not exist on type 'Star'/ });
});

test("stars, systems and routes are the desktop's, to the bit", async () => {
  assert.equal(galaxy.fingerprint, "2df8ac4782755d9d");
  const day = "2031-05-06T07:08:09Z";
  for (const name of ["Sol", "55 Cnc", "Betelgeuse", "1200,1500,7", "1360,1360,123456"]) {
    assert.deepEqual(galaxy.star(name), json("star", name));
    assert.deepEqual(galaxy.system(name, new Date(day)), json("system", name, "--date", day));
  }
  assert.deepEqual(galaxy.route(["Sol", "Rigel"], 20), json("route", "Sol", "Rigel", "--jump=20"));
  const other = await Galaxy.milkyWay({ seed: 2n ** 64n - 1n });
  assert.deepEqual(other.star("900,900,1"), json("star", "900,900,1", `--seed=${2n ** 64n - 1n}`));
});

test("a sector's columns hold the stars that the desktop lists", () => {
  for (const place of [
    [1360, 1882],
    [1000, 2000],
  ]) {
    const { name, sector, count, numbers, positions_ly, abs_mags } = galaxy.sector(place);
    const listed = json("sector", String(place), "--all");
    assert.deepEqual([name, count], [listed.name, listed.stars.length]);
    assert.deepEqual(galaxy.sector(name), galaxy.sector(place));
    const byId = new Map(listed.stars.map((star) => [star.id, star]));
    for (const [at, number] of numbers.entries()) {
      const { position_ly, abs_mag } = byId.get(`${sector},${number}`);
      assert.deepEqual([...positions_ly.subarray(3 * at, 3 * at + 3)], position_ly);
      assert.equal(abs_mags[at], Math.fround(abs_mag ?? Number.NaN));
    }
  }
});

test("bad input throws an error that names it, and the galaxy goes on", async () => {
  assert.throws(() => galaxy.star("Betelguese"), /Betelgeuse/);
  assert.throws(() => galaxy.star(7), TypeError);
  assert.throws(() => galaxy.sector([-1, 5]), /-1/);
  assert.throws(() => galaxy.near("Sol", Number.NaN), /radius/);
  assert.throws(() => galaxy.route(["Sol", "Vega"], 1), /no route/);
  assert.throws(() => galaxy.system("Sol", new Date("9999-01-01")), /3000/);
  await assert.rejects(Galaxy.milkyWay({ seed: -1 }), RangeError);
  assert.equal(galaxy.near("Sol", 5)[0].name, "Proxima Centauri");
});
