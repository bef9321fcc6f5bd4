"""Tables by score: a row for what the reader needs, and a column for what the opponent does."""

from collections.abc import Callable
from typing import NamedTuple

from videau.coach import scores
from videau.locale import Translator

SIZES = (7, 11, 15, scores.LONGEST)  # The first fits a phone.
CUBES = (1, 2, 4)
DOUBLES = CUBES[1:]
EXAMPLE = 5, 3


class ScoreGrid(NamedTuple):
    """`example` is the score of the cell that the page reads out."""

    columns: range
    rows: dict[int, dict[int, str]]
    example: tuple[int, int] = EXAMPLE


def _grid(away: int, cell: Callable[[int, int], str], first_column: int = 1) -> ScoreGrid:
    columns = range(first_column, away + 1)
    rows = {mine: {theirs: cell(mine, theirs) for theirs in columns} for mine in range(1, away + 1)}
    return ScoreGrid(columns, rows)


def match_equities(_: Translator, away: int) -> ScoreGrid:
    return _grid(away, lambda a, b: _.number(100 * scores.match_equity(a, b), 1))


def post_crawford(_: Translator, away: int) -> dict[int, tuple[str, str]]:
    """The trailer's chance and the leader's, by what the trailer needs."""
    trailing = {n: scores.match_equity(n, 1, post_crawford=True) for n in range(2, away + 1)}
    return {n: (_.percent(chance), _.percent(1 - chance)) for n, chance in trailing.items()}


def take_points(_: Translator, away: int, cube: int) -> tuple[ScoreGrid, ScoreGrid]:
    """With a dead cube, then a live one. Nobody doubles who would win the match without."""

    def grid(point: Callable[[int, int, int], float]) -> ScoreGrid:
        return _grid(away, lambda a, b: _.number(100 * point(a, b, cube), 1), cube // 2 + 1)

    return grid(scores.dead_take_point), grid(scores.live_take_point)


def gammon_values(_: Translator, away: int, cube: int) -> ScoreGrid:
    return _grid(away, lambda a, b: _.number(scores.gammon_value(a, b, cube), 2))
