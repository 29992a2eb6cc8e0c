// Serves the built site on loopback, under a path, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { CHROMIUM, PATIENCE_MS, ROOT, SCRATCH, until } from "./support.js";

const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
const FOLDER = "/some/folder";

/** `requests` are the paths that were asked for, and `refuses` says which to answer with an error. */
export const server = { address: "", requests: [], refuses: () => false };
let browser;

export function serve({ hasWebGpu }) {
  const files = sirv(join(ROOT, "target/web"));
  const listener = createServer((request, response) => {
    request.url = request.url.slice(FOLDER.length);
    if (server.refuses(request.url)) return response.writeHead(503).end();
    server.requests.push(request.url);
    files(request, response);
  });
  before(async () => {
    await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
    server.address = `http://127.0.0.1:${listener.address().port}${FOLDER}/`;
    const args = hasWebGpu ? WEBGPU : ["--disable-gpu"];
    browser = await chromium.launch({ executablePath: CHROMIUM, args });
  });
  after(async () => {
    await browser.close();
    listener.close();
  });
}

/** A browser profile of its own. The test fails if a page logs an error, or asks another host. */
export async function profile(test, options = { viewport: { width: 900, height: 600 } }) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  const [faults, printed] = [[], []];
  context.on("weberror", (error) => faults.push(error.error()));
  context.on("console", (line) => {
    if (line.type() === "log") printed.push(line.text());
    else if (!line.text().includes("503") && line.text() !== "No available adapters.") {
      faults.push(line.text());
    }
  });
  context.on("request", (request) => {
    if (!request.url().replace("blob:", "").startsWith(new URL(server.address).origin)) {
      faults.push(request.url());
    }
  });
  Object.assign(server, { requests: [], refuses: () => false });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const visit = async (fragment = "") => {
    const page = await context.newPage();
    await page.goto(server.address + fragment);
    return withHelpers(page, faults);
  };
  return { context, printed, visit };
}

function withHelpers(page, faults) {
  const waitFor = (find) => until(() => assert.deepEqual(faults, []) ?? find(), find);
  const downloaded = async (start) => {
    const [download] = await Promise.all([page.waitForEvent("download"), start()]);
    return readFileSync(await download.path());
  };
  return Object.assign(page, {
    waitFor,
    downloaded,
    titled: (start) => waitFor(async () => (await page.title()).startsWith(start)),
    fragment: () => page.evaluate(() => location.hash),
    rested: () =>
      waitFor(() => page.evaluate(() => document.querySelector("canvas").ariaBusy === "false")),
    typing: () => waitFor(() => page.evaluate(() => document.activeElement.id === "typing")),
    photograph: (name) => page.screenshot({ path: join(SCRATCH, `site-${name}.png`) }),
    /** As if the files, by name, were dropped on it. */
    drop: (files) =>
      page.evaluate(
        (files) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of files)
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
        Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
      ),
  });
}
