/** The analysis board. Each position has its own address, so the browser's history undoes. */
/** @import { Side } from "../shared/board/types.js" */
/** @import { Checkers, MoveView, StudyView } from "videau/views" */
import { BAR, OFF, other } from "../shared/board/types.js";
import { carry } from "../shared/scripts/carry.js";
import { edit } from "../shared/scripts/edits.js";
import { begin, pickPlay, showLooks } from "../shared/scripts/looks.js";
import { keepPasted, showNotes } from "../shared/scripts/notes.js";
import { announce, pipCount, refuse, tell, warn } from "../shared/scripts/panels.js";
import { explainRefusals } from "../shared/scripts/refusals.js";
import { ROOT, embedded, enable, find, post, postPromptly, say, write } from "../shared/scripts/page.js";
import { bindCopy } from "../shared/scripts/share.js";
import { cleared, described, shifted, sideUnder } from "./editor.js";
import { showFields, watchFields } from "./fields.js";
import { board, leadFocus, main, onPress, undo } from "../shared/scripts/moving.js";
import { Ranking } from "./ranking.js";

const editor = find("#editor");
const pasted = find("#pasted", HTMLTextAreaElement);
const [toggle, double, clear] = ["#edit", "#double", "#clear"].map((id) => find(id));

/** @type {StudyView} */
let view = embedded("view");
/** The checkers being set up, while the editor is open. @type {Checkers | null} */
let sketch = null;
/** Its earlier states, for undoing. @type {Checkers[]} */
let sketches = [];
/** The colour under the finger, while that is not the brush's. @type {Side | null} */
let held = null;
/** The play picked from the list. @type {MoveView[] | null} */
let picked = null;

const ranking = new Ranking((moves) => {
  board.suggest({ side: view.scene.turn, moves });
  ranking.choose((picked = moves));
  pickPlay(moves);
  refresh();
});

/** @param {string} name */
function route(name) {
  return view.link.replace("/analysis", `/api/analysis/${name}`);
}

function chosenPlay() {
  return board.draft?.complete ? board.draft.steps : picked;
}

/** A play that is under way outlasts a change of score, cube or rules. @param {StudyView} next */
function show(next) {
  const toPlay = (/** @type {StudyView} */ { setup }) => [setup.white, setup.black, setup.turn, setup.dice].join();
  const same = !sketch && toPlay(next) === toPlay(view);
  const [steps, suggested] = same ? [board.draft?.steps, picked] : [];
  view = next;
  write("#headline", view.headline);
  write("#details", view.details);
  write("#position", view.position);
  showFields(view);
  ranking.judge(null, null);
  draw();
  if (steps?.length) board.stage(steps);
  else if (suggested) board.suggest({ side: view.scene.turn, moves: suggested });
  picked = suggested ?? null;
  ranking.judge(sketch || !view.next ? null : view, chosenPlay());
  showLooks(sketch || !view.next ? null : view, true);
  find("#tools").hidden = Boolean(sketch) || !view.next;
  showNotes(sketch ? null : { link: view.link });
  pickPlay(chosenPlay());
  Object.assign(find("#play-on"), { href: view.playLink, hidden: Boolean(sketch) || !view.next });
  refresh();
  leadFocus();
}

function brush() {
  const [side, change] = find("[name=brush]:checked", HTMLInputElement).value.split(" ");
  return { side: /** @type {Side} */ (side), adds: change === "1" };
}

function draw() {
  if (!sketch) return board.show(view.scene, { duration: 300, steps: view.steps ?? undefined });
  const { side } = brush();
  board.show({ ...view.scene, checkers: sketch, turn: held ?? side, dice: [] }, { duration: 200 });
  write("#position", described(sketch, side));
  write("#details", say("pips", { white: pipCount(sketch.white), black: pipCount(sketch.black) }));
}

function refresh() {
  editor.hidden = !sketch;
  board.toggleAttribute("free", Boolean(sketch));
  toggle.textContent = `${sketch ? toggle.dataset.stop : toggle.dataset.start}`;
  toggle.classList.toggle("primary", Boolean(sketch));
  main.hidden = Boolean(sketch) || !view.next;
  main.textContent = main.dataset[`${view.next}`] ?? "";
  double.hidden = Boolean(sketch) || !view.mayDouble;
  enable(main, view.next !== "play" || chosenPlay());
  enable(undo, sketch ? sketches.length : board.draft?.steps.length || history.state?.behind);
}

/** Resolves to the position that the server gives, if it does. @param {string} url @param {object} body */
async function fetchView(url, body) {
  /** @type {StudyView | undefined} */
  const next = await postPromptly(url, body).catch(complain);
  if (next) tell("", "");
  return next;
}

/** Goes on to a position, if there is one. @param {StudyView | undefined} next */
function arrive(next) {
  if (!next) return false;
  if (next.link !== view.link) history.pushState({ behind: true }, "", next.link);
  announce(next.headline);
  show(next);
  return true;
}

/** @param {object} step */
function act(step) {
  const url = route("act");
  return edit(async () => arrive(await fetchView(url, step)));
}

/** @param {object} change some fields of the form, or the checkers */
async function setUp(change) {
  return arrive(await fetchView("/api/analysis/set", { ...view.setup, ...change }));
}

/** @param {string} text */
async function read(text) {
  const next = await fetchView("/api/analysis/paste", { text });
  if (next) sketch &&= next.scene.checkers;
  return next;
}

