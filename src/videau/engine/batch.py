"""Many positions at once, as NumPy arrays.

Positions are an integer array of shape (n, 2, 26): for each, `Position.mover` then
`Position.opponent`. Dice have the shape (n, 2). The positions that plays lead to are seen by the
side that rolls next, so that they can go straight into the next call. `stakes` is one `Stakes` for
all the positions, or a sequence with one for each.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from videau.engine.engine import Engine, default_engine, engine_on, runner_of
from videau.engine.jobs.runner import Runner
from videau.engine.kernel import batch as kernel
from videau.engine.kernel.decide import NO_ROLL
from videau.engine.kernel.layout import EQUITY, MAX_PLAYS, VERDICT, Array
from videau.engine.limits import EngineError, check_position, checked_depth, checked_stakes
from videau.engine.results import cube_actions
from videau.engine.search.searcher import ROLL_NUMBERS, Searcher, effort_for, situation
from videau.engine.search.workers import Scratch, Workers
from videau.rules import Position, Stakes, VideauError
from videau.rules.errors import N_

__all__ = [
    "Cubes",
    "Judged",
    "Plays",
    "apply",
    "best_plays",
    "cubes",
    "evaluate",
    "plays",
    "points_lost",
    "to_array",
]

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_COUNTS = 52
_ROW = np.dtype(
    [("position", np.int8, _COUNTS), ("verdict", np.float32, VERDICT), ("cube", np.float32, 2)]
)
_GRAINS = (1024, 32, 2, 1)  # positions in one piece of work, by depth
_listing = Workers(1)


class Plays(NamedTuple):
    """The plays of position i lead to `positions[starts[i] : starts[i + 1]]`."""

    positions: Array
    starts: Array


class Judged(NamedTuple):
    """`chances` has five columns. Both it and `equities` are for the side that was on roll."""

    positions: Array
    chances: Array
    equities: Array


class Cubes(NamedTuple):
    """The fields of `CubeDecision`, with a row for each position.

    Where `may_double` is false, `take` is NaN and the three actions are false.
    """

    no_double: Array
    take: Array
    pass_: Array
    double: Array
    accept: Array
    beaver: Array
    chances: Array
    may_double: Array


def to_array(positions: Iterable[Position]) -> Array:
    """The array for some positions. `Position(*row)` turns a row back."""
    rows = [(position.mover, position.opponent) for position in positions]
    return np.array(rows, np.int8).reshape(-1, 2, 26)


def points_lost(positions: ArrayLike) -> Array:
    """0 while a game goes on; 1, 2 or 3 once the side on roll has lost it, gammons counted."""
    mine, theirs = _shaped(positions).swapaxes(0, 1)
    points: Array = (theirs[:, 0] == 15).astype(np.int8)
    gammoned = np.flatnonzero(points & (mine[:, 0] == 0))
    points[gammoned] += 1 + mine[gammoned, 19:].any(axis=1)
    return points


def plays(positions: ArrayLike, dice: ArrayLike) -> Plays:
    """Where every legal play leads. A blocked roll has one play, which moves nothing."""
    rows = _checked(positions)
    rolls = _rolls(dice, len(rows))
    starts = np.zeros(len(rows) + 1, np.int64)
    results = np.empty((32 * len(rows) + MAX_PLAYS, _COUNTS), np.int8)
    row = 0
    with _listing.scratch() as scratch:
        while (row := kernel.list_plays(scratch.work, rows, rolls, row, results, starts)) < len(
            rows
        ):
            results = np.concatenate([results, np.empty_like(results)])
    return Plays(results[: starts[-1]].reshape(-1, 2, 26), starts)


def best_plays(
    positions: ArrayLike,
    dice: ArrayLike,
    stakes: Stakes | Sequence[Stakes] | None = None,
    *,
    depth: int = 0,
    cubeless: bool = False,
    engine: Engine | None = None,
) -> Judged:
    """The best play of each roll. A play far ahead of the rest is not searched any deeper."""
    rows = _checked(positions)
    rolls, each = _rolls(dice, len(rows)), _stakes(stakes, len(rows))
    return _judged(_decide(rows, rolls, each, depth, cubeless, engine))


def evaluate(
    positions: ArrayLike,
    stakes: Stakes | Sequence[Stakes] | None = None,
    *,
    depth: int = 0,
    cubeless: bool = False,
    engine: Engine | None = None,
) -> Judged:
    """Each position's worth before the roll."""
    rows = _checked(positions)
    return _judged(_decide(rows, None, _stakes(stakes, len(rows)), depth, cubeless, engine))


def cubes(
    positions: ArrayLike,
    stakes: Stakes | Sequence[Stakes] | None = None,
    *,
    depth: int = 0,
    engine: Engine | None = None,
) -> Cubes:
    """Whether each side on roll should double, and the other take."""
    rows = _checked(positions)
    distinct, which = each = _stakes(stakes, len(rows))
    found = _decide(rows, None, each, depth, False, engine)
    no_double, take = found["cube"].astype(float).round(6).T
    may_double = np.array([one.may_double for one in distinct], bool)[which]
    asked = zip(no_double.tolist(), take.tolist(), which.tolist(), strict=True)
    actions = np.array([cube_actions(kept, taken, distinct[n]) for kept, taken, n in asked], bool)
    double, accept, beaver = actions.reshape(-1, 3).T & may_double
    equities = no_double, np.where(may_double, take, np.nan), np.ones(len(rows))
    return Cubes(*equities, double, accept, beaver, _judged(found).chances, may_double)


