// Loads the app, and says so plainly if it cannot.

import init, { start } from "./framestep.js";
import { connectInput } from "./input.js";
import { Page } from "./page.js";
import { TabSession } from "./session.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} words */
function fail(words) {
  element("message").textContent = words;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

/** The app's code, with its progress shown as it arrives. */
async function download() {
  const response = await fetch(new URL("framestep_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status}`);
  }
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, stream) {
      bar.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  // Not every web server knows this type, and compiling while loading needs it.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

function hasWebGl() {
  const canvas = document.createElement("canvas");
  return Boolean(canvas.getContext("webgl2") ?? canvas.getContext("webgl"));
}

async function run() {
  if (!hasWebGl()) {
    return fail(
      "Framestep draws with WebGL, which this browser does not offer. " +
        "Switch on hardware acceleration in its settings, or try another browser.",
    );
  }
  await init({ module_or_path: download() });
  const session = new TabSession(window);
  const canvas = /** @type {HTMLCanvasElement} */ (element("app"));
  const page = new Page(session, element("state"));
  const app = await start(canvas, page, location.hash, session.forThisAddress(), session.recording());
  page.follow(app);
  connectInput(canvas, app);
  element("cover").hidden = true;

  const stopped = (/** @type {string} */ why) => fail(`${why} Reload the page to carry on from where you were.`);
  canvas.addEventListener("webglcontextlost", () => stopped("The browser has taken away Framestep's graphics."));
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) {
      stopped("Framestep has stopped because of a fault of its own.");
    }
  });
  // Browsers allow this on https and localhost only. Elsewhere the open page still needs no network.
  Promise.resolve()
    .then(() => navigator.serviceWorker.register("offline.js"))
    .catch(() => {});
}

// From disk, index.html has already said what to do.
if (location.protocol !== "file:") {
  run().catch((error) => fail(`Framestep could not start: ${error.message ?? error}. Check the connection and reload.`));
}
