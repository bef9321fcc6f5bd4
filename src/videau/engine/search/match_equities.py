"""The match equity table: the chance to win a match from each score."""

import json
from functools import cache
from pathlib import Path

from videau.rules import Rules

SHIPPED = Path(__file__).parents[1] / "data" / "match-equities.json"

_GAMMONS = 0.27  # share of wins that are gammons, for scores that the table does not hold


class MatchEquities:
    """Chances between games, for a side that needs `mine` points against `theirs`.

    `before[a - 1][b - 1]`, for b < a, is the trailer's chance up to and including the Crawford
    game; `after[a - 1]` is its chance once that game is past. Both come from the engine's own
    rollouts. Longer matches go on from there by a model with a live cube.
    """

    def __init__(self, before: list[list[float]], after: list[float]) -> None:
        self.before, self.after = before, after
        self._modelled: dict[tuple[int, int], float] = {}

    def after_game(self, mine: int, theirs: int, won: int, lost: int) -> float:
        """The chance once a game begun at this score has been won or lost for so many points."""
        crawford_is_past = min(mine, theirs) == 1
        return self.chance(mine - won, theirs - lost, crawford_is_past)

    def chance(self, mine: int, theirs: int, crawford_is_past: bool = False) -> float:
        if mine <= 0 or theirs <= 0:
            return float(mine <= 0)
        if mine == theirs:
            return 0.5
        if mine < theirs:
            return 1 - self.chance(theirs, mine, crawford_is_past)
        if theirs == 1 and crawford_is_past:
            return self.after[mine - 1] if mine <= len(self.after) else self._remembered(mine, 0)
        if mine <= len(self.before):
            return self.before[mine - 1][theirs - 1]
        return self._remembered(mine, theirs)

    def _remembered(self, mine: int, theirs: int) -> float:
        if (mine, theirs) not in self._modelled:
            self._modelled[mine, theirs] = self._model(mine, theirs)
        return self._modelled[mine, theirs]

    def _model(self, mine: int, theirs: int) -> float:
        """`theirs` is 0 after the Crawford game, when the trailer doubles at once."""
        if theirs <= 1:
            return self._win(mine, 1, 2 - theirs) / 2
        take, cash = self._take_point(mine, theirs, 1), 1 - self._take_point(theirs, mine, 1)
        dropped, cashed = self.chance(mine, theirs - 1), self.chance(mine - 1, theirs)
        return dropped + (cashed - dropped) * (0.5 - take) / (cash - take)

    def _win(self, mine: int, theirs: int, cube: int) -> float:
        plain, gammon = (self.after_game(mine, theirs, cube * size, 0) for size in (1, 2))
        return plain + _GAMMONS * (gammon - plain)

    def _take_point(self, mine: int, theirs: int, cube: int) -> float:
        """The least chance with which to take when `cube` is turned."""
        cash = 1 if mine <= 2 * cube else 1 - self._take_point(theirs, mine, 2 * cube)
        loss = 1 - self._win(theirs, mine, 2 * cube)
        dropped, won = self.chance(mine, theirs - cube), self.chance(mine - 2 * cube, theirs)
        return cash * (dropped - loss) / (won - loss)


class _WithoutCube(MatchEquities):
    """Where no game has a cube, each is an even bet, and some are gammons."""

    def chance(self, mine: int, theirs: int, crawford_is_past: bool = False) -> float:
        return float(mine <= 0) if min(mine, theirs) <= 0 else self._remembered(mine, theirs)

    def _model(self, mine: int, theirs: int) -> float:
        return (self._win(mine, theirs, 1) + 1 - self._win(theirs, mine, 1)) / 2


_WITHOUT_CUBE = _WithoutCube([], [])


def equities_under(rules: Rules) -> MatchEquities:
    return shipped_equities() if rules.cube else _WITHOUT_CUBE


@cache
def shipped_equities() -> MatchEquities:
    table = json.loads(SHIPPED.read_text())
    return MatchEquities(table["before"], table["after"])
