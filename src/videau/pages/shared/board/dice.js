/** The dice and the doubling cube. */
/** @import { Side } from "./types.js" */
/** @import { CubeView, DieView } from "videau/views" */
/** @import { Geometry } from "./geometry.js" */
import { svg, translate } from "./svg.js";
import { SIDES } from "./types.js";

/** The pips of each face, as cells of a 3 by 3 grid. */
const FACES = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const DIE = 68;

/** @param {number} size @param {number} rx */
function block(size, rx) {
  const square = { x: -size / 2, y: -size / 2, width: size, height: size, rx };
  return [
    svg("rect", { class: "cast", ...square, transform: "translate(2 6)" }),
    svg("rect", { class: "edge", ...square, transform: "translate(0 3)" }),
    svg("rect", { class: "body", ...square }),
  ];
}

/** @param {DieView} die */
function face({ value }) {
  const pips = FACES[value].map((cell) => {
    const [cx, cy] = [((cell % 3) - 1) * 18, (Math.floor(cell / 3) - 1) * 18];
    return svg("circle", { class: "pip", cx, cy, r: value === 1 ? 8.5 : 6.4 });
  });
  const blank = value ? [] : [svg("text", { class: "blank" }, "?")];
  return svg("g", { class: "face" }, ...block(DIE, 14), ...pips, ...blank);
}

/**
 * Each side's dice lie on its own half, unless `player` has gathered them all. On an upright
 * board they stand in a column between the points, where they hide no checker.
 * @param {Geometry} geometry @param {DieView[]} dice @param {Side | null} player
 */
export function drawDice(geometry, dice, player) {
  return SIDES.flatMap((side) => {
    const own = dice.filter((die) => (player ?? die.side) === side);
    const middle = geometry.throwing(side);
    return own.map((die, index) => {
      const offset = (index - (own.length - 1) / 2) * (DIE + 16);
      const [x, y] = geometry.upright ? [0, offset] : [offset, 0];
      const transform = translate({ x: middle.x + x, y: middle.y + y });
      return svg("g", { class: `die ${die.side} ${die.used ? "used" : ""}`, transform }, face(die));
    });
  });
}

/** @param {Element} layer @param {number} duration */
export function tumble(layer, duration) {
  layer.querySelectorAll(".face").forEach((die, index) => {
    const turn = index % 2 ? 160 : -200;
    const from = `translate(${index % 2 ? 46 : -30}px, 34px) rotate(${turn}deg) scale(0.5)`;
    const easing = "cubic-bezier(0.15, 0.8, 0.3, 1)";
    die.animate({ transform: [from, "none"], opacity: [0.2, 1] }, { duration, easing });
  });
}

export class CubePiece {
  #number = svg("text");
  element = svg("g", { class: "cube", "aria-hidden": "true" }, ...block(56, 10), this.#number);

  /** @param {Geometry} geometry @param {CubeView | null} cube */
  draw(geometry, cube) {
    this.element.classList.toggle("absent", cube === null);
    if (cube === null) return;
    const { x, y } = cube.offeredTo ? geometry.throwing(cube.offeredTo) : geometry.cube(cube.owner);
    this.element.style.transform = `translate(${x}px, ${y}px) scale(${cube.offeredTo ? 1.4 : 1})`;
    this.#number.textContent = `${cube.value}`;
    this.#number.classList.toggle("long", cube.value > 99);
  }
}
