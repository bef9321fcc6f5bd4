/** The parts that never move: the case, the felt and the points. */
/** @import { Geometry } from "./geometry.js" */
import { outline, svg } from "./svg.js";
import { SIDES } from "./types.js";

/**
 * @param {string} kind @param {string} id @param {Record<string, string | number>} shape
 * @param {[number, string][]} stops
 */
function gradient(kind, id, shape, stops) {
  const colours = stops.map(([offset, colour]) => svg("stop", { offset, "stop-color": colour }));
  return svg(`${kind}Gradient`, { id: `board-${id}`, ...shape }, ...colours);
}

/** Noise in shades of black, laid over a surface. @param {string} id @param {string} frequency */
function grain(id, frequency) {
  return svg(
    "filter",
    { id: `board-${id}`, x: 0, y: 0, width: 1, height: 1 },
    svg("feTurbulence", { type: "fractalNoise", baseFrequency: frequency, numOctaves: 2, seed: 7 }),
    svg("feColorMatrix", { values: "0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  1.8 0 0 0 -0.55" }),
    svg("feComposite", { in2: "SourceGraphic", operator: "in" }),
  );
}

/** Adds to the page, once, the gradients that the style sheet paints every board with. */
export function installPaints() {
  if (document.querySelector(".board-paints")) return;
  const lit = { cx: 0.36, cy: 0.28, r: 0.85 };
  const down = { x2: 0.35, y2: 1 };
  const paints = [
    gradient("linear", "wood", { x2: 1, y2: 1 }, [[0, "#6b4429"], [0.5, "#53331f"], [1, "#432818"]]),
    gradient("radial", "felt", { r: 0.8 }, [[0, "#2f7063"], [1, "#1d4c45"]]),
    gradient("radial", "white", lit, [[0, "#fffef9"], [0.6, "#f3ead6"], [1, "#cdbd9c"]]),
    gradient("radial", "black", lit, [[0, "#565b66"], [0.55, "#24262d"], [1, "#0c0d10"]]),
    gradient("linear", "white-dish", down, [[0, "#e2d6bb"], [1, "#fffdf6"]]),
    gradient("linear", "black-dish", down, [[0, "#131418"], [1, "#3c4049"]]),
    gradient("linear", "brass", down, [[0, "#f8e2a6"], [1, "#cf9f45"]]),
    gradient("radial", "shadow", {}, [[0.72, "#0009"], [1, "#0000"]]),
    grain("grain", "0.004 0.22"),
    grain("grain-upright", "0.22 0.004"),
    grain("nap", "0.9"),
  ];
  document.body.append(svg("svg", { class: "board-paints", "aria-hidden": "true" }, ...paints));
}

/** @param {Geometry} geometry */
export function scenery(geometry) {
  const { whole, bottom, upright } = geometry;
  const felts = geometry.felts();
  const trays = SIDES.map((side) => geometry.tray(side));
  const points = Array.from({ length: 24 }, (_, index) =>
    svg("polygon", {
      class: index % 2 ? "point pale" : "point deep",
      points: outline(geometry.triangle(bottom, index + 1)),
    }),
  );
  const bevel = { x: 2, y: 2, width: whole.width - 4, height: whole.height - 4 };
  return [
    svg("rect", { class: "case", ...whole, rx: 20 }),
    svg("rect", { class: upright ? "grain upright" : "grain", ...whole, rx: 20 }),
    svg("rect", { class: "bevel", ...bevel, rx: 18 }),
    svg("polyline", { class: "seam", points: outline(geometry.seam()) }),
    ...felts.map((box) => svg("rect", { class: "felt", ...box })),
    ...points,
    ...felts.map((box) => svg("rect", { class: "nap", ...box })),
    ...trays.map((box) => svg("rect", { class: "tray", ...box, rx: 5 })),
    ...[...felts, ...trays].flatMap((box) => [
      svg("rect", { class: "inlay", ...box, rx: 4 }),
      svg("rect", { class: "lip", ...box, rx: 3 }),
    ]),
  ];
}
