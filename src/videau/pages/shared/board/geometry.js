/** @import { Box, Side, Spot } from "./types.js" */
import { BAR, OFF } from "./types.js";

export const CHECKER = 60;
export const SLAB = 17;
const END = 18;
const BAR_WIDTH = 70;
const TRAY_WIDTH = 68;
const POINT_LENGTH = 288;
const FELT = 690;
const FIXED = 3 * END + BAR_WIDTH + TRAY_WIDTH;
const NARROWEST = 64;
const WIDEST = 88;
const THINNEST_RIM = 30;
/** The size of the point numbers: in pixels at least, and in the board's units at least and at most. */
const LEGIBLE = 11.5;
const SMALLEST_NUMBER = 16;
const LARGEST_NUMBER = 46;

/**
 * Where everything lies. It is worked out along the board (u, towards the trays) and across it
 * (v, towards the viewer's side), then laid flat or stood upright. Points widen to fill the room
 * given, which makes them easier to tap.
 */
export class Geometry {
  /**
   * @param {{width: number, height: number}} room
   * @param {Side} bottom
   * @param {boolean} homeLeft
   */
  constructor(room, bottom, homeLeft) {
    this.bottom = bottom;
    this.homeLeft = homeLeft;
    this.upright = room.height > room.width;
    const [short, long] = [Math.min(room.width, room.height), Math.max(room.width, room.height)];
    // On a small board the numbers take more of it, and the rim widens to hold them.
    const rimFor = (/** @type {number} */ size) => Math.max(THINNEST_RIM, Math.ceil(size * (this.upright ? 1.3 : 1.05)));
    const scaleFor = (/** @type {number} */ size) =>
      Math.min(short / (FELT + 2 * rimFor(size)), long / (FIXED + 12 * NARROWEST));
    let size = SMALLEST_NUMBER;
    while (size < LARGEST_NUMBER && size * scaleFor(size) < LEGIBLE) size += 1;
    this.numberSize = size;
    this.rim = rimFor(size);
    this.across = FELT + 2 * this.rim;
    const pitch = Math.floor(((long / short || 1) * this.across - FIXED) / 12);
    this.pitch = Math.min(WIDEST, Math.max(NARROWEST, pitch));
    this.along = FIXED + 12 * this.pitch;
    this.half = 6 * this.pitch;
    this.barMiddle = END + this.half + BAR_WIDTH / 2;
    this.trayMiddle = this.along - END - TRAY_WIDTH / 2;
    this.whole = this.#box(0, 0, this.along, this.across);
    this.key = [this.upright, this.pitch, size, bottom, homeLeft].join();
  }

  /** @param {number} u @param {number} v @returns {Spot} */
  #spot(u, v) {
    if (this.upright) return { x: this.homeLeft ? this.across - v : v, y: u };
    return { x: this.homeLeft ? this.along - u : u, y: v };
  }

  /** @param {number} u0 @param {number} v0 @param {number} u1 @param {number} v1 @returns {Box} */
  #box(u0, v0, u1, v1) {
    const [a, b] = [this.#spot(u0, v0), this.#spot(u1, v1)];
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    return { x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
  }

  /**
   * The line on which a place's checkers stack: where it lies along the board, how wide it is,
   * and `v(depth)`, which counts inwards from the rim.
   * @param {Side} side @param {number} place
   */
  #lane(side, place) {
    const mine = side === this.bottom;
    const from = (/** @type {boolean} */ near) => (/** @type {number} */ depth) =>
      near ? this.across - this.rim - depth : this.rim + depth;
    if (place === OFF) return { u: this.trayMiddle, width: TRAY_WIDTH, v: from(mine) };
    if (place === BAR) return { u: this.barMiddle, width: BAR_WIDTH, v: from(!mine) };
    const point = mine ? place : BAR - place;
    const column = point <= 12 ? 12 - point : point - 13;
    const u = END + (column + 0.5) * this.pitch + (column >= 6 ? BAR_WIDTH : 0);
    return { u, width: this.pitch, v: from(point <= 12) };
  }

  /**
   * The centre of checker `index` in a stack of `count`. Tall stacks close up.
   * @param {Side} side @param {number} place @param {number} index @param {number} count
   */
  checker(side, place, index, count) {
    const { u, v } = this.#lane(side, place);
    if (place === OFF) return this.#spot(u, v(4 + (index + 0.5) * (SLAB + 1.5)));
    const span = (place === BAR ? 2.4 : 4) * CHECKER;
    const offset = index * Math.min(CHECKER, span / Math.max(1, count - 1));
    return this.#spot(u, v(place === BAR ? FELT / 2 - 72 - offset : CHECKER / 2 + 2 + offset));
  }

  /** The area that answers to a finger. @param {Side} side @param {number} place */
  area(side, place) {
    const { u, v, width } = this.#lane(side, place);
    const reach = width / 2 + (place === OFF ? END : 0);
    return this.#box(u - reach, v(-this.rim), u + reach, v(FELT / 2 - 4));
  }

  /** @param {Side} side @param {number} point */
  triangle(side, point) {
    const { u, v, width } = this.#lane(side, point);
    const base = width / 2 - 2;
    return [this.#spot(u - base, v(0)), this.#spot(u + base, v(0)), this.#spot(u, v(POINT_LENGTH))];
  }

  /** @param {Side} side @param {number} place */
  label(side, place) {
    const { u, v } = this.#lane(side, place);
    return this.#spot(u, v(place === OFF ? POINT_LENGTH + 22 : -this.rim / 2));
  }

  /** @param {Side} side */
  tray(side) {
    const { u, v, width } = this.#lane(side, OFF);
    return this.#box(u - width / 2, v(0), u + width / 2, v(POINT_LENGTH - 2));
  }

  felts() {
    const starts = [END, END + this.half + BAR_WIDTH];
    return starts.map((u) => this.#box(u, this.rim, u + this.half, this.across - this.rim));
  }

  /** The fold of the case, down the middle of the bar. */
  seam() {
    return [this.#spot(this.barMiddle, 0), this.#spot(this.barMiddle, this.across)];
  }

  /** The middle of the half on which `side` throws its dice. @param {Side} side */
  throwing(side) {
    const offset = (BAR_WIDTH + this.half) / 2;
    return this.#spot(this.barMiddle + (side === this.bottom ? offset : -offset), this.across / 2);
  }

  /** @param {Side | null} owner */
  cube(owner) {
    const reach = owner === null ? 0 : FELT / 2 - 26;
    return this.#spot(this.barMiddle, this.across / 2 + (owner === this.bottom ? reach : -reach));
  }
}

/** @param {Box} box @param {Spot} spot */
export function contains(box, { x, y }) {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}
