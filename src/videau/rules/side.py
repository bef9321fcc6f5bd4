"""The two sides."""

from __future__ import annotations

from enum import IntEnum


class Side(IntEnum):
    """White or Black. As a number it indexes pairs: `match.score[Side.BLACK]`."""

    WHITE = 0
    BLACK = 1

    @property
    def other(self) -> Side:
        return Side.BLACK if self is Side.WHITE else Side.WHITE

    def __bool__(self) -> bool:
        # `if game.winner:` must hold for White too.
        return True

    def __str__(self) -> str:
        return self.name.capitalize()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Side.{self.name}"
