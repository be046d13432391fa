// Serves the built site on loopback, under a sub-path, and opens it in Chromium.

import { execFileSync } from "node:child_process";
import { mkdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize, resolve } from "node:path";
import { chromium } from "playwright-core";

export const target = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target"));
export const PATIENCE = Number(process.env.FRAMESTEP_PATIENCE_MS ?? 60_000);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** Pages of a school's own, beside the site. */
const OTHER_PAGES = {
  "/embed.html": `<body style="margin:0;height:4000px"><iframe src="/class/physics/" width="900" height="540"></iframe>`,
  "/strict.html": `<body style="margin:0"><iframe src="/class/physics/" allow="clipboard-write 'none'" width="1366" height="600"></iframe>`,
  "/news.html": "<p>News",
};

export async function serve() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname;
    if (path in OTHER_PAGES) {
      return response.writeHead(200, { "Content-Type": "text/html" }).end(OTHER_PAGES[path]);
    }
    const file = normalize(path.replace("/class/physics/", "/")).replace(/\/$/, "/index.html");
    const body = path.startsWith("/class/physics/") && (await readFile(join(target, "site", file)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return { server, site: `http://127.0.0.1:${server.address().port}/class/physics/` };
}

export function launch(...args) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...args],
  });
}

/** The live region's text, once it matches. */
export async function says(page, pattern) {
  const region = page.locator("#state");
  await region
    .filter({ hasText: pattern })
    .waitFor({ state: "attached", timeout: PATIENCE })
    .catch(async () => {
      throw new Error(`expected ${pattern} in: ${await region.textContent()}`);
    });
  return region.locator("p").allTextContents();
}

/** Waits for the app to have drawn what it has been sent. */
export async function drawn(page) {
  for (let frame = 0; frame < 4; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

export async function screenshot(page, name) {
  await mkdir(join(target, "screenshots"), { recursive: true });
  await drawn(page);
  await page.screenshot({ path: join(target, "screenshots", `${name}.png`) });
}
