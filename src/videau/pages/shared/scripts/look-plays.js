/** The plays that are ticked for a deeper look or a rollout. Any legal one can be added. */
/** @import { LegalPlayView } from "videau/views" */
import { find, html } from "./page.js";

const TICKED_AT_FIRST = 3;
const LISTED_AT_FIRST = 6;

const list = find("#ticked-plays");
const others = find("#other-play", HTMLSelectElement);
/** @type {LegalPlayView[]} */
let legal = [];

const boxes = () => [...list.querySelectorAll("input")];

/** The boards that the ticked plays leave. */
export const ticked = () => boxes().flatMap((box) => (box.checked ? [box.value] : []));

/** Those of the plays that cannot be unticked. */
export const required = () => boxes().flatMap((box) => (box.disabled ? [box.value] : []));

/** @param {LegalPlayView} play */
function boxOf(play) {
  const listed = boxes().find((box) => box.value === play.board);
  if (listed) return listed;
  const box = html("input", { type: "checkbox", value: play.board });
  list.append(html("label", { className: "check" }, box, html("span", {}, play.name)));
  [...others.options].find((option) => option.value === play.board)?.remove();
  find("#other-plays").hidden = !others.length;
  return box;
}

/** @param {LegalPlayView | undefined} play */
export function tick(play, forGood = false) {
  if (!play) return;
  const box = boxOf(play);
  box.checked = true;
  box.disabled ||= forGood;
}

/** @param {LegalPlayView[]} plays the best first */
export function offer(plays) {
  legal = plays;
  find("#look-plays").hidden = !plays.length;
  list.replaceChildren();
  others.replaceChildren(...plays.map((play, index) => new Option(`${index + 1}. ${play.name}`, play.board)));
  plays.slice(0, LISTED_AT_FIRST).forEach((play, index) => (boxOf(play).checked = index < TICKED_AT_FIRST));
}

find("#add-play").onclick = () => {
  tick(legal.find((play) => play.board === others.value));
  if (!others.length) boxes().at(-1)?.focus();
  list.dispatchEvent(new Event("change", { bubbles: true }));
};
