/** What a match by link adds to the page: who has dropped, the clocks, the tab, the private link. */
/** @import { Side } from "../shared/board/types.js" */
/** @import { ClockView, LiveView, MatchView, SecretLinkView } from "videau/views" */
import { SIDES } from "../shared/board/types.js";
import { find, post, say } from "../shared/scripts/page.js";
import { bindShare } from "../shared/scripts/share.js";
import { announce } from "../shared/scripts/panels.js";

/** Milliseconds before a player is shown as away, so that a reload goes unnoticed. */
const GRACE = 1500;
/** Seconds under which a clock warns. */
const SHORT = 20;
const AWAITED = ["play", "roll", "take", "accept", "ready"];

const icon = find("link[rel=icon]", HTMLLinkElement);
/** @type {Partial<Record<Side, number>>} */
const leaving = {};
let ticking = 0;

/** @param {MatchView} view */
export function signTab(view) {
  const yours = view.you !== null && view.can.some((verb) => AWAITED.includes(verb));
  const title = `${view.players.white.name} – ${view.players.black.name} · Videau`;
  document.title = yours ? `● ${say("yourTurn")} · ${title}` : title;
  icon.href = yours ? "/static/shared/art/icon-turn.svg" : "/static/shared/art/icon.svg";
}

/** A new link revokes the last, so a page asks for only one. @param {string} api */
export async function showPrivateLink(api) {
  const place = find("#private-link");
  if (!place.children.length) {
    /** @type {SecretLinkView} */
    const link = await post(`${api}/key`);
    place.innerHTML = link.html;
    bindShare();
  }
  find("#device", HTMLDialogElement).showModal();
}

/** @param {LiveView} live */
export function showLive({ away, clock }) {
  for (const side of SIDES) {
    if (away.includes(side)) {
      leaving[side] ??= setTimeout(() => showAway(side, true), GRACE);
    } else {
      clearTimeout(leaving[side]);
      delete leaving[side];
      showAway(side, false);
    }
  }
  clearInterval(ticking);
  if (!clock) return;
  const start = Date.now();
  const tick = () => showClock(clock, (Date.now() - start) / 1000);
  tick();
  if (clock.running) ticking = setInterval(tick, 200);
}

/** @param {Side} side @param {boolean} away */
function showAway(side, away) {
  const plate = find(`.plate.${side}`);
  if (plate.classList.contains("away") === away) return;
  plate.classList.toggle("away", away);
  announce(say(away ? "dropped" : "back", { name: plate.querySelector(".name")?.textContent }));
}

/** @param {ClockView} clock @param {number} elapsed in seconds, since it was read */
function showClock({ left, running, delay }, elapsed) {
  for (const side of SIDES) {
    const runs = side === running;
    const seconds = Math.ceil(Math.max(left[side] - (runs ? Math.max(elapsed - delay, 0) : 0), 0));
    const free = runs ? Math.ceil(delay - elapsed) : 0;
    const face = find(`.plate.${side} .clock`);
    face.children[0].textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    face.children[1].textContent = free > 0 ? `+${free}` : "";
    face.classList.toggle("running", runs);
    face.classList.toggle("short", seconds < SHORT);
  }
}
