// A service worker that keeps the site on the device, so that it opens with no network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Filled in by web/build. The app's folder is named for its contents, so its files never change. */
const APP = "@APP@";
const FILES = "@FILES@".split(" ");
const PREFIX = `framestep ${worker.registration.scope} `;
/** Milliseconds to wait for a newer page on a network that may not be there. */
const PATIENCE = 3000;

worker.addEventListener("install", (event) => {
  const files = [new Request(".", { cache: "reload" }), ...FILES.map((file) => `${APP}/${file}`)];
  event.waitUntil(caches.open(PREFIX + APP).then((cache) => cache.addAll(files).then(() => worker.skipWaiting())));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== PREFIX + APP;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => worker.clients.claim()));
});

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(PREFIX + APP);
  if (request.mode !== "navigate") {
    return (await cache.match(request)) ?? fetch(request);
  }
  const fresh = await fetch(request.url, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => undefined);
  return (fresh?.ok && !fresh.redirected ? fresh : await cache.match(".")) ?? fetch(request);
}

worker.addEventListener("fetch", (event) => {
  // Other pages may live under the same folder.
  const path = new URL(event.request.url).pathname.slice(new URL(worker.registration.scope).pathname.length);
  if (["", "index.html"].includes(path) || path.startsWith(`${APP}/`)) {
    event.respondWith(answer(event.request));
  }
});
