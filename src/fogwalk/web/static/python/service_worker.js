/**
 * Keeps the site's files, so that it works offline after one visit.
 * Only the front page changes under one name, so only that is asked of the network first.
 */

/** @type {{version: string, files: string[]}} `fogwalk site` fills this in */
const SITE = JSON.parse("{}");
const SLOW_NETWORK_MS = 3000;

const scope = /** @type {any} */ (self);
const HOME = scope.registration.scope;
const PREFIX = `fogwalk ${HOME} `; // several sites may share one host
const CACHE = PREFIX + SITE.version;

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    SITE.files.map(async (path) => {
      const kept = await caches.match(path); // by an earlier version
      return kept ? cache.put(path, kept) : cache.add(path);
    }),
  );
  await cache.add(new Request(HOME, { cache: "no-cache" }));
  await scope.skipWaiting();
}

/** The version before this one stays, for tabs that still show it. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
  for (const tab of await scope.clients.matchAll()) tab.postMessage(SITE.version);
}

async function frontPage() {
  const kept = await caches.match(HOME, { cacheName: CACHE });
  const signal = kept && AbortSignal.timeout(SLOW_NETWORK_MS);
  const fresh = await fetch(HOME, { cache: "no-cache", redirect: "manual", signal }).catch(() => undefined);
  return fresh && fresh.status < 400 ? fresh : (kept ?? fresh ?? Response.error());
}

/** @param {Request} request */
async function file(request) {
  const kept = await caches.match(request);
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && request.url.startsWith(`${HOME}best-play-`)) {
    const copy = response.clone();
    caches.open(CACHE).then((cache) => cache.put(request, copy));
  }
  return response;
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
scope.onfetch = (/** @type {any} */ event) => {
  const path = event.request.url.slice(HOME.length).split(/[?#]/)[0];
  if (event.request.method !== "GET" || !event.request.url.startsWith(HOME)) return;
  if (path === "" || path === "index.html") event.respondWith(frontPage());
  else if (/^(pages-|python\/|best-play-)/.test(path)) event.respondWith(file(event.request));
};
