/** A lesson: shows its exercises one after the other, and has each try judged. */
/** @import { ExerciseView, FeedbackView, Scene } from "videau/views" */
import { BAR, OFF, moved } from "../shared/board/types.js";
import { carry } from "../shared/scripts/carry.js";
import { linger, showMoves } from "../shared/scripts/animation.js";
import { announce, describeStep, refuse, tell, warn } from "../shared/scripts/panels.js";
import { explainRefusals } from "../shared/scripts/refusals.js";
import { embedded, enable, find, html, post, postPromptly, say, write } from "../shared/scripts/page.js";
import { markTerms } from "../shared/scripts/terms.js";
import { board, leadFocus, main, onPress, undo } from "../shared/scripts/moving.js";

/** @type {ExerciseView[]} */
const exercises = embedded("exercises");
const page = find(".lesson");
const show = find("#show");
const choices = find("#options");
const dots = [...find(".dots").querySelectorAll("button")];

let exercise = exercises[0];
/** @type {"watching" | "rolling" | "trying" | "judging" | "wrong" | "right"} */
let phase = "trying";
/** The checkers put down so far, when setting up. @type {number[]} */
let placed = [];
/** Counts the exercises opened, so that what was under way for an earlier one stops. */
let opened = 0;
/** The last answer that was right. @type {object | null} */
let answered = null;

/** What the main button does now. */
function purpose() {
  if (phase === "right") return exercise === exercises.at(-1) ? "leave" : "next";
  if (phase === "wrong") return "again";
  return phase === "rolling" || phase === "watching" ? "roll" : "confirm";
}

/** @param {typeof phase} next */
function enter(next) {
  page.dataset.phase = phase = next;
  const { kind } = exercise;
  const open = phase !== "right";
  const ready = phase === "trying" ? board.draft?.complete : phase !== "watching" && phase !== "judging";
  main.textContent = `${main.dataset[purpose()]}`;
  main.hidden = open && kind !== "play";
  undo.hidden = !open || kind !== "play";
  show.hidden = !open || kind === "choice";
  choices.hidden = !open || kind !== "choice" || phase === "watching";
  enable(main, ready);
  enable(undo, phase !== "judging" && board.draft?.steps.length);
  enable(show, phase === "trying" || phase === "wrong");
  dots.forEach((dot, index) => {
    dot.ariaCurrent = exercises[index] === exercise ? "step" : null;
    dot.classList.toggle("solved", exercises[index].solved);
    if (exercises[index].solved) dot.ariaLabel = `${dot.dataset.solved}`;
  });
  leadFocus();
}

/** The exercise's scene, with only the checkers put down so far when setting up. @returns {Scene} */
function scene() {
  const { kind, scene: whole } = exercise;
  if (kind !== "setup") return whole;
  const white = whole.checkers.white.map((_, place) => placed.filter((each) => each === place).length);
  white[0] = exercise.places.length - placed.length;
  return { ...whole, checkers: { ...whole.checkers, white } };
}

/** How far the learner has got with this exercise. */
function progress() {
  return { id: exercise.id, placed, steps: board.draft?.steps, right: phase === "right" ? answered : null };
}

/** @param {number} index @param {ReturnType<typeof progress>} [resumed] */
async function open(index, resumed) {
  const mine = ++opened;
  exercise = exercises[index];
  placed = [];
  const { teach, facts, ask, position, before, options = [] } = exercise;
  write("#teach", teach);
  markTerms(find("#teach"));
  write("#facts", facts.join("\n"));
  write("#ask", ask);
  write("#position", position);
  tell("", "");
  if (mine > 1) announce([teach, ...facts, ask].join(" "));
  choices.replaceChildren(...options.map(([value, label]) => optionButton(value, label)));
  history.replaceState(null, "", `#${index + 1}`);
  if (resumed?.id === exercise.id && (resumed.steps || resumed.right || resumed.placed.length)) {
    placed = resumed.right ? resumed.placed : resumed.placed.slice(0, exercise.places.length - 1);
    begin(0);
    if (resumed.steps) board.stage(resumed.steps);
    if (resumed.right) judge(resumed.right);
    return;
  }
  if (before) {
    board.show(before);
    board.throwDice(480);
    enter("watching");
    await linger(1100);
    const stage = { show: (/** @type {Scene} */ next, /** @type {object} */ how) => mine === opened && board.show(next, how) };
    await showMoves(stage, before, "black", exercise.scene.marks?.moves ?? []);
    if (mine !== opened) return;
  }
  if (!exercise.rolls) return begin(mine > 1 ? 350 : 0);
  board.show({ ...scene(), dice: scene().dice.map((die) => ({ ...die, value: 0 })) });
  enter("rolling");
}

