/** The match page: wires the board, the buttons, the keys and the typed moves to the seat. */
/** @import { ActionRequest, HintView, LegalStep, PositionInWords, PositionToSave, Win } from "videau/views" */
/** @import { Verb } from "./seat.js" */
import { Board } from "../shared/board/element.js";
import { moved } from "../shared/board/types.js";
import { carry } from "../shared/scripts/carry.js";
import { Tutor } from "./tutor.js";
import { closeDrawer, openDrawer } from "../shared/scripts/drawer.js";
import { isShortcut, keyOf, keyboard } from "../shared/scripts/keys.js";
import { Refusal, embedded, enable, find, post, say, write } from "../shared/scripts/page.js";
import { askDice, choose, confirmed } from "./dialogs.js";
import { Link } from "../shared/scripts/link.js";
import { savePosition } from "../shared/scripts/notes.js";
import { bindOptions, options, orient, remember } from "../shared/scripts/options.js";
import { announce, describePlace, describeStep, refuse, showPips, tell, warn } from "../shared/scripts/panels.js";
import { showReasons } from "../shared/scripts/reasons.js";
import { explainRefusals } from "../shared/scripts/refusals.js";
import { followRematch } from "./rematch.js";
import { showLive, showPrivateLink, signTab } from "./remote.js";
import { Seat } from "./seat.js";
import { sound } from "../shared/scripts/sound.js";
import { commandsFor, diceCommand } from "./typed.js";

const page = find(".match");
const board = find("videau-board", Board);
const main = find("#main-action");
const typed = find("#typed", HTMLInputElement);
const api = `/api/matches/${page.dataset.match}`;
const offline = find("#offline");
const buttons = [...document.querySelectorAll("button")].filter((button) => button.dataset.do);
let started = false;
let connected = false;

board.describe = describePlace;
const link = new Link(api, {
  view(view) {
    // The seat has changed devices, or the server has come back from a backup.
    const rewound = !connected && view.version < seat.view.version;
    if (view.you !== seat.view.you || rewound) return location.reload();
    offline.hidden = true;
    if (!connected && document.querySelector(".refusal")) tell(seat.view.said, seat.view.prompt);
    seat.receive(view);
    if (!connected) seat.automate();
    connected = true;
  },
  live: showLive,
  trouble: warn,
  lost: () => (offline.hidden = connected = false),
});
const seat = new Seat(board, `${page.dataset.match}`, link, embedded("view"), () => started && refresh());
const tutor = new Tutor(seat);

seat.refused = async (error, request) => {
  if (!(error instanceof Refusal && error.code === "last_roll")) return refuse(error);
  const question = { title: say("lastRollTitle"), text: error.message, yes: say("confirm") };
  if (await confirmed(question)) seat.send({ ...request, sure: true });
};

/** @param {ActionRequest["verb"]} verb */
async function askThenSend(verb) {
  const question = seat.view.questions[verb];
  if (!question || (await confirmed(question))) seat.send({ verb });
}

