/** Draws a draft. What is being typed and has not been sent yet is in `state`, beside the view. */
/** @import { TranscriptView, TypedLineView } from "videau/views" */
/** @import { Sketch } from "./sketch.js" */
import { Board } from "../shared/board/element.js";
import { embedded, enable, find, html, write } from "../shared/scripts/page.js";
import { describePlace, entryParts, showPlayers, tell } from "../shared/scripts/panels.js";

export const board = find("videau-board", Board);
export const games = find("#games", HTMLSelectElement);
const [plays, lines, message, sketching] = ["#plays", "#lines", "#message", "#sketching"].map((id) => find(id));

export const state = {
  /** @type {TranscriptView} */
  view: embedded("view"),
  /** The first die, until the second comes. */
  die: 0,
  /** The play that Enter takes. */
  lit: 0,
  inserting: false,
  /** @type {Sketch | null} */
  sketch: null,
  /** A play that was refused, and can be recorded all the same. @type {string | null} */
  illegal: null,
};

board.describe = describePlace;
board.setAttribute("home", `${find("#draft").dataset.home}`);

/** @param {string} name */
export const button = (name) => find(`[data-command=${name}]`);

/** Whether the plays are on offer. */
export const isListing = () => state.view.plays.length > 0 && !state.inserting && !state.sketch;

/** Scrolls a list alone: `scrollIntoView` would move the page under the finger. @param {HTMLElement} list */
function reveal(list) {
  const current = list.querySelector("[aria-current=true]");
  if (!(current instanceof HTMLElement)) return;
  const { offsetTop, offsetHeight } = current;
  list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight));
}

/** One stop for Tab, on the current item. @param {HTMLElement} list @param {number} current */
function mark(list, current) {
  for (const [index, item] of list.querySelectorAll("button").entries()) {
    item.ariaCurrent = `${index === current}`;
    item.tabIndex = index === current ? 0 : -1;
  }
  reveal(list);
}

/** @param {HTMLElement} list @param {string} className @param {(Node | string)[][]} items */
function fill(list, className, items) {
  const buttons = items.map((parts, value) => html("button", { type: "button", className, value }, ...parts));
  list.replaceChildren(...buttons.map((each) => html("li", {}, each)));
  return buttons;
}

/** Shows a view that has just come. @param {TranscriptView} view */
export function show(view) {
  Object.assign(state, { view, die: 0, lit: view.made ?? 0, inserting: false, sketch: null, illegal: null });
  write("#headline", view.headline);
  write("#latest", view.said);
  write("#position", view.position);
  write("#misfits", view.misfits);
  showPlayers(view.players, view.scene.turn);
  games.replaceChildren(...view.games.map((name, index) => new Option(name, `${index}`, false, index === view.at[0])));
  const rank = (/** @type {number} */ index) => (view.choosing && index < 9 ? [html("kbd", {}, `${index + 1}`)] : []);
  fill(plays, "button", view.plays.map(({ label, loss }, index) => [...rank(index), html("span", {}, label), html("small", {}, loss)]));
  plays.scrollTop = 0;
  const all = [...view.lines, view.ending];
  const flag = (/** @type {TypedLineView} */ line) => (line.mark === "misfit" ? [html("small", {}, `${lines.dataset.misfit}`)] : []);
  const rows = fill(lines, "", all.map((line) => [...entryParts(line, view.players), ...flag(line)]));
  rows.forEach((row, index) => (row.className = all[index].mark));
  draw();
  mark(lines, view.at[1]);
}

/** Draws what follows from `state`. */
export function draw() {
  const { view, die, lit, inserting, sketch } = state;
  const { scene, steps } = view;
  board.toggleAttribute("free", Boolean(sketch));
  if (sketch) {
    const lifted = sketch.lifted === null ? [] : [sketch.lifted];
    board.show({ ...scene, checkers: sketch.checkers, turn: sketch.side, marks: null, lit: lifted });
  } else if (die || inserting) {
    board.show({ ...scene, dice: [die, 0].map((value) => ({ value, side: scene.turn })) });
  } else {
    const arrows = isListing() ? { side: scene.turn, moves: view.plays[lit].moves } : null;
    board.show({ ...scene, arrows }, { steps: steps ?? undefined });
  }
  plays.hidden = !isListing();
  find("#offers").hidden = isListing() || Boolean(sketch);
  sketching.hidden = !sketch;
  mark(plays, lit);
  for (const face of document.querySelectorAll("#pad [data-die]")) face.ariaPressed = `${face.textContent === `${die}`}`;
  const own = sketch ? sketching.dataset.prompt : inserting ? message.dataset.inserting : "";
  tell("", own || view.misfit || view.prompt);
  message.classList.toggle("refusal", !own && Boolean(view.misfit));
  drawButtons();
}

function drawButtons() {
  const { view, illegal, sketch } = state;
  const can = (/** @type {string} */ verb) => view.can.some((each) => each === verb);
  const isAt = (/** @type {number[]} */ spot) => `${spot}` === `${view.at}`;
  const shown = {
    ...Object.fromEntries(["double", "take", "pass", "no_roll", "resign"].map((verb) => [verb, can(verb)])),
    beaver: can("beaver") && !view.raccoon,
    raccoon: can("beaver") && view.raccoon,
    accept: can("accept") && !sketch && illegal === null,
    anyway: illegal !== null,
    won: view.won,
    misfit: view.next_misfit !== null,
  };
  for (const [name, isShown] of Object.entries(shown)) button(name).hidden = !isShown;
  for (const verb of ["delete", "board", "redo", "swap", "drop_game"]) enable(button(verb), can(verb));
  for (const name of /** @type {const} */ (["previous", "next", "end"])) enable(button(name), !isAt(view[name]));
  enable(button("insert"), can("delete"));
}
