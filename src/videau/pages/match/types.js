/**
 * What the server says of a match after each action. `videau.web.views` builds it.
 *
 * @import { Move, Scene, Side, Steps } from "../shared/board/types.js"
 * @import { Why } from "../shared/scripts/refusals.js"
 *
 * @typedef {"roll" | "play" | "double" | "take" | "pass" | "beaver" | "resign" | "accept"
 *   | "decline" | "take_back" | "correct" | "hint" | "rematch" | "ready"} Verb
 * @typedef {{verb: Verb, moves?: Move[], text?: string, dice?: number[], value?: number,
 *   sure?: boolean}} Request
 * @typedef {{title: string, text: string, yes: string}} Question
 * @typedef {{side: Side, dice: string, text: string}} Entry a line of the move list
 * @typedef {{name: string, pips: number, score: number}} Player
 *
 * @typedef {object} View
 * @property {number} version how many actions the match holds
 * @property {number} revision how many changes, actions or not
 * @property {Side | null} you null for a spectator, and for two players at one screen
 * @property {{game: number, hash: string, atOnce: boolean} | null} ready the dice to add to
 * @property {number} game its number in the match
 * @property {Scene} scene
 * @property {Record<Side, Player>} players
 * @property {Side | null} actor who must act
 * @property {boolean} opening whether the next roll opens a game
 * @property {boolean} realDice
 * @property {{dice: number[], opening: boolean, text: string} | null} correction the roll that may be corrected
 * @property {string | null} rematch the id of the match that follows this one
 * @property {{kind: string, side: Side | null, moves: Move[]} | null} last
 * @property {string} said what has just happened
 * @property {string} prompt what should happen next
 * @property {string} stakes
 * @property {Verb[]} can
 * @property {Why | null} noDouble the rule that forbids a double
 * @property {Partial<Record<Verb, Question>>} questions asked before an action that is hard to undo
 * @property {{value: number, label: string}[]} resignations
 * @property {{steps: Steps, forced: Move[] | null, quick: Move[] | null} | null} turn
 * @property {Entry[]} log
 * @property {{title: string, text: string, next: string, reviewed: boolean} | null} result
 *
 * @typedef {object} Live what changes in a match by link without an action
 * @property {Side[]} away
 * @property {{left: Record<Side, number>, running: Side | null, delay: number}} [clock] in seconds
 */
export {};
