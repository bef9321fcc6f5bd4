/** Turns the mouse, fingers and keys into gestures on the board's places. */
/** @import { Spot } from "./types.js" */

/**
 * @typedef {object} Gestures
 * @property {(spot: Spot) => number | null} placeAt
 * @property {(place: number | null) => void} point a place is hovered, pressed or focused
 * @property {(place: number, die?: number) => void} tap
 * @property {(place: number, spot: Spot) => void} carry
 * @property {(place: number, target: number | null) => void} drop
 * @property {(thing: "dice" | "cube") => void} press
 */

/** How far, in pixels, a pointer moves before a press becomes a drag. */
const SLOP = 7;

/** @param {SVGGraphicsElement} surface @param {Gestures} gestures */
export function watchPointer(surface, gestures) {
  /** @type {{id: number, place: number, x: number, y: number, dragging: boolean} | null} */
  let held = null;
  const spotOf = (/** @type {MouseEvent} */ event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(surface.getScreenCTM()?.inverse());
  const thingOf = (/** @type {Event} */ event) => {
    const target = /** @type {Element} */ (event.target);
    return target.closest(".die") ? "dice" : target.closest(".cube") ? "cube" : null;
  };

  surface.addEventListener("pointerdown", (event) => {
    const place = gestures.placeAt(spotOf(event));
    if (event.button !== 0 || held || thingOf(event) || place === null) return;
    held = { id: event.pointerId, place, x: event.clientX, y: event.clientY, dragging: false };
    surface.setPointerCapture(event.pointerId);
    gestures.point(place);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!held) return gestures.point(thingOf(event) ? null : gestures.placeAt(spotOf(event)));
    if (event.pointerId !== held.id) return;
    held.dragging ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > SLOP;
    if (held.dragging) gestures.carry(held.place, spotOf(event));
  });
  surface.addEventListener("pointerup", (event) => {
    if (event.pointerId !== held?.id) return;
    const { place, dragging, x, y } = held;
    held = null;
    const target = gestures.placeAt(spotOf(event));
    // A finger that only wobbled meant a tap; a checker carried off and put back meant nothing.
    const wobbled = target === place && Math.hypot(event.clientX - x, event.clientY - y) < 2 * SLOP;
    if (dragging && !(wobbled && event.pointerType === "touch")) gestures.drop(place, target);
    else gestures.tap(place);
    gestures.point(event.pointerType === "mouse" ? target : null);
  });
  surface.addEventListener("pointercancel", () => {
    if (held) gestures.drop(held.place, null);
    held = null;
  });
  surface.addEventListener("pointerleave", () => held || gestures.point(null));
  surface.addEventListener("click", (event) => {
    const thing = thingOf(event);
    if (thing) gestures.press(thing);
    // A screen reader activates a place with a click that no pointer made.
    else if (event.detail === 0) withPlace(event, (place) => gestures.tap(place));
  });
}

/** @param {Event} event @param {(place: number) => void} act */
function withPlace(event, act) {
  const { place } = /** @type {SVGElement} */ (event.target).dataset;
  if (place !== undefined) act(Number(place));
}

/** @type {Record<string, Spot>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * The face of a die that a key stands for, or 0. Its position counts too: a French keyboard needs
 * Shift to type a digit.
 * @param {KeyboardEvent} event
 */
export function digitOf({ key, code, ctrlKey, metaKey, altKey }) {
  const found = /^([1-6])$/.exec(key) ?? /^Digit([1-6])$/.exec(code);
  return found && !(ctrlKey || metaKey || altKey) ? Number(found[1]) : 0;
}

/** @param {SVGGraphicsElement} layer the focusable places @param {Gestures} gestures */
export function watchKeys(layer, gestures) {
  layer.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const digit = digitOf(event);
    if (event.key in ARROWS) {
      neighbour(layer, /** @type {Element} */ (event.target), ARROWS[event.key])?.focus();
    } else if (event.key === "Enter") {
      if (!event.repeat) withPlace(event, (place) => gestures.tap(place));
    } else if (digit) {
      withPlace(event, (place) => gestures.tap(place, digit));
    } else return;
    event.preventDefault();
  });
}

/** The nearest place in a direction. @param {Element} layer @param {Element} from @param {Spot} way */
function neighbour(layer, from, way) {
  const middle = (/** @type {Element} */ element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const here = middle(from);
  const ahead = [...layer.querySelectorAll("rect")].flatMap((element) => {
    const { x, y } = middle(element);
    const forward = (x - here.x) * way.x + (y - here.y) * way.y;
    const aside = Math.abs((x - here.x) * way.y + (y - here.y) * way.x);
    return forward > 1 ? [{ element, distance: forward + 4 * aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.element;
}
