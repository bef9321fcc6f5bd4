/** The review page: the graph, the list and the board all show one decision. */
/** @import { DecisionView, VerdictView } from "videau/views" */
import { Board } from "../shared/board/element.js";
import { orient } from "../shared/scripts/options.js";
import { Refusal, embedded, enable, find, html, post, write } from "../shared/scripts/page.js";
import { showVerdict } from "../shared/scripts/verdict.js";

/** @type {DecisionView[]} */
const steps = embedded("steps");
const board = find("#board", Board);
const moment = find("#moment", HTMLInputElement);
const list = find("#decisions");
const looks = find("#looks");
const lines = [...list.querySelectorAll("button")];
const last = steps.length - 1;
/** The decisions that are being looked at more closely. @type {Set<number>} */
const busy = new Set();
let shown = 0;

/** @param {number} index */
function show(index) {
  shown = Math.max(0, Math.min(last, index));
  const step = steps[shown];
  const title = `${step.name} · ${step.dice} ${step.choice}`;
  const chip = html("span", { className: `chip ${step.side}` });
  const dice = html("span", { className: "roll" }, step.dice);
  find("#step-title").replaceChildren(chip, ` ${step.name} `, dice, ` ${step.choice}`);
  showVerdict(step, (arrows) => board.show({ ...step.scene, arrows }));
  write("#method", busy.has(shown) ? `${find("#method").dataset.busy}` : step.method);
  for (const button of looks.querySelectorAll("button")) enable(button, step.counted && !busy.has(shown));
  find("#analyse", HTMLAnchorElement).href = step.link;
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
}

/** @param {number} index */
function go(index) {
  show(index);
  history.replaceState(null, "", `#${shown}`);
}

/** @param {string} how */
async function look(how) {
  const index = shown;
  if (!steps[index].counted || busy.has(index)) return;
  busy.add(index);
  show(index);
  try {
    /** @type {VerdictView} */
    const verdict = await post(`${looks.dataset.api}`, { number: steps[index].number, how });
    Object.assign(steps[index], verdict);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    steps[index].method = error.message;
  }
  busy.delete(index);
  if (shown === index) show(index);
}

const mistakes = steps.flatMap((step, index) => (step.sign ? [index] : []));
const nextMistake = find("#next-mistake");
nextMistake.hidden = !mistakes.length;
nextMistake.onclick = () => go(mistakes.find((index) => index > shown) ?? mistakes[0]);
find("#previous").onclick = () => go(shown - 1);
find("#next").onclick = () => go(shown + 1);
moment.oninput = () => go(moment.valueAsNumber);
lines.forEach((line, index) => (line.onclick = () => go(index)));
for (const button of looks.querySelectorAll("button")) button.onclick = () => look(`${button.dataset.look}`);
for (const link of find("#worst").querySelectorAll("a")) {
  link.onclick = (event) => {
    event.preventDefault();
    go(Number(link.dataset.step));
    find("#explorer").scrollIntoView();
    moment.focus({ preventScroll: true });
  };
}
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  go(shown + step);
});

document.querySelectorAll("videau-board").forEach(orient);
const asked = parseInt(location.hash.slice(1));
show(asked || 0);
if (asked >= 0) find("#explorer").scrollIntoView();
