/** What is drawn to explain: point numbers, the last play, arrows, legal targets and spotlights. */
/** @import { Side, Spot } from "./types.js" */
/** @import { Checkers, MoveView, PlayView } from "videau/views" */
/** @import { Geometry } from "./geometry.js" */
import { CHECKER } from "./geometry.js";
import { outline, svg, translate } from "./svg.js";
import { BAR, OFF, SIDES, moved, other } from "./types.js";

/**
 * The points as `side` counts them, and beside each tray how many checkers it holds.
 * @param {Geometry} geometry @param {Checkers} checkers @param {Side} side
 */
export function numbers(geometry, checkers, side) {
  const points = Array.from({ length: 24 }, (_, index) =>
    svg("text", { class: "number", ...geometry.label(side, index + 1) }, `${index + 1}`),
  );
  const tallies = SIDES.map((each) =>
    svg("text", { class: "tally", ...geometry.label(each, OFF) }, `${checkers[each][OFF] || ""}`),
  );
  return [...points, ...tallies];
}

/** What is left of a suggestion; nothing once the player departs from it. @param {PlayView} play @param {MoveView[]} made */
export function stillToMake({ side, moves }, made) {
  const left = [...moves];
  for (const { from, to } of made) {
    const at = left.findIndex((move) => move.from === from && move.to === to);
    if (at < 0) return { side, moves: [] };
    left.splice(at, 1);
  }
  return { side, moves: left };
}

/**
 * An outline where each checker stood, and a dot on it where it now stands.
 * @param {Geometry} geometry @param {Checkers} checkers after the play @param {PlayView} play
 */
export function marks(geometry, checkers, { side, moves }) {
  /** @type {Map<number, number>} */
  const gains = new Map();
  for (const { from, to } of moves) {
    gains.set(from, (gains.get(from) ?? 0) - 1);
    gains.set(to, (gains.get(to) ?? 0) + 1);
  }
  return [...gains].flatMap(([place, gain]) => {
    const count = checkers[side][place];
    return Array.from({ length: Math.abs(gain) }, (_, nth) => {
      const { x: cx, y: cy } =
        gain > 0
          ? geometry.checker(side, place, count - 1 - nth, count)
          : geometry.checker(side, place, count + nth, count - gain);
      if (gain < 0) return svg("circle", { class: "vacated", cx, cy, r: CHECKER / 2 - 5 });
      const crowded = count > 5 && place !== OFF;
      return svg("circle", { class: crowded ? "arrived wide" : "arrived", cx, cy, r: crowded ? 21 : 6.5 });
    });
  });
}

/** @param {Geometry} geometry @param {Checkers} checkers before the play @param {PlayView} play */
export function arrows(geometry, checkers, { side, moves }) {
  return moves.map((move, index) => {
    const before = moved(checkers, side, moves.slice(0, index))[side];
    const start = geometry.checker(side, move.from, before[move.from] - 1, before[move.from]);
    return arrow(start, geometry.checker(side, move.to, before[move.to], before[move.to] + 1));
  });
}

/** @param {Spot} start @param {Spot} end */
function arrow(start, end) {
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const neck = length - 30;
  return svg("path", {
    class: "arrow",
    d: `M0 -4 L${neck} -7 V-17 L${length} 0 L${neck} 17 V7 L0 4 A4 4 0 0 1 0 -4Z`,
    transform: `${translate(start)} rotate(${angle})`,
  });
}

/** @param {Geometry} geometry @param {Checkers} checkers @param {Side} side @param {number[]} places */
export function targets(geometry, checkers, side, places) {
  return places.flatMap((place) => {
    const lit = { class: "target", "data-target": place };
    if (place === OFF) return [svg("rect", { ...lit, ...geometry.tray(side), rx: 5 })];
    const count = checkers[side][place];
    const { x: cx, y: cy } = geometry.checker(side, place, count, count + 1);
    return [
      svg("polygon", { ...lit, points: outline(geometry.triangle(side, place)) }),
      svg("circle", { class: "landing", cx, cy, r: CHECKER / 2 + 1 }),
    ];
  });
}

/**
 * A glow on each point, and a halo round its checkers, whoever owns them. 0 is the other side's bar.
 * @param {Geometry} geometry @param {Checkers} checkers @param {Side} side @param {number[]} points
 */
export function spotlights(geometry, checkers, side, points) {
  const glows = points
    .filter((point) => point !== OFF && point !== BAR)
    .map((point) => svg("polygon", { class: "spotlight", "data-point": point, points: outline(geometry.triangle(side, point)) }));
  const halos = points.flatMap((point) => {
    const isOwn = point === BAR || (point !== OFF && checkers[side][point] > 0);
    const [owner, place] = isOwn ? [side, point] : [other(side), BAR - point];
    const count = checkers[owner][place];
    // On an empty point, an outline stands for the checker that a play would put there.
    const drawn = count || Number(place !== BAR);
    return Array.from({ length: drawn }, (_, index) => {
      const { x: cx, y: cy } = geometry.checker(owner, place, index, drawn);
      return svg("circle", { class: count ? "halo" : "ghost", cx, cy, r: CHECKER / 2 - 2 });
    });
  });
  return { glows, halos };
}
