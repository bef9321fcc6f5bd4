/** The player's side of a match: takes views in order, shows them, and sends actions. */
/** @import { Board } from "../shared/board/element.js" */
/** @import { Link } from "../shared/scripts/link.js" */
/** @import { ActionRequest, Contribution, MatchView } from "videau/views" */
import { drawContribution } from "../shared/scripts/contributions.js";
import { Refusal, post, write } from "../shared/scripts/page.js";
import { linger, showAction } from "../shared/scripts/animation.js";
import { closeQuestions } from "./dialogs.js";
import { options } from "../shared/scripts/options.js";
import { announce, refuse, showLog, showPlayers, tell } from "../shared/scripts/panels.js";

/**
 * @typedef {MatchView["can"][number]} Verb
 * @typedef {Omit<ActionRequest, "version" | "verb"> & {verb: ActionRequest["verb"] | "ready"}} Request
 */

/**
 * Some changes are no action, and most of those show nowhere: a hint stored, a private link made.
 * @param {MatchView} view @param {MatchView} last
 */
function isNews(view, last) {
  if (view.version !== last.version) return view.version > last.version;
  const shown = (/** @type {MatchView} */ { prompt, can, players, rematch }) =>
    `${[prompt, can, rematch, players.white.name, players.black.name]}`;
  return view.revision > last.revision && shown(view) !== shown(last);
}

export class Seat {
  /** @type {MatchView[]} */
  #queue = [];
  #showing = false;
  #sending = false;
  /** The version that our own play will have, and how it was made. @type {{version: number, how: "staged" | "typed"} | null} */
  #own = null;
  /** Asked before each action is sent; false holds it back. @type {(request: Request) => Promise<boolean>} */
  askTutor = async () => true;
  /** Told why an action was refused. @type {(error: unknown, request: Request) => unknown} */
  refused = refuse;

  /** @param {Board} board @param {string} match @param {Link} link @param {MatchView} view @param {() => void} changed */
  constructor(board, match, link, view, changed) {
    this.board = board;
    this.match = match;
    this.link = link;
    this.api = link.api;
    this.view = view;
    this.changed = changed;
    this.#caption(view);
    board.show(view.scene, { steps: view.turn?.steps });
  }

  /** Whether what is on the screen is the latest state, with nothing on its way. */
  get settled() {
    return !this.#showing && !this.#sending;
  }

  /** @param {Verb} verb */
  can(verb) {
    return this.settled && this.view.can.includes(verb);
  }

  /** @param {MatchView} view */
  async receive(view) {
    if (!isNews(view, this.#queue.at(-1) ?? this.view)) return;
    this.#queue.push(view);
    if (this.#showing) return;
    this.#showing = true;
    closeQuestions();
    this.changed();
    while (this.#queue.length) {
      await this.#show(this.#queue[0]);
      this.#queue.shift();
    }
    this.#showing = false;
    const { scene, turn } = this.view;
    if (turn && !this.board.draft) this.board.show(scene, { duration: 300, steps: turn.steps });
    this.changed();
    this.automate();
  }

  /** @param {MatchView} view */
  async #show(view) {
    if (view.version === this.view.version + 1) {
      const how = this.#own?.version === view.version ? this.#own.how : "watched";
      await showAction(this.board, this.view, view, how, () => this.#caption(view));
    } else {
      this.board.show(view.scene, { duration: 300, steps: view.turn?.steps });
      this.#caption(view);
    }
  }

  /** @param {MatchView} view */
  #caption(view) {
    this.view = view;
    showPlayers(view.players, view.actor);
    showLog(view.log, view.players);
    write("#stakes", view.stakes);
    tell(view.said, view.prompt);
    announce(`${view.said} ${view.prompt}`);
    this.changed();
  }

  /**
   * Sends an action for the state on the screen; the server refuses it for any other.
   * Resolves to whether it was accepted.
   * @param {Request} request
   */
  async send(request) {
    if (!this.settled) return false;
    const { version, ready } = this.view;
    this.#sending = true;
    this.#own = { version: version + 1, how: request.text ? "typed" : "staged" };
    this.changed();
    try {
      if (!(await this.askTutor(request))) return false;
      const added = request.verb === "ready" && ready && drawContribution(this.match, ready.game, ready.hash);
      /** @type {MatchView} */
      const view = await (added
        ? post(`${this.api}/ready`, /** @satisfies {Contribution} */ ({ ...added, version }))
        : this.link.send({ ...request, version }));
      this.#sending = false;
      this.receive(view);
      this.automate();
      return true;
    } catch (error) {
      this.#own = null;
      if (!(error instanceof Refusal && error.code === "stale")) this.refused(error, request);
      return false;
    } finally {
      this.#sending = false;
      this.changed();
    }
  }

  /** Does what the player has asked not to be bothered with. */
  async automate() {
    const { view } = this;
    if (!this.settled) return;
    const stillWanted = async (/** @type {number} */ wait) => {
      await linger(wait);
      return this.view === view && !document.querySelector("dialog[open]");
    };
    if (view.ready?.atOnce) {
      this.send({ verb: "ready" });
    } else if (this.can("roll") && !view.realDice && !view.result) {
      const wanted = view.opening || (options.autoRoll && !this.can("double"));
      if (wanted && (await stillWanted(450))) this.send({ verb: "roll" });
    } else if (view.turn && view.last?.kind !== "take_back" && !this.board.draft?.steps.length) {
      const forced = options.forced ? view.turn.forced : null;
      const moves = forced ?? (options.quickBearOff ? view.turn.quick : null);
      if (!moves || !(await stillWanted(350))) return;
      this.board.stage(moves);
      if (forced && (await stillWanted(700)) && this.board.draft?.complete) {
        this.send({ verb: "play", moves: this.board.draft.steps });
      }
    }
  }
}
