/** A pattern drawn on a board: what is asked of each place, seen by the side that decides. */
/** @import { DemandView, PatternView } from "videau/views" */
import { Board } from "../shared/board/element.js";
import { Geometry } from "../shared/board/geometry.js";
import { svg, translate } from "../shared/board/svg.js";
import { BAR, OFF } from "../shared/board/types.js";
import { carry } from "../shared/scripts/carry.js";
import { embedded, find, say, write } from "../shared/scripts/page.js";

/** One more tap than this starts again from nothing. */
const MOST = 6;

/** @type {PatternView} */
const view = embedded("pattern");
const board = find("#sketch", Board);
const signs = svg("svg", { class: "signs", "aria-hidden": "true" });
/** @type {DemandView[]} */
let demands = carry("pattern", () => demands) ?? view.demands;

const picked = (/** @type {string} */ name) => find(`[name=${name}]:checked`, HTMLInputElement).value;
/** The place as its checkers' owner counts it. @param {DemandView} demand */
const placeOf = ({ theirs, point }) => (theirs && point !== BAR ? BAR - point : point);

/** @param {number} point @param {boolean} theirs @param {string} stroke @param {number} [digit] */
function mark(point, theirs, stroke, digit) {
  if (point === OFF) return;
  const old = demands.find((each) => each.point === point && each.theirs === theirs);
  const exactly = stroke !== "atLeast";
  const count = stroke === "none" ? 0 : (digit ?? (old?.exactly === exactly ? old.count + 1 : 1));
  // Two sides cannot share a point, though both may be kept off it.
  const clashes = (/** @type {DemandView} */ each) => point !== BAR && (count > 0 || each.count > 0);
  demands = demands.filter((each) => each.point !== point || (each !== old && stroke !== "erase" && !clashes(each)));
  const undone = stroke === "erase" || count > MOST || (count === 0 && old?.count === 0);
  if (!undone) demands.push({ theirs, point, count, exactly });
  draw();
  write("#sketched", described(point));
}

/** @param {number} point @param {number} [digit] */
function tap(point, digit) {
  mark(point, picked("brush") === "theirs", picked("stroke"), digit);
}

/** @param {number} point */
function described(point) {
  if (point === OFF) return say("off");
  const asked = demands
    .filter((each) => each.point === point)
    .map(({ theirs, count, exactly }) => {
      const kind = !exactly ? "atLeast" : count ? "exactly" : "none";
      return view.words[kind + (theirs ? "Theirs" : "")].replace("{count}", `${count}`);
    });
  return [point === BAR ? say("bar") : say("point", { number: point }), ...(asked.length ? asked : [view.words.any])].join(", ");
}

function draw() {
  const checkers = { white: Array(BAR + 1).fill(0), black: Array(BAR + 1).fill(0) };
  for (const each of demands) checkers[each.theirs ? "black" : "white"][placeOf(each)] = each.count;
  board.show({ checkers, bottom: "white", turn: "white", dice: [], cube: null });
  for (const name of ["mine", "theirs"]) {
    find(`[name=${name}]`, HTMLInputElement).value = demands
      .filter((each) => each.theirs === (name === "theirs"))
      .map(({ point, count, exactly }) => `${point === BAR ? "bar" : point}:${count}${exactly ? "" : "-"}`)
      .join();
  }
  drawSigns();
}

/** Over the checkers: "2+" or "=2" on the first of a stack, and a cross where there must be none. */
function drawSigns() {
  const geometry = new Geometry({ width: board.clientWidth, height: board.clientHeight }, "white", board.getAttribute("home") === "left");
  signs.setAttribute("viewBox", `0 0 ${geometry.whole.width} ${geometry.whole.height}`);
  // The board itself answers only on the half of the bar where White's checkers go.
  const theirBar = svg("rect", { ...geometry.area("black", BAR), class: "their-bar" });
  theirBar.onclick = () => tap(BAR);
  const drawn = demands.map((each) => {
    const side = each.theirs ? "black" : "white";
    const second = each.theirs && each.point !== BAR && demands.some((other) => other.point === each.point && !other.theirs);
    const spot = geometry.checker(side, placeOf(each), Number(second), 2);
    const text = each.count ? (each.exactly ? `=${each.count}` : `${each.count}+`) : "×";
    const ring = each.exactly && !each.count ? [svg("circle", { r: 26 })] : [];
    return svg("g", { class: side, transform: translate(spot) }, ...ring, svg("text", {}, text));
  });
  signs.replaceChildren(theirBar, ...drawn);
}

board.describe = described;
board.append(signs);
board.addEventListener("idle", (event) => {
  const { from, to = from, die } = /** @type {CustomEvent<{from: number, to?: number | null, die?: number}>} */ (event).detail;
  if (to === from) tap(from, die); // Otherwise the finger was scrolling the page.
});
board.addEventListener("keydown", (event) => {
  const place = Number(/** @type {SVGElement} */ (event.target).dataset.place);
  if (["Delete", "Backspace"].includes(event.key)) mark(place, false, "erase");
  else if (event.key === " ") tap(place);
  else return;
  event.preventDefault();
});
find("#wipe").onclick = () => {
  demands = [];
  draw();
};
new ResizeObserver(drawSigns).observe(board);
draw();
