/** The coach on the match page: the tutor during a game, and the review's verdict after it. */
/** @import { Request, Seat } from "./seat.js" */
/** @import { MatchView, ObjectionView, SummaryView } from "videau/views" */
import { closeDrawer } from "../shared/scripts/drawer.js";
import { options, remember } from "../shared/scripts/options.js";
import { announce } from "../shared/scripts/panels.js";
import { Refusal, find, post, write } from "../shared/scripts/page.js";
import { showReasons } from "../shared/scripts/reasons.js";

const JUDGED = ["play", "roll", "double", "take", "pass", "beaver"];
/** The refusals that say nothing of the action itself. */
const FAILURES = ["offline", "failed", "limit", "storage"];

const silence = find("#tutor-silent");
const card = find("#tutor");
const [again, adopt, clue, reveal, keep] = card.querySelectorAll("button");

export class Tutor {
  /** The state in which the player was last stopped. @type {MatchView | null} */
  #stopped = null;
  /** What the player has decided to send, whatever the tutor thinks. @type {Request | null} */
  #insisted = null;
  /** The finished game whose review is on show. */
  #reviewed = 0;

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    seat.askTutor = (request) => this.#ask(request);
    seat.board.addEventListener("draft", () => (card.hidden = silence.hidden = true));
    const toggle = document.querySelector("[name=tutor]");
    if (!(toggle instanceof HTMLInputElement)) return; // A match by link has no tutor.
    toggle.checked = options.tutor;
    toggle.onchange = () => remember({ tutor: toggle.checked });
  }

  /** Follows the match to its present state. */
  refresh() {
    const { view, api } = this.seat;
    if (view !== this.#stopped) card.hidden = silence.hidden = true;
    const review = find("#result-review", HTMLAnchorElement);
    review.hidden = !view.result?.reviewed;
    if (review.hidden || view.game === this.#reviewed) return;
    const game = (this.#reviewed = view.game);
    review.search = `game=${game}`;
    write("#result-story", "");
    post(`${api}/review/${game}`).then(
      (/** @type {SummaryView} */ { story }) => this.#reviewed === game && write("#result-story", story),
      () => {}, // The review page will say what is wrong.
    );
  }

  /** Resolves to whether the action may go ahead. @param {Request} request */
  async #ask(request) {
    const { view, api } = this.seat;
    const decides = JUDGED.includes(request.verb) && view.can.includes("hint");
    if (!options.tutor || !decides || request === this.#insisted) return true;
    silence.hidden = true;
    try {
      /** @type {ObjectionView | null} */
      const objection = await post(`${api}/tutor`, { ...request, version: view.version });
      if (!objection) return true;
      this.#object(request, objection);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const ownFault = request.text !== undefined && !FAILURES.includes(error.code);
      if (ownFault || error.code === "stale") throw error;
      this.#admitSilence(request, error.message);
    }
    this.#stopped = view;
    return false;
  }

  /** No answer is no approval, but the game can go on without one. @param {Request} request @param {string} cause */
  #admitSilence(request, cause) {
    const [ask, skip, leave] = silence.querySelectorAll("button");
    /** @param {Request | null} insisted */
    const send = (insisted) => {
      silence.hidden = true;
      this.#insisted = insisted;
      this.seat.send(request);
    };
    ask.onclick = () => send(null);
    skip.onclick = () => send(request);
    leave.onclick = () => {
      silence.hidden = true;
      find(".actions").focus();
    };
    write("#tutor-silent-text", cause);
    closeDrawer();
    [card.hidden, silence.hidden] = [true, false];
    announce(`${silence.querySelector("h2")?.textContent} ${cause}`);
    ask.focus();
  }

  /** @param {Request} request @param {ObjectionView} objection */
  #object(request, { title, verdict }) {
    const { board } = this.seat;
    const best = verdict.rows[0].play;
    const say = (text = "", figures = "") => {
      write("#tutor-text", text);
      write("#tutor-figures", figures);
      card.hidden = false;
      announce(text || title);
    };
    const send = (/** @type {Request} */ insisted) => {
      card.hidden = true;
      this.seat.send((this.#insisted = insisted));
    };
    again.onclick = () => {
      board.stage([]);
      if (best) board.focusMovable();
      else find(".actions").focus();
    };
    clue.onclick = () => {
      say(verdict.clue);
      again.focus();
      clue.hidden = true;
    };
    reveal.onclick = () => {
      if (best) board.suggest(best);
      say(verdict.text, verdict.reasons?.figures);
      if (verdict.reasons) showReasons(find("#tutor-text"), board, verdict.reasons);
      clue.hidden = reveal.hidden = true;
      [again.hidden, adopt.hidden] = [Boolean(best), !best];
      (best ? adopt : again).focus();
    };
    adopt.onclick = () => {
      board.stage(best?.moves ?? []);
      send({ verb: "play", moves: best?.moves });
    };
    keep.onclick = () => {
      if (request.moves) board.stage(request.moves);
      send(request);
    };
    again.hidden = clue.hidden = reveal.hidden = false;
    adopt.hidden = true;
    write("#tutor-title", title);
    closeDrawer();
    say();
    again.focus();
  }
}
