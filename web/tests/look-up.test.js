// The site in a browser with no WebGPU.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, PHONE } from "./support.js";
import { profile, serve, server } from "./visit.js";

serve({ hasWebGpu: false });

test("it says so, and looks stars up as the desktop does", async (context) => {
  const page = await (await profile(context, PHONE)).visit("#Tau%20Ceti");
  await page.titled("Tau Ceti - ");
  assert.match(await page.innerText("main"), /no WebGPU.*Tau Ceti f.*YZ Ceti/s);
  await page.photograph("no-webgpu");

  const { name, stars } = JSON.parse(desktop("sector", "1200,1500", "--json"));
  await page.fill("form input", "1200,1500");
  await page.click("text=Look up");
  await page.titled(name);
  await page.click("td a");
  await page.titled(stars[0].name);
  assert.ok((await page.innerText("section")).includes(stars[0].id));
});

test("a fragment is text, and a failed load is reported and tried again", async (context) => {
  const { visit } = await profile(context);
  server.refuses = (path) => path.includes("program");
  const page = await visit(`#${encodeURIComponent("<img src=x>")}`);
  await page.waitForSelector("text=Cannot load program.wasm.xz: the server answered 503");
  server.refuses = () => false;
  await page.titled("Not found");
  assert.match(await page.innerText("section"), /<img src=x>/);
  assert.equal(await page.locator("section img").count(), 0);
});
