import assert from "node:assert/strict";
import { test } from "node:test";
import { CHECKER, Geometry, contains } from "../../src/videau/pages/shared/board/geometry.js";
import { BAR, OFF, SIDES } from "../../src/videau/pages/shared/board/types.js";

const DESKTOP = { width: 1100, height: 760 };
const PHONE = { width: 360, height: 480 };
const LOW = { width: 560, height: 300 };
const range = (length) => Array.from({ length }, (_, index) => index);
const boards = [DESKTOP, PHONE, LOW].flatMap((room) =>
  SIDES.flatMap((bottom) => [false, true].map((homeLeft) => new Geometry(room, bottom, homeLeft))),
);

test("a finger on any checker, in a stack of any height, finds its place and no other", () => {
  for (const board of boards) {
    for (const side of SIDES) {
      for (const place of range(26)) {
        for (const count of [1, 5, 15]) {
          for (const index of range(count)) {
            const spot = board.checker(side, place, index, count);
            assert.deepEqual(range(26).filter((each) => contains(board.area(side, each), spot)), [place]);
            assert.ok(contains(board.whole, spot));
          }
        }
      }
    }
  }
});

test("one side's point is the other's 25 minus that, but each has its own bar and tray", () => {
  for (const board of boards) {
    for (const point of range(25).slice(1)) assert.deepEqual(board.area("white", point), board.area("black", 25 - point));
    for (const place of [BAR, OFF]) assert.ok(!contains(board.area("white", place), board.checker("black", place, 0, 1)));
  }
});

test("the viewer's home is at the bottom, on the hand that they chose", () => {
  for (const bottom of SIDES) {
    for (const homeLeft of [false, true]) {
      const board = new Geometry(DESKTOP, bottom, homeLeft);
      const corner = (point) => {
        const { x, y } = board.checker(bottom, point, 0, 1);
        return [x < board.whole.width / 2, y > board.whole.height / 2];
      };
      assert.deepEqual([1, 12, 13, 24].map(corner), [[homeLeft, true], [!homeLeft, true], [!homeLeft, false], [homeLeft, false]]);
    }
  }
});

test("five checkers touch, and a taller stack is no longer", () => {
  const board = new Geometry(DESKTOP, "white", false);
  const length = (count) => board.checker("white", 6, 0, count).y - board.checker("white", 6, count - 1, count).y;
  assert.deepEqual([2, 5, 15].map(length).map(Math.round), [CHECKER, 4 * CHECKER, 4 * CHECKER]);
});

test("the board stands upright in a tall room, and its numbers stay legible in a small one", () => {
  for (const room of [DESKTOP, PHONE, LOW]) {
    const { whole, numberSize } = new Geometry(room, "white", false);
    assert.equal(whole.height > whole.width, room === PHONE);
    assert.ok(numberSize * Math.min(room.width / whole.width, room.height / whole.height) >= 11);
  }
});

test("a board that is not yet shown still has a size", () => {
  const { whole } = new Geometry({ width: 0, height: 0 }, "white", false);
  assert.ok(whole.width > 0 && whole.height > 0);
});

test("the cube lies on its owner's side, and each side throws on its own right", () => {
  const board = new Geometry(DESKTOP, "black", false);
  const middle = board.cube(null);
  assert.equal(middle.y, board.whole.height / 2);
  assert.ok(board.cube("white").y < middle.y && middle.y < board.cube("black").y);
  assert.ok(board.throwing("white").x < middle.x && middle.x < board.throwing("black").x);
});
