/**
 * Starts Python, with the app imported and the engine ready.
 *
 * The first start compiles every module and builds the bear-off tables. It then keeps a picture of
 * Python's memory, from which later starts go on. The picture holds addresses inside the compiled
 * libraries, so those are loaded first, in one order, and always land in the same places.
 */

const HERE = new URL(".", import.meta.url).href;
const KERNEL = "/app/videau/pocket/inside/kernel.wasm";
const [PICTURE, MEMORY] = [`${HERE}picture`, `${HERE}memory`];

const bytesOf = async (/** @type {Response} */ answer) => new Uint8Array(await answer.arrayBuffer());

/** The bundle is one line of JSON with each file's size, then the files. @param {any} runtime @param {Uint8Array} bundle */
function unpack(runtime, bundle) {
  let start = bundle.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `/app/${name}`;
    runtime.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const bytes = bundle.subarray(start, (start += size));
    runtime.FS.writeFile(path, bytes, { canOwn: true });
    runtime.FS.utime(path, 0, 0); // Or the weights and the templates would seem to have changed.
    if (!/\.(so|wasm)$/.test(name)) continue;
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

/** Pyodide's own heading is kept apart from the memory, and last, so that it vouches for it. @param {any} python @param {Cache} cache */
async function keep(python, cache) {
  const whole = python.makeMemorySnapshot();
  const [start, size] = [whole.length - python._module.HEAP8.length, python._module._sbrk(0)];
  await cache.put(MEMORY, new Response(whole.subarray(start, start + size), { headers: { "x-size": `${size}` } }));
  await cache.put(PICTURE, new Response(whole.subarray(0, start)));
}

/** Piece by piece, so that the memory is never held twice. @param {any} runtime @param {Response} kept */
async function restore(runtime, kept) {
  runtime.growMemory(Number(kept.headers.get("x-size")));
  const pieces = /** @type {ReadableStream<Uint8Array>} */ (kept.body).getReader();
  for (let start = 0, piece; (piece = (await pieces.read()).value); start += piece.length) runtime.HEAPU8.set(piece, start);
}

/** @param {Cache} cache this version's own @param {(share: number) => void} progress */
export async function startPython(cache, progress) {
  const read = async (/** @type {string} */ name) => /** @type {Response} */ (await cache.match(HERE + name));
  const [{ loadPyodide }, { default: create }, bundle, picture] = await Promise.all([
    import(`${HERE}pyodide.mjs`),
    import(`${HERE}pyodide.asm.mjs`),
    read("app").then(bytesOf),
    cache.match(PICTURE).then((kept) => kept && bytesOf(kept)),
  ]);
  // A picture that fails is dropped, and costs one slow start.
  const forget = (/** @type {unknown} */ error) => cache.delete(PICTURE).then(() => Promise.reject(error));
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
      settings.preRun.push((/** @type {any} */ runtime) => unpack(runtime, bundle));
      const runtime = await create(settings);
      if (picture) await restore(runtime, await read("memory"));
      return runtime;
    },
  };
  const python = await loadPyodide(options).catch(forget);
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
