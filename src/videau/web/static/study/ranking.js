/** The engine's verdict beside the analysis board. It is asked one question at a time. */
/** @import { Move } from "../board/types.js" */
/** @import { Row, Study, Verdict } from "./types.js" */
import { moved } from "../board/types.js";
import { write } from "../match/panels.js";
import { find, html, post, say } from "../page.js";

export class Ranking {
  /** The play picked from the list, or made on the board. @type {Row | null} */
  chosen = null;
  #card = find("#verdict", HTMLElement);
  #list = find("#rows", HTMLElement);
  #depth = find("#depth", HTMLSelectElement);
  /** @type {Study | null} */
  #view = null;
  /** @type {Verdict} */
  #verdict = { rows: [], text: "", chances: "" };
  #asking = false;
  #rollingOut = false;

  /** @param {(moves: Move[]) => void} picked @param {() => void} changed */
  constructor(picked, changed) {
    this.picked = picked;
    this.changed = changed;
    this.#depth.addEventListener("change", () => this.ask(this.#view && { ...this.#view }));
    find("#roll-out", HTMLElement).addEventListener("click", () => {
      if (!this.#rollingOut) this.ask(this.#view && { ...this.#view }, true);
    });
  }

  /** @param {Study | null} view null when there is nothing to judge @param {boolean} [byRollout] */
  async ask(view, byRollout = false) {
    this.#rollingOut = byRollout;
    this.#view = view;
    this.#card.hidden = !view;
    this.#card.ariaBusy = "true";
    this.#verdict = { rows: [], text: "", chances: "" };
    this.chosen = null;
    write("#working", byRollout ? say("rollingOut") : "");
    if (!view || this.#asking) return;
    this.#asking = true;
    const route = view.link.replace("/analysis", byRollout ? "/api/analysis/rollout" : "/api/analysis/judge");
    /** @type {Verdict} */
    const verdict = await post(route, { depth: Number(this.#depth.value) }).catch((error) => {
      return { rows: [], text: error.message, chances: "" };
    });
    this.#asking = false;
    if (this.#view !== view) return void this.ask(this.#view, this.#rollingOut);
    this.#rollingOut = false;
    write("#working", "");
    write("#method", verdict.method ?? "");
    this.#verdict = verdict;
    this.#list.replaceChildren(...verdict.rows.map((row) => this.#line(row)));
    this.#card.classList.toggle("searched", verdict.rows.some((row) => row.depth !== undefined));
    this.#card.ariaBusy = "false";
    this.choose(null);
    this.changed();
  }

  /** Chooses the listed play that ends as these moves do, if any. @param {Move[] | null} moves */
  choose(moves) {
    if (!this.#view || this.#card.ariaBusy === "true") return;
    const { checkers, turn } = this.#view.scene;
    const outcome = (/** @type {Move[]} */ play) => JSON.stringify(moved(checkers, turn, play));
    const { rows, text, chances } = this.#verdict;
    this.chosen = (moves && rows.find((row) => row.moves && outcome(row.moves) === outcome(moves))) ?? null;
    [...this.#list.children].forEach((line, index) => {
      const current = rows[index] === this.chosen;
      line.querySelector("button")?.setAttribute("aria-current", `${current}`);
      const top = /** @type {HTMLElement} */ (line).offsetTop;
      const lowest = top + line.clientHeight - this.#list.clientHeight;
      if (current) this.#list.scrollTop = Math.min(top, Math.max(lowest, this.#list.scrollTop));
    });
    if (!this.chosen) this.#list.scrollTop = 0;
    const about = this.chosen ?? rows[0];
    write("#why", about?.why || text);
    write("#chances", about?.chances ?? chances);
  }

  /** @param {Row} row */
  #line({ name, equity, loss, best, depth, moves }) {
    const cells = [name, equity, loss, `${depth ?? ""}`].map((text) => html("span", {}, text, " "));
    const onclick = () => moves && this.#card.ariaBusy !== "true" && this.picked(moves);
    const content = moves ? html("button", { onclick }, ...cells) : html("div", {}, ...cells);
    return html("li", { className: best ? "best" : "" }, content);
  }
}
