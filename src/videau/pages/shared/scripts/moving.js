/** Moving checkers as in a game, for the pages that have no match behind them. */
/** @import { LegalStep } from "videau/views" */
import { Board } from "../board/element.js";
import { isShortcut, keyOf, keyboard } from "./keys.js";
import { orient } from "./options.js";
import { announce, describePlace, describeStep } from "./panels.js";
import { find } from "./page.js";

export const board = find("videau-board", Board);
export const main = find("#main");
export const undo = find("#undo");

board.describe = describePlace;
orient(board);

/** @param {HTMLElement} button */
function usable(button) {
  return !button.hidden && button.ariaDisabled !== "true";
}

/** @param {HTMLElement} button @param {() => unknown} act */
export function onPress(button, act) {
  button.addEventListener("click", () => {
    if (usable(button)) act();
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

board.addEventListener("draft", (event) => {
  const steps = /** @type {CustomEvent<LegalStep[]>} */ (event).detail;
  if (steps.length) announce(steps.map(describeStep).join(" "));
});

board.addEventListener("dice", () => {
  if (board.draft && !usable(main)) board.swapDice();
  else main.click();
});

addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  const act = {
    " ": () => (usable(main) ? main.click() : leadFocus()),
    Enter: event.target === document.body ? leadFocus : undefined,
    Backspace: () => undo.click(),
    x: () => board.draft && board.swapDice(),
    p: () => announce(`${find("#position").textContent}`),
  }[keyOf(event)];
  if (!act) return;
  event.preventDefault();
  if (!event.repeat) act();
});
