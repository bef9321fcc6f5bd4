"""What people and programs have said of a match: comments, and rollouts."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

LONGEST_COMMENT = 20_000
NO_DOUBLE, TAKE, PASS = "no double", "take", "pass"

_MOST_CHOICES = 32
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Control characters could drive a terminal, and neither they nor lone surrogates can be stored.
_UNPRINTABLE = re.compile("[\0-\b\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


class Comment(NamedTuple):
    """On the state before `action`, which indexes the `history` of that `game`, counted from 1.

    With no `action` it is on the whole game, and with no `game` on the match.
    """

    text: str
    game: int | None = None
    action: int | None = None


@dataclass(frozen=True, slots=True)
class RolledChoice:
    """`choice` is a play, or `NO_DOUBLE`, `TAKE` or `PASS`. All is seen by the side on roll.

    `margin` is half of the 95% interval. `chances` are those to win, to win a gammon and to lose
    one; a choice that needed no trials has none.
    """

    choice: str
    equity: float
    trials: int = 0
    margin: float = 0.0
    chances: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        _require(type(self.trials) is int and 0 <= self.trials < 2**31)
        _require(self.choice.isprintable() and len(self.choice) <= 100)
        _require(math.isfinite(self.equity) and abs(self.equity) < 100 and 0 <= self.margin < 100)
        _require(len(self.chances) in (0, 3) and all(0 <= each <= 1 for each in self.chances))


@dataclass(frozen=True, slots=True)
class FileRollout:
    """Another program's, placed as a `Comment` is. Raises `ValueError` if it makes no sense.

    Its games were stopped after `truncated` turns, unless that is 0.
    """

    program: str
    choices: tuple[RolledChoice, ...]
    truncated: int = 0
    game: int = 1
    action: int = 0

    def __post_init__(self) -> None:
        _require(self.program.isprintable() and 0 < len(self.program) <= 100)
        _require(0 < len(self.choices) <= _MOST_CHOICES and self.trials)
        numbers = self.truncated, self.game, self.action
        _require(all(type(each) is int and 0 <= each < 2**31 for each in numbers))

    @classmethod
    def from_json(cls, data: Any) -> "FileRollout":
        """From what `dataclasses.asdict` gives."""
        choices = tuple(
            RolledChoice(c["choice"], c["equity"], c["trials"], c["margin"], tuple(c["chances"]))
            for c in data["choices"]
        )
        return cls(data["program"], choices, data["truncated"], data["game"], data["action"])

    @property
    def trials(self) -> int:
        """Those of all its choices."""
        return sum(choice.trials for choice in self.choices)

    @property
    def is_of_cube(self) -> bool:
        return self.choices[0].choice in (NO_DOUBLE, TAKE, PASS)


def clean_comment(text: str) -> str:
    """Its lines and their indents are kept."""
    plain = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", _LINE_END.sub("\n", text)))
    return "\n".join(line.rstrip() for line in plain.split("\n")).strip()


def comments_of(text: str, game: int | None = None, action: int | None = None) -> Iterator[Comment]:
    """None for a blank text, and several for one that is too long to be edited whole."""
    whole = clean_comment(text)
    for start in range(0, len(whole), LONGEST_COMMENT):
        if part := whole[start : start + LONGEST_COMMENT].strip():
            yield Comment(part, game, action)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not a rollout")
