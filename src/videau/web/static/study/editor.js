/** Setting up a position by hand. Checkers that are not on the board wait in their tray. */
/** @import { Checkers, Side } from "../board/types.js" */
import { BAR, OFF, other } from "../board/types.js";

/** @returns {Checkers} */
export function cleared() {
  const side = () => Array.from({ length: BAR + 1 }, (_, place) => (place === OFF ? 15 : 0));
  return { white: side(), black: side() };
}

/**
 * Moves up to `count` checkers anywhere. Opposing checkers on that point go back to their tray.
 * @param {Checkers} checkers @param {Side} side @param {number} from @param {number} to
 * @returns {Checkers | null} null when there is none to move
 */
export function shifted(checkers, side, from, to, count = 1) {
  const after = { white: [...checkers.white], black: [...checkers.black] };
  const [own, opposing] = [after[side], after[other(side)]];
  const moving = Math.min(count, own[from]);
  if (!moving) return null;
  own[from] -= moving;
  own[to] += moving;
  if (to !== OFF && to !== BAR) {
    opposing[OFF] += opposing[BAR - to];
    opposing[BAR - to] = 0;
  }
  return after;
}
