/** Makes the glossary's terms in a text open their definition in place. */
/** @import { TermView } from "videau/views" */
import { embedded, find, html, write } from "./page.js";
import { spot } from "./spotting.js";

const MARGIN = 8; // pixels

/** @type {TermView[]} */
const terms = embedded("glossary-terms");
const card = find("#definition", HTMLDialogElement);

/** Call it each time the text has been written. What is in a link or a button stays as it is. @param {Element} element */
export function markTerms(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  /** @type {{node: Text, at: number}[]} */
  const pieces = [];
  let text = "";
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    if (node.parentElement?.closest("a, button")) continue;
    pieces.push({ node, at: text.length });
    text += `${node.data}\n`;
  }
  // From the end, so that what is cut off moves no earlier term.
  for (const { term, start, end } of spot(text, terms).reverse()) {
    const { node, at } = pieces.filter((piece) => piece.at <= start).at(-1) ?? pieces[0];
    const range = new Range();
    range.setStart(node, start - at);
    range.setEnd(node, end - at);
    range.surroundContents(linkTo(term));
  }
}

/** @param {TermView} term */
function linkTo(term) {
  const link = html("a", { className: "term", href: `/glossary#${term.id}`, ariaHasPopup: "dialog" });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    event.stopPropagation();
    define(term, link);
  });
  return link;
}

/** Below the word, or above it where there is no room. @param {TermView} term @param {HTMLElement} link */
function define({ id, name, means }, link) {
  write("#definition-name", name);
  write("#definition-text", means);
  find("#definition a").setAttribute("href", `/glossary#${id}`);
  card.showModal();
  const word = link.getBoundingClientRect();
  const [width, height] = [card.offsetWidth + MARGIN, card.offsetHeight + MARGIN];
  const top = word.bottom + height + MARGIN > innerHeight ? word.top - height : word.bottom + MARGIN;
  const left = Math.min(word.left, document.documentElement.clientWidth - width);
  card.style.inset = `${Math.max(top, MARGIN)}px auto auto ${Math.max(left, MARGIN)}px`;
}

// Its form fills it, so only a tap beside it lands on the dialog itself.
card.addEventListener("click", ({ target }) => target === card && card.close());
for (const element of document.querySelectorAll("[data-terms]")) markTerms(element);
