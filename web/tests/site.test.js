// The site on WebGPU, by Chromium's software driver.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, PHONE, ROOT, SCRATCH } from "./support.js";
import { profile, serve, server } from "./visit.js";

serve({ hasWebGpu: true });

/** Where the panels have these buttons, at 900 x 600. */
const SAVE_LOGBOOK = [60, 300];
const EXPORT_STARS = [50, 248];
const STAR_TOOL = [76, 181];

const field = (fragment, key) => fragment.match(new RegExp(`/${key}=([^/]*)`))?.[1];
const hasFetched = (name) => server.requests.some((path) => path.includes(name));

async function search(page, text) {
  await page.keyboard.press("/");
  await page.typing();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

async function writeNote(page, text) {
  await page.keyboard.press("Control+d");
  await page.typing();
  await page.keyboard.type(text);
  await page.keyboard.press("Control+Enter");
}

/** For tests that watch the worker, and need quick frames. */
async function openTinyMap(context) {
  const page = await (await profile(context, { viewport: { width: 160, height: 120 } })).visit();
  await page.titled("Milky Way");
  return { page, worker: page.workers()[0] };
}

/** The notes that the browser's database holds. */
function storedNotes(page) {
  return page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("tauceti"));
    const files = database.transaction("files").objectStore("files");
    const log = await resultOf(files.get("/logbook/galaxies/milky-way/log.json"));
    database.close();
    const stars = log ? JSON.parse(new TextDecoder().decode(log)).atlas.stars : [];
    return stars.map(({ note }) => note);
  });
}

test("the first map needs no catalogue, turns, and searches once the catalogue has come", async (context) => {
  const page = await (await profile(context)).visit();
  await page.titled("Milky Way");
  await page.rested();
  await page.photograph("first-map");
  const sizeOf = (path) =>
    statSync(join(ROOT, "target/web", path.replace(/^\/$/, "index.html"))).size;
  const bytes = [...new Set(server.requests)].reduce((sum, path) => sum + sizeOf(path), 0);
  context.diagnostic(`the first map took ${bytes} bytes`);
  assert.ok(bytes <= 6e6);
  assert.ok(!hasFetched("stars.bin") && !hasFetched("worlds"));

  server.refuses = (path) => path.includes("stars.bin");
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(500, 300, { steps: 3 });
  await page.mouse.up();
  await page.waitFor(async () => Math.abs(field(await page.fragment(), "yaw") - 20) > 30);
  await search(page, "Kepler-22");
  await page.waitForSelector("text=Cannot load stars.bin");
  await page.photograph("waiting");
  server.refuses = () => false;
  await page.titled("Kepler-22");

  const { id } = JSON.parse(desktop("star", "Kepler-22", "--json"));
  await page.waitFor(async () => field(await page.fragment(), "star") === id);
  assert.equal(field(desktop("view", "copy", "--at", page.url()), "star"), id);
  await page.goBack();
  await page.titled("Milky Way");
  await page.goForward();
  await page.titled("Kepler-22");
  await page.evaluate(() => location.assign("#1200,1500"));
  await page.titled(JSON.parse(desktop("sector", "1200,1500", "--json")).name);
});

test("notes from two tabs outlast a reload, and travel to the desktop and back", async (context) => {
  const { visit } = await profile(context);
  const first = await visit("#Vega");
  await first.titled("Vega");
  const second = await visit(`#${desktop("view", "copy", "--at", "Deneb").trim()}`);
  await second.titled("Deneb");
  await Promise.all([writeNote(first, "<b>pirates</b>"), writeNote(second, "swan")]);
  await first.waitFor(
    async () => (await storedNotes(first)).sort().join() === "<b>pirates</b>,swan",
  );
  await first.close();

  await second.reload();
  await second.titled("Deneb");
  await search(second, "pirates");
  await second.titled("Vega");
  desktop("bookmark", "add", "Rigel", "--note", "from the desk");
  desktop("logbook", "save", "desk.json");
  await second.drop({ "desk.json": readFileSync(join(SCRATCH, "desk.json")) });
  await second.waitFor(async () => (await storedNotes(second)).length === 3);
  await second.keyboard.press("3");
  await second.rested();
  await second.photograph("log");
  writeFileSync(
    join(SCRATCH, "web.json"),
    await second.downloaded(() => second.mouse.click(...SAVE_LOGBOOK)),
  );
  desktop("logbook", "load", "web.json");
  assert.match(desktop("bookmark", "list"), /Rigel.*<b>pirates<\/b>/s);
});

