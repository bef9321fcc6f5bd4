/** The typist's keys and taps, acted on one after another, so that none is lost to a slow answer. */
import { Refusal, pause, postPromptly } from "../shared/scripts/page.js";

/** @typedef {{label: string, act: () => unknown}} Intent */

const RETRY = 1000; // milliseconds

export class Queue {
  /** @type {Intent[]} */
  #waiting = [];
  /** What followed a refusal. It was meant for a state that never came, so the typist decides. @type {Intent[]} */
  held = [];
  busy = false;

  /** @param {(error: unknown) => unknown} failed @param {() => void} changed */
  constructor(failed, changed) {
    this.failed = failed;
    this.changed = changed;
    addEventListener("beforeunload", (event) => this.busy && event.preventDefault());
  }

  /** @param {string} label the key, as a list of held ones shows it @param {() => unknown} act */
  push(label, act) {
    this.#waiting.push({ label, act });
    if (!this.busy) this.#drain();
  }

  /** Puts the held keys next in line. */
  resume() {
    this.#waiting.unshift(...this.held.splice(0));
  }

  async #drain() {
    this.busy = true;
    this.changed();
    try {
      for (let intent; (intent = this.#waiting.shift()); ) {
        try {
          await intent.act();
        } catch (error) {
          await this.failed(error);
          this.held.push(...this.#waiting.splice(0).filter(({ label }) => label));
        }
      }
    } finally {
      this.busy = false;
      this.changed();
    }
  }
}

/**
 * Posts until an answer comes. The body must be safe to send twice.
 * @param {string} url @param {object} body @param {() => void} delayed
 */
export async function insist(url, body, delayed) {
  for (;;) {
    try {
      return await postPromptly(url, body);
    } catch (error) {
      if (!(error instanceof Refusal && (error.wait || ["offline", "storage"].includes(error.code)))) throw error;
      delayed();
      await pause(error.wait * 1000 || RETRY);
    }
  }
}
