"""What results and equities are worth: points, or in a match the chance to win it."""

from videau.engine.search.match_equities import equities_under
from videau.rules import Stakes


def after_game(stakes: Stakes, points: int) -> float:
    """The worth to the side on roll of winning so many points, or losing them if negative."""
    if stakes.away is None:
        return points
    return equities_under(stakes.rules).after_game(*stakes.away, max(points, 0), max(-points, 0))


def before_game(stakes: Stakes) -> float:
    if stakes.away is None:
        return 0
    return equities_under(stakes.rules).chance(*stakes.away, crawford_is_past=not stakes.crawford)


def unit(stakes: Stakes) -> float:
    """The worth of one point of normalised equity."""
    return (after_game(stakes, stakes.cube) - after_game(stakes, -stakes.cube)) / 2


def of_equity(stakes: Stakes, equity: float) -> float:
    return after_game(stakes, stakes.cube) + (equity - 1) * unit(stakes)


def equity_of(stakes: Stakes, points: int) -> float:
    """A result as normalised equity at the present cube."""
    return 1 + (after_game(stakes, points) - after_game(stakes, stakes.cube)) / unit(stakes)


def gammon_prices(stakes: Stakes) -> tuple[float, float, float]:
    """The equity that a gammon adds to a win and to a loss, and a backgammon to a lost gammon."""
    if not stakes.gammons_count:
        return 0, 0, 0
    won, lost, routed = (equity_of(stakes, size * stakes.cube) for size in (2, -2, -3))
    return won - 1, -1 - lost, lost - routed
