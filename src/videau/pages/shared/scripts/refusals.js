/** Asking the server which rule stands against a move that the board would not make. */
/** @import { Board } from "../board/element.js" */
/** @import { RefusalView } from "videau/views" */
import { refuse, warn } from "./panels.js";

/** @param {Board} board @param {(tried: object) => Promise<RefusalView>} ask */
export function explainRefusals(board, ask) {
  board.addEventListener("refused", async (event) => {
    const { draft } = board;
    if (!draft) return;
    const moves = draft.steps;
    const why = await ask({ moves, .../** @type {CustomEvent<object>} */ (event).detail }).catch(refuse);
    // On a slow link the player may have moved on, and the reason would then mislead.
    if (why && board.draft === draft && draft.steps.length === moves.length) warn(why.message, why.rule);
  });
}
