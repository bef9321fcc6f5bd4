/** The review page: the graph, the list and the board all show one decision. */
/** @import { DecisionView } from "videau/views" */
import { Board } from "../shared/board/element.js";
import { showLooks } from "../shared/scripts/looks.js";
import { showNotes } from "../shared/scripts/notes.js";
import { orient } from "../shared/scripts/options.js";
import { embedded, enable, find, freshPage, html, write } from "../shared/scripts/page.js";
import { fill } from "../shared/scripts/pending.js";
import { showReasons } from "../shared/scripts/reasons.js";
import { showVerdict } from "../shared/scripts/verdict.js";

/** @type {DecisionView[]} */
let steps = embedded("steps");
const board = find("#board", Board);
const moment = find("#moment", HTMLInputElement);
const list = find("#decisions");
const explorer = find("#explorer");
const nextMistake = find("#next-mistake");
const { match, game, first } = explorer.dataset;
const lines = [...list.querySelectorAll("button")];
const last = steps.length - 1;
let shown = 0;
let corrections = 0;

const mistakes = () => steps.flatMap((step, index) => (step.sign ? [index] : []));

/** @param {number} index */
function show(index) {
  shown = Math.max(0, Math.min(last, index));
  const step = steps[shown];
  const title = `${step.name} · ${step.dice} ${step.choice}`;
  const chip = html("span", { className: `chip ${step.side}` });
  const dice = html("span", { className: "roll" }, step.dice);
  find("#step-title").replaceChildren(chip, ` ${step.name} `, dice, ` ${step.choice}`);
  showVerdict(step, board, (arrows) => board.show({ ...step.scene, arrows }));
  write("#method", step.method);
  const made = step.rows.find((row) => row.chosen)?.play?.moves;
  showLooks(step.counted ? { link: step.link, scene: step.scene, made, used: step.look } : null);
  showNotes({ link: step.link, match, game: Number(game), action: step.number });
  find("#analyse", HTMLAnchorElement).href = step.link;
  find("#play-on", HTMLAnchorElement).href = step.play;
  moment.valueAsNumber = shown;
  moment.ariaValueText = `${step.chance}, ${title}`;
  for (const end of ["x1", "x2"]) find("#cursor", SVGElement).setAttribute(end, `${(100 * shown) / (last || 1)}%`);
  lines.forEach((line, at) => {
    line.ariaCurrent = `${at === shown}`;
    line.tabIndex = at === shown ? 0 : -1;
  });
  if (list.contains(document.activeElement)) lines[shown].focus({ preventScroll: true });
  // Only the list may scroll, never the page under the reader's finger.
  const top = lines[shown].offsetTop;
  list.scrollTop = Math.max(Math.min(list.scrollTop, top), top + lines[shown].offsetHeight - list.clientHeight);
  enable(find("#previous"), shown > 0);
  enable(find("#next"), shown < last);
  nextMistake.hidden = !mistakes().length;
}

/** Readies the boards, and ties the words of each card to its own. */
function dress() {
  document.querySelectorAll("videau-board").forEach(orient);
  for (const words of document.querySelectorAll("[data-explains]")) {
    const { reasons } = steps[Number(words.getAttribute("data-explains"))];
    const picture = words.parentElement?.querySelector("videau-board");
    if (reasons && picture instanceof Board) showReasons(words, picture, reasons);
  }
}

/** @param {number} index */
function go(index) {
  show(index);
  history.replaceState(null, "", `#${shown}`);
}

/** Takes from a new copy of the page all that a look can change, and leaves the reader in place. */
async function correct() {
  const turn = ++corrections;
  const copy = await freshPage(`/matches/${match}/review?game=${game}`);
  if (turn !== corrections) return;
  find("#not-corrected").hidden = copy !== null;
  if (!copy) return;
  const tools = find("#tools");
  const { top } = tools.getBoundingClientRect();
  for (const part of copy.querySelectorAll("[data-corrected]")) document.getElementById(part.id)?.replaceChildren(...part.childNodes);
  steps = JSON.parse(`${copy.getElementById("steps")?.textContent}`);
  dress();
  show(shown);
  if (top < innerHeight) scrollBy({ top: tools.getBoundingClientRect().top - top, behavior: "instant" });
  const totals = document.getElementById("match-totals");
  if (totals) fill(totals);
}

nextMistake.onclick = () => go(mistakes().find((index) => index > shown) ?? mistakes()[0]);
find("#previous").onclick = () => go(shown - 1);
find("#next").onclick = () => go(shown + 1);
moment.oninput = () => go(moment.valueAsNumber);
lines.forEach((line, index) => (line.onclick = () => go(index)));
find("#tools").addEventListener("looked", correct);
find("#not-corrected button").onclick = correct;
find("#mattered").onclick = (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-step]");
  if (!link) return;
  event.preventDefault();
  go(Number(link.getAttribute("data-step")));
  explorer.scrollIntoView();
  moment.focus({ preventScroll: true });
};
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isBusy = event.target instanceof Element && event.target.closest("dialog, #look-form");
  if (!step || event.altKey || event.metaKey || isBusy) return;
  event.preventDefault();
  go(shown + step);
});

// Notes always show, while the button that saves one is a tool like the others.
find("#tools summary").after(find("#notes > .row"));
dress();
const asked = parseInt(location.hash.slice(1) || `${first}`);
show(asked || 0);
if (asked >= 0) explorer.scrollIntoView();
