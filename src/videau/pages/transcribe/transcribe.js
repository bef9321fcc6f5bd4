/** Keys, taps and moves on the board become commands, each read against the view that it finds. */
/** @import { Checkers, LegalStep, TranscriptView } from "videau/views" */
import { keyboard } from "../shared/scripts/keys.js";
import { Refusal, ROOT, find, html, post, say, write } from "../shared/scripts/page.js";
import { announce, describeStep, refuse, warn } from "../shared/scripts/panels.js";
import { explainRefusals } from "../shared/scripts/refusals.js";
import { watchKeys } from "./keyboard.js";
import { Queue, insist } from "./queue.js";
import { board, button, draw, games, isListing, show, state } from "./screen.js";
import { Sketch } from "./sketch.js";

const API = `/api/transcripts/${find("#draft").dataset.id}`;
const typed = find("#typed", HTMLInputElement);
const [resigning, unfinished, help, discarding] = ["#resigning", "#unfinished", "#help", "#discarding"].map((id) =>
  find(id, HTMLDialogElement),
);
const tab = Math.random().toString(36).slice(2);
let sent = 0;

const queue = new Queue(failed, () => {
  find("main").ariaBusy = `${queue.busy}`;
  write("#held", queue.held.map(({ label }) => label).join(" "));
  button("resume").hidden = !queue.held.length;
});

/** @param {unknown} error */
async function failed(error) {
  if (error instanceof Refusal && error.code === "stale") await ask("show", {});
  state.die = 0;
  draw();
  refuse(error);
}

/** @param {string} route @param {object} body */
async function ask(route, body) {
  /** @type {TranscriptView} */
  const view = await insist(`${API}/${route}`, body, () => warn(`${find("#message").dataset.retrying}`));
  show(view);
  const first = view.choosing ? view.plays[state.lit]?.label : "";
  announce([view.choosing ? "" : view.said, view.misfit, view.prompt, first].filter(Boolean).join(" "));
}

/** @param {string} verb @param {object} [fields] */
function send(verb, fields) {
  const { view, inserting } = state;
  sent += 1;
  return ask("type", { verb, at: view.at, revision: view.revision, token: `${tab}.${sent}`, insert: inserting, ...fields });
}

const go = (/** @type {number[] | null} */ at) => ask("show", { at });

/** @param {Partial<typeof state>} changes */
function change(changes) {
  Object.assign(state, { illegal: null }, changes);
  draw();
}

/** @param {number} face */
async function enterDie(face) {
  const { die, sketch, view } = state;
  if (sketch) return;
  if (!die) change({ die: face });
  else if (die === face && view.tie) {
    change({ die: 0 });
    warn(view.tie);
  } else {
    await send("roll", { dice: [die, face] });
    queue.held = []; // The typist has gone on without them.
  }
}

/** @param {string} text */
async function play(text, anyway = false) {
  try {
    await send("play", { text, anyway });
  } catch (error) {
    if (error instanceof Refusal && error.code === "recordable") state.illegal = text;
    throw error;
  }
}

/** @param {number} index */
function pick(index) {
  const chosen = isListing() && state.view.plays[index];
  if (!chosen) throw new Refusal("invalid", say("notNow"));
  return play(chosen.text);
}

/** @param {number} number @returns {unknown} */
function enterDigit(number) {
  if (resigning.open) return state.view.resignations.some(({ value }) => value === number) && resign(number);
  // A typist who has not seen the refusal yet is already at the next turn.
  if (state.illegal !== null) return queue.held.push({ label: `${number}`, act: () => enterDigit(number) });
  if (!number) return state.view.can.includes("no_roll") && send("no_roll");
  if (state.view.choosing && isListing() && !state.die) return pick(number - 1);
  return number <= 6 && enterDie(number);
}

/** @param {number} by */
function light(by) {
  if (resigning.open) return find("[name=resigner]:not(:checked)").click();
  if (!isListing()) return go(by < 0 ? state.view.previous : state.view.next);
  const { plays } = state.view;
  change({ die: 0, lit: (state.lit + by + plays.length) % plays.length });
  return announce(plays[state.lit].label);
}

/** @param {number} value */
function resign(value) {
  // The focus would linger in the closed dialog until the next frame, and take the next key.
  for (const control of resigning.querySelectorAll("button, input")) /** @type {HTMLElement} */ (control).blur();
  resigning.close();
  return send("resign", { side: Number(find("[name=resigner][value=black]", HTMLInputElement).checked), value });
}

function askWhoResigns() {
  const { can, behind, resignations } = state.view;
  if (!can.includes("resign")) return;
  find(`[name=resigner][value=${behind}]`, HTMLInputElement).checked = true;
  const offers = resignations.map(({ value, label }) => {
    const onclick = () => queue.push("", () => resign(value));
    return html("button", { type: "button", className: "button", onclick }, label, html("kbd", { ariaHidden: "true" }, `${value}`));
  });
  find("#resignations").replaceChildren(...offers);
  resigning.showModal();
  offers[0].focus();
}

async function save() {
  const { address } = await post(`${API}/finish`, { revision: state.view.revision });
  queue.busy = false;
  location.assign(ROOT + address);
}

function finish() {
  const { next_misfit: misfit, whole } = state.view;
  if (misfit) return go(misfit);
  return whole ? save() : unfinished.showModal();
}

/** @param {Checkers} checkers */
function recordBoard({ white, black }) {
  return send("board", { checkers: [white, black] });
}

/** @param {(sketch: Sketch) => unknown} act */
function sketch(act) {
  if (state.sketch) act(state.sketch);
  draw();
}

function erase() {
  if (state.sketch) return sketch((each) => each.undo());
  if (state.die || state.inserting || state.illegal !== null) return change({ die: 0, inserting: false });
  if (board.draft?.steps.length) return board.undo();
  return state.view.can.includes("undo") && send("undo");
}

