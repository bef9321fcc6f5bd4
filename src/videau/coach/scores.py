"""What a match score changes, from the engine's match equities.

`mine` and `theirs` are the points that each side still needs.
"""

from videau.coach import worth
from videau.rules import Rules, Stakes

LONGEST = 25  # as far as the match equities were rolled out


def _stakes(mine: int, theirs: int, *, cube: int = 1, crawford: bool = False) -> Stakes:
    score = LONGEST - mine, LONGEST - theirs
    return Stakes(Rules.match(LONGEST), cube, score=score, crawford=crawford)


def match_equity(mine: int, theirs: int, *, post_crawford: bool = False) -> float:
    """The chance to win the match, before the opening roll."""
    crawford = min(mine, theirs) == 1 and not post_crawford
    return worth.before_game(_stakes(mine, theirs, crawford=crawford))


def dead_take_point(mine: int, theirs: int, cube: int) -> float:
    """The chance needed to take a double to `cube`, with no gammon and no redouble."""
    stakes = _stakes(mine, theirs)
    won, passed, lost = (worth.after_game(stakes, points) for points in (cube, -cube // 2, -cube))
    return (passed - lost) / (won - lost)


def live_take_point(mine: int, theirs: int, cube: int) -> float:
    """The same for a taker who redoubles at the best moment.

    That taker need not win the game, but only reach the point at which the other side passes.
    """
    cash = 1 - live_take_point(theirs, mine, 2 * cube) if mine > cube else 1
    return cash * dead_take_point(mine, theirs, cube)


def gammon_value(mine: int, theirs: int, cube: int) -> float:
    """What a gammon adds to a win, as a share of what a win adds to a loss: 0.5 for money."""
    return worth.gammon_prices(_stakes(mine, theirs, cube=cube))[0] / 2
