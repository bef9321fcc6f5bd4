"""What can be counted on a board.

Every function takes the position after a play, still seen by the side that made it, and numbers
the points as that side does. Counts of rolls are out of 36.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import accumulate

from videau.rules import Position, Roll
from videau.rules.dice import ROLLS
from videau.rules.moves import BAR, HOME, OFF, Board

BACK = 19
"""The first point of the opponent's home board."""
MIDPOINT = 13


def ways(roll: Roll) -> int:
    return 1 if roll.is_double else 2


_REACH = [(ways(roll), {*roll, *accumulate(roll.steps)}) for roll in ROLLS]


def made_points(position: Position) -> set[int]:
    return {point for point in range(1, BAR) if position.mover[point] >= 2}


def blots(position: Position) -> list[int]:
    return [point for point in range(1, BAR) if position.mover[point] == 1]


def rearmost(position: Position) -> int:
    return max(point for point, count in enumerate(position.mover) if count)


def last_opponent(position: Position) -> int:
    """The point of the opposing checker with furthest to go; 0 is its bar."""
    return BAR - rearmost(position.flipped())


def back_checkers(position: Position) -> int:
    return sum(position.mover[BACK:])


def lead(position: Position) -> int:
    mine, theirs = position.pip_counts
    return theirs - mine


def prime(position: Position) -> range:
    """The longest row of made points that an opposing checker has yet to pass."""
    longest, start = range(0), last_opponent(position) + 1
    for point in range(start, BAR + 1):
        if point == BAR or position.mover[point] < 2:
            longest, start = max(longest, range(start, point), key=len), point + 1
    return longest


def blockade(position: Position) -> list[int]:
    """The most points made within six in a row, from 3 to 9, ahead of an opposing checker."""
    held = [p for p in range(max(last_opponent(position) + 1, 3), 10) if position.mover[p] > 1]
    return max(([p for p in held if start <= p < start + 6] for start in (3, 4)), key=len)


def board(position: Position) -> list[int]:
    """The points made at home, lowest first."""
    return [point for point in range(1, HOME + 1) if position.mover[point] >= 2]


def anchors(position: Position) -> list[int]:
    """The points held on the opponent's bar point and beyond."""
    return [point for point in range(BACK - 1, BAR) if position.mover[point] >= 2]


def hit_on(before: Position, after: Position) -> tuple[int, ...]:
    """The points on which a play hit, highest first."""
    if before.opponent[BAR] == after.opponent[BAR]:
        return ()
    return tuple(BAR - p for p in range(1, BAR) if before.opponent[p] > after.opponent[p])


def builders(position: Position, target: int) -> set[int]:
    """The points from which a spare checker or a blot reaches `target` with one die."""
    return {point for point in range(target + 1, target + 7) if position.mover[point] not in (0, 2)}


def buried(position: Position) -> int:
    """The checkers on the two lowest points, but for a pair on the 2 point."""
    return position.mover[1] + max(position.mover[2] - 2, 0)


def spare_pips(position: Position) -> int:
    """The pips that can be played, the back checkers aside, before the home board suffers."""
    return sum(position.mover[point] * (point - 5) for point in range(HOME + 1, BACK - 1))


def pips_to_home(position: Position) -> int:
    return sum(position.mover[point] * (point - HOME) for point in range(HOME + 1, BAR + 1))


def crossovers(position: Position) -> int:
    """How many quarter boundaries the checkers must cross to be all home."""
    return sum(count * ((point - 1) // 6) for point, count in enumerate(position.mover) if point)


def shots(position: Position, points: Collection[int] = range(1, BAR)) -> int:
    """The opponent's rolls that have a legal play hitting a blot on one of `points`."""
    return sum(count for count, hit in _hits(position) if not hit.isdisjoint(points))


def shots_left(position: Position) -> int:
    """The `shots` at blots outside the opponent's home board."""
    return shots(position, range(BACK))


def aimed(position: Position) -> int:
    """The mover's rolls that are at the distance of a blot outside their home board.

    A quick measure for comparing positions: it overlooks the points that block the way.
    """
    targets = [p for p in range(HOME + 1, BAR) if position.opponent[BAR - p] == 1]
    away = {start - p for p in targets for start in range(p + 1, BAR + 1) if position.mover[start]}
    return sum(count for count, reach in _REACH if not away.isdisjoint(reach))


def exposed(position: Position) -> list[int]:
    """The blots that some roll hits, those in the opponent's home board aside."""
    return sorted({point for _, hit in _hits(position) for point in hit if point < BACK})


@lru_cache(maxsize=256)
def _hits(position: Position) -> tuple[tuple[int, frozenset[int]], ...]:
    board = Board(position.opponent, position.mover)
    found = []
    for roll in ROLLS:
        ends = _double_hits(board, roll.high) if roll.is_double else _mixed_hits(board, roll)
        found.append((ways(roll), frozenset(BAR - end for end in ends)))
    return tuple(found)


def _mixed_hits(board: Board, roll: Roll) -> Iterator[int]:
    for die, other in (roll, roll[::-1]):
        for first in board.moves(die):
            if first.hit and board.waste(first, roll.steps) is None:
                yield first.end
            yield from (move.end for move in board.after(first).moves(other) if move.hit)


def _double_hits(board: Board, die: int) -> Iterator[int]:
    return (end for end, _ in _arrivals(board, die) if board.opponent[BAR - end] == 1)


def _arrivals(board: Board, die: int) -> Iterator[tuple[int, int]]:
    """Where each checker can land with a double, and for how many moves beyond entering."""
    waiting, entry = board.mover[BAR], BAR - die
    if waiting and board.is_closed(entry):
        return
    for start in range(1, BAR + 1):
        for _ in range(board.mover[start]):
            end = entry if start == BAR else start
            if start == BAR:
                yield entry, 0
            for moves in range(1, 5 - waiting):
                end -= die
                if end <= OFF or board.is_closed(end):
                    break
                yield end, moves


def blotting_rolls(position: Position) -> int:
    """The mover's next rolls that cannot avoid a blot ahead of the opponent, if they stay put."""
    board, behind = Board(position.mover, position.opponent), last_opponent(position)

    def forces_a_blot(roll: Roll) -> bool:
        return all(1 in after.mover[behind + 1 : BAR] for after, _ in board.plays(roll.steps))

    return sum(ways(roll) for roll in ROLLS if forces_a_blot(roll))


def outside(position: Position) -> int:
    """How many checkers are not home yet."""
    return sum(position.mover[HOME + 1 :])
