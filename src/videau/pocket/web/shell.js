/**
 * The page that stays while screens come and go in its frame, so that Python is started once.
 * It passes their requests to the worker, and keeps the address bar in step.
 */
import { install } from "./install.js";
import { BUILT, ROOT, element, fail, language, say, speak } from "./strip.js";

/**
 * @typedef {{method: string, address: string, headers: [string, string][], body: Blob}} Asked
 * @typedef {{status: number, headers: [string, string][], body: Blob}} Answer
 * @typedef {typeof shell} Shell
 */

/** @type {Window} */
const screen = element("screen").contentWindow;
const tabs = new BroadcastChannel(`${ROOT} tabs`);

/** @type {"kept" | "evictable" | "unsaved"} */
let storage = "evictable";
/** @type {Worker | null} */
let worker = null;
/** What the visitor asked for before the app could answer. @type {(() => void) | null} */
let waiting = null;
let setReady = () => {};
const ready = new Promise((resolve) => (setReady = () => resolve(null)));

const shell = {
  root: ROOT,
  isReady: false,

  /** @param {() => void} action */
  onceReady(action) {
    waiting = action;
    element("strip").classList.add("awaited");
  },

  /**
   * Until the app is ready, the first screen and the rules are shown as they were built.
   * @param {string} address @param {"assign" | "replace"} [how]
   */
  go(address, how = "assign") {
    if (shell.isReady) return screen.location[how](ROOT + address.slice(1));
    const { pathname, searchParams, hash } = new URL(address, ROOT.origin);
    const [, chosen] = pathname.match(/^\/language\/(\w+)$/) ?? [];
    if (chosen) speak(chosen);
    const preview = BUILT.previews[chosen ? `${searchParams.get("back")}` : pathname];
    if (preview) screen.location[how](`${ROOT}first/${preview}.${language}.html${hash}`);
    else shell.onceReady(() => shell.go(address, how));
  },

  follow() {
    const { pathname, href, hash } = screen.location;
    const [, preview] = pathname.match(/\/first\/(\w+)\.\w+\.html$/) ?? [];
    const address = Object.keys(BUILT.previews).find((path) => BUILT.previews[path] === preview);
    if (!waiting) history.replaceState(null, "", address ? ROOT + address.slice(1) + hash : href);
    element("strip").classList.toggle("at-rules", address === "/rules");
    document.title = element("screen").title = screen.document.title;
    document.documentElement.lang = screen.document.documentElement.lang;
    Object.assign(document.documentElement.dataset, screen.document.documentElement.dataset);
  },

  /** @param {{type: string, address: string, method?: string, headers: [string, string][]}} request @param {Blob} [body] */
  open(request, body) {
    const { port1, port2 } = new MessageChannel();
    const theme = document.cookie.match(/videau_theme=(light|dark)/)?.[1] ?? null;
    ready.then(() => worker?.postMessage({ request: { ...request, language, theme, storage }, body }, [port2]));
    return port1;
  },

  /** @param {Asked} asked @param {AbortSignal[]} [signals] @returns {Promise<Answer>} */
  ask({ body, ...request }, signals = []) {
    const port = shell.open({ type: "http", ...request }, body);
    return new Promise((resolve, reject) => {
      const abandon = () => (port.postMessage({ type: "http.disconnect" }), reject(new TypeError("abandoned")));
      for (const signal of signals) signal.addEventListener("abort", abandon);
      /** @type {Blob[]} */
      const parts = [];
      let start = { status: 500, headers: [] };
      port.onmessage = ({ data }) => {
        if (data.type === "language") speak(data.value);
        if (data.type === "http.response.start") start = { status: data.status, headers: data.headers };
        if (data.body) parts.push(new Blob([data.body]));
        if (data.type === "http.response.body" && !data.more_body) resolve({ ...start, body: new Blob(parts) });
        if (data.type !== "end") return;
        for (const signal of signals) signal.removeEventListener("abort", abandon);
        port.close();
        reject(new TypeError("cut short"));
      };
    });
  },

  /** @param {string} address */
  async download(address) {
    const answer = await shell.ask({ method: "GET", address, headers: [], body: new Blob() });
    const name = new Headers(answer.headers).get("content-disposition")?.split("''")[1];
    if (!name) return shell.go(address); // Its page says why there is no file.
    const href = URL.createObjectURL(answer.body);
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

/** A long wait offers what can already be read. @param {string} word @param {number} share */
function sayWithRules(word, share) {
  say(word, { share, button: ["rules", () => shell.go("/rules")] });
}

/** One tab runs the app at a time: the one that was last opened or looked at. */
function giveWay() {
  worker?.terminate();
  worker = null;
  element("screen").hidden = true;
  say("elsewhere", { button: ["here", () => location.reload()] });
  document.addEventListener("visibilitychange", () => document.hidden || location.reload());
}

/** @param {MessageEvent} news */
async function hear({ data }) {
  if (data.failed) return fail(data.failed);
  if (data.preparing) return sayWithRules("preparing", data.preparing);
  const stop = () => worker?.postMessage({ stop: true });
  if (!data.ready) return say(data.thinking ? "thinking" : undefined, { share: data.share ?? -1, button: ["stop", stop] });
  storage = !data.keeps ? "unsaved" : (await navigator.storage?.persisted?.()) ? "kept" : "evictable";
  shell.isReady = true;
  say();
  element("strip").classList.remove("awaited");
  setReady();
  const action = waiting;
  waiting = null;
  action?.();
}

/** The service worker's request for a screen. @param {MessageEvent} message */
async function serve({ data, ports }) {
  if (!worker) return;
  // Some browsers ask the visitor, so this waits until there is something to keep.
  if (data.method === "POST" && storage === "evictable") {
    navigator.storage?.persist?.().then((granted) => granted && (storage = "kept"));
  }
  ports[0].postMessage(await shell.ask(data));
}

async function start() {
  // A host that has only files turns "analysis" into "analysis/".
  const address = `/${location.href.slice(ROOT.href.length)}`.replace(/^([^?#]*?)\/(?:index\.html)?(?=$|[?#])/, (_, path) => path || "/");
  const isRecent = "isWellFormed" in String.prototype && CSS.supports("selector(:has(a))") && "DecompressionStream" in window;
  if (!isRecent) return say("old");
  const isPreviewed = address.split(/[?#]/)[0] in BUILT.previews;
  const isFirstVisit = !navigator.serviceWorker?.controller;
  if (isFirstVisit) shell.go(isPreviewed ? address : "/", "replace");
  if (!(isFirstVisit && isPreviewed)) waiting = () => shell.go(address, "replace");
  if (!navigator.serviceWorker) return say("private");
  navigator.serviceWorker.onmessage = serve;
  await install(address, (share) => sayWithRules("downloading", share));
  tabs.onmessage = () => worker && giveWay();
  tabs.postMessage("opened");
  say("starting", { share: -1 });
  worker = new Worker(`${ROOT}pocket/worker.js`, { type: "module" });
  worker.onmessage = hear;
  worker.onerror = (error) => fail(error.message);
  worker.postMessage({ site: { name: `videau ${ROOT.pathname}`, cache: `${ROOT} ${BUILT.version}` } });
}

Object.assign(window, { videau: shell });
start().catch((error) => fail(error.message));
