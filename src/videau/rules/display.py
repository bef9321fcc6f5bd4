"""The hook through which notebooks draw values, without the rules knowing any picture format."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar


class Drawable:
    """Shown as a board by Jupyter. The `videau` package supplies the painter."""

    __slots__ = ()
    _painter: ClassVar[Callable[[Any], str] | None] = None

    def _repr_svg_(self) -> str | None:
        return Drawable._painter(self) if Drawable._painter else None


def set_painter(painter: Callable[[Any], str]) -> None:
    Drawable._painter = painter
