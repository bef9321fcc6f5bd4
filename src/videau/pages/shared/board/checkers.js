/** @import { Side, Spot } from "./types.js" */
/** @import { Checkers } from "videau/views" */
/** @import { Geometry } from "./geometry.js" */
import { CHECKER, SLAB } from "./geometry.js";
import { setAttributes, svg, translate } from "./svg.js";
import { BAR, OFF, SIDES } from "./types.js";

const RADIUS = CHECKER / 2;

/** One checker on the screen. */
class Piece {
  /** @type {Spot | null} */
  spot = null;
  count = svg("text", { class: "count" });
  slab = svg("rect", { class: "slab", rx: 5 });

  /** @param {Side} side */
  constructor(side) {
    const disc = svg(
      "g",
      { class: "disc" },
      svg("circle", { class: "shadow", r: RADIUS + 5, cx: 1, cy: 3.5 }),
      svg("circle", { class: "body", r: RADIUS - 0.75 }),
      svg("circle", { class: "dish", r: RADIUS * 0.66 }),
      svg("circle", { class: "ring", r: RADIUS - 1 }),
    );
    this.element = svg("g", { class: `checker ${side}` }, disc, this.slab, this.count);
  }

  /** @param {Spot} spot @param {number} duration */
  go(spot, duration) {
    if (this.spot?.x === spot.x && this.spot.y === spot.y) return;
    const glides = duration > 0 && this.spot !== null;
    // A checker sent elsewhere in mid-flight sets off from where it is seen.
    const start = glides ? getComputedStyle(this.element).transform : "";
    for (const animation of this.element.getAnimations()) animation.cancel();
    const end = `translate(${spot.x}px, ${spot.y}px)`;
    this.element.style.transform = end;
    this.spot = spot;
    if (glides) {
      const easing = "cubic-bezier(0.3, 0, 0.2, 1)";
      this.element.animate({ transform: [start, end] }, { duration, easing });
    }
  }

  /** @param {boolean} upright */
  turnSlab(upright) {
    const [width, height] = upright ? [SLAB, CHECKER] : [CHECKER, SLAB];
    setAttributes(this.slab, { width, height, transform: translate({ x: -width / 2, y: -height / 2 }) });
  }
}

/** All the checkers. Each keeps its identity, so that a change of position is seen as moves. */
export class CheckerLayer {
  element = svg("g", { "aria-hidden": "true" });
  /** @type {Record<Side, Piece[][]>} */
  #stacks = { white: [], black: [] };

  /** @param {Geometry} geometry @param {Checkers} checkers @param {number} duration */
  draw(geometry, checkers, duration) {
    for (const side of SIDES) {
      this.#restack(side, checkers[side]);
      this.#stacks[side].forEach((stack, place) => {
        stack.forEach((piece, index) => {
          const counted = index === stack.length - 1 && stack.length > (place === BAR ? 3 : 5);
          piece.count.textContent = counted && place !== OFF ? `${stack.length}` : "";
          piece.element.classList.toggle("off", place === OFF);
          piece.element.classList.remove("movable", "held");
          if (place === OFF) piece.turnSlab(geometry.upright);
          piece.go(geometry.checker(side, place, index, stack.length), duration);
        });
      });
    }
  }

  /** @param {Side} side @param {number[]} counts */
  #restack(side, counts) {
    const stacks = this.#stacks[side];
    const spare = counts.flatMap((count, place) => (stacks[place] ??= []).splice(count));
    counts.forEach((count, place) => {
      while (stacks[place].length < count) {
        const piece = spare.shift() ?? new Piece(side);
        stacks[place].push(piece);
        this.element.append(piece.element);
      }
    });
    for (const piece of spare) piece.element.remove();
  }

  /** Rings the top checker of each of `places`. @param {Side} side @param {number[]} places */
  ring(side, places) {
    for (const place of places) this.#stacks[side][place].at(-1)?.element.classList.add("movable");
  }

  /** Carries a place's top checker to `spot`. @param {Side} side @param {number} place @param {Spot} spot */
  carry(side, place, spot) {
    const piece = this.#stacks[side][place].at(-1);
    if (!piece) return;
    if (!piece.element.classList.contains("held")) {
      piece.element.classList.add("held");
      this.element.append(piece.element);
    }
    piece.go(spot, 0);
  }
}
