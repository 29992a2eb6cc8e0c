// Opens exported pages from files, in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { CHROMIUM, desktop, PHONE, SCRATCH } from "./support.js";

let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
});
after(() => browser.close());

const arcade = (...words) => desktop("arcade", ...words);

function cart(name, code) {
  writeFileSync(join(SCRATCH, name), `pico-8 cartridge\nversion 43\n__lua__\n${code}\n`);
  return name;
}

/** The test fails if the page logs an error or asks for anything. `prints` waits for a `printh`. */
async function open(context, disk, options) {
  const file = join(SCRATCH, `${disk}.html`);
  arcade(disk, "--export", file);
  assert.ok(statSync(file).size < 1e6);
  const page = await browser.newPage(options);
  const [faults, lines] = [[], []];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  page.on("console", (it) => (it.type() === "log" ? lines : faults).push(...it.text().split("\n")));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(file).href);
  const prints = async (line) => {
    for (let tries = 0; !lines.includes(line); tries++) {
      assert.ok(tries < 1500, `no "${line}" in ${lines}`);
      await page.waitForTimeout(20);
    }
    lines.splice(0, lines.indexOf(line) + 1);
  };
  return { page, prints };
}

const ECHO = `cartdata("echo") dset(0,dget(0)+1) printh("run "..dget(0))
function _update60() if btn()~=last then last=btn() printh("buttons "..last) end end`;

test("a page draws what the desktop does, to the pixel", async (context) => {
  const code = "srand(5) cls() for i=0,300 do circfill(rnd(128),rnd(128),sin(i/9)*9,i) end";
  const disk = cart("dots.p8", `${code} print("♥ ok",9,9,7) flip() flip() printh("drawn")`);
  const { page, prints } = await open(context, disk);
  await prints("drawn");
  arcade(disk, "--frames", "30", "--screenshot", "dots.png");
  const differences = await page.evaluate(
    async (base64) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
      await image.decode();
      const truth = new OffscreenCanvas(128, 128).getContext("2d");
      truth.drawImage(image, 0, 0);
      const [wanted, drawn] = [truth, document.querySelector("canvas").getContext("2d")].map(
        (it) => it.getImageData(0, 0, 128, 128).data,
      );
      return wanted.filter((level, index) => level !== drawn[index]).length;
    },
    readFileSync(join(SCRATCH, "dots.png"), "base64"),
  );
  assert.equal(differences, 0);
});

test("keys press buttons, and saves outlast a reload", async (context) => {
  const { page, prints } = await open(context, cart("echo.p8", ECHO));
  await prints("run 1");
  await page.keyboard.down("ArrowUp");
  await page.keyboard.down("KeyX");
  await prints("buttons 36");
  await page.reload();
  await prints("run 2");
});

test("on a phone two fingers hold the pad and a button", async (context) => {
  const { page, prints } = await open(context, cart("echo.p8", ECHO), PHONE);
  await prints("run 1");
  const finger = async (keys, id) => {
    const { x, y, width, height } = await page.locator(`[data-keys="${keys}"]`).boundingBox();
    assert.ok(x >= 0 && x + width <= 390 && y + height <= 844);
    return { x: x + width / 2, y: y + height / 2, id };
  };
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [await finger("left", 0), await finger("z", 1)]);
  await prints("buttons 17");
  await touch("touchMove", [await finger("down right", 0), await finger("z", 1)]);
  await prints("buttons 26");
  await touch("touchEnd", []);
  await prints("buttons 0");
});

test("a cart loads another, and its title stays text", async (context) => {
  const title = "</script><b>$&{game}";
  cart("second.p8", 'printh("given "..stat(6))');
  const first = cart("first.p8", `-- ${title}\nload("second",nil,"a gift")`);
  const { page, prints } = await open(context, first);
  await prints("given a gift");
  assert.equal(await page.title(), title);
});

for (const [size, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`Cave Diver plays with sound on a ${size}`, async (context) => {
    const { page } = await open(context, "cave-diver", options);
    await page.waitForFunction(() => document.title === "cave diver");
    await page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (time) {
        window.isHeard ||= this.buffer.getChannelData(0).some((it) => Math.abs(it) > 0.02);
        start.call(this, time);
      };
    });
    for (let tries = 0; !(await page.evaluate(() => window.isHeard)); tries++) {
      assert.ok(tries < 100);
      for (const keys of ["x", "up"]) {
        if (size === "phone") await page.tap(`[data-keys="${keys}"]`);
        else await page.keyboard.press(keys === "up" ? "ArrowUp" : keys, { delay: 50 });
      }
    }
    await page.screenshot({ path: join(SCRATCH, `${size}.png`) });
  });
}
