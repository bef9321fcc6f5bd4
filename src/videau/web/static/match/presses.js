/** The main button ignores the second half of a double click, whatever it has turned into. */
import { options } from "./options.js";

const DOUBLE_CLICK = 450; // milliseconds
let last = -Infinity;

/** Whether a press now could be the second half of a double click. */
export function tooSoon() {
  return performance.now() - last < DOUBLE_CLICK * Math.min(1, 2 * options.pace);
}

/** Whether a press of the main button counts. One that does starts the wait again. */
export function pressCounts() {
  if (tooSoon()) return false;
  last = performance.now();
  return true;
}
