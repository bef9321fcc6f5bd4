/** The engine's verdict: the ranked choices, and the grade of the one made with its reason. */
/** @import { PlayView, RankingView, VerdictView } from "videau/views" */
import { find, html, write } from "./page.js";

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
 * @param {VerdictView} verdict @param {(play: PlayView | null) => void} draw
 */
export function showVerdict(verdict, draw) {
  find("#judgement").className = verdict.grade;
  write("#judgement", verdict.judgement);
  write("#why", verdict.text);
  write("#why-figures", verdict.figures);
  const lines = showChoices(verdict, select, html("span", { className: `mark ${verdict.grade}` }, verdict.sign || "✓"));

  /** @param {number} index */
  function select(index) {
    lines.forEach((line, at) => (line.ariaCurrent = `${at === index}`));
    draw(verdict.rows[index].play);
  }
  select(verdict.sign ? 0 : verdict.rows.findIndex((row) => row.chosen));
}
