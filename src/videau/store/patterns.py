"""A board as four numbers, so that SQL tests a whole pattern in a few operations.

Bit n stands for the decider's place n, and bit 25 + n for the other side's own place n. A place's
count of checkers is written in binary across the four `PLANES`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import sqlalchemy as sa

from videau.rules import BAR, Position
from videau.store.schema import PLANES, decisions


class Demand(NamedTuple):
    """At least so many `checkers` of one side on a point, or `exactly` so many.

    The point is numbered as the decider sees it, whoever's the checkers are. `BAR` is their bar.
    """

    theirs: bool
    point: int
    checkers: int
    exactly: bool


def planes(position: Position) -> dict[str, int]:
    held = [(bit, n) for bit, n in enumerate(position.mover[1:] + position.opponent[1:], 1) if n]
    return {
        name: sum(1 << bit for bit, count in held if count >> digit & 1)
        for digit, name in enumerate(PLANES)
    }


def conditions(pattern: Iterable[Demand]) -> Iterator[sa.ColumnElement[bool]]:
    reached: dict[int, int] = defaultdict(int)
    missed: dict[int, int] = defaultdict(int)
    for theirs, point, count, exactly in pattern:
        bit = 1 << (BAR + (BAR - point or BAR) if theirs else point)
        if count:
            reached[count] |= bit
        if exactly and count + 1 < 1 << len(PLANES):
            missed[count + 1] |= bit
    for count, places in reached.items():
        yield _with_at_least(count, places) == _mask(places)
    for count, places in missed.items():
        yield _with_at_least(count, places) == 0


def _with_at_least(count: int, places: int) -> sa.ColumnElement[int]:
    """Binary comparison from the lowest digit of `count` that is set, on all places at once."""
    lowest = (count & -count).bit_length() - 1
    found: sa.ColumnElement[int] = decisions.c[PLANES[lowest]]
    for digit in range(lowest + 1, len(PLANES)):
        plane = decisions.c[PLANES[digit]]
        found = found.bitwise_and(plane) if count >> digit & 1 else found.bitwise_or(plane)
    return found.bitwise_and(_mask(places))


def _mask(places: int) -> sa.ColumnElement[int]:
    return sa.literal(places, sa.BigInteger)
