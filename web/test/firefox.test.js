// The site in Firefox, which needs a display to offer WebGL. Puppeteer drives it, since Playwright needs a newer one than Debian's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import puppeteer from "puppeteer-core";

import { drawn, PATIENCE, screenshot, serve } from "./browser.js";

function says(page, pattern) {
  const matches = (source) => new RegExp(source).test(document.getElementById("state").textContent);
  return page.waitForFunction(matches, { timeout: PATIENCE, polling: 100 }, pattern.source);
}

test("Firefox draws, steps, and brings back a closed tab's work", async (t) => {
  const { server, site } = await serve();
  t.after(() => server.close().closeAllConnections());
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
    headless: false,
    defaultViewport: { width: 1200, height: 600 },
    timeout: PATIENCE,
  });
  t.after(() => browser.close());
  const faults = [];
  const newTab = async () => {
    const page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(site);
    await says(page, /Frame 0 of/);
    await drawn(page);
    return page;
  };

  const page = await newTab();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("PageDown");
  await says(page, /Frame 2 of.*Discrete: tunnelled.*Swept AABB: hit/);
  await screenshot(page, "firefox");
  // A blank window packs into a few kilobytes.
  assert.ok((await page.screenshot()).length > 30_000);

  await page.evaluate(() => (location.hash = "#preset=classroom-jump"));
  await says(page, /Frame 0 of/);
  await page.keyboard.press("Enter");
  await says(page, /Frame [1-9]/);
  await page.keyboard.press("d", { delay: 300 });
  await page.keyboard.press("Enter");
  await drawn(page);
  await page.close();
  await says(await newTab(), /with your unsaved changes/);
  assert.deepEqual(faults, []);
});
