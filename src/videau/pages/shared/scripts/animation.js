/** Shows an action at a pace that a person can follow. */
/** @import { Board } from "../board/element.js" */
/** @import { Side } from "../board/types.js" */
/** @import { MatchView, MoveView, Scene } from "videau/views" */
import { moved } from "../board/types.js";
import { pause } from "./page.js";
import { options } from "./options.js";
import { sound } from "./sound.js";

/** Milliseconds at the normal pace. */
const MOVE = 480;
const THROW = 480;
/** How long each kind of action stays on the screen when another is about to follow. @type {Record<string, number>} */
const LINGER = { opening: 2200, blocked: 2000, roll: 1100, play: 300, other: 750 };

/** The player waits for the animation, so beside a clock it is always fast. */
const pace = () => Math.min(options.pace, document.querySelector(".clock") ? 0.45 : Infinity);

/** @param {number} milliseconds */
export function linger(milliseconds) {
  return pause(document.hidden ? 0 : milliseconds * pace());
}

/**
 * Makes the moves one after the other, starting from `scene`.
 * @param {Pick<Board, "show">} board @param {Scene} scene @param {Side} side @param {MoveView[]} moves
 */
export async function showMoves(board, scene, side, moves, duration = MOVE) {
  for (const [index, move] of moves.entries()) {
    const checkers = moved(scene.checkers, side, moves.slice(0, index + 1));
    board.show({ ...scene, checkers, marks: null }, { duration: duration * pace() });
    await linger(duration);
    sound(move.hit ? "hit" : "move");
    await linger(duration / 4);
  }
}

/**
 * Takes the board from one view to the next.
 * @param {Board} board @param {MatchView} before @param {MatchView} view
 * @param {"staged" | "typed" | "watched"} how the viewer came by this action
 * @param {() => void} caption writes the new view's text, when the moment has come
 */
export async function showAction(board, before, view, how, caption) {
  const { kind, side, moves } = view.last ?? { kind: "", side: null, moves: [] };
  if (kind === "play" && side && how !== "staged") {
    await showMoves(board, before.scene, side, moves, how === "typed" ? MOVE / 3 : MOVE);
  }
  // A player may move while their dice still tumble; an opening roll is first seen one die each.
  const steps = kind === "opening" ? undefined : view.turn?.steps;
  board.show(view.scene, { duration: MOVE * pace(), steps });
  caption();
  if (view.result) sound("end");
  else if (kind === "double" || kind === "beaver") sound("cube");
  if (kind === "roll" || kind === "opening" || kind === "blocked") {
    sound("roll");
    board.throwDice(THROW * pace());
  }
  if (kind === "opening") await linger(view.turn ? LINGER.opening / 2 : LINGER.opening);
  else if (!view.can.length) await linger(LINGER[kind] ?? LINGER.other);
}
