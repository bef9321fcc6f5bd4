/** Runs the app. Each request and each socket comes with a port of its own, which carries ASGI's messages. */
import { Disk } from "./disk.js";
import { startPython } from "./python.js";

const FOLDER = "/data";
const FILE = `${FOLDER}/videau.sqlite`;

/** @param {{name: string, cache: string}} site */
async function start({ name, cache }) {
  const { python, call } = await startPython(await caches.open(cache), (share) => postMessage({ preparing: share }));
  const disk = new Disk();
  python.FS.mkdirTree(FOLDER);
  await disk.open(name, python.FS, FILE);
  const host = {
    call,
    changed: () => disk.changed,
    settle: () => disk.settle(),
    tell: (/** @type {number | undefined} */ share, /** @type {boolean} */ thinking) => postMessage({ thinking, share }),
  };
  const pocket = python.pyimport("videau.pocket.inside.main").Pocket(host, FOLDER);
  disk.watch(python.FS, FILE);
  const cause = disk.changed && (await disk.settle());
  if (cause) throw new Error(cause);
  postMessage({ ready: true, keeps: disk.keeps });
  Object.assign(self, { python }); // For whoever opens the browser's tools.
  return pocket;
}

/** @param {any} pocket @param {object} request @param {Blob | undefined} body @param {MessagePort} port */
async function answer(pocket, request, body, port) {
  const later = new ReadableStream({ start: (queue) => (port.onmessage = ({ data }) => queue.enqueue(data)) }).getReader();
  let chunks = body?.stream().getReader();
  const receive = async () => {
    if (!chunks) return (await later.read()).value;
    const { value, done } = await chunks.read();
    if (done) chunks = undefined;
    return { type: "http.request", body: value ?? new Uint8Array(), more_body: !done };
  };
  const send = (/** @type {string} */ message, /** @type {any} */ bytes) =>
    port.postMessage({ ...JSON.parse(message), body: bytes?.toJs() });
  await pocket.answer(JSON.stringify(request), receive, send).catch(console.error);
  port.postMessage({ type: "end" });
}

/** @type {ReturnType<typeof start>} */
let started;

onmessage = async ({ data, ports }) => {
  if (data.site) {
    started = start(data.site);
    return started.catch((error) => {
      console.error(error);
      postMessage({ failed: `${error?.message ?? error}`.trim().split("\n").pop() });
    });
  }
  const pocket = await started;
  if (data.stop) pocket.slices.stop_jobs();
  else answer(pocket, data.request, data.body, ports[0]);
};
