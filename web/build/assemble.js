// Lays the site out in one folder and the npm module in another, once wasm-bindgen has run.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { fileName } from "../site/worker/file-name.js";
import { abridge } from "./abridge.js";

const PROGRAM = "program.wasm.xz";
const CATALOGUE = "assets/catalogue/stars.bin";
const FEATURES = "assets/sky/surface_features.csv";
const FIRST_CATALOGUE = "assets/catalogue/first-map.bin";

/** @param {string} folder */
const filesIn = (folder) => readdirSync(folder).map((name) => `${folder}/${name}`);
/** @param {Buffer} bytes */
const pack = (bytes) => deflateSync(bytes, { level: 9 });
/** The program is most of the first map, and xz makes it a fifth smaller than zlib does.
 * @param {string} path */
const packTightly = (path) =>
  execFileSync("xz", ["--stdout", "--check=crc32", "--lzma2=preset=7e,pb=0", path], {
    maxBuffer: Number.POSITIVE_INFINITY,
  });

/** @type {(path: string, bytes: Buffer | string) => void} */
function put(path, bytes) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
}

/** Those that the Rust names with `asset!`, and two that the worker loads. */
function largeFiles() {
  const worlds = [...filesIn("assets/worlds/maps"), ...filesIn("assets/worlds/heights")];
  const rare = ["assets/catalogue/first_edition_layouts.csv", "web/player/player.wasm"];
  const paths = [CATALOGUE, FEATURES, "assets/sights/pictures.jpg", ...rare, ...worlds];
  return new Map([
    ...paths.map((path) => /** @type {const} */ ([path, pack(readFileSync(path))])),
    [FIRST_CATALOGUE, pack(abridge(readFileSync(CATALOGUE)))],
    [PROGRAM, packTightly("web/site/generated/site_bg.wasm")],
  ]);
}

/** The package is CommonJS, and asks only for the streams that a browser has as globals. */
function wrapXzReader() {
  const folder = "web/node_modules/xz-decompress";
  const source = readFileSync(`${folder}/dist/package/xz-decompress.js`, "utf8");
  const scope = "const module = {}, exports = {}, require = () => globalThis;";
  const names = "export const { XzReadableStream } = module.exports;";
  put("web/site/generated/xz.js", [scope, source, names].join("\n"));
  cpSync(`${folder}/types.d.ts`, "web/site/generated/xz.d.ts");
}

/** All but the page is in a folder named by its hash, so no cache can mix two builds.
 * @type {(out: string, large: Map<string, Buffer>) => void} */
function assembleSite(out, large) {
  const sizes = Object.fromEntries([...large].map(([path, { length }]) => [path, length]));
  const names = Object.entries({ PROGRAM, CATALOGUE, FEATURES, FIRST_CATALOGUE }).map(
    ([name, path]) => `export const ${name} = "${path}";\n`,
  );
  const table = `/** @type {Record<string, number>} */\nexport const SIZES = ${JSON.stringify(sizes)};\n`;
  put("web/site/generated/sizes.js", names.join("") + table);

  wrapXzReader();
  const files = new Map([...large].map(([path, bytes]) => [fileName(path), bytes]));
  const scripts = ["page", "worker", "generated"].flatMap((it) => filesIn(`web/site/${it}`));
  for (const path of [...scripts.filter((it) => it.endsWith(".js")), "web/site/style.css"]) {
    files.set(path.replace("web/site/", ""), readFileSync(path));
  }
  files.set("icon.png", readFileSync("assets/icon.png"));
  const hash = createHash("sha256");
  for (const [path, bytes] of files) hash.update(path).update(bytes);
  const build = hash.digest("hex").slice(0, 12);

  rmSync(out, { recursive: true, force: true });
  for (const [path, bytes] of files) put(join(out, build, path), bytes);
  const page = readFileSync("web/site/index.html", "utf8").replaceAll("{BUILD}", build);
  put(join(out, "index.html"), page);
  cpSync("docs/credits.md", join(out, "credits.md"));
}

const large = largeFiles();
assembleSite("target/web", large);
put("web/module/generated/stars.bin.zlib", large.get(CATALOGUE) ?? "");
for (const path of ["docs/credits.md", "LICENSE-APACHE", "LICENSE-MIT"]) {
  cpSync(path, `web/module/generated/${path.split("/").at(-1)}`);
}
