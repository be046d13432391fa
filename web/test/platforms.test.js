// What browsers refuse, or do differently from Chromium on https.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { drawn, says, screenshot, target } from "./browser.js";
import { browser, click, downloaded, fromMenu, newDevice, newTab, open, plainSite, site } from "./visit.js";

/** The text that the box has selected, once it has opened. */
async function selectedInBox(frame) {
  const field = frame.getByRole("dialog").getByRole("textbox");
  return field.evaluate((field) => field === document.activeElement && field.value.slice(field.selectionStart, field.selectionEnd));
}

test("on plain http, the link and the code are shown to be copied by hand", async () => {
  const page = await open(`${plainSite}#preset=landing&frame=2`);
  await page.keyboard.press("k");
  assert.equal(await selectedInBox(page), `${plainSite}#preset=landing&frame=2`);
  assert.doesNotMatch((await says(page, /did not let Framestep copy the link/)).join(), /Copied/);
  await screenshot(page, "copy-by-hand");
  await page.keyboard.press("Control+c");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  await says(page, /Frame 3 of/);

  await drawn(page);
  await click(page, 1321, 172);
  assert.match(await selectedInBox(page), /change_y \+= gravity/);
  await page.getByRole("button", { name: "Close" }).click();
  await page.keyboard.press("ArrowRight");
  await says(page, /Frame 4 of/);

  const trusted = await newTab(page.context(), site);
  assert.equal(await trusted.evaluate(() => navigator.clipboard.readText()), `${plainSite}#preset=landing&frame=2`);
});

test("in an iframe that is refused the clipboard, the link is shown to be copied by hand", async () => {
  const page = await open("/strict.html");
  await page.keyboard.press("k");
  assert.equal(await selectedInBox(page.frames()[1]), `${site}#preset=thin-wall&frame=0`);
});

test("Share says when the link holds a revealed answer, whether or not it is copied", async () => {
  const page = await open("#lesson=three-lines&step=7&reveal=on");
  await page.keyboard.press("k");
  await says(page, /Copied.*answer revealed/);
  const plain = await newTab(page.context(), page.url().replace(site, plainSite));
  await plain.keyboard.press("k");
  await plain.getByLabel(/answer revealed/).waitFor();
});

test("opened from disk, the page says what to do", async () => {
  for (const file of [join(target, "site/index.html"), join(import.meta.dirname, "../index.html")]) {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(file).href);
    await page.getByText("only from a web server").waitFor();
    assert.equal(await page.getByText("Loading").count(), 0);
    await screenshot(page, "from-disk");
  }
});

test("the file input is in the document, filters only where iOS cannot be, and takes one file twice", async () => {
  for (const hasTouch of [false, true]) {
    const page = await open("", { hasTouch });
    for (const title of ["once", "twice"]) {
      // The browser takes a moment to start reporting file choosers, and misses one opened before that.
      const opening = page.waitForEvent("filechooser");
      await drawn(page);
      await page.keyboard.press("Control+o");
      const chooser = await opening;
      const input = await chooser.element().evaluate((input) => [input.isConnected, input.accept.includes(".toml"), input.value]);
      assert.deepEqual(input, [true, !hasTouch, ""]);
      await chooser.setFiles({ name: `${title}.csv`, mimeType: "text/csv", buffer: Buffer.from("0,0\n0,0\n1,1\n") });
      await says(page, new RegExp(`${title}\\. Frame 0`));
    }
  }
});

test("a picture waits for fonts that load late, as Safari's may", async () => {
  const device = await newDevice();
  const page = await newTab(device, "#preset=thin-wall&frame=2");
  const prompt = await downloaded(page, () => fromMenu(page, "Export", "PNG"));
  await page.keyboard.press("Home");
  await page.evaluate(() => (location.hash = "#preset=thin-wall&frame=2&"));
  await says(page, /Frame 2 of/);
  await page.evaluate(() => {
    const { drawImage } = OffscreenCanvasRenderingContext2D.prototype;
    let blanks = 3;
    OffscreenCanvasRenderingContext2D.prototype.drawImage = function (...given) {
      if (blanks-- <= 0) {
        drawImage.apply(this, given);
      }
    };
  });
  const late = await downloaded(page, () => fromMenu(page, "Export", "PNG"));
  assert.ok(late.bytes.equals(prompt.bytes));
});

test("a long GIF shows its progress", async () => {
  const page = await open("#preset=classroom-jump");
  await downloaded(page, async () => {
    await fromMenu(page, "Export", "GIF");
    await says(page, /Drawing .*\d+ of \d+/);
  });
  await says(page, /Asked the browser to download .*\.gif/);
});
