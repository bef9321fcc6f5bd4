/** Setting up a position by hand. Checkers that are not on the board wait in their tray. */
/** @import { Checkers } from "videau/views" */
/** @import { Side } from "../shared/board/types.js" */
import { BAR, OFF, facing, other } from "../shared/board/types.js";
import { describePlace } from "../shared/scripts/panels.js";

/** @returns {Checkers} */
export function cleared() {
  const side = () => Array.from({ length: BAR + 1 }, (_, place) => (place === OFF ? 15 : 0));
  return { white: side(), black: side() };
}

/** The checkers in words, by the numbers of `side`. @param {Checkers} checkers @param {Side} side */
export function described(checkers, side) {
  const places = checkers[side].flatMap((own, place) => {
    const opposing = facing(checkers, side, place);
    return own || opposing ? [describePlace(place, side, own, opposing)] : [];
  });
  return places.reverse().join(". ");
}

/**
 * Whose checker a press on the board would lift. Outside the places of `side` lie the other's bar and tray.
 * @param {Element} board @param {Checkers} checkers @param {Side} side @param {MouseEvent} press
 */
export function sideUnder(board, checkers, side, { clientX: x, clientY: y }) {
  const place = [...board.querySelectorAll("[data-place]")].findIndex((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  });
  const theirs = place < 0 || (place !== OFF && place !== BAR && checkers[other(side)][BAR - place]);
  return theirs ? other(side) : side;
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
