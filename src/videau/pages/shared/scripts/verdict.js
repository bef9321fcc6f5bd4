/** The engine's verdict: the ranked choices, and the grade of the one made with its reason. */
/** @import { Board } from "../board/element.js" */
/** @import { PlayView, RankingView, VerdictView } from "videau/views" */
import { find, html, write } from "./page.js";
import { askReasons, clearReasons, showReasons } from "./reasons.js";

/**
 * Fills the table, and returns its lines. `made` goes beside the choice that was made.
 * @param {RankingView} ranking @param {(index: number) => void} pick @param {Node | string} [made]
 */
export function showChoices({ headers, rows }, pick, made = "") {
  find("#ranked thead").replaceChildren(html("tr", {}, ...headers.map((text) => html("th", { scope: "col" }, text))));
  const lines = rows.map((row, index) => {
    const name = html(row.play ? "button" : "span", {}, `${row.rank ? `${row.rank}. ` : ""}${row.name} `, row.chosen ? made : "");
    const cells = row.cells.map((cell) => html("td", {}, cell));
    const className = row.best ? "best" : row.shallow ? "shallow" : "";
    return html("tr", { className, onclick: () => pick(index) }, html("th", { scope: "row" }, name), ...cells);
  });
  find("#ranked tbody").replaceChildren(...lines);
  return lines;
}

/**
 * Starts on the best choice after a mistake, and otherwise on the one made.
 * @param {VerdictView} verdict @param {Board} board @param {(play: PlayView | null) => void} draw
 */
export function showVerdict(verdict, board, draw) {
  find("#judgement").className = verdict.grade;
  write("#judgement", verdict.judgement);
  const lines = showChoices(verdict, select, html("span", { className: `mark ${verdict.grade}` }, verdict.sign || "✓"));

  /** @param {number} index */
  function select(index) {
    lines.forEach((line, at) => (line.ariaCurrent = `${at === index}`));
    draw(verdict.rows[index].play);
  }
  select(verdict.sign ? 0 : verdict.rows.findIndex((row) => row.chosen));
  explain(verdict, board);
}

/** A mistake links to its lesson. @param {VerdictView} verdict @param {Board} board */
async function explain({ reasons, question, sign }, board) {
  const [why, options] = [find("#why"), { lesson: Boolean(sign) }];
  write("#why-figures", reasons?.figures ?? "");
  if (reasons) return showReasons(why, board, reasons, options);
  if (!question) return clearReasons(why, board);
  const answer = await askReasons(why, board, question, options);
  if (answer) write("#why-figures", answer.figures);
}
