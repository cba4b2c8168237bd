// The service worker, which keeps a copy of a published page for when there is no network.

/**
 * play publish fills this in: the version's folder, the files in it, and the texts of the files above it.
 * @type {{version: string, files: string[], top: Record<string, string>}}
 */
const site = { version: "", files: [], top: {} };

/** @type {any} The types at hand are a window's. */
const scope = self;
const root = new URL(".", location.href).href;

/** Milliseconds after which the copy is shown in place of a host that does not answer. */
const timeout = 3000;

/** Other folders of the same host have their own caches. */
const cacheOf = (/** @type {string} */ version) => `${root} ${version}`;

/** Fetches what the copy lacks. A browser may delete a cache and keep its service worker. */
async function fill() {
  const cache = await caches.open(cacheOf(site.version));
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  await cache.addAll(site.files.map((name) => `${root}${site.version}/${name}`).filter((url) => !kept.has(url)));
}

/** Keeps the version before this one too, for the tabs that still show it. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(cacheOf("")) && name !== cacheOf(site.version));
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/**
 * Asks the host first, so that a folder which has been published again shows at once.
 * @param {Request} request
 * @param {string} name
 */
function topFile(request, name) {
  const copy = new Response(site.top[name], { headers: { "Content-Type": `text/${name.endsWith(".js") ? "javascript" : "html"}; charset=utf-8` } });
  const fresh = fetch(new Request(request, { cache: "no-cache" })).then((response) => (response.status < 500 ? response : copy), () => copy);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, timeout, copy))]);
}

/**
 * A file of a version never changes.
 * @param {Request} request
 */
const versionFile = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(fill().then(() => scope.skipWaiting()));
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());

// The folder may also hold other pages, which are left alone.
scope.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || !(origin + pathname).startsWith(root)) return;
  const name = (origin + pathname).slice(root.length) || "index.html";
  if (request.mode === "navigate" && Object.hasOwn(site.top, name)) event.waitUntil(fill().catch(() => {})); // it may be offline
  if (Object.hasOwn(site.top, name)) event.respondWith(topFile(request, name));
  else if (/^kingmaker-[0-9a-f]{12}\//.test(name)) event.respondWith(versionFile(request));
};
