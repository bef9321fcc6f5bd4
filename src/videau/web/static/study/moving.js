/** Moving checkers as in a game, for the pages that have no match behind them. */
/** @import { Step } from "../board/types.js" */
import { Board } from "../board/element.js";
import { isShortcut } from "../keys.js";
import { options } from "../match/options.js";
import { announce, describePlace, describeStep, refuse } from "../match/panels.js";
import { Refusal, find, post } from "../page.js";

/** Milliseconds for which the main button ignores a second click, whatever it has turned into. */
const DOUBLE_CLICK = 400;

export const board = find("videau-board", Board);
export const main = find("#main", HTMLButtonElement);
export const undo = find("#undo", HTMLButtonElement);
let keyboard = false;
let lastPress = -Infinity;

board.describe = describePlace;
board.setAttribute("home", options.homeLeft ? "left" : "right");

/** Buttons stay focusable while they wait. @param {HTMLElement} button @param {unknown} enabled */
export function enable(button, enabled) {
  button.ariaDisabled = `${!enabled}`;
}

/** @param {HTMLElement} button */
function usable(button) {
  return !button.hidden && button.ariaDisabled !== "true";
}

/** @param {HTMLElement} button @param {() => unknown} act */
export function onPress(button, act) {
  button.addEventListener("click", () => {
    if (!usable(button)) return;
    if (button === main) {
      if (performance.now() - lastPress < DOUBLE_CLICK * Math.min(1, 2 * options.pace)) return;
      lastPress = performance.now();
    }
    act();
  });
}

/** Takes a keyboard player to what comes next, unless they are busy elsewhere. */
export function leadFocus() {
  const focus = document.activeElement;
  if (!keyboard || (focus !== document.body && !focus?.closest("videau-board, .actions"))) return;
  const option = document.querySelector("#options:not([hidden]) :not([aria-disabled=true])");
  if (option instanceof HTMLElement) option.focus();
  else if (usable(main)) main.focus();
  else if (board.draft) board.focusMovable();
  else find("videau-board [tabindex='0']", SVGElement).focus();
}

/** @param {() => string} whyRoute where to ask why a move is refused */
export function explainRefusals(whyRoute) {
  board.addEventListener("refused", async (event) => {
    const { draft } = board;
    const moves = draft?.steps ?? [];
    const attempt = /** @type {CustomEvent<object>} */ (event).detail;
    const why = await post(whyRoute(), { moves, ...attempt }).catch(refuse);
    if (why && board.draft === draft && draft?.steps.length === moves.length) {
      refuse(new Refusal(why.code, why.message, why.rule));
    }
  });
}

board.addEventListener("draft", (event) => {
  const steps = /** @type {CustomEvent<Step[]>} */ (event).detail;
  if (steps.length) announce(steps.map(describeStep).join(" "));
});

board.addEventListener("dice", () => {
  if (board.draft && !usable(main)) board.swapDice();
  else main.click();
});

addEventListener("pointerdown", () => (keyboard = false));
addEventListener("keydown", (event) => {
  keyboard = true;
  if (!isShortcut(event)) return;
  const act = {
    " ": () => (usable(main) ? main.click() : leadFocus()),
    Enter: event.target === document.body ? leadFocus : undefined,
    Backspace: () => undo.click(),
    x: () => board.draft && board.swapDice(),
    p: () => announce(`${find("#position", HTMLElement).textContent}`),
  }[event.key];
  if (!act) return;
  event.preventDefault();
  if (!event.repeat) act();
});
