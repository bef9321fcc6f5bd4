/** Asking the server which rule stands against a move that the board would not make. */
/** @import { Board } from "../board/element.js" */
/** @import { RefusalView } from "videau/views" */
import { Refusal } from "./page.js";
import { refuse } from "./panels.js";

/** @param {RefusalView} why */
export function cite({ code, message, rule }) {
  refuse(new Refusal(code, message, rule));
}

/** @param {Board} board @param {(tried: object) => Promise<RefusalView>} ask */
export function explainRefusals(board, ask) {
  board.addEventListener("refused", async (event) => {
    const { draft } = board;
    if (!draft) return;
    const moves = draft.steps;
    const why = await ask({ moves, .../** @type {CustomEvent<object>} */ (event).detail }).catch(refuse);
    // On a slow link the player may have moved on, and the reason would then mislead.
    if (why && board.draft === draft && draft.steps.length === moves.length) cite(why);
  });
}
