/** The engine's verdict beside the analysis board. It is asked one question at a time. */
/** @import { Move } from "../shared/board/types.js" */
/** @import { Row, Study, Verdict } from "./types.js" */
import { moved } from "../shared/board/types.js";
import { write } from "../shared/scripts/panels.js";
import { find, html, post, say } from "../shared/scripts/page.js";

/** @typedef {{view: Study, byRollout?: boolean, moves?: Move[] | null}} Question */

export class Ranking {
  #card = find("#verdict", HTMLElement);
  #list = find("#rows", HTMLElement);
  #depth = find("#depth", HTMLSelectElement);
  #again = find("#ask-again", HTMLElement);
  /** The latest question, and the one that the list answers. @type {Question | null} */
  #wanted = null;
  /** @type {Question | null} */
  #answered = null;
  /** @type {Verdict} */
  #verdict = { rows: [], text: "", chances: "" };
  /** The play picked from the list, or made on the board. @type {Move[] | null} */
  #moves = null;
  #asking = false;

  /** @param {(moves: Move[]) => void} picked */
  constructor(picked) {
    this.picked = picked;
    this.#depth.addEventListener("change", () => this.judge(this.#wanted?.view ?? null, this.#moves));
    this.#again.addEventListener("click", () => this.#ask(this.#wanted && { ...this.#wanted }));
    find("#roll-out", HTMLElement).addEventListener("click", () => {
      const wanted = this.#wanted;
      if (wanted && !(wanted.byRollout && this.#asking)) this.#ask({ view: wanted.view, byRollout: true });
    });
  }

  /** @param {Study | null} view null when there is nothing to judge @param {Move[] | null} moves */
  judge(view, moves) {
    this.#moves = moves;
    this.#ask(view && { view, moves });
  }

  /** Marks the play that ends as these moves do, and has it judged if it was not. @param {Move[] | null} moves */
  choose(moves) {
    this.#moves = moves;
    const question = this.#answered;
    if (!question || question !== this.#wanted) return;
    const { checkers, turn } = question.view.scene;
    const outcome = (/** @type {Move[]} */ play) => JSON.stringify(moved(checkers, turn, play));
    const isChosen = (/** @type {Move[] | null | undefined} */ play) => moves && play && outcome(play) === outcome(moves);
    const { rows, text, chances } = this.#verdict;
    const chosen = rows.find((row) => isChosen(row.moves));
    const unjudged = moves && rows.length && !chosen?.equity && !question.byRollout;
    if (unjudged && !isChosen(question.moves)) return void this.#ask({ view: question.view, moves });
    [...this.#list.children].forEach((line, index) => {
      const current = rows[index] === chosen;
      line.querySelector("button")?.setAttribute("aria-current", `${current}`);
      const top = /** @type {HTMLElement} */ (line).offsetTop;
      const lowest = top + line.clientHeight - this.#list.clientHeight;
      if (current) this.#list.scrollTop = Math.min(top, Math.max(lowest, this.#list.scrollTop));
    });
    if (!chosen) this.#list.scrollTop = 0;
    const about = chosen ?? rows[0];
    write("#why", about?.why || text);
    write("#chances", about?.chances ?? chances);
  }

  /** @param {Question | null} question */
  async #ask(question) {
    this.#wanted = question;
    this.#card.hidden = !question;
    this.#card.setAttribute("aria-busy", "true");
    this.#again.hidden = true;
    write("#working", question?.byRollout ? say("rollingOut") : "");
    if (!question || this.#asking) return;
    this.#asking = true;
    const route = question.view.link.replace("/analysis", `/api/analysis/${question.byRollout ? "rollout" : "judge"}`);
    /** @type {Verdict & {failed?: boolean}} */
    const verdict = await post(route, { depth: Number(this.#depth.value), moves: question.moves }).catch((error) => {
      return { rows: [], text: error.message, chances: "", failed: true };
    });
    this.#asking = false;
    if (this.#wanted !== question) return void this.#ask(this.#wanted);
    const focused = this.#list.contains(document.activeElement);
    [this.#answered, this.#verdict] = [question, verdict];
    write("#working", "");
    write("#method", verdict.method ?? "");
    this.#again.hidden = !verdict.failed;
    this.#list.replaceChildren(...verdict.rows.map((row) => this.#line(row)));
    this.#card.classList.toggle("searched", verdict.rows.some((row) => row.depth !== undefined));
    this.#card.setAttribute("aria-busy", "false");
    this.choose(this.#moves);
    const current = this.#list.querySelector("[aria-current=true]");
    if (focused && current instanceof HTMLElement) current.focus();
  }

  /** @param {Row} row */
  #line({ name, equity, loss, best, depth, moves }) {
    const cells = [name, equity, loss, depth].map((text) => html("span", {}, `${text ?? ""} `));
    const onclick = () => moves && this.#answered?.view === this.#wanted?.view && this.picked(moves);
    const content = moves ? html("button", { onclick }, ...cells) : html("div", {}, ...cells);
    return html("li", { className: best ? "best" : "" }, content);
  }
}
