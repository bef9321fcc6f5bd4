/** What this browser adds to the dice of a match by link, kept so that it can be checked afterwards. */

/** @typedef {Omit<import("videau/views").Contribution, "version">} Drawn */

/** @param {Uint8Array} bytes */
const toHex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** Two tabs may each draw one, so each has its own entry. @param {string} match @param {number} game */
const prefix = (match, game) => `videau.dice.${match}.${game}.`;

/** @param {string} match @param {number} game @returns {Drawn[]} */
export function keptContributions(match, game) {
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(prefix(match, game)))
      .map(([key, hash]) => ({ hash, part: key.slice(prefix(match, game).length) }));
  } catch {
    return [];
  }
}

/** @param {string} match @param {number} game @param {string} hash @returns {Drawn} */
export function drawContribution(match, game, hash) {
  const kept = keptContributions(match, game).find((each) => each.hash === hash);
  const part = kept?.part ?? toHex(crypto.getRandomValues(new Uint8Array(16)));
  try {
    localStorage.setItem(prefix(match, game) + part, hash);
  } catch {
    // The part still counts; the dice page will not be able to vouch for it.
  }
  return { hash, part };
}
