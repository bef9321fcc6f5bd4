/**
 * Holds one whole version of the site, and stands where a server would.
 *
 * The build puts `SITE` before this text, so a new version is a new service worker. It takes over
 * only once every file has come and has the right hash, and no page of the old one is in use.
 */
/* global SITE */

const worker = /** @type {any} */ (self);
const ROOT = worker.registration.scope;
const CACHE = `${ROOT} ${SITE.version}`;
const POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

/** @param {ArrayBuffer} bytes */
const unpacked = (bytes) => new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

async function install() {
  const cache = await caches.open(CACHE);
  const news = new BroadcastChannel(ROOT);
  const total = SITE.files.reduce((sum, file) => sum + file.size, 0);
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => news.postMessage({ downloading: (arrived += bytes) / total });

  /** A download that was cut off goes on from the files that it had. @param {SiteFile} file */
  async function fetchOne({ name, address, size, hash, type, packed }) {
    if (await cache.match(ROOT + name)) return count(size);
    const answer = await fetch(ROOT + address, { cache: "no-cache" });
    const counter = new TransformStream({ transform: (chunk, out) => (count(chunk.length), out.enqueue(chunk)) });
    const bytes = await new Response(answer.body?.pipeThrough(counter)).arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    if (btoa(String.fromCharCode(...digest)) !== hash) throw new Error(`${address}: SHA-256`);
    await cache.put(ROOT + name, new Response(packed ? await unpacked(bytes) : bytes, { headers: { "content-type": type } }));
  }

  const waiting = [...SITE.files];
  const line = async () => {
    for (let file; (file = waiting.shift()); ) await fetchOne(file);
  };
  await Promise.all([line(), line(), line(), line()]).catch((error) => {
    news.postMessage({ failed: error.message || error.name });
    throw error;
  });
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(`${ROOT} `) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** The site's open tabs. */
async function tabs() {
  /** @type {any[]} */
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  return pages.filter((page) => page.frameType === "top-level" && page.url.startsWith(ROOT));
}

/** A screen, from the one tab that runs the app. @param {Request} request */
async function askForScreen(request) {
  const asked = {
    method: request.method,
    address: request.url.split("#")[0].slice(ROOT.length - 1),
    headers: [...request.headers],
    body: await request.blob(),
  };
  const pages = await tabs();
  let watching = 0;
  const { status, headers, body } = await new Promise((resolve, reject) => {
    // A request that is left open would hold an update back for minutes.
    watching = setInterval(async () => {
      if (!(await tabs()).some((tab) => pages.some((page) => page.id === tab.id))) reject(new Error("closed"));
    }, 1000);
    for (const page of pages) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      page.postMessage(asked, [port2]);
    }
  }).finally(() => clearInterval(watching));
  const answer = new Headers(headers);
  const next = answer.get("location");
  if (next) return Response.redirect(ROOT + next.slice(1), status);
  answer.set("content-security-policy", POLICY);
  answer.delete("content-length");
  const text = (await body.text())
    .replace("<head>", `<head><script src="${ROOT}pocket/frame.js"></script>`)
    .replaceAll('="/static/', `="${ROOT}static/`);
  return new Response(text, { status, headers: answer });
}

/** @param {Request} request */
async function respond(request) {
  const cache = await caches.open(CACHE);
  const { origin, pathname } = new URL(request.url);
  const kept = await cache.match(pathname.startsWith("/static/") ? ROOT + pathname.slice(1) : origin + pathname);
  if (request.mode !== "navigate") return kept ?? fetch(request);
  if (request.destination === "iframe") return kept ?? askForScreen(request);
  const shell = await (await cache.match(`${ROOT}index.html`))?.text();
  if (!shell) return fetch(request);
  return new Response(shell.replace('<base href="./">', `<base href="${ROOT}">`), { headers: { "content-type": "text/html" } });
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => {
  if (new URL(event.request.url).origin === location.origin) event.respondWith(respond(event.request));
};
/** A tab that has not yet started the app asks for the update. It is told whether that will happen. */
worker.onmessage = async (/** @type {MessageEvent} */ { ports }) => {
  const isAlone = (await tabs()).length === 1;
  ports[0].postMessage(isAlone);
  if (isAlone) worker.skipWaiting();
};
