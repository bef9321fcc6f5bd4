"""Small changes to the mover's checkers. Each takes one feature away, or gives it.

A reason that leaves the gap as it was when its feature goes is not the reason.
"""

from collections.abc import Callable, Iterable

from videau.coach import facts
from videau.coach.facts import BACK
from videau.rules import BAR, OFF, Position
from videau.rules.moves import HOME

Change = Callable[[Position], Position]
_BEST_FIRST = (6, 5, 4, 3, 2, 1)


def moved(position: Position, moves: Iterable[tuple[int, int]]) -> Position:
    """Checkers carried either way. A blot in the way is hit; an impossible move is left out."""
    own, other = list(position.mover), list(position.opponent)
    for start, end in moves:
        there = other[BAR - end] if OFF < end < BAR else 0
        if own[start] and there < 2:
            own[start] -= 1
            own[end] += 1
            other[BAR - end] -= there
            other[BAR] += there
    return Position(own, other)


def to_opponent(change: Change) -> Change:
    return lambda position: change(position.flipped()).flipped()


def _free(position: Position, points: Iterable[int]) -> list[int]:
    return [point for point in points if not position.opponent[BAR - point]]


def lifted(position: Position, points: Iterable[int]) -> Position:
    """The checkers of these points, stacked on the nearest ones that are left."""
    gone = set(points)
    kept = sorted(facts.made_points(position) - gone)
    if not kept:
        return position
    moves = [
        (point, min(kept, key=lambda other: abs(other - point)))
        for point in gone
        for _ in range(position.mover[point])
    ]
    return moved(position, moves)


def weaker_board(position: Position) -> Position:
    """Two home points fewer, or as many as leave the highest one."""
    return lifted(position, facts.board(position)[-2::-1][:2])


def stronger_board(position: Position) -> Position:
    """Two home points more, blots first, made with spares and with the nearest checkers."""
    wanted = [point for point in _free(position, _BEST_FIRST) if position.mover[point] < 2]
    for point in sorted(wanted, key=lambda each: -position.mover[each])[:2]:
        own = position.mover
        spares = [p for p in range(1, 14) for _ in range(own[p] - 2 * (own[p] > 1)) if p != point]
        outer = [p for p in range(HOME + 1, 14) if own[p] > 1 for _ in range(2)]
        position = moved(position, [(p, point) for p in (spares + outer)[: 2 - own[point]]])
    return position


def without_anchor(position: Position) -> Position:
    """The checkers of each anchor, spread over the deepest free points."""
    back = [p for p in facts.anchors(position) for _ in range(position.mover[p])]
    free = [p for p in _free(position, range(24, BACK - 2, -1)) if position.mover[p] != 1]
    return moved(position, zip(back, free, strict=False))


def with_anchor(position: Position) -> Position:
    """Two back checkers together on the best free point."""
    back = [p for p in range(BAR, BACK - 1, -1) for _ in range(position.mover[p])]
    free = _free(position, (20, 21, 19, 22, 23, 24))
    return moved(position, [(p, free[0]) for p in back[:2]]) if free else position


def entered(position: Position) -> Position:
    free = _free(position, range(24, BACK - 1, -1))
    return moved(position, [(BAR, free[0])] * position.mover[BAR]) if free else position


def escaped(position: Position) -> Position:
    """The back checkers on the rearmost point that is held outside."""
    safe = max((p for p in facts.made_points(position) if p < BACK - 1), default=0)
    back = [p for p in range(BACK, BAR + 1) for _ in range(position.mover[p])]
    return moved(position, [(p, safe) for p in back]) if safe else position


def revived(position: Position) -> Position:
    """The deepest checkers, back in play on the two best points that are not made."""
    gaps = [p for p in _free(position, (6, 5, 4)) for _ in range(2 - position.mover[p])]
    deep = [p for p in (1, 2, 3) for _ in range(position.mover[p])]
    return moved(position, zip(deep, gaps[:4], strict=False))


def unhit(position: Position, point: int) -> Position:
    """The checker that was hit on `point`, back on the board as near to it as may be."""
    own, other = position.mover, list(position.opponent)
    near = min((p for p in range(1, BAR) if not own[p]), key=lambda p: abs(p - point - 0.1))
    other[BAR] -= 1
    other[BAR - near] += 1
    return Position(own, other)


def sent_back(position: Position) -> Position:
    """The rearmost checker on the deepest free point."""
    return moved(
        position, [(facts.rearmost(position), p) for p in _free(position, (24, 23, 22))[:1]]
    )


def set_back(position: Position, pips: int) -> Position:
    """Up to so many pips given back: spares move to the rearmost point held on the way home."""
    rear = max((p for p in facts.made_points(position) if p < BACK - 1), default=0)
    moves = []
    for point in range(rear - 1, OFF, -1):
        for _ in range(position.mover[point] - 2):
            if pips > 0:
                moves.append((point, rear))
                pips -= rear - point
    return moved(position, moves)


def hurried(position: Position) -> Position:
    """The spares of the midpoint and beyond it, six pips nearer home."""
    held = facts.made_points(position)
    moves = [
        (point, min(held, key=lambda other: abs(point - 6 - other)))
        for point in held
        if facts.MIDPOINT <= point < BACK - 1
        for _ in range(position.mover[point] - 2 or 2)
    ]
    return moved(position, moves)


def with_time(position: Position) -> Position:
    """Two spares, the deepest first, back on a free point near the midpoint."""
    spares = [
        p for p in range(1, 9) for _ in range(position.mover[p] - 2 * (position.mover[p] > 1))
    ]
    return moved(
        position, [(p, to) for to in _free(position, (13, 14, 15))[:1] for p in spares[:2]]
    )
