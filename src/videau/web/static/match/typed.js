/** Reads what the player types: a command in the page's language, real dice, or else a play. */
import { embedded } from "../page.js";

/** @type {Record<string, string[]>} */
const COMMANDS = embedded("commands");

/** @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").trim().toLowerCase();
}

/**
 * A word may stand for several commands: "accept" answers a double or a resignation.
 * @param {string} text @returns {{commands: string[]} | {dice: number[]} | {play: string}}
 */
export function readTyped(text) {
  const typed = plain(text);
  const commands = Object.keys(COMMANDS).filter((name) => COMMANDS[name].map(plain).includes(typed));
  if (commands.length) return { commands };
  return /^[1-6] ?[1-6]$/.test(typed)
    ? { dice: [Number(typed[0]), Number(typed.at(-1))] }
    : { play: text };
}
