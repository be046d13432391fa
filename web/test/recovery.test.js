// Ways to lose work in a browser, each played in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, says, screenshot } from "./browser.js";
import { click, downloaded, fromMenu, newDevice, newTab, plainSite, site, started } from "./visit.js";

const PREFIX = "framestep /class/physics/ ";
/** The place in the window of the button of a list with one copy in it. */
const OPEN_THE_COPY = [902, 300];

const sceneFile = (title) => `title = "${title}"\n[[sprite]]\nplayer = true\nleft = 0\ntop = 0\nwidth = 20\nheight = 20\n`;

/** Opens a scene of this title, and steers in it. */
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

/** The titles of the copies that are on the device. */
function kept(page) {
  return page.evaluate((start) => {
    const copies = Object.entries(localStorage).filter(([key]) => key.startsWith(start));
    return copies.map(([, text]) => /title = "([^"]*)/.exec(text)[1]).sort();
  }, `${PREFIX}unsaved`);
}

/** Whether the browser is told to ask before the page is left. */
function asksOnClosing(page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

/** A device on which these items were stored earlier. */
async function deviceWith(items) {
  const device = await newDevice();
  const page = await device.newPage();
  await page.goto(new URL("/news.html", site).href);
  await page.evaluate(([prefix, items]) => Object.entries(items).forEach(([key, text]) => localStorage.setItem(prefix + key, text)), [PREFIX, items]);
  return device;
}

test("Back and Forward undo and redo a link, a file and Reset, with every change in place", async () => {
  const page = await newTab(await newDevice(), "");
  await makeWork(page, "Mine");
  const mine = (await says(page, /Mine\. Frame [1-9]/)).slice(-2);
  await page.evaluate(() => (location.hash = "#preset=landing"));
  await says(page, /changes to “Mine” are kept.*Landing on a floor/);
  await screenshot(page, "replaced");
  await page.goBack();
  assert.deepEqual((await says(page, /Mine\. Frame/)).slice(-2), mine);
  await page.goForward();
  await says(page, /Landing on a floor/);
  await page.keyboard.press("Control+z");
  await says(page, /Mine\. Frame/);

  await page.keyboard.press("r");
  await says(page, /Mine\. Frame \d+ of 120/);
  assert.deepEqual(await kept(page), ["Mine"]);
  await page.goBack();
  assert.deepEqual((await says(page, /Mine\. Frame (\d+) of \1,/)).slice(-2), mine);
});

test("after a reload, Back opens what the address held", async () => {
  const page = await newTab(await newDevice(), "");
  await makeWork(page, "Mine");
  await page.keyboard.press("Control+n");
  await page.evaluate(() => (location.hash = "#preset=landing"));
  await says(page, /Landing on a floor/);
  await page.reload();
  await started(page);
  while (!/Mine\. Frame [1-9]/.test((await says(page, /Frame/)).join())) {
    await page.goBack();
    await drawn(page);
  }
  assert.deepEqual(await kept(page), ["Mine"]);
});

test("closing asks only about changes, and only where the browser may clear its storage", async () => {
  for (const [address, isLasting] of [[site, true], [site, false], [plainSite, false]]) {
    const device = await newDevice();
    await device.addInitScript((isLasting) => navigator.storage && (navigator.storage.persist = async () => isLasting), isLasting);
    const page = await newTab(device, address);
    await page.keyboard.press("ArrowRight");
    await says(page, /Frame 1 of/);
    assert.equal(await asksOnClosing(page), false);
    await makeWork(page, "Mine");
    assert.equal(await asksOnClosing(page), !isLasting);
    await page.evaluate(() => (Storage.prototype.setItem = () => { throw new Error("QuotaExceededError"); }));
    assert.equal(await asksOnClosing(page), true);
  }
});

test("two tabs keep their own work, and the one closed last comes back", async () => {
  const device = await newDevice();
  const first = await newTab(device, "");
  const second = await newTab(device, "");
  await makeWork(first, "First");
  await makeWork(second, "Second");
  await second.close();
  await steer(first);
  await first.close();

  const next = await newTab(device, "");
  await says(next, /“First” with your unsaved changes/);
  await fromMenu(next, "File", "Recover work");
  await screenshot(next, "recover-work");
  await click(next, ...OPEN_THE_COPY);
  await says(next, /“Second” with your unsaved changes/);
  assert.deepEqual(await kept(next), ["First", "Second"]);
});

test("a scene whose download was blocked can be got back in another tab", async () => {
  const device = await newDevice({ acceptDownloads: false });
  const page = await newTab(device, "");
  await makeWork(page, "Blocked");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  assert.ok(await download.failure());
  await says(page, /Asked the browser to download mine\.toml/);
  await screenshot(page, "saved");
  await page.close();

  const next = await newTab(device, "");
  await fromMenu(next, "File", "Recover work");
  await click(next, ...OPEN_THE_COPY);
  await says(next, /“Blocked” with your unsaved changes/);
  assert.match(await next.evaluate(() => Object.values(localStorage).join()), /press = "right"/);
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

test("copies of formats 1 and 2 open, and a damaged one can be saved", async () => {
  const timed = `# Kept at 1700000000000\n${sceneFile("Old")}`;
  for (const items of [{ "unsaved 2": sceneFile("Old") }, { "unsaved 17-4": timed }, { "downloaded 17-4.2": timed }]) {
    const page = await newTab(await deviceWith(items), "");
    await fromMenu(page, "File", "Recover work");
    await click(page, ...OPEN_THE_COPY);
    await says(page, /Old\. Frame 0/);
    await steer(page);
    assert.deepEqual(await kept(page), ["Old"]);
  }
  const damaged = 'title = "Half a sce';
  const page = await newTab(await deviceWith({ "damaged 17-4.3": damaged }), "");
  await fromMenu(page, "File", "Recover work");
  const file = await downloaded(page, () => click(page, ...OPEN_THE_COPY));
  assert.equal(file.bytes.toString(), damaged);
});
