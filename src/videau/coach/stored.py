"""A review as JSON, and back."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from videau.coach.review import GameReview

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FORMAT = 3
"""Raise it when `GameReview` or the engine changes much: older reviews are then made again."""


@cache
def codec() -> TypeAdapter[GameReview]:
    from pydantic import TypeAdapter

    return TypeAdapter(GameReview)
