/**
 * A picture of Python's memory, kept in the cache.
 *
 * It holds only the pages that are not blank. The others are then never written to, and the system
 * spends no memory on them.
 */

const HERE = new URL(".", import.meta.url).href;
const [HEADING, STRETCHES, MEMORY] = ["picture", "stretches", "memory"].map((name) => HERE + name);
const PAGE = 4096;
const PIECE = 64 * PAGE;

/** Where each stretch of pages that are not blank starts and ends. @param {any} runtime */
function stretchesOf(runtime) {
  const [words, size] = [runtime.HEAP32, runtime._sbrk(0)];
  /** @type {[number, number][]} */
  const stretches = [];
  for (let start = 0; start < size; start += PAGE) {
    if (!words.subarray(start / 4, (start + PAGE) / 4).some(Boolean)) continue;
    const last = stretches.at(-1);
    if (last?.[1] === start) last[1] += PAGE;
    else stretches.push([start, start + PAGE]);
  }
  return stretches;
}

/** Blanks what Python has freed, by taking all of it. @param {any} runtime */
function wipe(runtime) {
  const size = runtime._sbrk(0);
  const taken = [];
  for (let start; runtime._sbrk(0) === size && (start = runtime._malloc(PIECE)); ) taken.push(start);
  for (const start of taken) {
    runtime.HEAPU8.fill(0, start, start + PIECE);
    runtime._free(start);
  }
}

/** What Pyodide itself must know. Shown no memory, it makes no copy of it. @param {any} python */
function headingOf(python) {
  const { HEAP8 } = python._module;
  python._module.HEAP8 = new Int8Array();
  try {
    return python.makeMemorySnapshot();
  } finally {
    python._module.HEAP8 = HEAP8;
  }
}

/** The heading goes last, so that it vouches for the rest. @param {any} python @param {Cache} cache */
export async function keep(python, cache) {
  const runtime = python._module;
  wipe(runtime);
  const [heading, stretches, size] = [headingOf(python), stretchesOf(runtime), runtime._sbrk(0)];
  const memory = new Blob(stretches.map(([start, end]) => runtime.HEAPU8.subarray(start, end)));
  await cache.put(MEMORY, new Response(memory));
  await cache.put(STRETCHES, new Response(JSON.stringify({ size, stretches })));
  await cache.put(HEADING, new Response(heading));
}

/** Undefined until a whole picture has been kept. @param {Cache} cache */
export async function keptHeading(cache) {
  const kept = await cache.match(HEADING);
  return kept && new Uint8Array(await kept.arrayBuffer());
}

/** @param {Cache} cache */
export const forget = (cache) => cache.delete(HEADING);

/** Piece by piece, so that the memory is never held twice. @param {any} runtime @param {Cache} cache */
export async function restore(runtime, cache) {
  const read = async (/** @type {string} */ name) => /** @type {Response} */ (await cache.match(name));
  const { size, stretches } = await (await read(STRETCHES)).json();
  for (const [start, end] of stretchesOf(runtime)) runtime.HEAPU8.fill(0, start, end);
  runtime.growMemory(size);
  const pieces = /** @type {ReadableStream<Uint8Array>} */ ((await read(MEMORY)).body).getReader();
  /** @type {Uint8Array} */
  let piece = new Uint8Array();
  for (const [start, end] of stretches) {
    for (let place = start; place < end; ) {
      if (!piece.length) piece = /** @type {Uint8Array} */ ((await pieces.read()).value);
      const part = piece.subarray(0, end - place);
      runtime.HEAPU8.set(part, place);
      place += part.length;
      piece = piece.subarray(part.length);
    }
  }
}
