/** The analysis board. Each position has its own address, so the browser's history undoes. */
/** @import { Checkers, Side } from "../board/types.js" */
/** @import { Study } from "./types.js" */
import { OFF } from "../board/types.js";
import { announce, pipCount, refuse, tell, write } from "../match/panels.js";
import { explainRefusals } from "../match/refusals.js";
import { Refusal, embedded, find, post, say } from "../page.js";
import { bindCopy } from "../share.js";
import { cleared, described, shifted } from "./editor.js";
import { board, enable, leadFocus, main, onPress, undo } from "./moving.js";
import { Ranking } from "./ranking.js";

const page = find(".analysis", HTMLElement);
const form = find("#setup", HTMLFormElement);
const editor = find("#editor", HTMLElement);
const pasted = find("#pasted", HTMLInputElement);
const [edit, double, clear] = ["#edit", "#double", "#clear"].map((id) => find(id, HTMLButtonElement));
const fields = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];

/** @type {Study} */
let view = embedded("view");
/** The checkers being set up, while the editor is open. @type {Checkers | null} */
let sketch = null;
/** Its earlier states, for undoing. @type {Checkers[]} */
let sketches = [];
/** Counts requests, so that only the answer to the latest is shown. */
let asked = 0;

const ranking = new Ranking(
  (moves) => {
    board.suggest({ side: view.scene.turn, moves });
    ranking.choose(moves);
    refresh();
  },
  () => board.draft?.complete && ranking.choose(board.draft.steps),
);

/** @param {string} name */
function route(name) {
  return view.link.replace("/analysis", `/api/analysis/${name}`);
}

/** @param {Study} next */
function show(next) {
  const earlier = view.setup;
  view = next;
  write("#headline", view.headline);
  write("#details", view.details);
  write("#position", view.position);
  tell("", "");
  find("[name=cube]", HTMLSelectElement).replaceChildren(...view.cubes.map(([key, label]) => new Option(label, key)));
  for (const field of fields) {
    const value = view.setup[field.name];
    // The answer to one field must not wipe what is being typed in the next.
    if (field.matches("[type=number]:focus") && value === earlier[field.name]) continue;
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(value);
    else field.value = `${value}`;
  }
  find("[name=crawford]", HTMLInputElement).disabled = !view.mayCrawford;
  find("[name=cube]", HTMLSelectElement).disabled = !view.scene.cube;
  const back = `?back=${encodeURIComponent(view.link)}`;
  for (const link of document.querySelectorAll("a")) if (link.hreflang) link.search = back;
  sketch &&= view.scene.checkers;
  draw();
  ranking.ask(sketch || !view.next ? null : view);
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
  board.show({ ...view.scene, checkers: sketch, turn: side, dice: [] }, { duration: 200 });
  write("#position", described(sketch, side));
  write("#details", say("pips", { white: pipCount(sketch.white), black: pipCount(sketch.black) }));
}

function refresh() {
  const { draft } = board;
  const busy = page.ariaBusy === "true";
  editor.hidden = !sketch;
  board.toggleAttribute("free", Boolean(sketch));
  edit.textContent = `${sketch ? edit.dataset.stop : edit.dataset.start}`;
  edit.classList.toggle("primary", Boolean(sketch));
  main.hidden = Boolean(sketch) || !view.next;
  main.textContent = main.dataset[`${view.next}`] ?? "";
  double.hidden = Boolean(sketch) || !view.mayDouble;
  enable(main, !busy && (view.next !== "play" || draft?.complete || ranking.chosen));
  enable(double, !busy);
  enable(undo, !busy && (sketch ? sketches.length : draft?.steps.length || history.state?.behind));
}

/** Resolves to whether the server gave a position. @param {string} url @param {object} body */
async function go(url, body) {
  const mine = ++asked;
  page.ariaBusy = "true";
  refresh();
  /** @type {Study | undefined} */
  const next = await post(url, body).catch((error) => void (mine === asked && complain(error)));
  if (mine !== asked) return false;
  page.ariaBusy = "false";
  if (!next) {
    refresh();
    return false;
  }
  if (next.link !== view.link) history.pushState({ behind: true }, "", next.link);
  announce(next.headline);
  show(next);
  return true;
}

