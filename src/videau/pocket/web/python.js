/**
 * Starts Python, with the app imported and the engine ready.
 *
 * The first start compiles every module and builds the bear-off tables. It then keeps a picture of
 * Python's memory, from which later starts go on. The picture holds addresses inside the compiled
 * libraries, so those are loaded first, in one order, and always land in the same places.
 */
import { forget, keep, keptHeading, restore } from "./picture.js";

const HERE = new URL(".", import.meta.url).href;
const KERNEL = "/app/videau/pocket/inside/kernel.wasm";

/** The bundle is one line of JSON with each file's size, then the files. @param {any} runtime @param {Uint8Array} bundle */
function unpack(runtime, bundle) {
  let start = bundle.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `/app/${name}`;
    runtime.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const bytes = bundle.subarray(start, (start += size));
    // A library is loaded here, and its file need only exist. The rest is copied, so that the bundle can go.
    const isLibrary = /\.(so|wasm)$/.test(name);
    runtime.FS.writeFile(path, isLibrary ? "" : bytes);
    runtime.FS.utime(path, 0, 0); // Or the weights and the templates would seem to have changed.
    if (!isLibrary) continue;
    const library = Object.assign(runtime.newDSO(path, undefined, "loading"), { refcount: Infinity, global: false });
    library.exports = runtime.loadWebAssemblyModule(bytes, {}, path);
  }
}

/** Calls an entry of the kernel as Numba does: where to put the result, and an error, come first. @param {any} runtime */
function kernelOf(runtime) {
  const entries = runtime.LDSO.loadedLibsByName[KERNEL].exports;
  const result = runtime._malloc(16);
  return (/** @type {string} */ name, /** @type {string} */ kinds, /** @type {number[]} */ ...values) => {
    entries[name](result, result + 8, ...values.map((value, place) => (kinds[place] === "i" ? BigInt(value) : value)));
    return runtime.HEAP32[result >>> 2];
  };
}

/** @param {Cache} cache this version's own @param {(share: number) => void} progress */
export async function startPython(cache, progress) {
  const read = async (/** @type {string} */ name) => /** @type {Response} */ (await cache.match(HERE + name));
  const [{ loadPyodide }, { default: create }, bundle, picture] = await Promise.all([
    import(`${HERE}pyodide.mjs`),
    import(`${HERE}pyodide.asm.mjs`),
    read("app").then((kept) => kept.arrayBuffer()),
    keptHeading(cache),
  ]);
  if (!picture) progress(0.05);
  const options = {
    indexURL: HERE,
    lockFileContents: await (await read("pyodide-lock.json")).json(),
    enableRunUntilComplete: false,
    // The bear-off tables are kept in the picture, so their own cache is one that cannot be written.
    env: { PYTHONPATH: "/app", PYTHONDONTWRITEBYTECODE: "1", VIDEAU_CACHE: "/dev/null" },
    _makeSnapshot: !picture,
    _loadSnapshot: picture,
    async createPyodideModule(/** @type {any} */ settings) {
      settings.preRun.push((/** @type {any} */ runtime) => unpack(runtime, new Uint8Array(bundle)));
      const runtime = await create(settings);
      structuredClone(bundle, { transfer: [bundle] }); // Pyodide holds on to these settings.
      if (picture) await restore(runtime, cache);
      return runtime;
    },
  };
  // A picture that fails is dropped, and costs one slow start.
  const python = await loadPyodide(options).catch((/** @type {unknown} */ error) => forget(cache).then(() => Promise.reject(error)));
  const call = kernelOf(python._module);
  if (picture) {
    // Python will some day close a file that it had open then, whose number must not be the database's.
    for (let spare = 0; spare < 16; spare += 1) python.FS.open("/dev/null", "r");
    return { python, call };
  }
  ["numpy", "pydantic", "sqlalchemy", "fastapi", "videau.app.root", "videau.pocket.inside.main"].forEach((name, done) => {
    progress((done + 1) / 10);
    python.runPython(`import ${name}`);
  });
  const prepare = python.runPython("videau.pocket.inside.main.prepare");
  prepare(call, progress);
  prepare.destroy();
  // Where there is no room for it, every start is a first one.
  await keep(python, cache).catch(() => {});
  return { python, call };
}
