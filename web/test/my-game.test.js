// The ways in to My game, by keys, and a recording in a tab.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { drawn, PATIENCE, says, screenshot, serve, target } from "./browser.js";
import { browser, CHROMEBOOK, downloaded, open, site, started } from "./visit.js";

const read = (path) => readFile(join(import.meta.dirname, "../..", path));
const RECORDING = (await read("tests/fixtures/recording-1.framestep")).toString();
const OPENING_SENTENCE = /On frame \d+ the player went through/;

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    // A dialog takes some screen frames to find its size and to give its first button the keys.
    await drawn(page);
    await drawn(page);
  }
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("#app", "drop", { dataTransfer });
}

test("the recorder is downloaded byte for byte, even with no network", async () => {
  const own = await serve();
  const page = await (await browser.newContext({ viewport: CHROMEBOOK })).newPage();
  await page.goto(own.site);
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: PATIENCE });
  own.server.closeAllConnections();
  own.server.close();
  await page.reload();
  await started(page);

  await press(page, "g");
  await screenshot(page, "my-game");
  await press(page, "Enter");
  await screenshot(page, "my-game-record");
  const file = await downloaded(page, () => page.keyboard.press("Enter"));
  assert.equal(file.name, "framestep_record.py");
  const folder = await mkdtemp(join(tmpdir(), "framestep-"));
  execFileSync(join(target, "debug/framestep"), ["recorder", "pygame", "--to", folder]);
  assert.deepEqual(file.bytes, await readFile(join(folder, file.name)));
  await rm(folder, { recursive: true });
});

test("a dropped sketch leads to the Processing tab, which is downloaded byte for byte", async () => {
  const page = await open("");
  await press(page, "g");
  await drop(page, "Cave.pde", "void draw() {}");
  await drawn(page);
  await screenshot(page, "my-game-processing");
  const file = await downloaded(page, () => page.keyboard.press("Enter"));
  assert.equal(file.name, "Framestep.pde");
  assert.deepEqual(file.bytes, await read("recorder/Framestep.pde"));
});

test("a recording is saved as it came", async () => {
  const page = await open("");
  await drop(page, "game.framestep", RECORDING);
  await says(page, OPENING_SENTENCE);
  const file = await downloaded(page, () => page.keyboard.press("Control+s"));
  assert.deepEqual([file.name, file.bytes.toString()], ["bug_thin_floor.framestep", RECORDING]);
});

test("a dropped recording is read out, stays out of the address, and outlives a reload", async () => {
  const page = await open("#preset=landing");
  await drop(page, "game.framestep", RECORDING);
  await says(page, OPENING_SENTENCE);
  await screenshot(page, "recording");
  await page.waitForURL(site);
  await press(page, "ArrowLeft");
  const before = await says(page, OPENING_SENTENCE);
  await page.reload();
  assert.deepEqual(await says(page, OPENING_SENTENCE), before);
  assert.equal(page.url(), site);
});

test("a recording's link is made only once Share has said what it holds", async () => {
  const page = await open("");
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
  await drop(page, "game.framestep", RECORDING);
  await says(page, OPENING_SENTENCE);
  await press(page, "k");
  await screenshot(page, "share-recording");
  assert.equal(await copied(), "nothing yet");
  await press(page, "Enter");
  await says(page, /Copied/);
  await says(await open(await copied()), OPENING_SENTENCE);
});

test("a reload says so if the tab had no room for the recording", async () => {
  const page = await open("");
  // Noise does not compress, and a tab's storage holds about 5 MB.
  const padding = Array.from({ length: 160 }, () => `{"padding":"${randomBytes(45_000).toString("base64")}"}\n`);
  await drop(page, "game.framestep", RECORDING.replace("\n", `\n${padding.join("")}`));
  await says(page, OPENING_SENTENCE);
  await page.waitForURL(site);
  await page.reload();
  await says(page, /no room to keep the recording/);
});

test("a pasted printout's symptom is read out", async () => {
  const page = await open("#preset=thin-wall");
  await page.evaluate((lines) => navigator.clipboard.writeText(lines), "x=0 y=7\nx=50 y=7\nx=100 y=7\nx=150 y=7\n");
  await press(page, "g", "Control+v", "Control+Enter");
  await says(page, /went through/);
  await screenshot(page, "printout");
});
