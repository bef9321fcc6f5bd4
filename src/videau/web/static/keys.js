/** Whether a key is meant for the control that has the focus, or for the page's shortcuts. */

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
  if (target.closest("dialog, select, input:not([type=checkbox], [type=radio])")) return false;
  const control = target.closest("button, a, input");
  if (event.key !== " " || !(control instanceof HTMLElement)) return true;
  if (pointed) control.blur();
  return pointed;
}
