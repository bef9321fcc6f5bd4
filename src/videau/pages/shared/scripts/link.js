/** The line to the server: one socket, opened again whenever it drops or falls silent. */
/** @import { LiveView, MatchView, SocketMessage } from "videau/views" */
import { Refusal, pause, post } from "./page.js";

/** The code with which the server closes a socket that should not come back. */
const GIVE_UP = 1008;
/** Milliseconds between pings. A line that misses two in a row is taken for dead. */
const PULSE = 4000;
const PING = "{}";
/** Milliseconds for which an action is tried again before the player is told, and between tries. */
const PATIENCE = 6000;
const BREATH = 500;

/**
 * @typedef {object} Listeners
 * @property {(view: MatchView) => void} view the present state comes first, so nothing is missed
 * @property {(live: LiveView) => void} [live]
 * @property {(message: string) => void} [trouble]
 * @property {() => void} [lost]
 * @property {() => void} [ended] the match is no more
 */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** The last view. A message brings only the lines of its move list after those `kept`. @type {MatchView | null} */
  #view = null;
  #unanswered = 0;
  #delay = 250;
  #retry = 0;
  #ended = false;
  /** The action on its way. It ends with a later view, a refusal, or null if the line drops.
   * @type {{version: number, end: (outcome: MatchView | Refusal | null) => void} | null} */
  #pending = null;

  /** @param {string} api @param {Listeners} on */
  constructor(api, on) {
    this.api = api;
    this.on = on;
    this.#connect();
    setInterval(() => this.#pulse(), PULSE);
    // A phone that wakes up often holds a socket that died while it slept.
    const wake = () => (this.#socket ? this.#pulse() : this.#connect());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  /**
   * Resolves to the view after the action. Its version makes it safe to send twice.
   * @param {{version: number}} request @returns {Promise<MatchView>}
   */
  async send(request) {
    const deadline = Date.now() + PATIENCE;
    for (;;) {
      try {
        return await this.#sendOnce(request);
      } catch (error) {
        const lost = error instanceof Refusal && error.code === "offline";
        if (!lost || Date.now() > deadline) throw error;
      }
      await pause(BREATH);
      if (this.#view && this.#view.version > request.version) return this.#view;
    }
  }

  close() {
    clearTimeout(this.#retry);
    this.#drop(true);
  }

  /** @param {{version: number}} request @returns {Promise<MatchView>} */
  async #sendOnce(request) {
    const socket = this.#socket;
    if (socket?.readyState === WebSocket.OPEN) {
      /** @type {MatchView | Refusal | null} */
      const outcome = await new Promise((end) => {
        this.#pending = { version: request.version, end };
        socket.send(JSON.stringify(request));
      });
      this.#pending = null;
      if (outcome instanceof Refusal) throw outcome;
      if (outcome) return outcome;
    }
    return post(`${this.api}/actions`, request);
  }

  #connect() {
    clearTimeout(this.#retry);
    if (this.#ended) return;
    const address = new URL(`${this.api}/socket`, location.origin.replace(/^http/, "ws"));
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#drop(code === GIVE_UP);
    this.#unanswered = 0;
  }

  /** @param {SocketMessage} message */
  #hear({ view, kept, live, trouble, refusal }) {
    this.#unanswered = 0;
    if (live) this.on.live?.(live);
    if (trouble) this.on.trouble?.(trouble);
    if (refusal) this.#pending?.end(new Refusal(refusal.code, refusal.message, refusal.rule));
    if (!view) return;
    this.#delay = 250;
    view.log = [...(this.#view?.log.slice(0, kept) ?? []), ...view.log];
    this.#view = view;
    if (this.#pending && view.version > this.#pending.version) this.#pending.end(view);
    this.on.view(view);
  }

  #pulse() {
    if (!this.#socket) return;
    if (++this.#unanswered > 2) this.#drop(false);
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(PING);
  }

  /** @param {boolean} forGood */
  #drop(forGood) {
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = null;
    this.#pending?.end(null);
    this.#ended = forGood;
    if (forGood) return this.on.ended?.();
    this.on.lost?.();
    // Spread out, so that a restarted server does not meet all its pages at the same instant.
    this.#retry = setTimeout(() => this.#connect(), this.#delay * (1 + Math.random()));
    this.#delay = Math.min(2 * this.#delay, 2000);
  }
}
