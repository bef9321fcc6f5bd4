/**
 * `<videau-board>` draws a scene and reports gestures. It knows no rules, routes or sockets.
 *
 * Attributes: `data-scene` (a scene to start with), `home="left"`, `playable`, and `free`, with
 * which a checker can be carried while no steps are on offer.
 * Events:
 * - `draft`: the play in the making changed; `detail` holds the steps just made, if any.
 * - `refused`: a move outside the legal steps was tried; `detail` is `{from, to}` or `{from, die}`.
 * - `idle`: a place was tapped or dragged from while no steps were on offer; `detail` is as above.
 * - `dice`, `cube`: one of them was clicked.
 */
/** @import { Side, Spot } from "./types.js" */
/** @import { Hop, LegalStep, PlayView, Scene } from "videau/views" */
import { CheckerLayer } from "./checkers.js";
import { CubePiece, drawDice, tumble } from "./dice.js";
import { Draft } from "./draft.js";
import { Geometry, contains } from "./geometry.js";
import { watchKeys, watchPointer } from "./input.js";
import { arrows, marks, numbers, spotlights, stillToMake, targets } from "./overlays.js";
import { installPaints, scenery } from "./scenery.js";
import { setAttributes, svg } from "./svg.js";
import { BAR, OFF, facing, moved } from "./types.js";

const QUICK = 170;
const PLACES = Array.from({ length: BAR + 1 }, (_, place) => place);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const layer = () => svg("g", { "aria-hidden": "true" });

export class Board extends HTMLElement {
  static observedAttributes = ["home"];

  /** The play in the making, while steps are on offer. @type {Draft | null} */
  draft = null;
  /**
   * Words a place for a screen reader.
   * @type {(place: number, side: Side, own: number, opposing: number) => string}
   */
  describe = (place) => `${place}`;

  /** @type {Scene | null} */
  #scene = null;
  /** @type {Geometry | null} */
  #geometry = null;
  /** @type {number | null} */
  #pointed = null;
  #back = svg("svg", { class: "back", "aria-hidden": "true" });
  #front = svg("svg", { class: "front" });
  #numbers = layer();
  #targets = layer();
  #marks = layer();
  #glow = layer();
  #halos = layer();
  /** The points that the coach speaks of, and the decision to which they belong. */
  #spoken = { points: /** @type {number[]} */ ([]), moment: "" };
  #dice = layer();
  #checkers = new CheckerLayer();
  #cube = new CubePiece();
  #places = PLACES.map((place) => svg("rect", { class: "place", "data-place": place, rx: 8 }));
  #resizes = new ResizeObserver(() => this.#draw(0));

