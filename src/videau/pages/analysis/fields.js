/** The form beside the analysis board. Once an edit is answered, it shows the position and nothing else. */
/** @import { PositionForm, StudyView } from "videau/views" */
import { edit } from "../shared/scripts/edits.js";
import { Refusal, find } from "../shared/scripts/page.js";

const form = find("#setup", HTMLFormElement);
const fields = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
const cube = find("[name=cube]", HTMLSelectElement);
/** The fields whose edit awaits its answer, oldest first. @type {Element[]} */
const sent = [];
/** @type {EventTarget | null} */
let typing = null;
/** @type {StudyView} */
let shown;

/** The answer to one field must not wipe what has been put in the next. @param {StudyView} view */
export function showFields(view) {
  shown = view;
  if (!sent.includes(cube)) cube.replaceChildren(...view.cubes.map(([key, label]) => new Option(label, key)));
  for (const field of fields) {
    const value = view.setup[/** @type {keyof PositionForm} */ (field.name)];
    if (field === typing || sent.includes(field)) continue;
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(value);
    else field.value = `${value}`;
  }
  find("[name=crawford]", HTMLInputElement).disabled = !view.mayCrawford;
  find("#doubled", HTMLOptionElement).disabled = Boolean(view.noDouble);
  cube.disabled = Boolean(view.setup.crawford);
}

/**
 * @param {(change: object) => Promise<boolean>} apply resolves to whether the change was made
 * @param {(refusal: Refusal) => void} complain
 */
export function watchFields(apply, complain) {
  form.addEventListener("input", (event) => (typing = event.target));
  form.addEventListener("focusout", () => (typing = null));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const value = { checkbox: field.checked, number: field.valueAsNumber }[field.type] ?? field.value;
    const { valid } = field.validity;
    typing = null;
    sent.push(field);
    edit(async () => {
      if (!valid) complain(new Refusal("invalid", `${field.dataset.limits}`));
      const made = valid && (await apply({ [field.name]: value }));
      sent.shift();
      showFields(shown);
      return made;
    });
  });
}
