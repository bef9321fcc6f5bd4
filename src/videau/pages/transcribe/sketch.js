/** The board as it stood, set by hand with no regard for the dice. */
/** @import { Checkers } from "videau/views" */
/** @import { Side } from "../shared/board/types.js" */
import { BAR, OFF, facing, moved, other } from "../shared/board/types.js";

const isPoint = (/** @type {number} */ place) => place !== OFF && place !== BAR;

export class Sketch {
  /** The place of the checker that a first tap has lifted. @type {number | null} */
  lifted = null;

  /** @param {Checkers} checkers @param {Side} side whose numbers the places bear */
  constructor(checkers, side) {
    this.states = [checkers];
    this.side = side;
  }

  get checkers() {
    return this.states[this.states.length - 1];
  }

  /** A blot that it lands on goes to the bar. @param {number} from @param {number} to */
  move(from, to) {
    const { checkers, side } = this;
    const opposing = isPoint(to) ? facing(checkers, side, to) : 0;
    this.lifted = null;
    if (from === to || !checkers[side][from] || opposing > 1) return;
    this.states.push(moved(checkers, side, [{ from, to, hit: opposing === 1 }]));
  }

  /** Lifts a checker of either colour, or puts down the one that is lifted. @param {number} place */
  tap(place) {
    if (this.lifted === null) {
      const own = this.grasp(place) ? BAR - place : place;
      this.lifted = this.checkers[this.side][own] ? own : null;
    } else this.move(this.lifted, place);
  }

  /** Turns to the other colour if it holds that point, and says so. @param {number} place */
  grasp(place) {
    const theirs = isPoint(place) && facing(this.checkers, this.side, place) > 0;
    if (theirs) this.turn();
    return theirs;
  }

  turn() {
    this.side = other(this.side);
    this.lifted = null;
  }

  undo() {
    if (this.lifted === null && this.states.length > 1) this.states.pop();
    this.lifted = null;
  }
}
