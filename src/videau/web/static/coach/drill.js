/** One drill: a position from the player's own game, their answer, and the verdict. */
/** @import { Scene, Steps } from "../board/types.js" */
/** @import { Verdict } from "./verdict.js" */
import { Board } from "../board/element.js";
import { isShortcut } from "../keys.js";
import { options } from "../match/options.js";
import { announce, describePlace, refuse, tell, write } from "../match/panels.js";
import { explainRefusals } from "../match/refusals.js";
import { embedded, find, post, say } from "../page.js";
import { showVerdict } from "./verdict.js";

/** @type {{key: string, scene: Scene, steps: Steps | null, question: string, about: string}} */
const view = embedded("view");
const api = `/api/drills/${view.key}`;
const board = find("videau-board", Board);
const actions = find(".actions", HTMLElement);
const next = find("#next", HTMLAnchorElement);
const confirmButton = actions.querySelector("[data-verb=play]");
const undo = actions.querySelector("#undo");
const form = document.querySelector("form");
let clued = false;
let answering = false;

/** @param {object} request */
async function answer(request) {
  if (answering) return;
  answering = true;
  /** @type {{title: string, verdict: Verdict, note: string} | undefined} */
  const outcome = await post(`${api}/answer`, { ...request, clued, version: 0 }).catch(refuse);
  if (!outcome) return void (answering = false);
  const { title, verdict, note } = outcome;
  showVerdict(verdict, (arrows) => board.show({ ...view.scene, arrows }));
  tell(title, verdict.sign ? `${verdict.better} ${verdict.text}`.trim() : verdict.judgement);
  write("#note", note);
  announce(`${title} ${verdict.text} ${note}`);
  find(".match", HTMLElement).classList.add("answered", verdict.sign ? "missed" : "solved");
  next.hidden = false;
  next.focus();
}

function confirmPlay() {
  if (board.draft?.complete) answer({ verb: "play", moves: board.draft.steps });
}

function refresh() {
  const { draft } = board;
  if (!draft || !confirmButton || !undo) return;
  confirmButton.ariaDisabled = `${!draft.complete}`;
  undo.ariaDisabled = `${!draft.steps.length}`;
}

for (const button of actions.querySelectorAll("button")) {
  const { verb } = button.dataset;
  if (verb) button.onclick = verb === "play" ? confirmPlay : () => answer({ verb });
}
undo?.addEventListener("click", () => board.undo());
find("#clue", HTMLElement).onclick = async () => {
  const given = await post(`${api}/clue`, {}).catch(refuse);
  if (!given || answering) return;
  clued = true;
  tell(view.question, given.clue);
  announce(given.clue);
};
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  answer({ verb: "play", text: find("#typed", HTMLInputElement).value });
});
board.addEventListener("dice", () => (board.draft?.complete ? confirmPlay() : board.draft && board.swapDice()));
board.addEventListener("draft", () => {
  const { draft } = board;
  if (!draft) return;
  const prompt = draft.complete ? say("complete") : say("nextDie", { die: draft.nextDie });
  if (draft.steps.length) tell(view.question, prompt);
  else tell(view.about, view.question);
  announce(prompt);
  refresh();
});
explainRefusals(board, (tried) => post(`${api}/why`, { version: 0, ...tried }));
addEventListener("keydown", (event) => {
  if (!board.draft || !isShortcut(event)) return;
  if (event.key === "Backspace") board.undo();
  else if (event.key === "x") board.swapDice();
  else if (event.key === " ") confirmPlay();
  else return;
  event.preventDefault();
});

board.describe = describePlace;
board.setAttribute("home", options.homeLeft ? "left" : "right");
board.show(view.scene, { steps: view.steps ?? undefined });
tell(view.about, view.question);
announce(`${view.about}. ${view.question}`);
refresh();
