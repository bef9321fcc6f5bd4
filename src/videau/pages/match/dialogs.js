/** @import { ActionRequest, Confirmation, MatchView } from "videau/views" */
import { digitOf } from "../shared/board/input.js";
import { find, html, say, write } from "../shared/scripts/page.js";

/** @param {HTMLDialogElement} dialog @returns {Promise<string>} the value of the button that closed it, or "" */
function answerOf(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * @param {string} title @param {string} text @param {{value: string | number, label: string}[]} choices
 */
export function choose(title, text, choices) {
  write("#question-title", title);
  write("#question-text", text);
  const buttons = choices.map(({ value, label }) =>
    html("button", { className: "button primary", value: `${value}` }, label),
  );
  find("#question-choices").replaceChildren(...buttons);
  return answerOf(find("#question", HTMLDialogElement));
}

/** @param {Confirmation} question */
export async function confirmed({ title, text, yes }) {
  return (await choose(title, text, [{ value: "yes", label: yes }])) === "yes";
}

const diceDialog = find("#real-dice", HTMLDialogElement);
const diceForm = find("#real-dice form", HTMLFormElement);
const dieFields = [...diceForm.querySelectorAll("fieldset")];
/** How many dice have been typed since the dialog opened. */
let typed = 0;
let lastKey = "";

/** @param {number} die @param {number} face */
function pick(die, face) {
  const tile = dieFields[die].querySelectorAll("input")[face - 1];
  tile.checked = true;
  return tile;
}

diceDialog.addEventListener("keydown", (event) => {
  const face = digitOf(event);
  // On a French keyboard the 6 without Shift is a hyphen, which after a digit only parts the dice.
  if (!face || (event.key === "-" && /\d/.test(lastKey))) return;
  lastKey = event.key;
  event.preventDefault();
  pick(typed++ % 2, face).focus();
});

/**
 * Asks what the real dice show, or showed if a roll is being corrected. An opening roll is White's
 * die, then Black's. Resolves to what goes with the verb: nothing at all to erase the roll.
 * @param {MatchView} view @param {MatchView["correction"]} [wrong]
 * @returns {Promise<Pick<ActionRequest, "dice"> | null>} null if the player thinks better of it
 */
export async function askDice(view, wrong = null) {
  const names = [view.players.white.name, view.players.black.name];
  diceForm.reset();
  [typed, lastKey] = [0, ""];
  wrong?.dice.forEach((face, die) => pick(die, face));
  write("#real-dice-title", say(wrong ? "correctTitle" : "diceTitle"));
  write("#real-dice-text", wrong?.text ?? (view.result ? "" : view.prompt));
  find("#erase-roll").hidden = !wrong;
  diceForm.querySelectorAll("legend").forEach((legend, index) => {
    legend.textContent = (wrong ?? view).opening ? names[index] : say("die", { number: index + 1 });
  });
  const answer = await answerOf(diceDialog);
  if (answer === "erase") return {};
  const [first, second] = [...new FormData(diceForm).values()].map(Number);
  return answer && `${[first, second]}` !== `${wrong?.dice}` ? { dice: [first, second] } : null;
}

/** Withdraws the questions that a new state of the match has made pointless. */
export function closeQuestions() {
  for (const id of ["#question", "#real-dice"]) find(id, HTMLDialogElement).close("");
}
