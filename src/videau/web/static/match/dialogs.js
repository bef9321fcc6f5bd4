/** @import { Question, View } from "./types.js" */
import { find, html, say } from "../page.js";

/** Resolves to the value of the button that closed the dialog, or "". @param {HTMLDialogElement} dialog */
function answerOf(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return /** @type {Promise<string>} */ (
    new Promise((resolve) => {
      dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
    })
  );
}

/**
 * @param {string} title @param {string} text @param {{value: string | number, label: string}[]} choices
 */
export function choose(title, text, choices) {
  const dialog = find("#question", HTMLDialogElement);
  find("#question-title", HTMLElement).textContent = title;
  find("#question-text", HTMLElement).textContent = text;
  const buttons = choices.map(({ value, label }) =>
    html("button", { className: "button primary", value: `${value}` }, label),
  );
  find("#question-choices", HTMLElement).replaceChildren(...buttons);
  return answerOf(dialog);
}

/** @param {Question} question */
export async function confirmed({ title, text, yes }) {
  return (await choose(title, text, [{ value: "yes", label: yes }])) === "yes";
}

/** Asks what the real dice show. An opening roll is White's die, then Black's. @param {View} view */
export async function askDice(view) {
  const form = find("#real-dice form", HTMLFormElement);
  const names = [view.players.white.name, view.players.black.name];
  form.reset();
  find("#real-dice-text", HTMLElement).textContent = view.result ? "" : view.prompt;
  form.querySelectorAll("legend").forEach((legend, index) => {
    legend.textContent = view.opening ? names[index] : say("die", { number: index + 1 });
  });
  if (!(await answerOf(find("#real-dice", HTMLDialogElement)))) return null;
  return [...new FormData(form).values()].map(Number);
}

/** Withdraws the questions that a new state of the match has made pointless. */
export function closeQuestions() {
  for (const id of ["#question", "#real-dice"]) find(id, HTMLDialogElement).close("");
}
