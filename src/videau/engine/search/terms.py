"""What winning and losing are worth under a rule set, cube and score, as the kernel wants it."""

from functools import lru_cache

import numpy as np

from videau.engine.kernel.layout import (
    BOUNDED,
    CENTRED,
    DEAD,
    ENDLESS,
    LANE_LEVELS,
    NOT_OWNED,
    OWNED,
    TERMS,
    Array,
    Record,
    allocate,
)
from videau.engine.search.match_equities import MatchEquities, equities_under
from videau.rules import Owner, Stakes

LANES = {Owner.CENTRED: CENTRED, Owner.MOVER: OWNED, Owner.OPPONENT: NOT_OWNED}
_SIZES = np.array([1, 2, 3])
_HUGE_CUBE = 1024  # per unit of the cube, nothing changes above this


@lru_cache(maxsize=512)
def terms_for(stakes: Stakes, cubeless: bool = False) -> tuple[Record, Record]:
    """The terms of the side on roll and of the other."""
    mine, theirs = ladder(stakes, cubeless, 1)[0]
    return mine, theirs


@lru_cache(maxsize=32)
def ladder(
    stakes: Stakes, cubeless: bool, levels: int, equities: MatchEquities | None = None
) -> Array:
    """Terms by doubles still to come and by side, all in units of the present stake."""
    terms: Array = allocate(TERMS, levels, 2)
    for side, seen in enumerate((stakes, stakes.flipped())):
        cubes = [min(stakes.cube, _HUGE_CUBE) << level for level in range(levels + LANE_LEVELS)]
        wins, losses = _payoffs(seen, cubes, equities)
        doubling = np.array([_doubling(seen, cube) for cube in cubes]) & (not cubeless)
        for level in range(levels):
            span = slice(level, level + LANE_LEVELS)
            jacoby = seen.rules.jacoby and not cubeless
            _fill(terms[level, side], wins[span], losses[span], doubling[span], jacoby)
            terms[level, side]["beaver"] = 2 if seen.rules.beavers else 1
            terms[level, side]["risk_free"][CENTRED:] = _risk_free(seen, cubes[span])
            if not doubling[level].any():
                terms[level, side]["reach"] = DEAD
            elif not seen.rules.length and doubling[span].all():
                terms[level, side]["reach"] = ENDLESS
            else:
                terms[level, side]["reach"] = BOUNDED
                _stop_at_last_lanes(terms[level, side])
    return terms


def _payoffs(
    stakes: Stakes, cubes: list[int], equities: MatchEquities | None
) -> tuple[Array, Array]:
    """By cube, the equity of a plain win, a gammon and a backgammon; then of the three losses."""
    points = np.outer(np.array(cubes, float), _SIZES if stakes.rules.gammons else (1, 1, 1))
    if stakes.away is None:
        return points / cubes[0], -points / cubes[0]
    mine, theirs = stakes.away
    after = (equities or equities_under(stakes.rules)).after_game
    wins = np.array([[after(mine, theirs, int(won), 0) for won in row] for row in points])
    losses = np.array([[after(mine, theirs, 0, int(lost)) for lost in row] for row in points])
    middle, half = (wins[0, 0] + losses[0, 0]) / 2, (wins[0, 0] - losses[0, 0]) / 2
    return (wins - middle) / half, (losses - middle) / half


def _doubling(stakes: Stakes, cube: int) -> tuple[bool, bool]:
    """Whether each side could gain by turning this cube, were it theirs."""
    rules = stakes.rules
    if stakes.away is not None and rules.cube:
        mine, theirs = stakes.away
        return not stakes.crawford and cube < mine, not stakes.crawford and cube < theirs
    below_limit = rules.cube_limit is None or cube < rules.cube_limit
    return below_limit, below_limit


def _risk_free(stakes: Stakes, cubes: list[int]) -> list[bool]:
    """By lane from the centred one: whether the cube is already enough for one side's match."""
    decisive = [stakes.away is not None and cube >= min(stakes.away) for cube in cubes]
    return [decisive[0], *np.repeat(decisive, 2)]


def _fill(terms: Record, wins: Array, losses: Array, doubling: Array, jacoby: bool) -> None:
    for field, payoffs in (("win", wins), ("loss", losses)):
        steps = np.diff(payoffs, axis=1, prepend=0).T
        terms[field][:, OWNED:] = np.repeat(steps, 2, axis=1)
        terms[field][:, CENTRED] = steps[:, 0] * ((1, 0, 0) if jacoby else 1)
    terms["win"][:, :3] = np.eye(3)
    terms["loss"][1:, 3:5] = np.eye(2)
    terms["may_double"][OWNED::2], terms["may_be_doubled"][NOT_OWNED::2] = doubling.T
    terms["may_double"][CENTRED], terms["may_be_doubled"][CENTRED] = doubling[0]
    swing = wins[0, 0] - losses[0, 0]
    if swing > 0:
        terms["gammon_won"] = min(2 * (wins[0, 1] - wins[0, 0]) / swing, 2)
        terms["gammon_lost"] = min(2 * (losses[0, 0] - losses[0, 1]) / swing, 2)


def _stop_at_last_lanes(terms: Record) -> None:
    terms["may_double"][-2:] = terms["may_be_doubled"][-2:] = 0


def equity_of_win(stakes: Stakes, size: int) -> float:
    """What the side on roll gets for a win that counts `size` times the cube."""
    return float(terms_for(stakes)[0]["win"][:size, LANES[stakes.owner]].sum())
