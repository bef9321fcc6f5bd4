/** Getting the site onto the device, and taking its updates. */
import { ROOT, element, fail } from "./strip.js";

/** @param {EventTarget} target @param {string} name */
const next = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve));

function startOver() {
  location.reload();
  return new Promise(() => {});
}

/**
 * Resolves once a service worker holds the whole site. An update is taken only now, and never at a table.
 * @param {string} address @param {(share: number) => void} progress
 */
export async function install(address, progress) {
  const { serviceWorker } = navigator;
  const [changed, shown] = [next(serviceWorker, "controllerchange"), next(element("screen"), "load")];
  const known = await serviceWorker.getRegistration(ROOT);
  if (known?.active && known.scope === ROOT.href) {
    if (!serviceWorker.controller) return startOver(); // A forced reload goes round the service worker.
    known.update().catch(() => {}); // With no network there is none.
    if (!known.waiting || /^\/matches\/\w+$/.test(address)) return;
    const { port1, port2 } = new MessageChannel();
    known.waiting.postMessage("update", [port2]);
    const isComing = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    return isComing && changed.then(startOver);
  }
  const news = new BroadcastChannel(ROOT.href);
  news.onmessage = ({ data }) => {
    if (data.downloading) progress(data.downloading);
    if (!data.failed) return;
    news.close();
    fail(data.failed);
  };
  progress(0);
  await shown; // The first screen goes first.
  await serviceWorker.register(`${ROOT}service-worker.js`);
  await changed;
  news.close();
}
