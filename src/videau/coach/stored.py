"""Reviews and looks as JSON, and back."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from videau.coach.looks import Look
from videau.coach.review import GameReview
from videau.engine.net.shipped import net_name

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FORMAT = 4
"""Raise it when `GameReview` or the search changes much: older reviews are then made again."""


def net() -> str:
    """The name of the net that makes today's reviews and looks."""
    return net_name()


@cache
def codec() -> TypeAdapter[GameReview]:
    from pydantic import TypeAdapter

    return TypeAdapter(GameReview)


@cache
def look_codec() -> TypeAdapter[Look]:
    from pydantic import TypeAdapter

    return TypeAdapter(Look)
