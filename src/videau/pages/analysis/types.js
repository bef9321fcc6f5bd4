/**
 * What the server sends to the lesson and analysis pages.
 *
 * @import { Checkers, Move, Scene, Steps } from "../shared/board/types.js"
 *
 * @typedef {object} Exercise
 * @property {string} id
 * @property {"play" | "point" | "setup" | "choice"} kind
 * @property {boolean} solved
 * @property {string} teach
 * @property {string} ask
 * @property {string[]} facts
 * @property {string} position the board in words
 * @property {Scene} scene
 * @property {Scene} [before] the board before Black's turn, which `scene.marks` holds
 * @property {Scene} [after] the board once the right option is picked
 * @property {boolean} [rolls] whether the learner throws the dice
 * @property {Steps} [steps]
 * @property {Move[]} [moves] the best play
 * @property {number[]} places the places to tap
 * @property {[string, string][]} [options] each with its key and label
 *
 * @typedef {object} Study a position on the analysis board
 * @property {string} link
 * @property {string} xgid
 * @property {string} gnu
 * @property {Checkers & Record<string, unknown>} setup the checkers, and a value for each field
 * @property {[string, string][]} cubes
 * @property {boolean} mayCrawford
 * @property {boolean} mayDouble
 * @property {string} noDouble why the side on roll may not double, if the rules forbid it
 * @property {Scene} scene
 * @property {Steps | null} steps
 * @property {string} headline
 * @property {string} details
 * @property {string} position
 * @property {"roll" | "play" | "skip" | "take" | null} next
 *
 * @typedef {{name: string, equity?: string, loss?: string, best?: boolean, depth?: number, moves?: Move[], chances?: string, why?: string}} Row
 *   a play that was not judged as deeply as the best has only its name and moves
 * @typedef {{rows: Row[], text: string, chances: string, method?: string}} Verdict
 */
export {};