/** @param {number} duration */
function begin(duration) {
  board.show(scene(), { duration, steps: exercise.steps });
  enter("trying");
  if (exercise.steps) announce(exercise.scene.dice.map((die) => die.value).join("-"));
}

/** @param {string} value @param {string} label */
function optionButton(value, label) {
  const button = html("button", { className: "button", value }, label);
  onPress(button, async () => {
    if (phase === "trying" && (await judge({ option: value })) === false) {
      enable(button, false);
      leadFocus();
    }
  });
  return button;
}

/** Resolves to whether the try was right, if the verdict still matters. @param {object} answer */
async function judge(answer) {
  const [mine, { kind, id }] = [opened, exercise];
  const before = board.draft?.steps;
  enter("judging");
  /** @type {FeedbackView | Error} */
  const verdict = await postPromptly(`/api/learn/${id}`, answer).catch((error) => error);
  if (mine !== opened || phase === "right") return undefined;
  if (verdict instanceof Error) {
    refuse(verdict);
    // The last checker goes back in hand, so that putting it down tries again.
    if (kind === "setup" && placed.length === exercise.places.length) placed.pop();
    if (kind === "setup") board.show(scene(), { duration: 260 });
    return enter("trying");
  }
  if (!verdict.right) {
    warn(verdict.text);
    markTerms(find("#prompt"));
    enter(kind === "play" ? "wrong" : "trying");
    return false;
  }
  exercise.solved = true;
  answered = answer;
  const checkers = moved(scene().checkers, "white", before ?? []);
  const lit = kind === "point" ? exercise.places : [];
  const rest = { ...scene(), checkers, lit, marks: null, ...(kind === "play" && { dice: [] }) };
  board.show(exercise.after ?? rest, { duration: 300 });
  tell("", verdict.text);
  markTerms(find("#prompt"));
  announce(verdict.text);
  enter("right");
  return true;
}

/** @param {number} place */
function put(place) {
  if (placed.length === exercise.places.length) return undefined;
  const room = (/** @type {number[]} */ places) => places.filter((each) => each === place).length;
  if (room(placed) >= room(exercise.places)) return judge({ places: [...placed, place] });
  placed.push(place);
  tell("", "");
  board.show(scene(), { duration: 260 });
  announce(board.describe(place, "white", room(placed), 0));
  return placed.length === exercise.places.length && judge({ places: placed });
}

/** A drag puts a checker down where it ends. @param {number} from @param {number | null} to */
function drag(from, to) {
  const isBlack = from !== OFF && from !== BAR && exercise.scene.checkers.black[BAR - from];
  if (isBlack) warn(`${show.dataset.notYours}`);
  else if (to !== null) put(to);
}

const PURPOSES = {
  roll() {
    tell("", "");
    begin(0);
    board.throwDice(480);
  },
  confirm: () => judge({ moves: board.draft?.steps }),
  again: () => board.stage([]),
  next: () => open(exercises.indexOf(exercise) + 1),
  leave: () => find("#leave").click(),
};

onPress(main, () => PURPOSES[purpose()]());
onPress(undo, () => board.undo());
onPress(show, () => {
  const { moves, places } = exercise;
  if (moves) board.suggest({ side: "white", moves });
  else board.show({ ...scene(), lit: [...new Set(places)] });
  announce(moves ? moves.map(describeStep).join(" ") : [...new Set(places)].join(", "));
});
dots.forEach((dot, index) => dot.addEventListener("click", () => open(index)));

explainRefusals(board, (tried) => post(`/api/learn/${exercise.id}/why`, tried));
board.addEventListener("draft", () => {
  if (phase === "judging") return;
  tell("", "");
  enter("trying");
});
board.addEventListener("cube", () => choices.querySelector("button[value=double]")?.dispatchEvent(new Event("click")));
board.addEventListener("idle", (event) => {
  const { from, to } = /** @type {CustomEvent<{from: number, to?: number | null}>} */ (event).detail;
  if (phase === "rolling") warn(say("rollFirst"));
  else if (exercise.kind === "setup" && phase !== "right") to === undefined ? put(from) : drag(from, to);
  else if (exercise.kind === "point" && phase === "trying") judge({ places: [from] });
});

// Where both do not fit, the verdict takes the place of what was taught.
const [text, prompt] = [".text", "#prompt"].map((part) => find(part));
new MutationObserver(() => {
  text.classList.remove("crowded");
  text.classList.toggle("crowded", prompt.hasChildNodes() && text.scrollHeight > text.clientHeight);
}).observe(prompt, { childList: true });

/** @param {ReturnType<typeof progress>} [resumed] */
function openAsLinked(resumed) {
  const linked = parseInt(location.hash.slice(1)) - 1;
  open(linked in exercises ? linked : Math.max(0, exercises.findIndex((each) => !each.solved)), resumed);
}

addEventListener("hashchange", () => openAsLinked());
openAsLinked(carry("lesson", progress));
