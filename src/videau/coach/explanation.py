"""What the coach says of a decision: its reasons in words, and the points that they speak of."""

from dataclasses import dataclass
from enum import StrEnum, auto


class ReasonKind(StrEnum):
    """The idea behind a reason. Programs may rely on these values."""

    HIT = auto()
    TEMPO = auto()
    ATTACK = auto()
    POINT = auto()
    PRIME = auto()
    ANCHOR = auto()
    BACK_CHECKERS = auto()
    ESCAPE = auto()
    RACE = auto()
    CONTACT = auto()
    BUILDERS = auto()
    DISTRIBUTION = auto()
    SAFETY = auto()
    DUPLICATION = auto()
    BOARDS = auto()
    PAY_NOW = auto()
    PAY_LATER = auto()
    TIMING = auto()
    CLEARING = auto()
    BEARING_OFF = auto()
    WIN_GAMMON = auto()
    SAVE_GAMMON = auto()
    SCORE = auto()
    CUBE_OWNERSHIP = auto()
    # The rest are for cube decisions alone.
    ADVANTAGE = auto()
    RACE_CUBE = auto()
    MARKET = auto()
    NOT_YET = auto()
    TOO_GOOD = auto()
    TAKE = auto()
    PASS = auto()


@dataclass(frozen=True, slots=True)
class Argument:
    """One reason. `points` are numbered by the side that decides: 25 is its bar, 0 the other's."""

    kind: ReasonKind
    text: str
    points: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Explanation:
    """`reasons` come weightiest first, after `summary`: the right cube action, or that no reason
    was found. `clue` does not give the answer away.
    """

    summary: str
    reasons: tuple[Argument, ...]
    figures: str
    clue: str

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.summary, *(each.text for each in self.reasons))))