/** Those that are more than a verb to send. `run` checks that each is available. @type {Record<string, () => unknown>} */
const COMMANDS = {
  main() {
    if (seat.can("rematch")) return find("#rematch", HTMLFormElement).requestSubmit();
    if (seat.can("ready")) return seat.send({ verb: "ready" });
    return seat.can("roll") ? COMMANDS.roll() : COMMANDS.confirm();
  },
  async roll() {
    const entered = seat.view.realDice ? await askDice(seat.view) : {};
    if (entered) seat.send({ verb: "roll", ...entered });
  },
  async correct() {
    const entered = await askDice(seat.view, seat.view.correction);
    if (entered) seat.send({ verb: "correct", ...entered });
  },
  confirm: () => seat.send({ verb: "play", moves: board.draft?.steps }),
  undo: () => board.undo(),
  swap: () => board.swapDice(),
  async resign() {
    const { resignations } = seat.view;
    const value = await choose(say("resignTitle"), resignations.length > 1 ? say("resignText") : "", resignations);
    if (value) seat.send({ verb: "resign", value: /** @type {Win} */ (Number(value)) });
  },
  async hint() {
    const { view } = seat;
    tell("", say("thinking"));
    /** @type {HintView | void} */
    const hint = await post(`${api}/hint`, { version: view.version }).catch(refuse);
    if (!hint || seat.view !== view) return;
    announce(`${hint.text} ${hint.detail}`);
    if (hint.moves.length) board.suggest({ side: view.scene.turn, moves: hint.moves });
    tell(hint.detail, hint.text);
    if (hint.reasons) showReasons(find("#said"), board, hint.reasons, { brief: true });
  },
  async position() {
    /** @type {PositionInWords | void} */
    const told = await post(`${api}/position`, { version: seat.view.version }).catch(refuse);
    if (!told) return;
    tell("", told.text);
    announce(told.text);
  },
  async save() {
    /** @type {PositionToSave | void} */
    const spot = await post(`${api}/spot`, { version: seat.view.version }).catch(refuse);
    if (spot) savePosition(spot);
  },
  device: () => showPrivateLink(api).catch(refuse),
  options: () => find("#options", HTMLDialogElement).showModal(),
  help() {
    find("#keys", HTMLDetailsElement).open = keyboard || matchMedia("(hover: hover)").matches;
    find("#help", HTMLDialogElement).showModal();
  },
  understood() {
    remember({ cubeExplained: true });
    refresh();
  },
};

/** @param {string} name @returns {boolean} */
function available(name) {
  const { draft } = board;
  if (name === "main") return ["roll", "ready", "rematch", "confirm"].some(available);
  if (name === "confirm") return seat.can("play") && Boolean(draft?.complete);
  if (name === "undo") return seat.can("play") && Boolean(draft?.steps.length);
  if (name === "swap") return seat.can("play");
  if (name === "save") return seat.settled && !seat.view.result;
  if (["position", "device", "options", "help", "understood"].includes(name)) return true;
  return seat.can(/** @type {Verb} */ (name));
}

/** The rule that forbids a command, if one does. @param {string} name */
function ruleAgainst(name) {
  return name === "double" ? seat.view.noDouble : null;
}

/** @param {string} name */
function run(name) {
  const why = ruleAgainst(name);
  if (!available(name)) return why && warn(why.message, why.rule);
  return name in COMMANDS ? COMMANDS[name]() : askThenSend(/** @type {ActionRequest["verb"]} */ (name));
}

function refresh() {
  const { view } = seat;
  const offered = (/** @type {string} */ verb) => view.can.some((each) => each === verb);
  const answering = offered("take") || offered("accept");
  /** @type {Record<string, boolean>} */
  const shown = { main: !answering, undo: !answering && !offered("double") && !view.result, correct: !answering && !view.result };
  for (const button of buttons) {
    const name = `${button.dataset.do}`;
    enable(button, available(name));
    if (button.closest(".actions") && name !== "hint") button.hidden = !(shown[name] ?? offered(name));
  }
  const rollLabel = say(view.ready ? "ready" : view.realDice ? "enterDice" : "roll");
  main.textContent = view.result?.next ?? (offered("play") ? say("confirm") : rollLabel);
  find("#result").hidden = !view.result;
  write("#result-title", view.result?.title ?? "");
  write("#result-text", view.result?.text ?? "");
  find("#result-replay", HTMLAnchorElement).search = `game=${view.game}`;
  // Once no game can follow, the main button says the same.
  document.querySelector("#result-again")?.toggleAttribute("hidden", offered("rematch"));
  find("#crawford").hidden = !view.scene.crawford;
  tutor.refresh();
  if (page.dataset.byLink === "spectator") followRematch(view);
  if (page.dataset.byLink) signTab(view);
  refreshCubeTip(offered("double") || offered("take"));
  page.dataset.version = seat.settled ? `${view.version}` : "";
  page.classList.toggle("no-pips", !options.pips);
  if (keyboard && seat.settled) leadFocus();
}

