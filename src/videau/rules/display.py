"""How values are shown: a roll as players call it, and the hook through which notebooks draw."""

from collections.abc import Callable
from typing import Any, ClassVar

from videau.rules.dice import Roll


def called(roll: Roll | None) -> str:
    """The higher die first, however they fell. No roll is no text."""
    return f"{roll.high}-{roll.low}" if roll else ""


class Drawable:
    """Shown as a board by Jupyter. The `videau` package supplies the painter."""

    __slots__ = ()
    _painter: ClassVar[Callable[[Any], str] | None] = None

    def _repr_svg_(self) -> str | None:
        return Drawable._painter(self) if Drawable._painter else None


def set_painter(painter: Callable[[Any], str]) -> None:
    Drawable._painter = painter
