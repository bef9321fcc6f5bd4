/** Reads what the player types: a command in the page's language, or else text for the server to read. */
import { embedded } from "../shared/scripts/page.js";

/** @type {Record<string, string[]>} */
const COMMANDS = embedded("commands");

/** @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").trim().toLowerCase();
}

/** A word may stand for several commands: "accept" answers a double or a resignation. @param {string} text */
export function commandsFor(text) {
  return Object.keys(COMMANDS).filter((name) => COMMANDS[name].map(plain).includes(plain(text)));
}

/** A command that is followed by dice: "roll 3-1", "correct 31". @param {string} text */
export function diceCommand(text) {
  const [word, ...rest] = text.trim().split(/\s+/);
  const verb = /** @type {const} */ (["roll", "correct"]).find((name) => commandsFor(word).includes(name));
  return verb && { verb, text: rest.join(" ") };
}
