"""Driving the kernel's search from Python values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from videau.engine.kernel import decide
from videau.engine.kernel.layout import (
    BAR,
    BOARD,
    EFFORT,
    EQUITY,
    MAX_PLAYS,
    NOT_OWNED,
    Array,
    Record,
    allocate,
)
from videau.engine.kernel.moves import CHANCE, HIGH, LOW
from videau.engine.results import Candidate, CubeDecision, cube_decision, tidy_chances
from videau.engine.search.terms import LANES, terms_for
from videau.engine.search.workers import Scratch, Workers
from videau.rules import Position, Roll, Stakes
from videau.rules.dice import ROLLS

_PADDING = bytes(BOARD - 2 * (BAR + 1))
_TASKS_A_CALL = {2: 7, 3: 1}  # by depth; a call lasts a few milliseconds at most
_FINDINGS = ("verdicts", "merits", "depths")

ROLL_NUMBERS = np.zeros((7, 7), np.int64)  # by the two dice
ROLL_NUMBERS[HIGH, LOW] = ROLL_NUMBERS[LOW, HIGH] = range(len(HIGH))


@dataclass(frozen=True)
class Filters:
    """How many plays go on, and from how far behind the best.

    The first entry is for the pruning net inside the tree, where 0 switches it off. The others
    are for the plays of the roll itself on their way to depths 1, 2 and 3. `leaves` takes the
    first entry's place on the last roll of a search to depth 2 or 3.
    """

    keep: tuple[int, int, int, int]
    window: tuple[float, float, float, float]
    leaves: tuple[int, float]


NORMAL = Filters(keep=(5, 8, 3, 3), window=(0.08, 0.08, 0.022, 0.02), leaves=(2, 0.04))
UNFILTERED = Filters((0, MAX_PLAYS, MAX_PLAYS, MAX_PLAYS), (0, 1e3, 1e3, 1e3), leaves=(0, 0))


@lru_cache(maxsize=64)
def effort_for(depth: int, top: int, filters: Filters) -> Record:
    effort = allocate(EFFORT)
    effort["depth"], effort["top"] = depth, top
    effort["keep"], effort["window"] = filters.keep, filters.window
    effort["leaf_keep"], effort["leaf_window"] = filters.leaves
    return effort


def to_board(position: Position) -> Array:
    return np.frombuffer(bytes(position.mover) + _PADDING + bytes(position.opponent)[::-1], np.int8)


def luck_by(
    roll_equities: Callable[[Position, Stakes, bool], Array],
    position: Position,
    roll: Roll,
    stakes: Stakes,
    cubeless: bool,
    opening: bool,
) -> float:
    """What a roll gains over the average one, by any judge of the 21 rolls."""
    equities = roll_equities(position, stakes, cubeless)
    average = equities @ CHANCE
    if opening:
        theirs = roll_equities(position.flipped(), stakes.flipped(), cubeless)
        average = (equities - theirs)[HIGH != LOW].mean() / 2
    return round(float(equities[ROLL_NUMBERS[tuple(roll)]] - average), 6)


def _always() -> bool:
    return True


def situation(stakes: Stakes, cubeless: bool, after_play: bool) -> tuple[Record, Record, int]:
    """Terms of the side on roll, of the other side, and the cube's lane; now or after a play."""
    mine, theirs = terms_for(stakes, cubeless)
    if after_play:
        return theirs, mine, LANES[stakes.owner.flipped()]
    return mine, theirs, LANES[stakes.owner]


