// Keeps one whole release on the device, so that the page works offline after one visit.

/** @typedef {{ version: string, assets: string[] }} Release */

// Filled in by `cargo xtask dist`.
const release = /** @type {Release | null} */ (/* release */ null);

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site can share one host, and with it the cache storage.
const prefix = `textkin ${worker.registration.scope} `;

const PATIENCE_MILLISECONDS = 3000;

/** @param {Release} release */
async function store({ version, assets }) {
  const page = await fetch("./", { cache: "no-store" });
  if (!(await page.clone().text()).includes(version)) {
    throw new Error("The host is between two releases.");
  }
  const cache = await caches.open(prefix + version);
  await cache.addAll(assets);
  // A copy, since the answer remembers any redirect that led to it.
  await cache.put("./", new Response(await page.blob(), { headers: page.headers }));
  await worker.skipWaiting();
}

/**
 * A tab that is still open on an older release needs that release's workers.
 * @param {string} version
 */
async function forgetUnusedReleases(version) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.length > 0) return;
  const names = await caches.keys();
  const older = names.slice(0, names.indexOf(prefix + version));
  await Promise.all(older.filter((name) => name.startsWith(prefix)).map((name) => caches.delete(name)));
}

/**
 * The newest page if the host gives it promptly, and otherwise the stored one.
 * @param {Request} request
 * @param {string} version
 * @returns {Promise<Response>}
 */
async function page(request, version) {
  await forgetUnusedReleases(version);
  const stored = await caches.match("./", { cacheName: prefix + version });
  // A navigation may be answered with a redirect, but not with the page that one led to.
  const newest = fetch(request.url, { cache: "no-cache", redirect: request.redirect });
  if (!stored) return newest;
  const usable = newest.then((answer) => (answer.status >= 500 ? stored : answer)).catch(() => stored);
  return Promise.race([usable, new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MILLISECONDS, stored))]);
}

/**
 * An asset's address holds its release, so a stored copy is never out of date.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function asset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

if (release) {
  worker.addEventListener("install", (event) => event.waitUntil(store(release)));
  worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
  worker.addEventListener("fetch", (event) => {
    const { origin, pathname } = new URL(event.request.url);
    const { scope } = worker.registration;
    if ([scope, `${scope}index.html`].includes(origin + pathname)) {
      event.respondWith(page(event.request, release.version));
    } else if (event.request.url.startsWith(scope)) {
      event.respondWith(asset(event.request));
    }
  });
}
