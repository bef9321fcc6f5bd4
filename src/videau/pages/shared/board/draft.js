/** @import { Hop, LegalStep } from "videau/views" */

/** A play in the making: a walk through the legal steps that the board was handed. */
export class Draft {
  /** One entry for each gesture, so that a drag over two dice is undone at once. @type {LegalStep[][]} */
  #gestures = [];

  /** @param {LegalStep[][]} stages @param {number[]} dice the two dice, left then right */
  constructor(stages, dice) {
    this.stages = stages;
    this.order = dice[0] === dice[1] ? [...dice, ...dice] : [...dice];
  }

  get steps() {
    return this.#gestures.flat();
  }

  get #stage() {
    return this.steps.at(-1)?.next ?? 0;
  }

  get complete() {
    return this.stages[this.#stage].length === 0;
  }

  /** The dice in the order shown, each with whether it has been played. */
  get dice() {
    const played = this.steps.map((step) => step.die);
    return this.order.map((value) => {
      const at = played.indexOf(value);
      if (at >= 0) played.splice(at, 1);
      return { value, used: at >= 0 };
    });
  }

  /** The die that a click tries first. */
  get nextDie() {
    return this.dice.find((die) => !die.used)?.value ?? 0;
  }

  /** The places from which a checker may move. */
  get sources() {
    return [...new Set(this.stages[this.#stage].map((step) => step.from))];
  }

  /** @param {number} stage @param {number} from */
  #leaving(stage, from) {
    const rank = (/** @type {LegalStep} */ step) => this.order.indexOf(step.die);
    return this.stages[stage].filter((step) => step.from === from).sort((a, b) => rank(a) - rank(b));
  }

  /**
   * Every place that the checker on `from` can reach, with the way there: the shortest, and of
   * those the one that starts with the left die.
   * @param {number} from
   */
  routes(from) {
    /** @type {Map<number, LegalStep[]>} */
    const routes = new Map();
    const queue = this.#leaving(this.#stage, from).map((step) => [step]);
    for (const route of queue) {
      const { to, next } = route[route.length - 1];
      if (!routes.has(to)) routes.set(to, route);
      queue.push(...this.#leaving(next, to).map((step) => [...route, step]));
    }
    return routes;
  }

  /** Plays `die`, or else the leftmost die that can be played. @param {number} from @param {number} [die] */
  tap(from, die) {
    const step = this.#leaving(this.#stage, from).find((each) => !die || each.die === die);
    return this.#push(step && [step]);
  }

  /** @param {number} from @param {number} to */
  drop(from, to) {
    return this.#push(this.routes(from).get(to));
  }

  /** Starts again with these moves, one for each die. @param {Hop[]} moves */
  replace(moves) {
    /** @type {(stage: number, index: number) => LegalStep[] | undefined} */
    const walk = (stage, index) => {
      if (index === moves.length) return [];
      const { from, to } = moves[index];
      for (const step of this.#leaving(stage, from)) {
        const rest = step.to === to && walk(step.next, index + 1);
        if (rest) return [step, ...rest];
      }
      return undefined;
    };
    this.#gestures = [];
    return this.#push(walk(0, 0));
  }

  /** @param {LegalStep[] | undefined} route */
  #push(route) {
    if (route) this.#gestures.push(route);
    return route;
  }

  undo() {
    return this.#gestures.pop();
  }

  swap() {
    this.order.reverse();
  }
}
