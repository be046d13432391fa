// The page alone, with its scripts failing in each way that they can.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, serve } from "./browser.js";

const INDEX = join(import.meta.dirname, "../index.html");
const script = (body) => (route) => route.fulfill({ contentType: "text/javascript", body });

let browser, server, site;

before(async () => {
  ({ server, site } = await serve());
  browser = await launch("--no-proxy-server");
});

after(async () => {
  await browser.close();
  server.closeAllConnections();
  server.close();
});

/** What the page says once it has loaded, if `answer` stands in for main.js. Every other file is missing. */
async function wordsWith(answer, options = {}, address = site) {
  const page = await browser.newPage(options);
  await page.route(site, (route) => route.fulfill({ path: INDEX }));
  await page.route("**/main.js", answer);
  await page.goto(address);
  return page.locator("#cover").innerText();
}

for (const [fault, answer] of Object.entries({
  "is missing": (route) => route.fulfill({ status: 404 }),
  "is cut off": (route) => route.abort(),
  "is served as plain text": (route) => route.fulfill({ contentType: "text/plain", body: "" }),
  "imports a missing file": script(`import "./missing.js";`),
  "is too new for the browser": script("let a = #;"),
  "throws": script(`throw new Error("at once");`),
})) {
  test(`the page says so when main.js ${fault}`, async () => {
    const words = await wordsWith(answer);
    assert.match(words, /could not be loaded/);
    assert.doesNotMatch(words, /Loading/);
  });
}

test("a missing style sheet is no reason to give up", async () => {
  assert.match(await wordsWith(script("")), /Loading…/);
});

test("with JavaScript off, or from disk, the page says why it cannot load", async () => {
  assert.match(await wordsWith(script(""), { javaScriptEnabled: false }), /^Framestep\s+Framestep needs JavaScript/);
  assert.match(await wordsWith((route) => route.abort(), {}, pathToFileURL(INDEX).href), /opened as a file/);
});
