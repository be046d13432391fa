// The site's part of `cargo bench --features bench -- features`. Usage: node timing.js SCENE [FILE KEY]...
// For each FILE it prints the milliseconds of work from its drop and the KEY until all is quiet, and the longest
// screen frame. Then it prints those of one screen frame while SCENE's gravity is dragged, slowed as on a Chromebook.

import { statSync } from "node:fs";

import { drawn, launch, says, serve } from "./browser.js";

const SLOWDOWN = 4;
const [scene, ...jobs] = process.argv.slice(2);
const { server, site } = await serve();
const browser = await launch("--no-proxy-server");

function timeFrames() {
  const request = window.requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const start = performance.now();
      draw(now);
      window.frameTimes.push(performance.now() - start);
    });
}

/** The times of the screen frames since the last call, once half a second has had under 5 ms of them. */
async function untilQuiet(page) {
  const times = [];
  for (;;) {
    await page.waitForTimeout(500);
    const more = await page.evaluate(() => window.frameTimes.splice(0));
    times.push(...more);
    if (sum(more) < 5) {
      return times;
    }
  }
}

function sum(times) {
  return times.reduce((total, time) => total + time, 0);
}

async function dropped(file) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(timeFrames);
  await page.goto(site);
  await page.locator("#cover").waitFor({ state: "hidden" });
  await untilQuiet(page);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const scriptTime = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find((metric) => metric.name === "ScriptDuration").value * 1000;
  };
  const before = await scriptTime();
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  // The browser draws nothing while it reads a folder.
  if (statSync(file).isDirectory()) {
    await says(page, /submissions: /);
  }
  const times = await untilQuiet(page);
  return { page, session, times, spent: async () => (await scriptTime()) - before };
}

for (let index = 0; index < jobs.length; index += 2) {
  const { page, times, spent } = await dropped(jobs[index]);
  await page.keyboard.press(jobs[index + 1]);
  times.push(...(await untilQuiet(page)));
  console.log(`${Math.round(await spent())} (${Math.round(Math.max(...times))})`);
  await page.close();
}

const { page, session } = await dropped(scene);
await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
await page.mouse.move(1000, 121);
await page.mouse.down();
const longest = [];
for (let turn = 1; turn <= 30; turn++) {
  await page.mouse.move(1000 + 12 * (turn % 10), 121);
  await drawn(page);
  longest.push(await page.evaluate(() => Math.max(...window.frameTimes.splice(0))));
}
console.log(longest.sort((a, b) => a - b)[Math.floor(longest.length / 4)].toFixed(1));
await browser.close();
server.closeAllConnections();
server.close();
