"""Plays made one checker at a time, in many positions at once.

`left[row, die - 1]` counts the moves still to make with that die. A move's number is
6 * (start - 1) + die - 1.
"""

from videau.engine.kernel.batch import read_row, write_row
from videau.engine.kernel.jit import entry, inline
from videau.engine.kernel.layout import OFF, Array, Record
from videau.engine.kernel.moves import closed_points, moved, sources_of
from videau.engine.kernel.vector import Vector, lowest_bit, store


@inline
def _whole_starts(board: Vector, die: int, other: int) -> int:
    """The slots from which `die` either leaves `other` a move, or ends the game."""
    closed, found = closed_points(board), 0
    sources = sources_of(board, closed, die)
    while sources:
        source = lowest_bit(sources)
        sources &= sources - 1
        after = moved(board, source, die)
        if after[OFF] == 15 or sources_of(after, closed, other):
            found |= 1 << source
    return found


@inline
def _mark(masks: Array, row: int, sources: int, die: int) -> None:
    while sources:
        masks[row, 6 * (lowest_bit(sources) - 1) + die - 1] = 1
        sources &= sources - 1


@entry
def mark_moves(
    work: Record, positions: Array, left: Array, rows: Array, masks: Array, movable: Array
) -> None:
    """For each of `rows`, set its legal moves in `masks`, and say in `movable` if it has any."""
    for place in range(len(rows)):
        row, low, high = rows[place], 0, 0
        for die in range(1, 7):
            if left[row, die - 1]:
                low, high = low or die, die
        board = read_row(positions, row, work.boards)
        with_high = with_low = 0
        if low != high:
            with_high, with_low = _whole_starts(board, high, low), _whole_starts(board, low, high)
        if high and not with_high | with_low:
            with_high = sources_of(board, closed_points(board), high)
            with_low = 0 if with_high else sources_of(board, closed_points(board), low)
        _mark(masks, row, with_high, high)
        _mark(masks, row, with_low, low)
        movable[place] = (with_high | with_low) != 0


@entry
def make_moves(work: Record, positions: Array, left: Array, rows: Array, moves: Array) -> None:
    """Make each row's move, which must be legal."""
    for row in rows:
        start, die = moves[row] // 6 + 1, moves[row] % 6 + 1
        store(work.boards, 0, moved(read_row(positions, row, work.boards), start, die))
        write_row(work.boards, 0, positions, row)
        left[row, die - 1] -= 1
