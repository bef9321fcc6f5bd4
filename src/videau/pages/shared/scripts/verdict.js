/**
 * A judged decision: its grade, the reason, and the ranked choices. `videau.web.coach` builds it.
 *
 * @import { Play } from "../board/types.js"
 * @typedef {{rank: number, name: string, cells: string[], play: Play | null, chosen: boolean, shallow: boolean}} Row
 *
 * @typedef {object} Verdict
 * @property {string} choice what the player did
 * @property {string} grade
 * @property {string} gradeName empty unless it is a mistake, as is the sign
 * @property {string} sign
 * @property {string} judgement
 * @property {string} better leads into the text, where that tells of a better play
 * @property {string} text
 * @property {string} figures
 * @property {string} clue
 * @property {string} method how deep the engine looked
 * @property {string[]} headers
 * @property {Row[]} rows best first
 */
import { write } from "./panels.js";
import { find, html } from "./page.js";

/**
 * Starts on the best choice after a mistake, and otherwise on the one made.
 * @param {Verdict} verdict @param {(play: Play | null) => void} draw
 */
export function showVerdict(verdict, draw) {
  find("#judgement", HTMLElement).className = verdict.grade;
  write("#judgement", verdict.judgement);
  write("#why", verdict.text);
  write("#why-figures", verdict.figures);
  const headers = verdict.headers.map((text) => html("th", { scope: "col" }, text));
  find("#ranked thead", HTMLElement).replaceChildren(html("tr", {}, ...headers));

  const lines = verdict.rows.map((row, index) => {
    const made = html("span", { className: `mark ${verdict.grade}` }, verdict.sign || "✓");
    const name = html(row.play ? "button" : "span", {}, `${row.rank}. ${row.name} `, row.chosen ? made : "");
    const cells = row.cells.map((cell) => html("td", {}, cell));
    const className = row.shallow ? "shallow" : "";
    return html("tr", { className, onclick: () => select(index) }, html("th", { scope: "row" }, name), ...cells);
  });
  find("#ranked tbody", HTMLElement).replaceChildren(...lines);

  /** @param {number} index */
  function select(index) {
    lines.forEach((line, at) => (line.ariaCurrent = `${at === index}`));
    draw(verdict.rows[index].play);
  }
  select(verdict.sign ? 0 : verdict.rows.findIndex((row) => row.chosen));
}
