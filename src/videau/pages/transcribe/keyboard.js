/** Which command each key stands for, and which keys belong to the control that has the focus. */
import { isShortcut, keyOf } from "../shared/scripts/keys.js";

/**
 * @typedef {object} Typist
 * @property {() => boolean} isResigning its dialog is open, where digits and arrows still count
 * @property {() => boolean} isMoving the board has a use for Enter and digits
 * @property {(number: number) => void} digit
 * @property {(name: string, label: string, repeated: boolean) => void} command
 */

/** @type {Record<string, string>} */
const SIGNS = { Enter: "⏎", " ": "⏎", Backspace: "⌫", ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

/** By `event.code` for the numeric pad, and otherwise as `keyOf` names them. @type {Record<string, string>} */
const KEYS = {
  NumpadMultiply: "double",
  NumpadAdd: "take",
  NumpadSubtract: "pass",
  Enter: "enter",
  " ": "enter",
  Backspace: "erase",
  Delete: "delete",
  Insert: "insert",
  Escape: "cancel",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "previous",
  ArrowRight: "next",
  Home: "first",
  End: "end",
  n: "notation",
  "/": "notation",
  d: "double",
  t: "take",
  p: "pass",
  b: "beaver",
  r: "resign",
  i: "insert",
  m: "misfit",
  a: "accept",
  e: "board",
  x: "other",
  y: "redo",
  f: "finish",
  "?": "help",
};

/**
 * The digit of a key, wherever it lies: a French keyboard needs Shift to type one, and the numeric
 * pad Num Lock.
 * @param {KeyboardEvent} event
 */
function digitIn({ key, code, shiftKey }) {
  const found = /^(\d)$/.exec(key) ?? (shiftKey && /[/?]/.test(key) ? null : /^(?:Digit|Numpad)(\d)$/.exec(code));
  return found && Number(found[1]);
}

/** @param {KeyboardEvent} event @param {Typist} typist */
function isTaken(event, typist) {
  const target = /** @type {Element} */ (event.target);
  const [isDigit, isArrow] = [digitIn(event) !== null, event.key.startsWith("Arrow")];
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (typist.isResigning()) return !(isDigit || isArrow);
  if (!isShortcut(event)) return true;
  if (target.closest("videau-board")) return isArrow || (typist.isMoving() && (isDigit || event.key === "Enter"));
  return event.key === "Enter" && Boolean(target.closest("button, a"));
}

/** Ctrl+Z and Ctrl+Y, outside fields and dialogs. @param {KeyboardEvent} event */
function undoing(event) {
  const key = keyOf(event);
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["y", "z"].includes(key)) return undefined;
  if (/** @type {Element} */ (event.target).closest("dialog, input")) return undefined;
  return key === "y" || event.shiftKey ? "redo" : "erase";
}

/** Only an arrow counts again when it is held down. @param {Typist} typist */
export function watchKeys(typist) {
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const isFree = !isTaken(event, typist);
    const number = isFree ? digitIn(event) : null;
    const name = isFree ? (KEYS[event.code] ?? KEYS[keyOf(event)]) : undoing(event);
    if (number === null && !name) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat && (number !== null || !event.key.startsWith("Arrow"))) return;
    if (number !== null) typist.digit(number);
    else if (name) typist.command(name, SIGNS[event.key] ?? event.key.toUpperCase(), event.repeat);
  };
  addEventListener("keydown", pressed, true);
}
