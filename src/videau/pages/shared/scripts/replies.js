/** "Why?": the 36 rolls behind a verdict, in a dialog. */
/** @import { ReasonsView, RepliesView, RollGrid } from "videau/views" */
import { Refusal, find, html, post, write } from "./page.js";

const SIDE = 6;
const dialog = find("#replies", HTMLDialogElement);
const grids = find("#replies-grids");
let opened = 0;

// Its place in the page may be hidden.
document.body.append(dialog);
// The page's own keys would move the game behind it.
dialog.addEventListener("keydown", (event) => event.stopPropagation());

/** @param {ReasonsView} reasons */
export function whyButton(reasons) {
  const properties = { type: "button", className: "why", ariaHasPopup: "dialog", onclick: () => open(reasons) };
  return html("button", properties, `${find("#replies-about").dataset.why}`);
}

/** @param {ReasonsView} reasons */
async function open({ question, summary, sentences, figures }) {
  const turn = ++opened;
  /** @type {RepliesView} */
  const view = await post("/api/replies", JSON.parse(question)).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return { title: find("#replies-about").dataset.why, about: error.message, grids: [], legend: [], telling: 0 };
  });
  if (turn !== opened) return;
  write("#replies-title", view.title);
  write("#replies-about", view.about);
  write("#replies-reasons", [summary, ...sentences.map(({ text }) => text), figures].join(" "));
  const grades = view.legend.map(({ sign, name }, grade) => html("li", {}, html("b", { className: `grade-${grade}` }, sign), name));
  find("#replies-legend").replaceChildren(...grades);
  grids.replaceChildren(...view.grids.map((grid) => draw(view, grid)));
  select(view, view.telling);
  if (!dialog.open) dialog.showModal();
}

/** @param {RepliesView} view @param {RollGrid} grid */
function draw(view, { name, cells, tally }) {
  const buttons = cells.map(({ dice, grade, starred, detail }, index) => {
    const { sign, name: graded } = view.legend[grade];
    const properties = { type: "button", className: `grade-${grade}`, title: `${dice}, ${graded}. ${detail}` };
    const button = html("button", properties, `${dice.replace("-", "")}${starred ? "*" : ""}`, " ", html("b", {}, sign));
    button.onclick = button.onfocus = () => select(view, index);
    button.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE }[event.key];
      if (!step) return;
      event.preventDefault();
      buttons[index + step]?.focus();
    };
    return button;
  });
  const square = html("div", { className: "rolls", role: "group", ariaLabel: name }, ...buttons);
  return html("section", {}, html("h3", {}, name), square, html("p", { className: "quiet" }, tally));
}

/** Marks one roll in every grid, and says how it is played in each. @param {RepliesView} view @param {number} index */
function select(view, index) {
  for (const square of grids.querySelectorAll(".rolls")) {
    square.querySelectorAll("button").forEach((button, at) => {
      button.ariaCurrent = `${at === index}`;
      button.tabIndex = at === index ? 0 : -1;
    });
  }
  const lines = view.grids.flatMap(({ name, cells }) => [
    html("dt", {}, html("b", {}, cells[index].dice), ` · ${name}`),
    html("dd", {}, cells[index].detail),
  ]);
  find("#replies-detail").replaceChildren(...lines);
}
