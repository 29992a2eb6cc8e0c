// Keeps the files in wasm's memory in step with the browser's database. Tabs take turns at it, and each
// turn reads what the others wrote, does its work, and writes.

import * as wasm from "../generated/site.js";
import { causeOf } from "./tell.js";

const NAME = "tauceti";
const FILE_LOCK = `${NAME}:`;

/** Each write of a file gets a new stamp, so a turn need read only those that differ.
 * @type {Map<string, string>} */
const stamps = new Map();
/** What the database refused, which is offered again at each turn.
 * @type {Map<string, Uint8Array | undefined>} */
const unsaved = new Map();
/** Those of them that another tab has since written. Neither copy may replace the other.
 * @type {Set<string>} */
const diverged = new Set();
/** The locks on files that this tab holds from turn to turn, and how to release each.
 * @type {Map<string, () => void>} */
const held = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** Tells the other tabs of a write. */
export const otherTabs = new BroadcastChannel(NAME);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => {
    for (const store of ["files", "stamps"]) request.result.createObjectStore(store);
  };
  const opened = await resultOf(request);
  // The user has cleared the site's data.
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  return opened;
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  database ??= open().catch((error) => {
    database = undefined;
    throw error;
  });
  const transaction = (await database).transaction(["files", "stamps"], mode);
  const [files, stampStore] = ["files", "stamps"].map((name) => transaction.objectStore(name));
  return { transaction, files, stampStore };
}

async function read() {
  const { files, stampStore } = await begin("readonly");
  const [paths, all] = await Promise.all([
    resultOf(stampStore.getAllKeys()),
    resultOf(stampStore.getAll()),
  ]);
  /** @type {Map<string, string>} */
  const stored = new Map(paths.map((path, at) => [String(path), all[at]]));
  const differing = [...new Set([...stored.keys(), ...stamps.keys()])].filter(
    (path) => stored.get(path) !== stamps.get(path),
  );
  const contents = await Promise.all(differing.map((path) => resultOf(files.get(path))));
  // The terminal writes between turns.
  const fresh = takeChanges();
  for (const [at, path] of differing.entries()) {
    setStamp(path, stored.get(path));
    // If the browser has cleared its storage, this tab may hold the last copy.
    if (fresh.has(path) || !stored.size) continue;
    if (unsaved.has(path)) diverged.add(path);
    else wasm.restore(path, contents[at]);
  }
}

export const hasStored = () => stamps.size > 0;
export const hasUnsaved = () => unsaved.size > 0;

/** @type {(path: string, stamp: string | undefined) => void} */
function setStamp(path, stamp) {
  if (stamp) stamps.set(path, stamp);
  else stamps.delete(path);
}

function takeChanges() {
  const changes = wasm.takeChanges();
  for (const [path, bytes] of changes) unsaved.set(path, bytes);
  return changes;
}

/** All or none.
 * @param {string[]} paths */
async function write(paths) {
  const { transaction, files, stampStore } = await begin("readwrite");
  const stamp = crypto.randomUUID();
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  for (const path of paths) {
    const bytes = unsaved.get(path);
    if (bytes) files.put(bytes, path);
    else files.delete(path);
    if (bytes) stampStore.put(stamp, path);
    else stampStore.delete(path);
  }
  await done;
  for (const path of paths) {
    setStamp(path, unsaved.get(path) && stamp);
    unsaved.delete(path);
  }
  otherTabs.postMessage(paths);
}

/** A galaxy or a disk that does not fit should not cost a note elsewhere its place. */
async function writeAll() {
  const groupOf = (/** @type {string} */ path) =>
    path.split("/", path.startsWith("/logbook/") ? 4 : 3).join("/");
  const paths = [...unsaved.keys()].filter((path) => !diverged.has(path));
  const outcomes = await Promise.allSettled([...Map.groupBy(paths, groupOf).values()].map(write));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  if (diverged.size) throw new Error("another tab saved while this one could not");
}

async function readLocks() {
  const names = ((await navigator.locks.query()).held ?? []).map(({ name }) => name ?? "");
  const paths = names
    .filter((it) => it.startsWith(FILE_LOCK))
    .map((it) => it.slice(FILE_LOCK.length));
  wasm.setOtherTabsLocks(paths.filter((path) => !held.has(path)));
}

async function writeLocks() {
  const wanted = wasm.heldLocks();
  for (const [path, release] of held) {
    if (!wanted.includes(path) && held.delete(path)) release();
  }
  for (const path of wanted.filter((it) => !held.has(it))) {
    await new Promise((granted, refused) => {
      const hold = () => new Promise((release) => granted(held.set(path, () => release(null))));
      navigator.locks.request(FILE_LOCK + path, hold).catch(refused);
    });
  }
}

/** The work is done even if there is no storage. Returns what to tell the user then.
 * @param {() => void} work */
export async function takeTurn(work) {
  /** @type {unknown} */
  let failure;
  /** @param {unknown} error */
  const note = (error) => {
    failure ??= error;
  };
  let hasBegun = false;
  const turn = async () => {
    hasBegun = true;
    await read().catch(note);
    // What is made from a stale copy must not replace what is stored.
    const isFresh = !failure;
    await readLocks().catch(note);
    work();
    takeChanges();
    if (isFresh) await writeAll().catch(note);
    await writeLocks().catch(note);
  };
  try {
    await navigator.locks.request(NAME, turn);
  } catch (error) {
    if (hasBegun) throw error;
    await turn();
  }
  if (!failure) return;
  const isFull = failure instanceof Error && failure.name === "QuotaExceededError";
  const state = isFull ? "is full" : `is refused (${causeOf(failure)})`;
  return `This browser's storage ${state}, so your changes last only until this tab closes. To keep them, use Save logbook in the Log tab.`;
}
