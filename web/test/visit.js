// Gives each test in the importing file the site and a Chromium, and fails it if a page throws or asks another host.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, before } from "node:test";

import { drawn, launch, PATIENCE, serve } from "./browser.js";

/** A 1366 by 768 Chromebook, less the browser's bars and the shelf. */
export const CHROMEBOOK = { width: 1366, height: 607 };
/** Chromium trusts loopback by its number but not by this name, so the site is then as on plain http. */
const PLAIN_HOST = "school.test";
/** Pixels down the window, of the Menu's pages and the items on them. */
const MENU = { File: 188, "Recover work": 248, Export: 218, Processing: 122, PNG: 244, GIF: 304 };

export let browser, site, plainSite;
let server;
const faults = [];

before(async () => {
  ({ server, site } = await serve());
  plainSite = site.replace("127.0.0.1", PLAIN_HOST);
  browser = await launch(`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, "--no-proxy-server");
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  await browser.close();
  server.closeAllConnections();
  server.close();
});

/** A browser that has never seen the site. */
export async function newDevice(options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: CHROMEBOOK, permissions, ...options });
  context.setDefaultTimeout(PATIENCE);
  context.on("request", (request) => {
    const isOwn = [site, plainSite].some((own) => request.url().includes(new URL(own).host));
    if (!isOwn && !request.url().startsWith("data:")) {
      faults.push(`asked for ${request.url()}`);
    }
  });
  context.on("weberror", (fault) => faults.push(fault.error().message));
  return context;
}

export async function started(page) {
  await (page.frames()[1] ?? page).locator("#cover").waitFor({ state: "hidden" });
  await drawn(page);
  return page;
}

export async function newTab(device, address) {
  const page = await device.newPage();
  await page.goto(new URL(address, site).href);
  return started(page);
}

export async function open(address, options = {}) {
  return newTab(await newDevice(options), address);
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export async function click(page, x, y) {
  await page.mouse.click(x, y);
  await drawn(page);
}

export async function fromMenu(page, ...path) {
  await click(page, 1325, 22);
  for (const item of path) {
    await click(page, 1200, MENU[item]);
  }
}
