/** Deeper looks and rollouts of the position on show, in `templates/looks.html` inside `#tools`. */
/** @import { LegalPlayView, LegalPlays, LookSettings, LookView, LooksView, MoveView, Scene } from "videau/views" */
import { moved } from "../board/types.js";
import { offer, required, tick, ticked } from "./look-plays.js";
import { Refusal, find, html, pause, post, write } from "./page.js";

/**
 * In a review, `made` is the play of the game, and `used` names the look that gave the verdict.
 * @typedef {{link: string, scene: Scene, made?: MoveView[], used?: string}} Subject
 */

const tools = find("#tools", HTMLDetailsElement);
const panel = find("#looks");
const cards = find("#kept-looks");
const question = find("#discard-look", HTMLDialogElement);
const [trials, turns, depth] = ["trials", "turns", "depth"].map((name) => find(`#look-${name}`, HTMLSelectElement));

/** @type {Subject | null} */
let subject = null;
/** @type {LookView[]} */
let looks = [];
/** The position's legal plays, once they have been asked for. @type {Promise<LegalPlayView[]> | null} */
let legal = null;
/** The play picked on the analysis board. @type {MoveView[] | null} */
let picked = null;
/** The links of the positions whose work is being followed. @type {Set<string>} */
const followed = new Set();
/** Counts the orders answered, so that no older report overwrites theirs. */
let orders = 0;

const route = (/** @type {string} */ link, /** @type {string} */ name) => link.replace("/analysis", `/api/analysis/${name}`);
const announceChange = () => tools.dispatchEvent(new Event("looked"));

/** @param {unknown} error @param {string} link */
function complain(error, link) {
  if (!(error instanceof Refusal)) throw error;
  if (subject?.link === link) write("#look-trouble", error.message);
}

/** @param {LegalPlayView[]} plays @param {MoveView[] | null | undefined} moves */
function playOf(plays, moves) {
  if (!subject || !moves) return undefined;
  const { checkers, turn } = subject.scene;
  const outcome = JSON.stringify(moved(checkers, turn, moves));
  return plays.find((play) => JSON.stringify(moved(checkers, turn, play.moves)) === outcome);
}

/** Resolves once the form offers the position's plays. @param {string} link */
function offerPlays(link) {
  legal ??= post(route(link, "plays")).then(
    (/** @type {LegalPlays} */ { plays }) => {
      if (subject?.link !== link) return plays;
      offer(plays);
      if (subject.made) for (const play of [plays[0], playOf(plays, subject.made)]) tick(play, true);
      tick(playOf(plays, picked));
      draw();
      return plays;
    },
    (error) => {
      if (subject?.link === link) legal = null;
      throw error;
    },
  );
  return legal;
}

/** @param {HTMLElement} card @param {LookView} look */
function fill(card, look) {
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (card.querySelector(selector));
  const lacks = (/** @type {string[]} */ boards) => boards.some((board) => !look.boards.includes(board));
  part(".look-method").textContent = look.method;
  const lines = look.rows.map(({ name, best, cells }) => {
    const figures = cells.map(([figure, under]) => html("td", {}, figure, html("small", {}, under)));
    return html("tr", { className: best ? "best" : "" }, html("th", { scope: "row" }, name), ...figures);
  });
  part("tbody").replaceChildren(...lines);
  part("thead small").hidden = !look.rows.some((row) => row.cells[2][1]);
  const sentences = look.running ? [] : look.sentences;
  if (part(".look-verdict").textContent !== sentences.join("")) {
    part(".look-verdict").replaceChildren(...sentences.map((text) => html("p", {}, text)));
  }
  const { used, lacking } = panel.dataset;
  const note = look.note || (subject?.used === look.name ? used : lacks(required()) ? lacking : "");
  part(".look-note").textContent = look.running ? "" : `${note}`;
  part(".look-progress").hidden = !look.running;
  part(".look-progress span").textContent = look.progress;
  if (look.settings.rollout) part("progress").setAttribute("value", `${look.share}`);
  part("[data-does=stop]").hidden = !look.running;
  part("[data-does=onward]").hidden = look.running || !look.onward;
  part("[data-does=onward]").textContent = look.onward?.label ?? "";
  part("[data-does=add]").hidden = !look.current || !lacks(ticked());
}

/** A card keeps its place and its buttons for as long as its look lasts, and so does the focus. */
function draw() {
  const focused = document.activeElement;
  const wasInside = cards.contains(focused);
  const held = new Map([...cards.querySelectorAll("div[data-name]")].map((card) => [card.getAttribute("data-name"), card]));
  for (const look of looks) {
    const blank = find("#look-card", HTMLTemplateElement).content.children[0];
    const card = /** @type {HTMLElement} */ (held.get(look.name) ?? cards.appendChild(blank.cloneNode(true)));
    held.delete((card.dataset.name = look.name));
    fill(card, look);
    if (card.contains(focused) && focused?.closest("[hidden]")) card.focus({ preventScroll: true });
  }
  for (const card of held.values()) card.remove();
  if (wasInside && !focused?.isConnected) tools.querySelector("summary")?.focus({ preventScroll: true });
}

