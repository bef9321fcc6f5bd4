"""A roll of two dice."""

from __future__ import annotations

import operator
import random
import re
from collections.abc import Sequence
from typing import Self, TypeAlias

from videau.rules.errors import N_, InvalidValueError, excerpt

_NOT_A_ROLL = N_("“{text}” is not a roll: it takes two dice from 1 to 6.")


class Roll(tuple[int, int]):
    """Two dice in the order thrown. In an opening roll the first is White's (R4)."""

    __slots__ = ()

    def __new__(cls, first: int, second: int) -> Self:
        try:
            dice = operator.index(first), operator.index(second)
        except TypeError:
            dice = 0, 0
        if not (1 <= dice[0] <= 6 and 1 <= dice[1] <= 6):
            raise InvalidValueError(_NOT_A_ROLL, text=excerpt(f"{first}-{second}"))
        return super().__new__(cls, dice)

    def __getnewargs__(self) -> tuple[int, int]:
        return self[0], self[1]

    @classmethod
    def of(cls, dice: RollLike) -> Roll:
        """Read a pair of numbers, or text such as `31` and `3-1`."""
        if isinstance(dice, Roll):
            return dice
        if isinstance(dice, str):
            if found := re.fullmatch(r"([1-6])[-,/ ]{0,3}([1-6])", dice.strip()):
                return cls(int(found[1]), int(found[2]))
        elif len(dice) == 2:
            return cls(dice[0], dice[1])
        raise InvalidValueError(_NOT_A_ROLL, text=excerpt(dice))

    @classmethod
    def random(cls, generator: random.Random | None = None) -> Roll:
        """Throw the dice, from a seeded generator if one is given."""
        first, second = divmod((generator or random).randrange(36), 6)
        return cls(first + 1, second + 1)

    @property
    def high(self) -> int:
        return max(self)

    @property
    def low(self) -> int:
        return min(self)

    @property
    def is_double(self) -> bool:
        return self[0] == self[1]

    @property
    def steps(self) -> tuple[int, ...]:
        """The length of each move: two of them, or four for a double (R7)."""
        return (self[0],) * 4 if self.is_double else (self[0], self[1])

    def __str__(self) -> str:
        return f"{self[0]}-{self[1]}"

    def __repr__(self) -> str:
        return f"Roll({self[0]}, {self[1]})"


RollLike: TypeAlias = Sequence[int] | str

ROLLS = tuple(Roll(high, low) for high in range(1, 7) for low in range(1, high + 1))
"""The 21 rolls that differ, the higher die first."""
