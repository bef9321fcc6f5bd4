"""The opening plays and the replies to them, as `python -m training.reference` rolled them out."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from videau.formats import Situation
from videau.rules import Position, Roll, Rules, Side, Stakes
from videau.rules.dice import ROLLS

SHIPPED = Path(__file__).parent / "data" / "openings.json"

SCORES = {
    "money": Stakes(Rules.money()),
    "dmp": Stakes(Rules.match(1)),
    "gammon-go": Stakes(Rules.match(5), score=(3, 4), crawford=True),
    "gammon-save": Stakes(Rules.match(5), score=(4, 3), crawford=True),
}
OPENING_ROLLS = tuple(roll for roll in ROLLS if not roll.is_double)


class RolledPlay(NamedTuple):
    """For the side that makes it. `error` is the standard error of `equity`."""

    notation: str
    equity: float
    error: float
    trials: int
    win: float
    win_gammon: float
    lose_gammon: float


Ranking = tuple[RolledPlay, ...]
"""The plays of one roll, best first."""


class RolloutMethod(NamedTuple):
    """Which plays are rolled out, and how.

    They are those within `window` of the best at depth 2, from `fewest` to `most` of them. Each
    has `block` trials of `turns` turns, and a close call more such blocks, up to `trials`.
    """

    window: float
    fewest: int
    most: int
    turns: int
    block: int
    trials: int


@dataclass(frozen=True, slots=True)
class OpeningBook:
    """`openings` go by score, then roll. `replies`, for money, by opening roll, play, then roll.

    `methods` has one for each score, and one for the "replies".
    """

    net: str
    methods: Mapping[str, RolloutMethod]
    openings: Mapping[str, Mapping[Roll, Ranking]]
    replies: Mapping[Roll, Mapping[str, Mapping[Roll, Ranking]]]

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "OpeningBook":
        def rankings(rolls: Mapping[str, Any]) -> dict[Roll, Ranking]:
            return {Roll.of(roll): tuple(map(RolledPlay._make, rolls[roll])) for roll in rolls}

        return cls(
            data["net"],
            {name: RolloutMethod(**method) for name, method in data["methods"].items()},
            {score: rankings(rolls) for score, rolls in data["openings"].items()},
            {
                Roll.of(roll): {play: rankings(rolls) for play, rolls in plays.items()}
                for roll, plays in data["replies"].items()
            },
        )


@cache
def opening_book() -> OpeningBook:
    return OpeningBook.from_json(json.loads(SHIPPED.read_text()))


def opening(roll: Roll, score: str = "money") -> Situation:
    """White is to open."""
    return Situation(Position.start(), SCORES[score], Side.WHITE, roll)


def reply(first: Roll, play: str, roll: Roll | None = None) -> Situation:
    """White is to answer Black's opening play."""
    after = Position.start().parse_play(play, first).result
    return Situation(after.flipped(), SCORES["money"], Side.WHITE, roll)