/** @param {string} link @param {LooksView} view */
function receive(link, view) {
  if (subject?.link === link) {
    ({ looks } = view);
    draw();
  }
  if (view.looks.some((look) => look.running)) follow(link);
}

/** It goes on when another position is shown, so that the page hears of the end. @param {string} link */
async function follow(link) {
  if (followed.has(link)) return;
  followed.add(link);
  for (let running = true; running; ) {
    const before = orders;
    /** @type {LooksView | null} */
    const view = await post(`${route(link, "looks")}&follow=true`).catch(() => pause(2000).then(() => null));
    if (!view || before !== orders) continue;
    receive(link, view);
    running = view.looks.some((look) => look.running);
  }
  followed.delete(link);
  announceChange();
}

/** @param {string} name @param {() => object} body called once the plays are known */
async function order(name, body) {
  if (!subject) return;
  const { link } = subject;
  write("#look-trouble", "");
  try {
    if (name === "look") await offerPlays(link);
    if (subject?.link !== link) return;
    const known = new Set(looks.map((look) => look.name));
    /** @type {LooksView} */
    const view = await post(route(link, name), body());
    orders += 1;
    receive(link, view);
    if (!followed.has(link)) announceChange();
    const shown = view.looks.find((look) => look.running || !known.has(look.name));
    if (shown) cards.querySelector(`[data-name="${shown.name}"]`)?.scrollIntoView({ block: "nearest" });
  } catch (error) {
    complain(error, link);
    find("#look-trouble").scrollIntoView({ block: "nearest" });
  }
}

/** @param {boolean} rollout @returns {LookSettings} */
const settings = (rollout) => ({ rollout, trials: Number(trials.value), depth: Number(depth.value), turns: Number(turns.value) || null });

/** With the plays and the settings of the form. */
export function begin(rollout = true) {
  tools.open = true;
  order("look", () => ({ ...settings(rollout), plays: ticked() }));
}

/** @param {boolean} reveal whether the tools open if the position has a look */
async function load(reveal) {
  if (!subject) return;
  const [{ link }, before] = [subject, orders];
  try {
    /** @type {LooksView} */
    const view = await post(route(link, "looks"));
    if (before === orders) receive(link, view);
    if (subject?.link !== link) return;
    tools.open ||= reveal && view.looks.length > 0;
    if (tools.open) await offerPlays(link);
  } catch (error) {
    complain(error, link);
  }
}

/**
 * Null where there is nothing to look into. `#tools` fires "looked" when a look has changed.
 * @param {Subject | null} next @param {boolean} [reveal] whether to open the tools on a kept look
 */
export function showLooks(next, reveal = false) {
  const isNew = next?.link !== subject?.link;
  subject = next;
  panel.hidden = !next;
  if (isNew) {
    [looks, legal, picked] = [[], null, null];
    offer([]);
    write("#look-trouble", "");
    // A reader who steps through a game asks for nothing on the way.
    if (reveal) load(true);
    else if (tools.open) pause(200).then(() => (subject?.link === next?.link ? load(false) : undefined));
  }
  draw();
}

/** Ticks the play that was picked or made on the board. @param {MoveView[] | null} moves */
export async function pickPlay(moves) {
  picked = moves;
  const asked = legal;
  const plays = await asked?.catch(() => null);
  if (!plays || asked !== legal || !tools.open) return;
  tick(playOf(plays, picked));
  draw();
}

cards.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const look = looks.find((each) => each.name === button?.closest("[data-name]")?.getAttribute("data-name"));
  if (!button || !look) return;
  const { does } = button.dataset;
  const { name, settings, onward } = look;
  const boards = look.boards.filter(Boolean);
  if (does === "stop") order("end", () => ({ verb: "stop", name }));
  else if (does === "onward") order("look", () => ({ ...settings, trials: onward?.trials, plays: boards }));
  else if (does === "add") order("look", () => ({ ...settings, plays: ticked() }));
  else {
    question.returnValue = "";
    question.onclose = () => question.returnValue && order("end", () => ({ verb: "discard", name }));
    question.showModal();
  }
});
find("#look-rollout").onclick = () => begin(true);
find("#look-deeper").onclick = () => begin(false);
find("#look-plays").addEventListener("change", draw);
tools.addEventListener("toggle", () => tools.open && load(false).then(() => pickPlay(picked)));