test("it plans a route, makes a picture's galaxy as the desktop does, and exports from that", async (context) => {
  const page = await (await profile(context)).visit("#Vega");
  await page.titled("Vega");
  const before = await page.fragment();
  await page.keyboard.press("j");
  await page.waitFor(async () => field(await page.fragment(), "at") !== field(before, "at"));
  await page.rested();
  await page.photograph("route");

  const picture = join(ROOT, "tests/fixtures/pictures/first.png");
  await page.drop({ "first.png": readFileSync(picture) });
  await page.titled("first");
  const { fingerprint } = JSON.parse(desktop("info", "--galaxy", picture, "--json"));
  await page.waitFor(async () => field(await page.fragment(), "print") === fingerprint);
  await page.keyboard.press("4");
  await page.rested();
  await page.photograph("export");
  const table = String(await page.downloaded(() => page.mouse.click(...EXPORT_STARS)));
  const [, row] = table.split("\n");
  const id = row.match(/\d+,\d+,\d+/)[0];
  assert.ok(row.includes(JSON.parse(desktop("star", id, "--galaxy", picture, "--json")).name));
  const screenshot = await page.downloaded(() => page.keyboard.press("p"));
  assert.deepEqual([screenshot.readUInt32BE(16), screenshot.readUInt32BE(20)], [900, 600]);
});

test("on a phone it turns, pinches, searches and plays", async (context) => {
  const { visit, printed } = await profile(context, PHONE);
  const page = await visit();
  await page.titled("Milky Way");
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  /** Moves the fingers to and fro until the view has taken it. */
  const gesture = async (from, to, isTaken) => {
    await touch("touchStart", ...from);
    await page.waitFor(async () => {
      await touch("touchMove", ...to.map(([x, y]) => [x++, y]));
      to = to.map(([x, y]) => [x + Math.sign(x - 195), y]);
      return isTaken(await page.fragment());
    });
    await touch("touchEnd");
  };
  await gesture([[150, 400]], [[140, 400]], (place) => field(place, "yaw") > 30);
  const fingers = [
    [175, 400],
    [215, 400],
  ];
  await gesture(fingers, fingers, (place) => field(place, "distance") < 30);

  await page.touchscreen.tap(150, 28);
  await page.typing();
  await page.keyboard.insertText("Siriux");
  await page.evaluate(() => document.execCommand("delete"));
  await page.keyboard.insertText("s\n");
  await page.titled("Sirius");
  await page.rested();
  await page.photograph("phone-map");

  const echo =
    'function _update60() if btn()~=last then last=btn() printh("buttons "..last) end end';
  await page.drop({ "echo.p8": `pico-8 cartridge\nversion 43\n__lua__\n${echo}\n` });
  await page.waitFor(() => printed.includes("buttons 0"));
  await page.waitForSelector("#pad");
  const middleOf = async (id) => {
    const { x, y, width, height } = await page.locator(id).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await touch("touchStart", await middleOf("#left"), await middleOf("#o"));
  await page.waitFor(() => printed.includes("buttons 17"));
  await touch("touchEnd");
  await page.keyboard.press("F2");
  await page.titled("Terminal");
  await page.tap("#enter");
  await page.waitFor(async () => / - Terminal/.test(await page.title()));
  await page.photograph("phone-terminal");
});

test("Lua, sound and a gamepad work, and with no storage it says so and goes on", async (context) => {
  const { visit, context: browser, printed } = await profile(context);
  await browser.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (time) {
      window.isHeard ||= this.buffer.getChannelData(0).some((it) => Math.abs(it) > 0.02);
      start.call(this, time);
    };
    const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
    window.pad = { mapping: "standard", buttons, axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [window.pad];
  });
  const page = await visit();
  await page.titled("Milky Way");
  const session = await browser.newCDPSession(page);
  const origin = new URL(server.address).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.keyboard.press("t");
  await page.titled("Terminal");
  await page.keyboard.press("Enter");
  await page.titled("Pong");
  await page.waitFor(async () => {
    await page.keyboard.press("Enter");
    return page.evaluate(() => window.isHeard);
  });
  await page.photograph("pong");

  // It selects the star only if errors, coroutines, patterns and floats all work.
  const program = `
    local ok, why = pcall(function() error({ code = 7 }) end)
    local twice = coroutine.wrap(function(n) return 2 * coroutine.yield(n) end)
    local function deep(n) return 1 + deep(n + 1) end
    assert(not ok and why.code == 7 and twice(1) == 1 and twice(21) == 42 and not pcall(deep, 1))
    assert(("%.3f"):format(math.pi) == "3.142" and os.date("%Y", 0) == "1970")
    require("galaxy").select("Altair")`;
  await page.drop({ "check.lua": program });
  await page.titled("check.lua");
  await page.waitFor(
    async () =>
      field(await page.fragment(), "star") === JSON.parse(desktop("star", "Altair", "--json")).id,
  );

  await page.drop({
    "pad.p8":
      "pico-8 cartridge\nversion 43\n__lua__\nfunction _update() if btn()>0 then printh(btn()) end end\n",
  });
  await page.titled("pad");
  await page.evaluate(() => {
    window.pad.axes[1] = -1;
  });
  await page.waitFor(() => printed.includes("4"));
  await page.photograph("no-storage");
});

