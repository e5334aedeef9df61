/**
 * Keeps one whole version for use with no network. The page is part of this script, and every other file
 * has its content in its address, so old and new cannot mix. It never touches the games.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const TOP = worker.registration.scope;
const CACHE = `mexican-train ${TOP}`;
const FILES = new Map(
  [...EDITION.files, ...EDITION.photo].map((file) => [new URL(file.path, TOP).href, file]),
);
/** Counting from a photograph is fetched only on a device that has wanted it. */
const PHOTO = `${TOP}photo/`;

/** If one file is missing or wrong, as in the middle of an upload, the version before stays. */
async function install() {
  const cache = await caches.open(CACHE);
  const counts = (await cache.keys()).some(({ url }) => url.startsWith(PHOTO));
  await Promise.all(
    [...FILES].map(async ([address, { integrity }]) => {
      if ((address.startsWith(PHOTO) && !counts) || (await cache.match(address))) return;
      const fetching = (/** @type {RequestCache} */ mode) => fetch(address, { integrity, cache: mode });
      await cache.put(address, await fetching("force-cache").catch(() => fetching("reload")));
    }),
  );
}

async function takeOver() {
  await worker.clients.claim();
  // A still newer version shares the cache, and will tidy it in its turn.
  if (worker.registration.installing || worker.registration.waiting) return;
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) if (!FILES.has(request.url)) await cache.delete(request);
}

/** @param {Request} request */
async function file(request) {
  const cached = await caches
    .match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })
    .catch(() => {});
  return cached ?? fetch(request);
}

function page() {
  const text = EDITION.page.replaceAll('="/', `="${new URL(TOP).pathname}`);
  return new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } });
}

/** Unasked, a new version takes over only from a page that has just opened, and is the only one. @param {boolean} asked */
async function update(asked) {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (asked || pages.filter(({ url }) => url.startsWith(TOP)).length < 2) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(update(event.data.asked)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  // Other sites may lie below this one on the same host.
  const isScreen =
    address.startsWith(TOP) && EDITION.sections.includes(address.slice(TOP.length).split("/")[0]);
  if (request.mode === "navigate" && isScreen) event.respondWith(page());
  else if (FILES.has(address)) event.respondWith(file(request));
});
