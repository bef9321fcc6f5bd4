"""Many positions in one call. Each is 52 counts: the roller's 26 slots, then the other side's."""

import numpy as np

from videau.engine.kernel.cube import verdict, with_cube
from videau.engine.kernel.decide import NO_ROLL, begin, decide, leader
from videau.engine.kernel.families import is_race
from videau.engine.kernel.jit import entry, inline
from videau.engine.kernel.layout import (
    BAR,
    BOARD,
    MAX_PLAYS,
    NOT_OWNED,
    OFF,
    VALUE,
    VERDICT,
    Array,
    Record,
)
from videau.engine.kernel.moves import POINTS, generate
from videau.engine.kernel.vector import Vector, load, reverse, store

_SLOTS = BAR + 1
_HALF = BOARD // 2
_FIRST_SLOTS = (np.arange(_HALF) < _SLOTS).astype(np.int8)


@inline
def read_row(positions: Array, row: int, boards: Array) -> Vector:
    """The board of one position, which is also left in `boards[0]`."""
    mask = load(_FIRST_SLOTS, 0, _HALF)
    store(boards, 0, load(positions, row, _HALF) * mask)
    for slot in range(_SLOTS):
        boards[0, BOARD - 1 - slot] = positions[row, _SLOTS + slot]
    return load(boards, 0, BOARD)


@inline
def write_row(boards: Array, source: int, positions: Array, row: int) -> None:
    store(positions, row, load(boards, source, _SLOTS))
    store(positions, (row, _SLOTS), reverse(load(boards, (source, BOARD - _SLOTS), _SLOTS)))


@entry
def first_impossible(positions: Array) -> int:
    """The first row that is not a position of a game under way, or -1."""
    for row in range(len(positions)):
        mine, theirs = load(positions, row, _SLOTS), load(positions, (row, _SLOTS), _SLOTS)
        checkers = 0
        for slot in range(_SLOTS):
            checkers += mine[slot] + (theirs[slot] << 16)
        negative = (0 > mine) | (0 > theirs)  # noqa: SIM300 - vectors have no <
        shared = (mine > 0) & (reverse(theirs) > 0) & POINTS
        if checkers != 15 + (15 << 16) or negative or shared or max(mine[OFF], theirs[OFF]) == 15:
            return row
    return -1


@entry
def list_plays(
    work: Record, positions: Array, rolls: Array, first: int, results: Array, starts: Array
) -> int:
    """List plays from row `first` on while `results` has room, and return the next row."""
    for row in range(first, len(positions)):
        if starts[row] + MAX_PLAYS > len(results):
            return row
        board = read_row(positions, row, work.replies)
        count = generate(board, rolls[row], work.boards, 0)
        for play in range(count):
            write_row(work.boards, play, results, starts[row] + play)
        starts[row + 1] = starts[row] + count
    return len(positions)


@entry
def decide_all(
    model: Record,
    work: Record,
    decision: Record,
    effort: Record,
    terms: Record,
    other: Record,
    lane: int,
    positions: Array,
    rolls: Array,
    results: Array,
    verdicts: Array,
    cubes: Array,
) -> None:
    """The best play of each roll and its verdict.

    With NO_ROLL: the position's own verdict, and its equities with no double and after a take.
    """
    for row in range(len(positions)):
        read_row(positions, row, decision.boards)
        decide(model, work, decision, effort, terms, other, lane, rolls[row])
        write_row(decision.boards, decision.best, results, row)
        if rolls[row] == NO_ROLL:
            value = with_cube(terms, load(decision.values, 0, VALUE))
            store(verdicts, row, verdict(value, value[lane]))
            cubes[row, 0], cubes[row, 1] = (
                decision.values[0, lane],
                decision.values[0, NOT_OWNED + 2],
            )
        else:
            store(verdicts, row, load(decision.verdicts, decision.best, VERDICT))


@entry
def shortlist_all(
    model: Record,
    work: Record,
    decision: Record,
    effort: Record,
    terms: Record,
    other: Record,
    lane: int,
    positions: Array,
    rolls: Array,
    results: Array,
    verdicts: Array,
) -> None:
    """The best few plays of each roll at depth 0, in order; in a race, the best alone.

    Each position has the same number of places in `results` and `verdicts`. Spare ones are left.
    """
    places = len(results) // len(positions)
    for row in range(len(positions)):
        wanted = 1 if is_race(read_row(positions, row, decision.boards)) else places
        begin(model, work, decision, effort, terms, other, lane, rolls[row])
        for place in range(row * places, row * places + min(wanted, decision.count)):
            best = leader(decision)
            write_row(decision.boards, best, results, place)
            store(verdicts, place, load(decision.verdicts, best, VERDICT))
            decision.merits[best] = -np.inf
