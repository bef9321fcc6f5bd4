/** One drill: a position, the player's answer, and the verdict. */
/** @import { AnswerView, ClueView, DrillView } from "videau/views" */
import { Board } from "../shared/board/element.js";
import { carry } from "../shared/scripts/carry.js";
import { isShortcut, keyOf } from "../shared/scripts/keys.js";
import { showNotes } from "../shared/scripts/notes.js";
import { orient } from "../shared/scripts/options.js";
import { announce, describePlace, refuse, tell } from "../shared/scripts/panels.js";
import { explainRefusals } from "../shared/scripts/refusals.js";
import { embedded, enable, find, html, post, say, write } from "../shared/scripts/page.js";
import { showReasons } from "../shared/scripts/reasons.js";
import { showVerdict } from "../shared/scripts/verdict.js";

/** @type {DrillView} */
const view = embedded("view");
const api = `/api/drills/${view.key}`;
const board = find("videau-board", Board);
const actions = find(".actions");
const next = find("#next", HTMLAnchorElement);
const again = find("#again");
const page = find(".match");
const typed = find("#panel").querySelector("input");
/** On a small screen the panel is closed, so the player's note also goes under the verdict. */
const remark = find("#message").appendChild(html("p", { id: "remark", dir: "auto" }));
/** Whether the first answer was right. @type {boolean | undefined} */
let solved;
let clued = false;
let answering = false;
/** The answer whose verdict is on show. @type {object | null} */
let given = null;

/** Asks the question, for the first time or again. */
function begin() {
  [answering, given] = [false, null];
  page.classList.remove("answered", "missed", "solved");
  next.hidden = again.hidden = true;
  find("#verdict").hidden = true;
  write("#note", "");
  remark.textContent = "";
  showNotes(null);
  board.show(view.scene, { steps: view.steps ?? undefined });
  board.light([]);
  tell(view.about, view.question);
  announce(`${view.about}. ${view.question}`);
  refresh();
}

/** @param {object} request */
async function answer(request) {
  if (answering) return;
  answering = true;
  /** @type {AnswerView | undefined} */
  const outcome = await post(`${api}/answer`, { ...request, clued, chosen: view.inSet, version: 0 }).catch(refuse);
  if (!outcome) return void (answering = false);
  const { title, verdict, note } = outcome;
  given = request;
  solved ??= outcome.solved;
  if (solved) next.setAttribute("href", `${next.dataset.solved}`);
  if (typed) typed.value = "";
  find("#verdict").hidden = false;
  showVerdict(verdict, board, (arrows) => board.show({ ...view.scene, arrows }));
  tell(title, verdict.judgement);
  if (verdict.sign && verdict.reasons) showReasons(find("#prompt"), board, verdict.reasons);
  write("#note", note);
  remark.textContent = outcome.remark;
  showNotes({ link: view.link });
  announce(`${title} ${verdict.text} ${note} ${outcome.remark}`);
  page.classList.add("answered", verdict.sign ? "missed" : "solved");
  again.hidden = !verdict.sign;
  next.hidden = false;
  next.focus();
}

/** The play made on the board, or else the one typed and not yet sent. */
function play() {
  if (board.draft?.complete) return { verb: "play", moves: board.draft.steps };
  const text = board.draft && typed?.value.trim();
  return text ? { verb: "play", text } : null;
}

function confirmPlay() {
  const request = play();
  if (request) answer(request);
}

function refresh() {
  if (!board.draft) return;
  enable(find("[data-verb=play]"), play());
  enable(find("#undo"), board.draft.steps.length);
}

for (const button of actions.querySelectorAll("button")) {
  const { verb } = button.dataset;
  if (verb) button.onclick = verb === "play" ? confirmPlay : () => answer({ verb });
}
actions.querySelector("#undo")?.addEventListener("click", () => board.undo());
find("#clue").onclick = async () => {
  /** @type {ClueView | undefined} */
  const help = await post(`${api}/clue`).catch(refuse);
  if (!help || answering) return;
  clued = true;
  tell(view.question, help.clue);
  announce(help.clue);
};
again.onclick = () => {
  begin();
  if (board.draft) board.focusMovable();
  else actions.focus();
};
typed?.addEventListener("input", refresh);
typed?.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  answer({ verb: "play", text: typed.value });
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
  else if (keyOf(event) === "x") board.swapDice();
  else if (event.key === " ") confirmPlay();
  else return;
  event.preventDefault();
});

board.describe = describePlace;
orient(board);
begin();

// Only a switch of language names a daily drill: otherwise the address leads to whichever is next.
if (!view.inSet) {
  history.replaceState(null, "", next.href);
  addEventListener(
    "click",
    ({ target }) => {
      if (!(target instanceof Element && target.closest("a[hreflang]"))) return;
      const address = new URL(next.href);
      address.searchParams.set("key", view.key);
      history.replaceState(null, "", address);
    },
    true,
  );
}
const carried = carry("drill", () => ({ key: view.key, clued, solved, given, steps: board.draft?.steps }));
if (carried?.key === view.key) {
  ({ clued, solved } = carried);
  if (carried.given) answer(carried.given);
  else if (carried.steps?.length) board.stage(carried.steps);
}
