// Files that are dropped or picked, which go only to the worker, and files that are downloaded.

import { element, make } from "./dom.js";

/** @import { ToWorker } from "../protocol.js" */

/** Above any disk's limits, and any picture that a browser's memory can make a galaxy of. */
const MOST = { files: 20_000, megabytes: 512 };
/** A browser reads a download's link at some time after the click. */
const KEEP_LINK_MS = 60_000;

/**
 * @param {string} name
 * @param {Blob} file
 */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_LINK_MS);
}

/**
 * @param {FileSystemEntry | File} entry
 * @returns {AsyncGenerator<[string, File]>}
 */
async function* filesIn(entry) {
  if (entry instanceof File) return yield [entry.name, entry];
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return yield [entry.fullPath, await new Promise(file.file.bind(file))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise(reader.readEntries.bind(reader));
    if (!batch.length) return;
    for (const inner of batch.filter(({ name }) => !name.startsWith("."))) yield* filesIn(inner);
  }
}

/** @param {(message: ToWorker) => void} post */
export function listenForFiles(post) {
  /** The first is opened. The rest lie beside it, for a program that loads others.
   * @param {(FileSystemEntry | File)[]} entries */
  const open = async (entries) => {
    const name = (entries.find((it) => it.name === "autorun.lua") ?? entries[0])?.name;
    /** @type {Map<string, File>} */
    const files = new Map();
    let bytes = 0;
    try {
      for (const entry of entries) {
        for await (const [path, file] of filesIn(entry)) {
          bytes += file.size;
          if (files.set(path, file).size <= MOST.files && bytes <= MOST.megabytes << 20) continue;
          throw new Error(`a browser takes ${MOST.files} files and ${MOST.megabytes} MB at once`);
        }
      }
      if (name && !files.size) throw new Error("it is empty");
      if (name) post({ type: "open", name, files });
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      post({ type: "warn", message: `cannot open ${name}: ${cause}` });
    }
  };
  const picker = element("#picker", HTMLInputElement);
  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])];
    open(items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []));
  });
}
