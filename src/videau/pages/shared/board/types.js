/**
 * What a page hands to the board. A place is counted by the side that owns the checker:
 * 0 is off, 1 to 24 are the points and 25 is the bar.
 *
 * @typedef {"white" | "black"} Side
 * @typedef {Record<Side, number[]>} Checkers how many stand on each of a side's 26 places
 * @typedef {{from: number, to: number, hit?: boolean}} Move
 * @typedef {{side: Side, moves: Move[]}} Play
 * @typedef {{value: number, side: Side, used?: boolean}} Die one that shows 0 waits to be rolled
 * @typedef {{value: number, owner: Side | null, offeredTo: Side | null}} Cube
 *
 * @typedef {object} Scene
 * @property {Checkers} checkers
 * @property {Side} bottom whose home board is nearest the viewer
 * @property {Side} turn whose point numbers are drawn
 * @property {Die[]} dice
 * @property {Cube | null} cube
 * @property {boolean} [crawford] whether that is why there is no cube
 * @property {Play | null} [marks] a play already made
 * @property {Play | null} [arrows] a play suggested
 * @property {number[]} [lit] places to draw attention to
 *
 * @typedef {{from: number, to: number, die: number, hit: boolean, next: number}} Step
 * @typedef {Step[][]} Steps the legal steps out of each stage of a turn; it starts at stage 0,
 *   and a stage with no step left is a whole play
 *
 * @typedef {{x: number, y: number}} Spot
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */

export const OFF = 0;
export const BAR = 25;

/** @type {readonly Side[]} */
export const SIDES = ["white", "black"];

/** @param {Side} side @returns {Side} */
export function other(side) {
  return side === "white" ? "black" : "white";
}

/**
 * The checkers once `moves` are made. Whether a move hits is given, never worked out.
 * @param {Checkers} checkers @param {Side} side @param {Move[]} moves @returns {Checkers}
 */
export function moved(checkers, side, moves) {
  const after = { white: [...checkers.white], black: [...checkers.black] };
  for (const { from, to, hit } of moves) {
    after[side][from] -= 1;
    after[side][to] += 1;
    if (hit) {
      after[other(side)][BAR - to] -= 1;
      after[other(side)][BAR] += 1;
    }
  }
  return after;
}