class Searcher:
    """A model, and threads to search with it. Questions are checked before they get here."""

    def __init__(self, model: Record, threads: int) -> None:
        self.model, self.filters = model, NORMAL
        self.workers = Workers(threads)

    def search(
        self,
        scratch: Scratch,
        position: Position,
        roll: Roll | None,
        stakes: Stakes,
        depth: int,
        cubeless: bool,
        go_on: Callable[[], bool],
        top: int = 1,
    ) -> Record:
        """The decision at the deepest stage that there was time for. It belongs to `scratch`."""
        model, decision = self.model, scratch.decision
        terms, other, lane = situation(stakes, cubeless, roll is not None)
        state = decision, effort_for(depth, top, self.filters), terms, other, lane
        decision["boards"][0] = to_board(position)
        number = decide.NO_ROLL if roll is None else ROLL_NUMBERS[tuple(roll)]
        decide.begin(model, scratch.work, *state, number)
        go_on()
        stage, plays, finished = 0, slice(decision["count"]), {}
        while depth and (count := decide.advance(model, scratch.work, *state)):
            if decision["stage"] > stage:
                stage = decision["stage"]
                finished = {field: decision[field][plays].copy() for field in _FINDINGS}
            size = _TASKS_A_CALL[stage] if self.workers.threads > 1 or stage > 2 else len(ROLLS)

            def job(own: Scratch, number: int, size: int = size) -> None:
                decide.run_tasks(model, own.work, *state, number * size, (number + 1) * size)

            if not self.workers.share(scratch, count // size, job, go_on):
                for field, found in finished.items():
                    decision[field][plays] = found
                break
        return decision

    def rank(
        self,
        position: Position,
        roll: Roll,
        stakes: Stakes,
        depth: int,
        cubeless: bool,
        go_on: Callable[[], bool],
        top: int,
    ) -> tuple[Candidate, ...]:
        with self.workers.scratch() as scratch:
            decision = self.search(scratch, position, roll, stakes, depth, cubeless, go_on, top)
            count = decision["count"]
            merits = decision["merits"][:count].tolist()
            depths = decision["depths"][:count].tolist()
            verdicts = decision["verdicts"][:count].tolist()
            boards = decision["boards"][:count].tobytes()
        if count == 1 and boards[::-1] == to_board(position).tobytes():
            return ()
        return tuple(
            Candidate(
                round(merits[play]) / round(1 / decide.GRAIN),
                depths[play],
                position,
                roll,
                boards[play * BOARD : (play + 1) * BOARD],
                tuple(verdicts[play]),
            )
            for play in sorted(range(count), key=merits.__getitem__, reverse=True)
        )

    def value(
        self,
        position: Position,
        stakes: Stakes,
        depth: int,
        cubeless: bool,
        go_on: Callable[[], bool],
    ) -> tuple[float, CubeDecision]:
        """The roller's equity with the right cube action, and that action were a double allowed."""
        with self.workers.scratch() as scratch:
            decision = self.search(scratch, position, None, stakes, depth, cubeless, go_on)
            value, equity = decision["values"][0].tolist(), -float(decision["verdicts"][0, EQUITY])
        no_double, take = value[LANES[stakes.owner]], value[NOT_OWNED + 2]
        return round(equity, 6), cube_decision(no_double, take, tidy_chances(value), stakes)

    def exact(
        self, position: Position, stakes: Stakes, cubeless: bool
    ) -> tuple[Array, float] | None:
        """If no search is needed: the value without a double now, and the equity with the cube."""
        with self.workers.scratch() as scratch:
            decision, effort = scratch.decision, effort_for(1, 1, self.filters)
            decision["boards"][0] = to_board(position)
            state = decision, effort, *situation(stakes, cubeless, False)
            decide.begin(self.model, scratch.work, *state, decide.NO_ROLL)
            if not decision["depths"][0]:
                return None
            return decision["values"][0].copy(), -float(decision["verdicts"][0, EQUITY])

    def luck(
        self, position: Position, roll: Roll, stakes: Stakes, cubeless: bool, opening: bool
    ) -> float:
        return luck_by(self._roll_equities, position, roll, stakes, cubeless, opening)

    def replies(self, position: Position, stakes: Stakes, cubeless: bool) -> tuple[Candidate, ...]:
        """The best play of each of `ROLLS`, at depth 0 and with no double first.

        A blocked roll has the play that moves nothing.
        """
        if self.exact(position, stakes, cubeless):
            ranked = (self.rank(position, roll, stakes, 0, cubeless, _always, 1) for roll in ROLLS)
            return tuple(plays[0] for plays in ranked)
        with self.workers.scratch() as scratch:
            self.search(scratch, position, None, stakes, 1, cubeless, _always)
            values, boards = scratch.work["outcomes"].tolist(), scratch.work["replies"].copy()
        lane = LANES[stakes.owner]
        return tuple(
            Candidate(value[lane], 0, position, roll, board.tobytes(), tuple(value[:EQUITY]))
            for roll, value, board in zip(ROLLS, values, boards, strict=True)
        )

    def _roll_equities(self, position: Position, stakes: Stakes, cubeless: bool) -> Array:
        return np.array([reply.equity for reply in self.replies(position, stakes, cubeless)])
