"""What the store takes and gives."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum

from videau.formats import Mark
from videau.rules import Match, Rules

LOCAL = "local"
"""The owner that stands for the person who runs the app."""

NAME_LIMIT = 100


class DiceSource(StrEnum):
    """Where a match's dice come from. The values are stored: add to them, never change them."""

    SEEDED = "hmac-sha256-v1"
    REAL = "real"
    IMPORTED = "imported"


@dataclass(frozen=True, slots=True)
class Seat:
    """`owner` is the visitor who plays it; with a `level` the computer does."""

    name: str = ""
    owner: str | None = None
    level: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A whole stored match. `seats` are White's then Black's; games are numbered from 1.

    `version` counts the actions, and `hints` holds the versions at which one was asked for.
    `seeds` has each game's secret. `details` and `marks` are those of an imported file.
    """

    id: str = field(default_factory=lambda: secrets.token_hex(10))
    owner: str
    seats: tuple[Seat, Seat]
    dice: DiceSource
    match: Match
    version: int = 0
    seeds: Mapping[int, bytes] = field(default_factory=dict, repr=False)
    hints: frozenset[int] = frozenset()
    details: Mapping[str, str] = field(default_factory=dict)
    marks: tuple[Mark, ...] = ()
    created: datetime = field(default_factory=lambda: datetime.now(UTC))

    def is_open_to(self, visitor: str) -> bool:
        return visitor in (self.owner, *(seat.owner for seat in self.seats))


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """A line in a list of matches, read without replaying them."""

    id: str
    rules: Rules
    seats: tuple[Seat, Seat]
    dice: DiceSource
    details: Mapping[str, str]
    score: tuple[int, int]
    finished: bool
    updated: datetime