test("a link stands on the Moon, whose files load only then, and the ship flies", async (context) => {
  const { visit } = await profile(context, { viewport: { width: 800, height: 540 } });
  const page = await visit("#Copernicus,%20Moon");
  await page.waitFor(() => hasFetched("heights/moon") && hasFetched("maps/moon"));
  await page.keyboard.press("z");
  await page.titled("On Moon at 9.");
  await page.photograph("moon");
  assert.ok(!hasFetched("mars"));
  await page.keyboard.press("i");
  await page.titled("Flying at Earth");
  await page.photograph("cockpit");
});

test("a star is added by a click, undone and redone, and a shared galaxy opens by a drop", async (context) => {
  const page = await (await profile(context)).visit("#Vega");
  await page.titled("Vega");
  const stores = (count) => page.waitFor(async () => (await storedNotes(page)).length === count);
  await page.keyboard.press("F2");
  // Nothing tells when the tab has been drawn. A second click on the new star adds no other.
  await page.waitFor(async () => {
    for (const point of [STAR_TOOL, [560, 470]]) {
      await page.mouse.click(...point);
      await page.waitForTimeout(1000);
      await page.rested();
    }
    return (await storedNotes(page)).length === 1;
  });
  await page.rested();
  await page.photograph("atlas");
  await page.keyboard.press("Control+z");
  await stores(0);
  await page.keyboard.press("Control+y");
  await stores(1);

  const galaxy = ["--galaxy", join(ROOT, "tests/fixtures/pictures/first.png")];
  writeFileSync(join(SCRATCH, "own.csv"), "name,x,y,z\nXyzzy,100,0,100\n");
  desktop("atlas", "import", "own.csv", ...galaxy);
  desktop("atlas", "share", "-o", "own.tauceti", ...galaxy);
  await page.drop({ "own.tauceti": readFileSync(join(SCRATCH, "own.tauceti")) });
  const { fingerprint } = JSON.parse(desktop("info", "--json", ...galaxy));
  await page.waitFor(async () => field(await page.fragment(), "print") === fingerprint);
  await search(page, "Xyzzy");
  await page.titled("Xyzzy");
});

test("a tour from the desktop plays from its link, and the sights' pictures load when wanted", async (context) => {
  for (const star of ["Vega", "Deneb"]) {
    desktop("tour", "add", "swan", "--at", star, "--caption", `<i>${star}</i>`, "--flight", "1");
  }
  const { visit } = await profile(context);
  const page = await visit(`#${desktop("tour", "share", "swan").trim()}`);
  const { id } = JSON.parse(desktop("star", "Deneb", "--json"));
  await page.waitFor(async () => field(await page.fragment(), "star") === id);
  await page.photograph("tour");
  assert.ok(!hasFetched("pictures.jpg"));
  await page.keyboard.press("Escape");
  await page.keyboard.press("F3");
  await page.waitFor(() => hasFetched("pictures.jpg"));
  await page.rested();
  await page.photograph("sights");
});

test("a lost GPU is replaced", async (context) => {
  const { page, worker } = await openTinyMap(context);
  await worker.evaluate(() => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function (descriptor) {
      if (!globalThis.doomed) setTimeout(() => this.destroy());
      globalThis.doomed ??= this;
      globalThis.isReplaced = this !== globalThis.doomed;
      return createCommandEncoder.call(this, descriptor);
    };
  });
  await page.keyboard.down("ArrowLeft");
  await page.waitFor(() => worker.evaluate(() => globalThis.isReplaced));
  const before = await page.fragment();
  await page.waitFor(async () => (await page.fragment()) !== before);
});

test("it sends the GPU nothing once the picture is finished, or while it is hidden", async (context) => {
  const { page, worker } = await openTinyMap(context);
  await worker.evaluate(() => {
    const { submit } = GPUQueue.prototype;
    GPUQueue.prototype.submit = function (commands) {
      globalThis.submissions = (globalThis.submissions ?? 0) + 1;
      submit.call(this, commands);
    };
  });
  const isStill = async () => {
    const before = await worker.evaluate(() => globalThis.submissions);
    await page.waitForTimeout(3000);
    return (await worker.evaluate(() => globalThis.submissions)) === before;
  };
  await page.waitFor(isStill);
  await page.keyboard.down("ArrowLeft");
  await page.waitFor(async () => !(await isStill()));
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await page.waitFor(isStill);
});
