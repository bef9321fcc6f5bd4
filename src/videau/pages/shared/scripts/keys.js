/** The keys that work alike on every page, and whether a key is a shortcut or meant for a control. */
import { Board } from "../board/element.js";

const FIELDS = "select, textarea, input:not([type=checkbox], [type=radio])";

/** Whether the last press was on a key. */
export let keyboard = false;
/** Whether the focus was last moved by a pointer. */
let pointed = false;

addEventListener("pointerdown", () => ([keyboard, pointed] = [false, true]), true);
addEventListener("keydown", ({ key }) => ([keyboard, pointed] = [true, pointed && !/^(Tab|Enter|Arrow)/.test(key)]), true);

/**
 * Space presses a control that was reached by keyboard. One that was only clicked gives up the
 * focus instead: the player means to roll, not to take another turn back.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (target.closest(`dialog, ${FIELDS}`)) return false;
  const control = target.closest("button, a, input");
  if (event.key !== " " || !(control instanceof HTMLElement)) return true;
  if (pointed) control.blur();
  return pointed;
}

/** The key as shortcuts name it: a letter is the same with Shift or Caps Lock. @param {KeyboardEvent} event */
export function keyOf({ key }) {
  return key.length === 1 ? key.toLowerCase() : key;
}

// Escape leaves a field, and an arrow that nothing else wants goes to the board.
addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const board = document.querySelector("videau-board[playable]");
  if (event.key === "Escape" && target.matches(FIELDS) && !target.closest("dialog") && !event.isComposing) {
    target.blur();
  } else if (board instanceof Board && event.key.startsWith("Arrow") && !event.defaultPrevented && isShortcut(event)) {
    if (!target.matches("body, .actions, button, a, input[type=checkbox]")) return;
    event.preventDefault();
    board.takeFocus();
  }
});
