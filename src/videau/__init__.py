"""Backgammon: exact rules, match files, pictures and a fast engine.

>>> from videau import Game
>>> Game.new().roll(3, 1).play("8/5 6/5").double().take()
<Game classic, Black to roll, White owns the 2-cube>
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from videau.rules import (
    Game,
    Match,
    Owner,
    Phase,
    Play,
    Position,
    Roll,
    Rules,
    Side,
    Stakes,
    VideauError,
)
from videau.rules.display import set_painter

if TYPE_CHECKING:
    from videau.engine import Computer, Engine

__version__ = "0.1.0"
__all__ = [
    "Computer",
    "Engine",
    "Game",
    "Match",
    "Owner",
    "Phase",
    "Play",
    "Position",
    "Roll",
    "Rules",
    "Side",
    "Stakes",
    "VideauError",
]


def __getattr__(name: str) -> Any:
    # The engine brings NumPy and Numba, which those who only need the rules should not wait for.
    if name in ("Computer", "Engine"):
        from videau import engine

        return getattr(engine, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _paint(subject: Any) -> str:
    from videau.formats import to_svg

    return to_svg(subject)


set_painter(_paint)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
