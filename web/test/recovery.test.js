// Ways to lose work in a browser, each played in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, says, screenshot } from "./browser.js";
import { click, downloaded, fromMenu, newDevice, newTab, plainSite, site, started } from "./visit.js";

const PREFIX = "framestep /class/physics/ ";
/** Places in the window: buttons of a list with one copy in it, and of "Save your changes?". */
const OPEN_THE_COPY = [902, 300];
const SAVE = [589, 321];
const DONT_SAVE = [670, 321];

const sceneFile = (title) => `title = "${title}"\n[[sprite]]\nplayer = true\nleft = 0\ntop = 0\nwidth = 20\nheight = 20\n`;

/** Opens a scene of this title, and steers in it, which is work. */
async function makeWork(page, title) {
  await page.bringToFront();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "mine.toml"));
    return transfer;
  }, sceneFile(title));
  await page.dispatchEvent("#app", "drop", { dataTransfer });
  await says(page, new RegExp(`${title}\\. Frame 0`));
  await steer(page);
}

async function steer(page) {
  const before = page.url();
  await page.keyboard.press("Enter");
  await page.keyboard.down("d");
  await drawn(page);
  await drawn(page);
  await page.keyboard.up("d");
  await page.keyboard.press("Enter");
  await drawn(page);
  await page.waitForURL((url) => url.href !== before && /frame=[1-9]/.test(url.hash));
}

/** The titles of the copies of this kind that are on the device. */
function kept(page, kind = "unsaved") {
  return page.evaluate((start) => {
    const copies = Object.entries(localStorage).filter(([key]) => key.startsWith(start));
    return copies.map(([, text]) => /title = "([^"]*)/.exec(text)[1]).sort();
  }, PREFIX + kind);
}

/** A device on which these items were stored earlier. */
async function deviceWith(items) {
  const device = await newDevice();
  const page = await device.newPage();
  await page.goto(new URL("/news.html", site).href);
  await page.evaluate(([prefix, items]) => Object.entries(items).forEach(([key, text]) => localStorage.setItem(prefix + key, text)), [PREFIX, items]);
  return device;
}

test("Back in the first tab, and then duplicating it, leave a closed second tab's work alone", async () => {
  const device = await newDevice();
  const first = await newTab(device, "");
  await makeWork(first, "First");
  const second = await newTab(device, "");
  await first.goto(new URL("/news.html", site).href);
  await makeWork(second, "Second");
  await second.close();

  await first.goBack();
  await says(first, /other unsaved work: “Second”\..*First\. Frame/);
  await steer(first);
  assert.deepEqual(await kept(first), ["First", "Second"]);

  // A window that a page opens gets its session storage, as a duplicated tab does.
  const [twin] = await Promise.all([device.waitForEvent("page"), first.evaluate(() => void window.open(location.href))]);
  await says(await started(twin), /“Second”\..*First\. Frame/);
  await steer(twin);
  assert.deepEqual(await kept(first), ["First", "First", "Second"]);
  await twin.reload();
  await says(twin, /“Second”\..*First\. Frame/);
  assert.deepEqual(await kept(first), ["First", "First", "Second"]);
});

test("on plain http a tab leaves an open tab's work alone, and of two closed ones the newer comes back", async () => {
  const device = await newDevice();
  const first = await newTab(device, plainSite);
  assert.equal(await first.evaluate(() => "locks" in navigator), false);
  await makeWork(first, "Older");
  const second = await newTab(device, plainSite);
  assert.match((await says(second, /Frame 0/))[0], /^Bullet through a thin wall/);
  await makeWork(second, "Newer");
  await second.close();
  await first.close();

  const next = await newTab(device, plainSite);
  await says(next, /was unsaved.*other unsaved work: “Older”\..*Newer\. Frame/);
  await fromMenu(next, "File", "Recover work");
  await screenshot(next, "recover-work");
  await click(next, ...OPEN_THE_COPY);
  await screenshot(next, "save-your-changes");
  await click(next, ...DONT_SAVE);
  await says(next, /Recovered “Older”/);
  assert.deepEqual(await kept(next), ["Older"]);
});

test("a scene whose download was blocked can be got back in another tab", async () => {
  const device = await newDevice({ acceptDownloads: false });
  const page = await newTab(device, "");
  await makeWork(page, "Blocked");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  assert.ok(await download.failure());
  await says(page, /Asked the browser to download mine\.toml\. If it does not arrive, Menu > File > Recover work/);
  await screenshot(page, "saved");
  await page.close();

  const next = await newTab(device, "");
  await fromMenu(next, "File", "Recover work");
  await click(next, ...OPEN_THE_COPY);
  await says(next, /Recovered “Blocked”/);
  assert.match(await next.evaluate(() => Object.values(localStorage).join()), /press = "right"/);
});

test("answering Save downloads the scene once, and then goes ahead", async () => {
  const page = await newTab(await deviceWith({ "unsaved 1": sceneFile("Newer") }), "");
  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  await page.evaluate(() => (location.hash = "#preset=landing"));
  await drawn(page);
  await downloaded(page, () => click(page, ...SAVE));
  await says(page, /Landing on a floor/);
  await drawn(page);
  assert.deepEqual([names, await kept(page), await kept(page, "downloaded")], [["newer.toml"], [], ["Newer"]]);
});

test("reopening a closed tab's address carries on with its work, and asks nothing", async () => {
  const device = await newDevice();
  const page = await newTab(device, "");
  await makeWork(page, "Mine");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(/frame=1&/);
  const address = page.url();
  await page.close();

  const next = await newTab(device, address);
  await says(next, /was unsaved.*Mine\. Frame 1 of/);
  // The keys would be off under "Save your changes?".
  await next.keyboard.press("Home");
  await says(next, /Frame 0 of/);
  assert.deepEqual(await kept(next), ["Mine"]);
});

test("a tab that is closed in the middle of steering keeps the last keys", async () => {
  const device = await newDevice();
  const page = await newTab(device, "");
  await makeWork(page, "Steered");
  await page.keyboard.press("Enter");
  await drawn(page);
  await page.keyboard.press("a", { delay: 300 });
  await drawn(page);
  await page.close();
  const next = await newTab(device, "");
  assert.match(await next.evaluate(() => Object.values(localStorage).join()), /press = "left"/);
});

test("a copy of format 1 comes back, and a damaged one is reported and kept", async () => {
  const damaged = 'title = "Half a sce';
  const page = await newTab(await deviceWith({ "unsaved 1": damaged, "unsaved 2": sceneFile("Old") }), "");
  await says(page, /could not read 1 recovery file.*Old\. Frame 0/);
  await screenshot(page, "damaged");
  await steer(page);
  assert.deepEqual([await kept(page), await kept(page, "damaged")], [["Old"], ["Half a sce"]]);
  await fromMenu(page, "File", "Recover work");
  const file = await downloaded(page, () => click(page, ...OPEN_THE_COPY));
  assert.equal(file.bytes.toString(), damaged);
});
