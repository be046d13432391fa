import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { drawn, launch, says, screenshot, serve, target } from "./browser.js";
import { browser, CHROMEBOOK, downloaded, fromMenu, open, site } from "./visit.js";

test("a moment is stepped to, changed, shared and reloaded", async () => {
  const page = await open("");
  await says(page, /Frame 0 of/);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("PageDown");
  const lanes = await says(page, /Frame 2 of/);
  assert.deepEqual(
    lanes.slice(1).map((lane) => lane.split(".")[0]),
    ["Discrete: tunnelled", "Sub-stepped: hit", "Segment: hit", "Swept AABB: hit"],
  );
  await page.waitForURL(/#preset=thin-wall&frame=2$/);
  await screenshot(page, "thin-wall");

  // The first slider is the bullet's speed.
  await page.mouse.move(1200, 110);
  await page.mouse.down();
  await page.mouse.move(1110, 110, { steps: 4 });
  await drawn(page);
  await page.mouse.up();
  await drawn(page);
  const slower = await says(page, /Discrete: clear/);
  await page.keyboard.press("k");
  await says(page, /Copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site}#v=1&`), link);
  await screenshot(page, "shared");

  assert.deepEqual(await says(await open(link), /Frame 2 of/), slower);
  await page.reload();
  assert.deepEqual(await says(page, /Frame 2 of/), slower);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await says(page, /tunnelled/), lanes);
});

test("every preset's trace has the same hash as in the desktop program", async () => {
  const presets = JSON.parse(execFileSync(join(target, "debug/framestep"), ["presets", "--format", "json"]));
  const page = await open("");
  const hashes = await page.evaluate(async (presets) => {
    const { traceHash } = await import(new URL("framestep.js", document.querySelector("script").src));
    return presets.map((preset) => traceHash(preset.name));
  }, presets);
  assert.ok(presets.length > 30 && new Set(hashes).size > 30);
  assert.deepEqual(
    hashes,
    presets.map((preset) => preset.trace_hash),
  );
});

test("bad links get a message and leave a working app", async () => {
  const page = await open("#v=1&scene=eJxLy0w");
  await says(page, /cut off/);
  await screenshot(page, "cut-off");
  await page.keyboard.press("ArrowRight");
  await says(page, /Frame 1 of/);
  await page.evaluate(() => (location.hash = "#v=9&preset=landing"));
  await says(page, /newer Framestep/);
  await page.evaluate(() => (location.hash = `#v=1&scene=${"A".repeat(600_000)}`));
  await says(page, /too large/);
});

test("a Tiled map is dropped with its template, and keeps it across a reload", async () => {
  const page = await open("");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const objects = '<objectgroup><object id="1" template="parts/a.tx" x="0" y="96"/></objectgroup>';
    transfer.items.add(new File(['<template><object name="ledge" width="96" height="32"/></template>'], "a.tx"));
    transfer.items.add(new File([`<map tilewidth="32" tileheight="32">${objects}</map>`], "cave.tmx"));
    return transfer;
  });
  await page.dispatchEvent("#app", "drop", { dataTransfer });
  await says(page, /cave\. Frame 0/);
  for (const reloads of [false, true]) {
    if (reloads) {
      await page.reload();
      await says(page, /cave\. Frame 0/);
    }
    const saved = await downloaded(page, () => page.keyboard.press("Control+s"));
    assert.match(saved.bytes.toString(), /ledge_1/);
  }
});

test("files are dropped, picked and saved, and unsaved work outlives its tab", async () => {
  const page = await open("");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["\ufeff0;0;0\r\n0;0;0\r\n1;1;1\r\n"], "cave.csv"));
    return transfer;
  });
  await page.dispatchEvent("#app", "drop", { dataTransfer });
  await says(page, /cave\. Frame 0/);
  const saved = await downloaded(page, () => page.keyboard.press("Control+s"));
  assert.equal(saved.name, "cave.toml");

  // The browser takes a moment to start reporting file choosers, and misses one opened before that.
  const opening = page.waitForEvent("filechooser");
  await drawn(page);
  await page.keyboard.press("Control+o");
  const chooser = await opening;
  const buffer = Buffer.from(saved.bytes.toString().replace('"cave"', '"<b>pit</b>"'));
  await chooser.setFiles({ name: "pit.toml", mimeType: "text/plain", buffer });
  await says(page, /<b>pit<\/b>\. Frame 0/);

  await page.keyboard.press("Enter");
  await says(page, /Frame [1-9]/);
  await page.keyboard.press("Enter");
  await drawn(page);
  const context = page.context();
  await page.close();
  const next = await context.newPage();
  await next.goto(site);
  await says(next, /with your unsaved changes.*<b>pit/);
});