/** @param {unknown} error */
function complain(error) {
  refuse(error);
  find("#message", HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @param {Checkers} checkers */
function setUp(checkers) {
  const shown = fields.filter((field) => field.checkVisibility());
  const values = shown.map((field) => {
    return [field.name, field instanceof HTMLInputElement && field.type === "checkbox" ? field.checked : field.value];
  });
  const setup = { ...view.setup, ...Object.fromEntries(values), ...checkers };
  return shown.every((field) => field.reportValidity()) && go("/api/analysis/set", setup);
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

onPress(main, () => {
  const moves = board.draft?.complete ? board.draft.steps : ranking.chosen?.moves;
  go(route("act"), { verb: view.next === "skip" ? "play" : view.next, moves });
});
onPress(double, () => go(route("act"), { verb: "double" }));
onPress(undo, () => {
  if (sketch) showSketch(sketches.pop() ?? sketch);
  else if (board.draft?.steps.length) board.undo();
  else history.back();
});
onPress(edit, async () => {
  if (sketch && !(await setUp(sketch))) return;
  sketch = sketch ? null : view.scene.checkers;
  sketches = [];
  show(view);
});
onPress(clear, () => resketch(cleared()));
onPress(find("#reset", HTMLElement), () => resketch(embedded("start")));
editor.addEventListener("change", draw);
form.addEventListener("change", () => setUp(sketch ?? view.scene.checkers));
form.addEventListener("submit", (event) => event.preventDefault());

find("#paste", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await go("/api/analysis/paste", { text: pasted.value }))) return pasted.select();
  pasted.value = "";
  scrollTo(0, 0);
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  // The field would run several lines into one.
  const mine = event.target === pasted ? text?.trim().includes("\n") : !(event.target instanceof HTMLInputElement);
  if (!text || !mine) return;
  event.preventDefault();
  go("/api/analysis/paste", { text });
  scrollTo(0, 0);
});
addEventListener("popstate", async () => {
  const mine = ++asked;
  const next = await post("/api/analysis/paste", { text: location.href }).catch(refuse);
  if (mine !== asked) return;
  page.ariaBusy = "false";
  if (next) show(next);
});

explainRefusals(board, (tried) => post(route("why"), tried));
board.addEventListener("cube", () => double.click());
board.addEventListener("draft", () => {
  tell("", "");
  ranking.choose(board.draft?.complete ? board.draft.steps : null);
  refresh();
  leadFocus();
});
board.addEventListener("idle", (event) => {
  const { from, to, die } = /** @type {CustomEvent<{from: number, to?: number | null, die?: number}>} */ (event).detail;
  if (!sketch) return view.next === "roll" && refuse(new Refusal("roll_first", say("rollFirst")));
  if (to === null) return draw();
  const { side, adds } = brush();
  const [start, end] = to !== undefined ? [from, to] : adds ? [OFF, from] : [from, OFF];
  const after = shifted(sketch, side, start, end, die);
  if (!after) return start === OFF && refuse(new Refusal("none_left", `${clear.dataset.noneLeft}`));
  resketch(after);
  return announce(board.describe(to ?? from, side, after[side][to ?? from], 0));
});

const share = find("#share", HTMLDialogElement);
onPress(find("#open-share", HTMLElement), async () => {
  if (sketch && !(await setUp(sketch))) return;
  const texts = { link: new URL(view.link, location.href).href, xgid: view.xgid, gnu: view.gnu };
  for (const [id, text] of Object.entries(texts)) find(`#${id}`, HTMLInputElement).value = text;
  for (const button of share.querySelectorAll("button")) button.textContent = button.dataset.copy ?? button.textContent;
  share.showModal();
});
for (const row of share.querySelectorAll(".copy")) {
  const [field, button] = [row.querySelector("input"), row.querySelector("button")];
  if (field && button) bindCopy(field, button);
}

const { trouble } = find("#message", HTMLElement).dataset;
history.replaceState({ behind: history.state?.behind }, "", view.link);
show(view);
if (trouble) refuse(new Refusal("invalid", trouble));
