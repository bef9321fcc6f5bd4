/** The engine's verdict beside the analysis board. It is asked one question at a time. */
/** @import { AnalysisView, MoveView, StudyView } from "videau/views" */
import { Board } from "../shared/board/element.js";
import { moved } from "../shared/board/types.js";
import { find, post, write } from "../shared/scripts/page.js";
import { askReasons, clearReasons } from "../shared/scripts/reasons.js";
import { showChoices } from "../shared/scripts/verdict.js";

/** @typedef {{view: StudyView, moves?: MoveView[] | null}} Question */

/** @type {AnalysisView} */
const NOTHING = { headers: [], rows: [], text: "", chances: "", method: "" };

export class Ranking {
  #card = find("#verdict");
  #board = find("videau-board", Board);
  #why = find("#why");
  #list = find("#rows");
  #depth = find("#depth", HTMLSelectElement);
  #again = find("#ask-again");
  /** The latest question, and the one that the list answers. @type {Question | null} */
  #wanted = null;
  /** @type {Question | null} */
  #answered = null;
  #verdict = NOTHING;
  /** @type {HTMLElement[]} */
  #lines = [];
  /** The play picked from the list, or made on the board. @type {MoveView[] | null} */
  #moves = null;
  #asking = false;

  /** @param {(moves: MoveView[]) => void} picked */
  constructor(picked) {
    this.picked = picked;
    this.#depth.addEventListener("change", () => this.judge(this.#wanted?.view ?? null, this.#moves));
    this.#again.addEventListener("click", () => this.#ask(this.#wanted && { ...this.#wanted }));
  }

  /** @param {StudyView | null} view null when there is nothing to judge @param {MoveView[] | null} moves */
  judge(view, moves) {
    this.#moves = moves;
    this.#ask(view && { view, moves });
  }

  /** Marks the play that ends as these moves do, and has it judged if it was not. @param {MoveView[] | null} moves */
  choose(moves) {
    this.#moves = moves;
    const question = this.#answered;
    if (!question || question !== this.#wanted) return;
    const { checkers, turn } = question.view.scene;
    const outcome = (/** @type {MoveView[]} */ play) => JSON.stringify(moved(checkers, turn, play));
    const isChosen = (/** @type {MoveView[] | null | undefined} */ play) => moves && play && outcome(play) === outcome(moves);
    const { rows, text, chances } = this.#verdict;
    const chosen = rows.find((row) => isChosen(row.play?.moves));
    const unjudged = moves && rows.length && !chosen?.cells[0];
    if (unjudged && !isChosen(question.moves)) return void this.#ask({ view: question.view, moves });
    this.#lines.forEach((line, index) => {
      const current = rows[index] === chosen;
      line.ariaCurrent = `${current}`;
      const top = line.offsetTop - this.#lines[0].offsetTop;
      const lowest = line.offsetTop + line.clientHeight - this.#list.clientHeight;
      if (current) this.#list.scrollTop = Math.min(top, Math.max(lowest, this.#list.scrollTop));
    });
    if (!chosen) this.#list.scrollTop = 0;
    const about = chosen ?? rows[0];
    if (about?.question) askReasons(this.#why, this.#board, about.question, { lesson: false });
    else clearReasons(this.#why, this.#board, text);
    write("#chances", about?.chances ?? chances);
  }

  /** @param {Question | null} question */
  async #ask(question) {
    if (question?.view !== this.#wanted?.view) clearReasons(this.#why, this.#board);
    this.#wanted = question;
    this.#card.hidden = !question;
    this.#card.setAttribute("aria-busy", "true");
    this.#again.hidden = true;
    if (!question || this.#asking) return;
    this.#asking = true;
    const route = question.view.link.replace("/analysis", "/api/analysis/judge");
    /** @type {AnalysisView & {failed?: boolean}} */
    const verdict = await post(route, { depth: Number(this.#depth.value), moves: question.moves }).catch((error) => {
      return { ...NOTHING, text: error.message, failed: true };
    });
    this.#asking = false;
    if (this.#wanted !== question) return void this.#ask(this.#wanted);
    const focused = this.#list.contains(document.activeElement);
    [this.#answered, this.#verdict] = [question, verdict];
    write("#method", verdict.method);
    this.#again.hidden = !verdict.failed;
    this.#lines = showChoices(verdict, (index) => {
      const { play } = verdict.rows[index];
      if (play && this.#answered?.view === this.#wanted?.view) this.picked(play.moves);
    });
    this.#card.setAttribute("aria-busy", "false");
    this.choose(this.#moves);
    const current = this.#list.querySelector("[aria-current=true] button");
    if (focused && current instanceof HTMLElement) current.focus();
  }
}
