/** The coach's reasons, in any element of a page. A sentence lights the points that it speaks of. */
/** @import { Board } from "../board/element.js" */
/** @import { ReasonsView } from "videau/views" */
import { Refusal, html, pause, post } from "./page.js";
import { whyButton } from "./replies.js";
import { markTerms } from "./terms.js";

const SETTLED = 150; // milliseconds for which a verdict stays on show before the coach is asked

/** @type {Map<string, ReasonsView>} */
const answers = new Map();
/** The question that each element is waiting on. @type {WeakMap<Element, object>} */
const waiting = new WeakMap();

/**
 * The first sentence that has points starts lit. With `brief`, one reason is all there is room for.
 * @param {Element} element @param {Board} board @param {ReasonsView} reasons
 * @param {{brief?: boolean, lesson?: boolean}} [options]
 */
export function showReasons(element, board, reasons, { brief = false, lesson = !brief } = {}) {
  waiting.delete(element);
  const sentences = reasons.sentences.slice(0, brief ? 1 : undefined);
  const spans = sentences.map(({ text }) => html("span", {}, text));
  /** @param {number} index */
  const light = (index) => {
    spans.forEach((span, at) => span.classList.toggle("lit", at === index));
    board.light(sentences[index]?.points ?? []);
  };
  for (const [index, span] of spans.entries()) {
    if (!sentences[index].points.length) continue;
    Object.assign(span, { className: "reason", tabIndex: 0 });
    for (const event of ["pointerenter", "click", "focus"]) span.addEventListener(event, () => light(index));
  }
  const parts = [...(reasons.summary && !(brief && spans.length) ? [reasons.summary] : []), ...spans];
  element.replaceChildren(...parts.flatMap((part) => [part, " "]));
  markTerms(element);
  if (reasons.question) element.append(whyButton(reasons), " ");
  if (lesson) element.append(html("a", { className: "lesson-link", href: reasons.lesson }, reasons.lessonTitle));
  light(sentences.findIndex(({ points }) => points.length));
}

/** @param {Element} element @param {Board} board */
export function clearReasons(element, board, text = "") {
  waiting.delete(element);
  element.replaceChildren(text);
  board.light([]);
}

/**
 * Asks the coach, and shows the answer unless the element has moved on: then it resolves to null.
 * @param {Element} element @param {Board} board @param {string} question @param {{lesson?: boolean}} [options]
 */
export async function askReasons(element, board, question, options) {
  let reasons = answers.get(question);
  if (!reasons) {
    const turn = {};
    clearReasons(element, board);
    waiting.set(element, turn);
    await pause(SETTLED);
    if (waiting.get(element) !== turn) return null;
    try {
      reasons = /** @type {ReasonsView} */ (await post("/api/reasons", JSON.parse(question)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (waiting.get(element) === turn) clearReasons(element, board, error.message);
      return null;
    }
    answers.set(question, reasons);
    if (waiting.get(element) !== turn) return null;
  }
  showReasons(element, board, reasons, options);
  return reasons;
}