/** The cube is explained once, until the player reads it or plays on. @param {boolean} cubeInPlay */
function refreshCubeTip(cubeInPlay) {
  const tip = find("#cube-tip");
  if (!tip.hidden && !cubeInPlay) remember({ cubeExplained: true });
  const wanted = cubeInPlay && !options.cubeExplained;
  if (wanted && tip.hidden) announce(`${tip.querySelector("p")?.textContent}`);
  tip.hidden = !wanted;
}

/** Takes a keyboard player's focus to what comes next, unless they are busy elsewhere. */
function leadFocus() {
  const focus = document.activeElement;
  if (focus !== document.body && !focus?.closest("videau-board, .actions, #cube-tip")) return;
  if (board.draft && !board.draft.complete) board.focusMovable();
  else if (!main.hidden) main.focus();
  else if (!focus?.matches(".actions :not([hidden])")) find(".actions").focus();
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    closeDrawer();
    run(`${button.dataset.do}`);
  });
}

board.addEventListener("dice", () => run(available("main") ? "main" : "swap"));
board.addEventListener("cube", () => run("double"));
board.addEventListener("idle", () => {
  if (seat.can("roll") && !seat.view.result) warn(say("rollFirst"));
});

board.addEventListener("draft", (event) => {
  const steps = /** @type {CustomEvent<LegalStep[]>} */ (event).detail;
  const { draft } = board;
  if (!draft) return;
  const { scene, said, prompt } = seat.view;
  const next = draft.complete ? say("complete") : say("nextDie", { die: draft.nextDie });
  if (steps.length) sound(steps.some((step) => step.hit) ? "hit" : "move");
  showPips(moved(scene.checkers, scene.turn, draft.steps));
  tell(said, draft.steps.length ? next : prompt);
  board.light([]); // The sentence that lit those points has gone.
  announce([...steps.map(describeStep), next].join(" "));
  refresh();
});

explainRefusals(board, (tried) => post(`${api}/why`, { version: seat.view.version, ...tried }));

find("#typed-form", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typed.value;
  if (!text.trim()) return main.click();
  const commands = commandsFor(text);
  const command = commands.find((name) => available(name) || ruleAgainst(name));
  if (command) {
    typed.value = "";
    return run(command);
  }
  if (commands.length || !seat.settled) {
    typed.select();
    return warn(say("notNow"));
  }
  const rolling = seat.view.realDice && seat.can("roll");
  const accepted = await seat.send(diceCommand(text) ?? { verb: rolling ? "roll" : "play", text });
  if (accepted && typed.value === text) typed.value = "";
  else if (!accepted) typed.select();
});

/** @type {Record<string, string>} */
const KEYS = { " ": "main", Backspace: "undo", x: "swap", c: "correct", d: "double", h: "hint", p: "position", "?": "help" };

addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  if (event.key === "/") {
    event.preventDefault();
    openDrawer();
    return typed.focus();
  }
  const name = KEYS[keyOf(event)];
  if (!name) return;
  event.preventDefault();
  if (event.repeat) return;
  if (name === "main") main.click();
  else run(name);
});

function applyOptions() {
  orient(board);
  refresh();
}

bindOptions(find("#options form", HTMLFormElement), applyOptions);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => dialog.returnValue === "yes" || seat.automate());
}
document.addEventListener("notes-changed", (event) => {
  if (!(/** @type {CustomEvent<{saved: boolean}>} */ (event).detail.saved)) return;
  const saved = `${find("#notes").dataset.saved}`;
  tell(saved, seat.view.prompt);
  announce(saved);
});
const log = find("#log");
new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
started = true;
applyOptions();

const unconfirmed = carry("play", () => ({ version: seat.view.version, moves: board.draft?.steps ?? [] }));
if (unconfirmed?.version === seat.view.version && unconfirmed.moves.length) board.stage(unconfirmed.moves);
