// Keeps one whole release of the static site for use offline.
//
// A release's files have its hash in their path, so releases cannot mix. Only the page's own address
// is shared: it is asked of the network first, so a visit online always gets the newest release.

/** server/site.py writes this ahead of the bundle. */
declare const RELEASE: { id: string; page: string; files: string[] };

// TypeScript cannot have the service worker's library in one project with the DOM's.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const NETWORK_PATIENCE_MS = 4000;
const { scope } = worker.registration;
// Caches belong to the origin, where other copies of the site may live under other paths.
const cachePrefix = `mlir-webgpu ${scope} `;
const cacheName = cachePrefix + RELEASE.id;

/** The page goes in last, so a cache that has one is whole. */
async function storeRelease(): Promise<void> {
  await caches.delete(cacheName); // Caches are listed oldest first, and this may be a roll-back.
  const cache = await caches.open(cacheName);
  await cache.addAll(RELEASE.files);
  const headers = { "content-type": "text/html; charset=utf-8" };
  await cache.put(scope, new Response(RELEASE.page, { headers }));
  await dropOldReleases();
}

// Any worker serves the newest whole release, and not its own, so a new one need not take over at
// once. With skipWaiting, Chromium can stall a navigation until the old worker is idle.
async function newestStored(): Promise<{ page: Response; older: string[] } | null> {
  const older = (await caches.keys()).filter((name) => name.startsWith(cachePrefix));
  while (older.length) {
    const page = await caches.match(scope, { cacheName: older.pop() });
    if (page) return { page, older };
  }
  return null;
}

/** Waits for a visit with no other tab open, since such a tab may still need its own release. */
async function dropOldReleases(): Promise<void> {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (windows.filter(({ url }) => isPage(url)).length > 1) return;
  for (const name of (await newestStored())?.older ?? []) await caches.delete(name);
}

function isPage(url: string): boolean {
  return [scope, `${scope}index.html`].includes(url.replace(/[?#].*/, ""));
}

async function newestPage(request: Request): Promise<Response> {
  const signal = AbortSignal.timeout(NETWORK_PATIENCE_MS);
  const response = await fetch(request, { cache: "no-cache", signal }).catch(() => null);
  if (response && response.status < 500) return response;
  return (await newestStored())?.page ?? response ?? Response.error();
}

async function releaseFile(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(dropOldReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (isPage(request.url)) event.respondWith(newestPage(request));
  else if (request.url.startsWith(`${scope}static/`)) event.respondWith(releaseFile(request));
});
