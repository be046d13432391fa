// Marking a class that is dropped on the page.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { says, screenshot } from "./browser.js";
import { open } from "./visit.js";

const TESTS = join(import.meta.dirname, "../../tests");

test("a dropped zip is marked for the lab that its code is for", async () => {
  const page = await open("");
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "class.zip"));
    return transfer;
  }, Array.from(await readFile(join(TESTS, "inputs/class.zip"))));
  await page.dispatchEvent("#app", "drop", { dataTransfer });
  await says(page, /3 submissions: 2 passed, 1 failed, 0 not run/);
  await screenshot(page, "class");
});

test("a dropped folder is marked, with the sketch folders in it", async () => {
  const page = await open("");
  // A script cannot make a folder to drop, so the browser is asked to.
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(TESTS, "inputs/labs/platforms")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  await says(page, /14 submissions: 4 passed, 8 failed, 2 not run/);
});
