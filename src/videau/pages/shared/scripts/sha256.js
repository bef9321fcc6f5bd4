/** SHA-256 and its HMAC. Browsers withhold their own from plain HTTP, as on a home network. */

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) >>> 0;
const START = PRIMES.slice(0, 8).map(Math.sqrt).map(fraction);
const ROUNDS = PRIMES.map(Math.cbrt).map(fraction);

/** The exclusive or of a word's rotations. @param {number} word @param {number[]} turns */
const mix = (word, ...turns) => turns.reduce((sum, by) => sum ^ ((word >>> by) | (word << (32 - by))), 0);

/** @param {number[]} message bytes */
export function sha256(message) {
  const padded = new Uint8Array(64 * Math.ceil((message.length + 9) / 64));
  padded.set([...message, 0x80]);
  const blocks = new DataView(padded.buffer);
  blocks.setUint32(padded.length - 4, 8 * message.length);
  let state = START;
  for (let at = 0; at < padded.length; at += 64) {
    /** @type {number[]} */
    const words = [];
    let working = state;
    for (const [round, constant] of ROUNDS.entries()) {
      if (round < 16) {
        words.push(blocks.getUint32(at + 4 * round));
      } else {
        const [far, near] = [words[round - 15], words[round - 2]];
        const spread = (mix(far, 7, 18) ^ (far >>> 3)) + (mix(near, 17, 19) ^ (near >>> 10));
        words.push((words[round - 16] + words[round - 7] + spread) | 0);
      }
      const [a, b, c, d, e, f, g, h] = working;
      const first = h + mix(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + constant + words[round];
      const second = mix(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c));
      working = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    state = state.map((word, index) => (word + working[index]) | 0);
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

/** @param {number[]} key of 64 bytes at most @param {number[]} message */
export function hmac(key, message) {
  const padded = (/** @type {number} */ pad) => Array.from({ length: 64 }, (_, at) => (key[at] ?? 0) ^ pad);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...message])]);
}

/** @param {Iterable<number>} bytes */
export const toHex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
