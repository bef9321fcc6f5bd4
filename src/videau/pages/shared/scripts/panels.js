/** The text around the board: plates, the message, the move list. */
/** @import { Side } from "../board/types.js" */
/** @import { Checkers, LogLineView, MoveView, PlayersView } from "videau/views" */
import { SIDES } from "../board/types.js";
import { Refusal, find, html, say, write } from "./page.js";

/** @param {PlayersView} players @param {Side | null} actor */
export function showPlayers(players, actor) {
  for (const side of SIDES) {
    find(`.plate.${side}`).classList.toggle("active", side === actor);
    write(`.plate.${side} .name`, players[side].name);
    writePips(side, players[side].pips);
    write(`.plate.${side} .score b`, players[side].score);
    // A winner's score may pass the length, and "8 of 3" means nothing.
    const goal = document.querySelector(`.plate.${side} .score small`);
    if (goal instanceof HTMLElement) goal.hidden = players[side].score >= Number(goal.dataset.length);
  }
}

/** @param {Side} side @param {number} count */
function writePips(side, count) {
  write(`.plate.${side} .pips b`, count);
  write(`.plate.${side} .pips span`, say("pip", { count }));
}

/** @param {LogLineView} entry @param {PlayersView} players */
export function entryParts({ side, dice, text }, players) {
  return [
    html("span", { className: `chip ${side}` }),
    html("span", { className: "unseen" }, `${players[side].name} `),
    html("span", { className: "roll" }, dice, " "),
    html("span", {}, text),
  ];
}

/** @param {LogLineView[]} log @param {PlayersView} players */
export function showLog(log, players) {
  const list = find("#log");
  list.replaceChildren(...log.map((entry) => html("li", {}, ...entryParts(entry, players))));
  list.scrollTop = list.scrollHeight;
}

/** Says something to a screen reader alone. @param {string} text */
export function announce(text) {
  const region = find("#announcer");
  region.append(html("p", {}, text));
  if (region.children.length > 8) region.firstElementChild?.remove();
}

/** Writes beside the board. @param {string} said @param {string} prompt */
export function tell(said, prompt) {
  find("#message").classList.remove("refusal");
  write("#said", said);
  write("#prompt", prompt);
}

/** Says why something was refused, with a link to the rule. @param {string} message @param {string | null} [rule] */
export function warn(message, rule) {
  tell("", message);
  find("#message").classList.add("refusal");
  if (rule) find("#prompt").append(" ", html("a", { href: `/rules#${rule}`, target: "_blank" }, say("rule", { number: rule.slice(1) })));
  announce(message);
}

/** @param {unknown} error */
export function refuse(error) {
  if (!(error instanceof Refusal)) throw error;
  warn(error.message, error.rule);
}

/** @param {number} place @param {Side} side @param {number} own @param {number} opposing */
export function describePlace(place, side, own, opposing) {
  const name = place === 0 ? say("off") : place === 25 ? say("bar") : say("point", { number: place });
  const [white, black] = side === "white" ? [own, opposing] : [opposing, own];
  const held = [white && say("whites", { count: white }), black && say("blacks", { count: black })];
  return `${name}, ${held.filter(Boolean).join(", ") || say("empty")}`;
}

/** @param {MoveView} move */
export function describeStep({ from, to, hit }) {
  const start = from === 25 ? say("bar") : from;
  return say(to === 0 ? "stepOff" : hit ? "stepHit" : "step", { start, end: to });
}

/** Keeps the pip counts in step with checkers moved but not yet confirmed. @param {Checkers} checkers */
export function showPips(checkers) {
  for (const side of SIDES) writePips(side, pipCount(checkers[side]));
}

/** @param {number[]} counts one side's checkers, by place */
export function pipCount(counts) {
  return counts.reduce((sum, count, place) => sum + count * place, 0);
}