  connectedCallback() {
    if (!this.firstChild) this.#build();
    this.#resizes.observe(this);
    if (this.dataset.scene && !this.#scene) this.show(JSON.parse(this.dataset.scene));
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  attributeChangedCallback() {
    this.#draw(0);
  }

  /**
   * Shows a scene; checkers that changed place glide there for `duration` milliseconds.
   * With `steps`, the side on turn may move.
   * @param {Scene} scene @param {{duration?: number, steps?: LegalStep[][]}} [options]
   */
  show(scene, { duration = 0, steps } = {}) {
    this.#scene = scene;
    this.draft = steps ? new Draft(steps, scene.dice.map((die) => die.value)) : null;
    this.#draw(duration);
  }

  /** Makes the dice on show tumble in. @param {number} duration */
  throwDice(duration) {
    if (!stillness.matches) tumble(this.#dice, duration);
  }

  /** Clears the play in the making and draws `play` as arrows. @param {PlayView} play */
  suggest(play) {
    if (!this.#scene) return;
    this.draft?.replace([]);
    this.#scene = { ...this.#scene, arrows: play };
    this.#changed([]);
  }

  /**
   * Lights points and their checkers, until the game moves on. 0 is the other side's bar.
   * @param {number[]} points
   */
  light(points) {
    this.#spoken = { points, moment: this.#moment() };
    this.#drawLights();
  }

  /** Makes these moves for the player, who may still undo them. @param {Hop[]} moves */
  stage(moves) {
    this.#changed(this.draft?.replace(moves) ?? []);
  }

  undo() {
    if (this.draft?.undo()) this.#changed([]);
  }

  swapDice() {
    this.draft?.swap();
    this.#changed([]);
  }

  /** Puts the keyboard on a checker that can move, unless it is on one already. */
  focusMovable() {
    const sources = this.draft?.sources ?? [];
    if (sources.some((place) => this.#places[place] === document.activeElement)) return;
    if (sources.length) this.#places[Math.max(...sources)].focus();
  }

  /** Puts the keyboard on a checker that can move, or else where it last was. */
  takeFocus() {
    if (this.draft?.sources.length) this.focusMovable();
    else this.#places.find((place) => place.tabIndex === 0)?.focus();
  }

  #build() {
    installPaints();
    const places = svg("g");
    this.#front.append(this.#numbers, this.#glow, this.#targets, this.#checkers.element, this.#halos, this.#marks);
    this.#front.append(places, this.#dice, this.#cube.element);
    this.append(this.#back, this.#front);
    if (!this.hasAttribute("playable")) return;
    places.append(...this.#places);
    for (const [place, element] of this.#places.entries()) {
      element.setAttribute("role", "button");
      element.tabIndex = place === 24 ? 0 : -1;
      element.onfocus = () => {
        for (const each of this.#places) each.tabIndex = each === element ? 0 : -1;
        this.#point(place);
      };
      element.onblur = () => this.#point(null);
    }
    /** @type {import("./input.js").Gestures} */
    const gestures = {
      placeAt: (spot) => this.#placeAt(spot),
      point: (place) => place === this.#pointed || this.#point(place),
      tap: (place, die) => this.#tap(place, die),
      carry: (place, spot) => {
        const movable = this.draft ? place !== OFF : this.hasAttribute("free");
        if (this.#scene && movable) this.#checkers.carry(this.#scene.turn, place, spot);
      },
      drop: (place, target) => this.#drop(place, target),
      press: (thing) => this.#emit(thing),
    };
    watchPointer(this.#front, gestures);
    watchKeys(places, gestures);
  }

  /** @param {Spot} spot */
  #placeAt(spot) {
    const [scene, geometry] = [this.#scene, this.#geometry];
    if (!scene || !geometry) return null;
    return PLACES.find((place) => contains(geometry.area(scene.turn, place), spot)) ?? null;
  }

  /** @param {number} from @param {number} [die] */
  #tap(from, die) {
    if (!this.draft) return this.#emit("idle", { from, die });
    this.#settle(this.draft.tap(from, die), { from, die: die ?? this.draft.nextDie });
  }

  /** @param {number} from @param {number | null} to */
  #drop(from, to) {
    if (!this.draft) return this.#emit("idle", { from, to });
    if (to === null || to === from) return this.#draw(QUICK);
    this.#settle(this.draft.drop(from, to), { from, to });
  }

  /** @param {LegalStep[] | undefined} steps @param {object} attempt */
  #settle(steps, attempt) {
    if (steps) return this.#changed(steps);
    this.#draw(QUICK);
    this.#emit("refused", attempt);
  }

  /** @param {LegalStep[]} steps */
  #changed(steps) {
    this.#draw(QUICK);
    this.#emit("draft", steps);
  }

  /** @param {string} name @param {unknown} [detail] */
  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @param {Scene} scene */
  #position(scene) {
    return moved(scene.checkers, scene.turn, this.draft?.steps ?? []);
  }

  /** Lights the places that the checker on `place` can reach. @param {number | null} place */
  #point(place) {
    this.#pointed = place;
    if (!this.#scene || !this.#geometry) return;
    const reach = place === null || !this.draft ? [] : [...this.draft.routes(place).keys()];
    const places = reach.length ? reach : (this.#scene.lit ?? []);
    const lit = targets(this.#geometry, this.#position(this.#scene), this.#scene.turn, places);
    this.#targets.replaceChildren(...lit);
    this.classList.toggle("grabbable", reach.length > 0);
  }

  #moment() {
    const { checkers, turn, dice, cube } = this.#scene ?? {};
    return JSON.stringify([checkers, turn, dice?.map((die) => die.value), cube]);
  }

  #drawLights() {
    if (!this.#scene || !this.#geometry) return;
    if (this.#spoken.points.length && this.#spoken.moment !== this.#moment()) this.#spoken.points = [];
    const { glows, halos } = spotlights(this.#geometry, this.#position(this.#scene), this.#scene.turn, this.#spoken.points);
    this.#glow.replaceChildren(...glows);
    this.#halos.replaceChildren(...halos);
  }

  /** @param {Side} bottom */
  #layOut(bottom) {
    const room = { width: this.clientWidth, height: this.clientHeight };
    const geometry = new Geometry(room, bottom, this.getAttribute("home") === "left");
    if (geometry.key === this.#geometry?.key) return this.#geometry;
    const { width, height } = geometry.whole;
    for (const each of [this.#back, this.#front]) each.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.style.setProperty("--ratio", `${width / height}`);
    this.style.setProperty("--number", `${geometry.numberSize}px`);
    this.#back.replaceChildren(...scenery(geometry));
    return (this.#geometry = geometry);
  }

  /** @param {number} duration */
  #draw(duration) {
    const scene = this.#scene;
    if (!scene) return;
    const { draft } = this;
    const { turn } = scene;
    const geometry = this.#layOut(scene.bottom);
    const checkers = this.#position(scene);
    const made = draft?.steps ?? [];
    this.#checkers.draw(geometry, checkers, stillness.matches ? 0 : duration);
    this.#checkers.ring(turn, draft?.sources ?? []);
    this.#numbers.replaceChildren(...numbers(geometry, checkers, turn));
    this.#marks.replaceChildren(
      ...(scene.marks && !made.length && !scene.arrows ? marks(geometry, checkers, scene.marks) : []),
      ...(scene.arrows ? arrows(geometry, checkers, stillToMake(scene.arrows, made)) : []),
    );
    // The two dice of an opening roll keep their colours when the starter gathers them.
    const dice = draft?.dice.map((die) => ({ ...scene.dice[scene.dice[0].value === die.value ? 0 : 1], ...die }));
    this.#dice.replaceChildren(...drawDice(geometry, dice ?? scene.dice, draft ? turn : null));
    this.#dice.dataset.control = draft ? (draft.complete ? "moved" : "moving") : "waiting";
    this.#cube.draw(geometry, scene.cube);
    this.#point(this.#pointed);
    this.#drawLights();
    if (!this.hasAttribute("playable")) return;
    for (const [place, element] of this.#places.entries()) {
      setAttributes(element, geometry.area(turn, place));
      element.setAttribute("aria-label", this.describe(place, turn, checkers[turn][place], facing(checkers, turn, place)));
    }
  }
}

customElements.define("videau-board", Board);
