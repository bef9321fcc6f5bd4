/** The player's side of a match: takes views in order, shows them, and sends actions. */
/** @import { Board } from "../board/element.js" */
/** @import { Request, Verb, View } from "./types.js" */
import { Refusal, post } from "../page.js";
import { linger, showAction } from "./animation.js";
import { closeQuestions } from "./dialogs.js";
import { options } from "./options.js";
import { announce, refuse, showLog, showPlayers, tell, write } from "./panels.js";

export class Seat {
  /** @type {View[]} */
  #queue = [];
  #showing = false;
  #sending = false;
  /** The version that our own play will have, and how it was made. @type {{version: number, how: "staged" | "typed"} | null} */
  #own = null;
  /** Asked before each action is sent; false holds it back. @type {(request: Request) => Promise<boolean>} */
  vet = async () => true;

  /** @param {Board} board @param {string} api @param {View} view @param {() => void} changed */
  constructor(board, api, view, changed) {
    this.board = board;
    this.api = api;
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

  /** @param {View} view */
  async receive(view) {
    if (view.version <= (this.#queue.at(-1) ?? this.view).version) return;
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

  /** @param {View} view */
  async #show(view) {
    if (view.version === this.view.version + 1) {
      const how = this.#own?.version === view.version ? this.#own.how : "watched";
      await showAction(this.board, this.view, view, how, () => this.#caption(view));
    } else {
      this.board.show(view.scene, { duration: 300, steps: view.turn?.steps });
      this.#caption(view);
    }
  }

  /** @param {View} view */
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
    const { version } = this.view;
    this.#sending = true;
    this.#own = { version: version + 1, how: request.text ? "typed" : "staged" };
    this.changed();
    try {
      if (!(await this.vet(request))) return false;
      const view = await post(`${this.api}/actions`, { ...request, version });
      this.#sending = false;
      this.receive(view);
      this.automate();
      return true;
    } catch (error) {
      this.#own = null;
      if (!(error instanceof Refusal && error.code === "stale")) refuse(error);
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
    if (this.can("roll") && !view.realDice && !view.result) {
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
