/**
 * Keeps the database file, which Python has in memory, in IndexedDB.
 *
 * The blocks that a call has changed are stored in one transaction, or else put back as they were.
 * Opening it takes it over: a tab that had it before can store nothing more.
 */

const BLOCK = 16_384;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction */
const committed = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("", "TakenOver"));
  });

export class Disk {
  /** Each changed block as it was last stored. @type {Map<number, Uint8Array>} */
  #before = new Map();
  #size = 0;
  #holder = crypto.randomUUID();
  /** @type {IDBDatabase | null} */
  #database = null;
  /** The file, as Emscripten holds it. @type {any} */
  #node = null;

  /** False where the browser lets nothing be stored: the file then lasts as long as the page. */
  get keeps() {
    return this.#database !== null;
  }

  get changed() {
    return this.#before.size > 0;
  }

  /** Puts the stored file, if there is one, at `path`. @param {string} name @param {any} FS @param {string} path */
  async open(name, FS, path) {
    try {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => ["blocks", "facts"].forEach((store) => opening.result.createObjectStore(store));
      this.#database = await answer(opening);
    } catch (error) {
      // Any other failure may hide a history, which must not pass for an empty one.
      if (["SecurityError", "InvalidStateError"].includes(/** @type {Error} */ (error).name)) return;
      throw error;
    }
    // On a full disk this is refused, and the history can still be read and exported.
    const claim = this.#database.transaction("facts", "readwrite");
    claim.objectStore("facts").put(this.#holder, "holder");
    await committed(claim).catch(() => {});
    const blocks = await answer(this.#database.transaction("blocks").objectStore("blocks").getAll());
    if (!blocks.length) return;
    const file = new Uint8Array(await new Blob(blocks).arrayBuffer());
    FS.writeFile(path, file, { canOwn: true });
    this.#size = file.length;
    this.watch(FS, path);
  }

  /** Notes each write from now on. What the file holds beyond what is stored counts as written. @param {any} FS @param {string} path */
  watch(FS, path) {
    if (!this.#database || this.#node) return;
    const node = (this.#node = FS.lookupPath(path).node);
    const { write } = node.stream_ops;
    this.#note(this.#size, node.usedBytes - this.#size);
    const operations = {
      ...node.stream_ops,
      write: (/** @type {any[]} */ ...call) => {
        const [, , , length, position] = call;
        this.#note(position, length);
        return write(...call);
      },
    };
    const open = FS.streams.filter((/** @type {any} */ stream) => stream?.node === node);
    for (const holder of [node, ...open]) holder.stream_ops = operations;
  }

  /** @param {number} start @param {number} length */
  #note(start, length) {
    for (let block = Math.floor(start / BLOCK); length && block * BLOCK < start + length; block += 1) {
      if (!this.#before.has(block)) this.#before.set(block, this.#block(block, this.#size));
    }
  }

  /** @param {number} block @param {number} size */
  #block(block, size) {
    return this.#node.contents.slice(block * BLOCK, Math.min((block + 1) * BLOCK, size));
  }

  /** Resolves once the changes are stored; or to the name of the cause, once they are undone. */
  async settle() {
    const [changed, size] = [this.#before, this.#node.usedBytes];
    const database = /** @type {IDBDatabase} */ (this.#database);
    this.#before = new Map();
    try {
      const transaction = database.transaction(["blocks", "facts"], "readwrite", { durability: "strict" });
      const holder = transaction.objectStore("facts").get("holder");
      holder.onsuccess = () => {
        if (holder.result !== this.#holder) return transaction.abort();
        const blocks = transaction.objectStore("blocks");
        for (const block of changed.keys()) blocks.put(this.#block(block, size), block);
        blocks.delete(IDBKeyRange.lowerBound(Math.ceil(size / BLOCK)));
      };
      await committed(transaction);
      this.#size = size;
      return "";
    } catch (error) {
      for (const [block, bytes] of changed) if (bytes.length) this.#node.contents.set(bytes, block * BLOCK);
      this.#node.usedBytes = this.#size;
      return /** @type {Error} */ (error).name;
    }
  }
}
