/** This browser's part of the dice of a match by link, kept so that it can be checked afterwards. */
import { toHex } from "./sha256.js";

/** @typedef {{hash: string, part: string}} Share the server's commitment, and what was added after it */

/** @param {string} match @param {number} game */
const key = (match, game) => `videau.dice.${match}.${game}`;

/** @param {string} match @param {number} game @returns {Share | null} */
export function keptShare(match, game) {
  try {
    return JSON.parse(localStorage.getItem(key(match, game)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Only a game's first share is kept, so a server that commits again fails the check.
 * @param {string} match @param {number} game @param {string} hash @returns {Share}
 */
export function drawShare(match, game, hash) {
  const kept = keptShare(match, game);
  if (kept?.hash === hash) return kept;
  const share = { hash, part: toHex(crypto.getRandomValues(new Uint8Array(16))) };
  try {
    if (!kept) localStorage.setItem(key(match, game), JSON.stringify(share));
  } catch {
    // The part still counts; the dice page will not be able to vouch for it.
  }
  return share;
}