def apply(
    function: Callable[[Engine, Item], Answer], items: Iterable[Item], *, engine: Engine
) -> list[Answer]:
    """`function(engine, item)` for each item in order, on the engine's cluster if it has one."""
    job = _Calls(function, list(items))
    if not job.items:
        return []
    return list(runner_of(engine).run(job, 0, len(job.items)))


@dataclass(frozen=True)
class _Calls:
    function: Callable[[Engine, Any], Any]
    items: Sequence[Any]

    @property
    def grain(self) -> int:
        """Where items are few, each may be long."""
        return min(1 + len(self.items) // 512, 4)

    def __call__(self, searcher: Searcher, scratch: Scratch, first: int, last: int) -> Array:
        engine = engine_on(Runner.around(searcher))
        answers = (self.function(engine, item) for item in self.items[first:last])
        return np.fromiter(answers, object)


@dataclass(frozen=True)
class _Decisions:
    """`which` gives each position's place in `stakes`. Equal ones in a row make one call."""

    positions: Array
    rolls: Array | None
    stakes: Sequence[Stakes]
    which: Array
    depth: int
    cubeless: bool

    @property
    def grain(self) -> int:
        return _GRAINS[self.depth]

    def __call__(self, searcher: Searcher, scratch: Scratch, first: int, last: int) -> Array:
        count, which = last - first, self.which[first:last]
        rolls = np.full(count, NO_ROLL) if self.rolls is None else self.rolls[first:last]
        columns = {name: np.zeros(count, _ROW[name]) for name in ("position", "verdict", "cube")}
        arrays = [
            np.require(self.positions[first:last], requirements=("C", "W")),
            np.require(rolls, np.int64, ("C", "W")),
            *columns.values(),
        ]
        effort = effort_for(self.depth, 0, searcher.filters)
        for start, end in pairwise([0, *np.flatnonzero(np.diff(which)) + 1, count]):
            terms = situation(self.stakes[which[start]], self.cubeless, self.rolls is not None)
            state = searcher.model, scratch.work, scratch.decision, effort, *terms
            kernel.decide_all(*state, *(array[start:end] for array in arrays))
        rows = np.empty(count, _ROW)
        for name, column in columns.items():
            rows[name] = column
        return rows


def _decide(
    positions: Array,
    rolls: Array | None,
    stakes: tuple[list[Stakes], Array],
    depth: int,
    cubeless: bool,
    engine: Engine | None,
) -> Array:
    (distinct, which), rows = stakes, np.empty(len(positions), _ROW)
    order = np.argsort(which, kind="stable") if len(distinct) > 1 else slice(None)
    asked = positions[order], None if rolls is None else rolls[order], distinct, which[order]
    job = _Decisions(*asked, checked_depth(depth), bool(cubeless))
    if len(rows):
        rows[order] = runner_of(engine or default_engine()).run(job, 0, len(rows))
    return rows


def _judged(rows: Array) -> Judged:
    verdicts = rows["verdict"]
    chances = verdicts[:, :EQUITY].clip(0, 1)
    return Judged(rows["position"].reshape(-1, 2, 26).copy(), chances, verdicts[:, EQUITY].copy())


def _shaped(positions: ArrayLike) -> Array:
    array = np.asarray(positions)
    if array.dtype.kind not in "iu" or array.shape[1:] != (2, 26):
        raise EngineError(
            N_("Positions are whole numbers in the shape (n, 2, 26), not {kind} in {shape}."),
            kind=array.dtype,
            shape=array.shape,
        )
    return array


def _checked(positions: ArrayLike) -> Array:
    array = _shaped(positions)
    small = array if array.dtype == np.int8 else array.astype(np.int64).clip(-1, 16)
    rows: Array = np.require(small, np.int8, ("C", "W")).reshape(-1, _COUNTS)
    if (row := kernel.first_impossible(rows)) >= 0:
        try:
            check_position(Position(*array[row]))
        except VideauError as error:
            raise EngineError(N_("Position {row}: {cause}"), row=row, cause=error) from None
    return rows


def _stakes(stakes: Stakes | Iterable[Stakes] | None, count: int) -> tuple[list[Stakes], Array]:
    """The distinct stakes, and which of them each position has."""
    if not isinstance(stakes, Iterable):
        return [checked_stakes(stakes)], np.zeros(count, np.int64)
    numbers: dict[Stakes, int] = {}
    which = np.array([numbers.setdefault(each, len(numbers)) for each in stakes], np.int64)
    if len(which) != count:
        raise EngineError(
            N_("There are {positions} positions and {stakes} stakes: give one for each."),
            positions=count,
            stakes=len(which),
        )
    return list(map(checked_stakes, numbers)), which


def _rolls(dice: ArrayLike, count: int) -> Array:
    array = np.asarray(dice)
    if (
        array.dtype.kind not in "iu"
        or array.shape != (count, 2)
        or ((array < 1) | (array > 6)).any()
    ):
        raise EngineError(N_("Each position needs two dice, from 1 to 6."))
    rolls: Array = ROLL_NUMBERS[array[:, 0], array[:, 1]]
    return rolls