test("a pasted level opens and is played, and other text leaves it open", async () => {
  const page = await open("");
  const paste = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("Control+v");
    await drawn(page);
  };
  await paste("level = [\r\n  '        ',\r\n  ' P  XXX ',\r\n  '        ',\r\n  'XXX  XXX',\r\n]\r\n");
  await says(page, /Pasted level\. Frame 0/);
  await paste("import pygame\npygame.init()\n");
  await says(page, /no grid of tiles/);

  await page.keyboard.press("Enter");
  await page.keyboard.down("ArrowRight");
  await says(page, /Pasted level\. Frame [1-9]/);
  await page.keyboard.up("ArrowRight");
  await page.keyboard.press("Enter");
  await screenshot(page, "pasted");
});

test("a presented lesson goes by clicker, and a reload keeps the place and the guess", async () => {
  const page = await open("#lesson=three-lines&step=7");
  await page.keyboard.press("p");
  await drawn(page);
  await page.keyboard.type("100", { delay: 300 });
  await page.keyboard.press("PageDown");
  await drawn(page);
  await page.keyboard.press("End");
  const revealed = await says(page, /Not 100: it is 112/);
  await screenshot(page, "lesson");
  await page.reload();
  assert.deepEqual(await says(page, /Step 7/), revealed);
  await page.keyboard.press("PageDown");
  await says(page, /Step 8/);
});

test("a reload loses nothing when the address is rewritten while it is under way", async () => {
  const page = await open("#preset=thin-wall", { serviceWorkers: "block" });
  await page.route(site, (route) => setTimeout(() => route.continue(), 1500));
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => document.getElementById("state").textContent.includes("Frame 1 of"));
  await page.reload();
  await says(page, /Frame 1 of/);
});

test("the map is measured without holding up the keys", async () => {
  const page = await open("#preset=thin-wall&screen=map");
  await says(page, /Use Sub-stepped/);
  await screenshot(page, "map");
  await page.keyboard.press("x");
  await says(page, /Frame 0 of/);
});

test("the browser draws the PNG and the GIF", async () => {
  const page = await open("#preset=thin-wall&frame=2");
  const save = async (item) => {
    const file = await downloaded(page, () => fromMenu(page, "Export", item));
    await writeFile(join(target, "screenshots", file.name), file.bytes);
    return file.bytes;
  };
  const png = await save("PNG");
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 1920]);
  const gif = await save("GIF");
  assert.deepEqual([gif.toString("latin1", 0, 6), gif.readUInt16LE(6)], ["GIF89a", 960]);
  assert.ok(gif.length > 20_000);
});

test("a Processing sketch is downloaded as one file", async () => {
  const page = await open("#preset=classroom-jump");
  const file = await downloaded(page, () => fromMenu(page, "Export", "Processing"));
  assert.equal(file.name, "Jump.pde");
  assert.match(file.bytes.toString(), /class Sprite \{[^]*void draw\(\)/);
});

test("once loaded, it opens with no network", async () => {
  const own = await serve();
  const page = await (await browser.newContext({ viewport: CHROMEBOOK })).newPage();
  await page.goto(`${own.site}#preset=landing&frame=4`);
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 60_000 });
  own.server.closeAllConnections();
  own.server.close();
  await page.reload();
  await says(page, /Frame 4 of/);
});

test("in an iframe, the keys step and do not scroll the page", async () => {
  const page = await open("/embed.html");
  for (const key of ["PageDown", "End", "Space", "Home", "ArrowDown"]) {
    await page.keyboard.press(key);
  }
  await says(page.frames()[1], /Frame 1 of/);
  await screenshot(page, "iframe");
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("touch steps, drags and pinches", async () => {
  const page = await open("", { hasTouch: true });
  const session = await page.context().newCDPSession(page);
  const gesture = async (...moments) => {
    for (const [index, points] of [...moments, []].entries()) {
      const type = index === 0 ? "touchStart" : points.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((x, id) => ({ x, y: 160, id })) });
      await drawn(page);
    }
  };
  const area = async (before) => {
    const read = (url) => /area=([^&]*)/.exec(url)?.[1];
    await page.waitForURL((url) => read(url.hash) !== before?.join());
    return read(page.url()).split(",").map(Number);
  };
  await page.touchscreen.tap(145, 580);
  await says(page, /Frame 1 of/);
  await gesture([700], [750], [800]);
  const dragged = await area();
  await gesture([750, 850], [720, 880], [700, 900]);
  const pinched = await area(dragged);
  assert.ok(pinched[2] < dragged[2] * 0.7, `${dragged} became ${pinched}`);
});

test("without WebGL there is a plain message", async () => {
  const bare = await launch("--disable-3d-apis");
  const page = await bare.newPage();
  await page.goto(site);
  await page.getByText("draws with WebGL").waitFor();
  await screenshot(page, "no-webgl");
  await bare.close();
});