function enter() {
  if (resigning.open) return resign(1);
  if (state.illegal !== null) return play(state.illegal, true).then(() => queue.resume());
  if (state.sketch) return recordBoard(state.sketch.checkers);
  // Pressed out of habit after a forced play, it does nothing.
  return isListing() && !state.die && pick(state.lit);
}

/** A command that is sent only where the view offers it. @param {TranscriptView["can"][number]} verb */
const offered = (verb) => () => state.view.can.includes(verb) && send(verb);

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  ...Object.fromEntries(["double", "take", "pass", "beaver"].map((verb) => [verb, () => send(verb)])),
  raccoon: () => send("beaver"),
  no_roll: offered("no_roll"),
  accept: offered("accept"),
  delete: offered("delete"),
  redo: offered("redo"),
  swap: offered("swap"),
  drop_game: offered("drop_game"),
  resign: askWhoResigns,
  enter,
  anyway: enter,
  record: enter,
  erase,
  up: () => light(-1),
  down: () => light(1),
  previous: () => (resigning.open ? light(-1) : go(state.view.previous)),
  next: () => (resigning.open ? light(1) : go(state.view.next)),
  first: () => go([state.view.at[0], 0]),
  end: () => go(null),
  misfit: () => state.view.next_misfit && go(state.view.next_misfit),
  insert: () => state.view.can.includes("delete") && change({ inserting: true, die: 0, sketch: null }),
  board() {
    const { can, left, scene } = state.view;
    if (state.sketch) return enter();
    return can.includes("board") && change({ sketch: new Sketch(left, scene.turn), die: 0 });
  },
  other: () => (state.sketch ? sketch((each) => each.turn()) : board.draft && board.swapDice()),
  cancel() {
    queue.held = [];
    change({ die: 0, inserting: false, sketch: null });
  },
  resume() {
    change({});
    queue.resume();
  },
  finish,
  won: finish,
  save,
  help: () => help.showModal(),
  discard: () => discarding.showModal(),
};

watchKeys({
  isResigning: () => resigning.open,
  isMoving: () => Boolean(board.draft || state.sketch),
  digit: (number) => queue.push(`${number}`, () => enterDigit(number)),
  command(name, label, repeated) {
    // The field takes the focus at once, or the keys meant for it would be read as commands.
    if (name === "notation") typed.focus();
    else if (!(repeated && queue.busy)) queue.push(label, COMMANDS[name]);
  },
});

addEventListener("click", (event) => {
  const pressed = /** @type {Element} */ (event.target).closest("button");
  if (!pressed || pressed.ariaDisabled === "true") return;
  const { command, die } = pressed.dataset;
  const [seen, index] = [state.view, Number(pressed.value)];
  if (command) queue.push("", COMMANDS[command]);
  else if (die) queue.push(die, () => enterDie(Number(die)));
  else if (pressed.closest("#plays")) queue.push("", () => state.view === seen && pick(index));
  else if (pressed.closest("#lines")) queue.push("", () => go([seen.at[0], index]));
  // On a phone these lie below the board, where their effect is.
  if (pressed.closest("#lines") || ["misfit", "insert", "board"].includes(`${command}`)) board.scrollIntoView({ block: "nearest" });
  // What was clicked gives up the focus, so that Enter goes on taking plays.
  if (event.detail) pressed.blur();
});

function leaveFocus() {
  const focus = document.activeElement;
  if (focus instanceof SVGElement || focus === games) /** @type {HTMLElement} */ (focus).blur();
}

games.addEventListener("change", () => {
  const game = games.selectedIndex;
  if (!keyboard) leaveFocus();
  queue.push("", () => go([game, 0]));
});

find("#typed-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = typed.value;
  typed.value = "";
  // Someone who types the dice there too has no use for the other keys.
  if (!/^\s*[1-6]-?[1-6]\s*:|^\s*[1-6]{2}(\s|$)/.test(text)) typed.blur();
  queue.push(text || "⏎", async () => {
    try {
      await (text.trim() ? play(text) : enter());
    } catch (error) {
      if (state.illegal === null && text) {
        typed.value ||= text;
        typed.focus();
      }
      throw error;
    }
  });
});

explainRefusals(board, (tried) => post(`${API}/why`, { ...tried, at: state.view.at }));

board.addEventListener("draft", (event) => {
  const { draft } = board;
  announce(/** @type {CustomEvent<LegalStep[]>} */ (event).detail.map(describeStep).join(" "));
  if (!draft?.complete) return;
  const [seen, text] = [state.view, draft.steps.map(({ from, to }) => `${from}/${to}`).join(" ")];
  leaveFocus();
  queue.push("", () => state.view === seen && play(text));
});
board.addEventListener("dice", () => board.draft && board.swapDice());
board.addEventListener("cube", () => queue.push("", offered("double")));
board.addEventListener("click", (event) => event.detail && leaveFocus());
board.addEventListener("idle", (event) => {
  const { from, to } = /** @type {CustomEvent<{from: number, to?: number | null}>} */ (event).detail;
  if (state.sketch) sketch((each) => (to === undefined ? each.tap(from) : each.move(from, to ?? from)));
});
// The board lets only the side on turn be dragged, so the turn goes to whichever is touched.
board.addEventListener(
  "pointerdown",
  (event) => {
    const { place } = /** @type {SVGElement} */ (event.target).dataset;
    if (state.sketch?.lifted !== null) return;
    // Outside that side's places lie the other's bar and tray.
    sketch((each) => (place === undefined ? each.turn() : each.grasp(Number(place))));
  },
  true,
);

show(state.view);
queue.changed();
