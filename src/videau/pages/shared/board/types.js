/** Sides and places. A place is counted by the side that owns the checker. */
/** @import { Checkers, MoveView, Scene } from "videau/views" */

/**
 * @typedef {Scene["bottom"]} Side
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

/** The other side's checkers on a place of `side`. @param {Checkers} checkers @param {Side} side @param {number} place */
export function facing(checkers, side, place) {
  return checkers[other(side)][place === OFF || place === BAR ? place : BAR - place];
}

/**
 * The checkers once `moves` are made. Whether a move hits is given, never worked out.
 * @param {Checkers} checkers @param {Side} side @param {MoveView[]} moves @returns {Checkers}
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
