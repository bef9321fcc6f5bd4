/** Finds the glossary's terms in a text. */
/** @import { TermView } from "videau/views" */

/** More would make a forest of links. */
const MOST = 3;

/**
 * The first use of each term as a whole word, in the order of the text. Earlier terms have priority.
 * @param {string} text @param {TermView[]} terms
 */
export function spot(text, terms) {
  /** @type {{term: TermView, start: number, end: number}[]} */
  const found = [];
  let left = text;
  for (const term of terms) {
    const pattern = new RegExp(`(?<![\\wÀ-ÿœ-])(?:${term.written})(?![\\wÀ-ÿœ-])`, "gi");
    const first = pattern.exec(left);
    if (!first) continue;
    found.push({ term, start: first.index, end: first.index + first[0].length });
    if (found.length === MOST) break;
    // The "anchor" of a second "advanced anchor" is not a term of its own.
    left = left.replace(pattern, (words) => "·".repeat(words.length));
  }
  return found.sort((one, other) => one.start - other.start);
}
