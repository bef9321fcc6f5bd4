/** This browser's part of the dice of a match by link, kept so that it can be checked afterwards. */

/** @typedef {{hash: string, part: string}} Share the server's commitment, and what was added after it */

/** @param {Uint8Array} bytes */
const toHex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** Two tabs may each draw a share, so each has its own entry. @param {string} match @param {number} game */
const prefix = (match, game) => `videau.dice.${match}.${game}.`;

/** @param {string} match @param {number} game @returns {Share[]} */
export function keptShares(match, game) {
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(prefix(match, game)))
      .map(([key, hash]) => ({ hash, part: key.slice(prefix(match, game).length) }));
  } catch {
    return [];
  }
}

/** @param {string} match @param {number} game @param {string} hash @returns {Share} */
export function drawShare(match, game, hash) {
  const kept = keptShares(match, game).find((share) => share.hash === hash);
  const part = kept?.part ?? toHex(crypto.getRandomValues(new Uint8Array(16)));
  try {
    localStorage.setItem(prefix(match, game) + part, hash);
  } catch {
    // The part still counts; the dice page will not be able to vouch for it.
  }
  return { hash, part };
}
