import initialise, { Engine, supply } from "./generated/module.js";

/** @typedef {import("./records.js").Star} Star */
/** @typedef {import("./records.js").Neighbour} Neighbour */
/** @typedef {import("./records.js").Body} Body */
/** @typedef {import("./records.js").System} System */
/** @typedef {import("./records.js").Route} Route */
/** @typedef {import("./records.js").Sector} Sector */

/** @type {Promise<void> | undefined} */
let loading;

/**
 * @param {URL} url
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function read(url) {
  if (url.protocol === "file:") {
    // By a variable, so that a bundler for browsers leaves it alone.
    const files = "node:fs/promises";
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function load() {
  const [program, catalogue] = await Promise.all([
    read(new URL("./generated/module_bg.wasm", import.meta.url)),
    read(new URL("./generated/stars.bin.zlib", import.meta.url)),
  ]);
  await initialise({ module_or_path: program });
  supply("assets/catalogue/stars.bin", catalogue);
}

/** A galaxy. Its methods take a star's name or its id, and throw an `Error` that names any fault. */
export class Galaxy {
  #engine;

  /**
   * @private
   * @param {Engine} engine
   */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * The Milky Way. Another seed gives other stars round the same real ones.
   * @param {{ seed?: number | bigint }} [options]
   */
  static async milkyWay({ seed = 0 } = {}) {
    if (BigInt.asUintN(64, BigInt(seed)) !== BigInt(seed)) {
      throw new RangeError("a seed is a whole number from 0 to 2^64 - 1");
    }
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    await loading;
    return new Galaxy(new Engine(BigInt(seed)));
  }

  /** Two galaxies with the same one have the same stars. */
  get fingerprint() {
    return this.#engine.fingerprint();
  }

  /** How many columns and rows of sectors it has. */
  get size() {
    return /** @type {[number, number]} */ ([...this.#engine.size()]);
  }

  /**
   * @param {string} name
   * @returns {Star}
   */
  star(name) {
    return JSON.parse(this.#engine.star(text(name)));
  }

  /**
   * The other stars within a radius, nearest first.
   * @param {string} name
   * @param {number} radiusLy
   * @returns {Neighbour[]}
   */
  near(name, radiusLy) {
    return JSON.parse(this.#engine.near(text(name), radiusLy));
  }

  /**
   * @param {string} name
   * @param {Date} [date] When the bodies have their positions. By default, now.
   * @returns {System}
   */
  system(name, date = new Date()) {
    return JSON.parse(this.#engine.system(text(name), date.toISOString()));
  }

  /**
   * @param {string[]} stops The two ends, and any stars to stop at between them.
   * @param {number} jumpLy The longest jump.
   * @returns {Route}
   */
  route(stops, jumpLy) {
    if (stops.length < 2) throw new RangeError("a route needs two stars");
    return JSON.parse(this.#engine.route(stops.map(text), jumpLy));
  }

  /**
   * @param {string | [number, number]} place A sector's name, or its column and row.
   * @returns {Sector}
   */
  sector(place) {
    const isPair = Array.isArray(place) && place.length === 2 && place.every(isInt32);
    const [x, y] = isPair ? place : this.#engine.findSector(String(place));
    const [name, numbers, positions_ly, abs_mags] = this.#engine.sector(x, y);
    return { name, sector: [x, y], count: numbers.length, numbers, positions_ly, abs_mags };
  }
}

/** @param {number} number */
const isInt32 = (number) => (number | 0) === number;

/** @param {unknown} name */
function text(name) {
  if (typeof name !== "string") throw new TypeError("a star is given by its name or its id");
  return name;
}
