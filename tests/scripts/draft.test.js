import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../src/videau/pages/shared/board/draft.js";
import { BAR, OFF, moved, other } from "../../src/videau/pages/shared/board/types.js";

const step = (from, to, die, next, hit = false) => ({ from, to, die, next, hit });
const path = (steps) => steps.map(({ from, to }) => `${from}/${to}`).join(" ");

/** A 3-1 with checkers on 8 and 6. There is a blot on 7, and the 3-point is closed. */
const THREE_ONE = [
  [step(8, 7, 1, 1, true), step(8, 5, 3, 2), step(6, 5, 1, 3)],
  [step(7, 4, 3, 4)],
  [step(5, 4, 1, 4), step(6, 5, 1, 4)],
  [step(8, 5, 3, 4), step(5, 2, 3, 4)],
  [],
];
const threeOne = () => new Draft(THREE_ONE, [3, 1]);

test("a tap plays the left die, and the other once they are swapped", () => {
  assert.equal(path(threeOne().tap(8)), "8/5");
  const swapped = threeOne();
  swapped.swap();
  assert.equal(swapped.nextDie, 1);
  assert.equal(path(swapped.tap(8)), "8/7");
});

test("a tap plays the right die where the left one is blocked", () => {
  const draft = threeOne();
  assert.equal(path(draft.tap(6)), "6/5");
  assert.deepEqual(draft.dice, [{ value: 3, used: false }, { value: 1, used: true }]);
});

test("a gesture that is not legal changes nothing", () => {
  const draft = threeOne();
  assert.deepEqual([draft.tap(13), draft.tap(6, 3), draft.drop(6, 3), draft.undo()], Array(4).fill(undefined));
  assert.deepEqual(draft.steps, []);
  assert.deepEqual(draft.sources, [8, 6]);
});

test("a play is complete when no step is left", () => {
  const draft = threeOne();
  draft.tap(8);
  assert.deepEqual([draft.complete, draft.nextDie, draft.sources], [false, 1, [5, 6]]);
  draft.tap(6);
  assert.deepEqual([draft.complete, draft.nextDie, draft.sources], [true, 0, []]);
  assert.equal(new Draft([[]], [6, 5]).complete, true);
});

test("a drag over both dice goes by the left one, which decides whether it hits", () => {
  assert.deepEqual([...threeOne().routes(8).keys()], [5, 7, 4]);
  assert.equal(path(threeOne().drop(8, 4)), "8/5 5/4");
  assert.equal(path(new Draft(THREE_ONE, [1, 3]).drop(8, 4)), "8/7 7/4");
});

test("a checker is borne off with one die where two would do", () => {
  const draft = new Draft([[step(3, 2, 1, 1), step(3, OFF, 3, 2)], [step(2, OFF, 3, 2)], []], [1, 3]);
  assert.equal(path(draft.drop(3, OFF)), "3/0");
});

test("undo takes back one gesture, however many dice it used", () => {
  const draft = threeOne();
  draft.drop(8, 4);
  draft.undo();
  assert.deepEqual(draft.steps, []);
  draft.tap(8);
  draft.tap(6);
  draft.undo();
  assert.equal(path(draft.steps), "8/5");
});

test("a double is four dice, used from the left", () => {
  const draft = new Draft([...[0, 1, 2, 3].map((stage) => [step(13, 11, 2, stage + 1)]), []], [2, 2]);
  draft.tap(13);
  assert.deepEqual(draft.dice.map((die) => die.used), [true, false, false, false]);
});

test("a suggested play replaces the draft, with whichever die lets it go on", () => {
  const draft = new Draft([[step(2, OFF, 6, 1), step(2, OFF, 2, 2)], [], [step(1, OFF, 6, 1)]], [6, 2]);
  draft.tap(2);
  draft.replace([{ from: 2, to: OFF }, { from: 1, to: OFF }]);
  assert.deepEqual(draft.steps.map((each) => each.die), [2, 6]);
});

test("a hit sends the other side's checker, counted from its own end, to the bar", () => {
  const places = (counts) => Object.assign(Array(26).fill(0), counts);
  const before = { white: places({ 18: 1 }), black: places({ 8: 2 }) };
  const after = moved(before, "black", [{ from: 8, to: 7, hit: true }, { from: 7, to: 4 }]);
  assert.deepEqual(after, { white: places({ [BAR]: 1 }), black: places({ 8: 1, 4: 1 }) });
  assert.deepEqual(before, { white: places({ 18: 1 }), black: places({ 8: 2 }) });
  assert.deepEqual(["white", "black"].map(other), ["black", "white"]);
});