/** What is written around the ID becomes a note. @param {string} text */
function open(text) {
  return edit(async () => {
    const arrived = arrive(await read(text));
    if (arrived) keepPasted(text);
    return arrived;
  });
}

/** @param {unknown} error */
function complain(error) {
  refuse(error);
  find("#message").scrollIntoView({ block: "nearest" });
}

/** Resolves to whether the checkers on the board make a position. */
async function submitSketch() {
  const checkers = sketch;
  return !checkers || edit(() => setUp(checkers));
}

/** A sketch stays in the page until it is done: half-way, it need not be a position. @param {Checkers} checkers */
function resketch(checkers) {
  if (sketch) sketches.push(sketch);
  showSketch(checkers);
}

/** @param {Checkers} checkers */
function showSketch(checkers) {
  sketch = checkers;
  tell("", "");
  draw();
  refresh();
}

onPress(main, () => act({ verb: view.next === "skip" ? "play" : view.next, moves: chosenPlay() ?? [] }));
onPress(double, () => act({ verb: "double" }));
onPress(undo, () => {
  if (sketch) showSketch(sketches.pop() ?? sketch);
  else if (board.draft?.steps.length) board.undo();
  else history.back();
});
onPress(toggle, async () => {
  const opening = !sketch;
  if (!opening && !(await submitSketch())) return;
  sketch = opening ? view.scene.checkers : null;
  sketches = [];
  tell("", "");
  show(view);
});
onPress(find("#roll-out"), () => begin());
onPress(clear, () => resketch(cleared()));
onPress(find("#reset"), () => resketch(embedded("start")));
editor.addEventListener("change", draw);
watchFields(setUp, complain);

find("#paste", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await open(pasted.value))) return pasted.select();
  pasted.value = "";
  pasted.rows = 1;
  scrollTo(0, 0);
});
// It is a textarea only so as to keep the lines of a text that is dropped in, or put there by a phone's keyboard.
pasted.addEventListener("input", () => (pasted.rows = Math.min(pasted.value.split("\n").length, 4)));
pasted.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  pasted.form?.requestSubmit();
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  // A whole post needs no editing, so it opens at once.
  const mine = event.target === pasted ? text?.trim().includes("\n") : !(event.target instanceof HTMLInputElement);
  if (!text || !mine) return;
  event.preventDefault();
  open(text);
  scrollTo(0, 0);
});
addEventListener("popstate", () => {
  const text = location.href;
  edit(async () => {
    const next = await read(text);
    if (next) show(next);
    // The address goes back to the position on show, so that Undo can be tried again.
    else if (location.href === text) history.pushState({ behind: true }, "", view.link);
    return Boolean(next);
  });
});

explainRefusals(board, (tried) => post(route("why"), tried));
board.addEventListener("cube", () => (view.noDouble ? warn(view.noDouble) : double.click()));
board.addEventListener("draft", () => {
  tell("", "");
  picked = null;
  ranking.choose(chosenPlay());
  pickPlay(chosenPlay());
  refresh();
  leadFocus();
});
// The board lets only the side on turn be dragged, so the turn goes to whichever is touched.
board.addEventListener(
  "pointerdown",
  (event) => {
    if (!sketch || !event.isPrimary) return;
    const { side } = brush();
    held = sideUnder(board, sketch, side, event) === side ? null : other(side);
    if (held) draw();
  },
  true,
);
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => {
    if (!held) return;
    held = null;
    draw();
  });
}
board.addEventListener("idle", (event) => {
  const { from, to, die } = /** @type {CustomEvent<{from: number, to?: number | null, die?: number}>} */ (event).detail;
  if (!sketch) return view.next === "roll" && warn(say("rollFirst"));
  if (to === null) return draw();
  const { side, adds } = brush();
  if (to !== undefined) return shift(sketch, held ?? side, from, to, to);
  if (held && (from === OFF || from === BAR)) return undefined;
  const place = held ? BAR - from : from;
  return adds ? shift(sketch, side, OFF, place, place, die) : shift(sketch, side, place, OFF, place, die);
});

/**
 * @param {Checkers} checkers @param {Side} side @param {number} start @param {number} end
 * @param {number} touched the place to read out @param {number} [count]
 */
function shift(checkers, side, start, end, touched, count) {
  const after = shifted(checkers, side, start, end, count);
  if (after) {
    resketch(after);
    announce(board.describe(touched, side, after[side][touched], 0));
  } else if (start === OFF) warn(`${clear.dataset.noneLeft}`);
}

const share = find("#share", HTMLDialogElement);
onPress(find("#open-share"), async () => {
  if (!(await submitSketch())) return;
  const texts = { link: new URL(ROOT + view.link, location.href).href, xgid: view.xgid, gnu: view.gnu };
  for (const [id, text] of Object.entries(texts)) find(`#${id}`, HTMLInputElement).value = text;
  for (const button of share.querySelectorAll("button")) button.textContent = button.dataset.copy ?? button.textContent;
  share.showModal();
});
for (const row of share.querySelectorAll(".copy")) {
  const [field, button] = [row.querySelector("input"), row.querySelector("button")];
  if (field && button) bindCopy(field, button);
}

const { trouble } = find("#message").dataset;
const carried = carry("analysis", () => ({ sketch, sketches, steps: board.draft?.steps }));
if (carried) ({ sketch, sketches } = carried);
history.replaceState({ behind: history.state?.behind }, "", view.link);
show(view);
if (carried?.steps?.length) board.stage(carried.steps);
if (trouble) warn(trouble);
