"""A stored match, its seats and its clock: what the app thinks in, and the store keeps."""

from __future__ import annotations

import hashlib
import secrets
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, NamedTuple

from videau import formats
from videau.formats import Mark
from videau.formats.record import is_incomplete, without_rating
from videau.rules import Action, Match, Rules, SetScore, Side, TakeBack

LOCAL = "local"
"""The owner that stands for the person who runs the app."""

NOBODY = "nobody"
"""The owner of a match by link, which is its players' alone, and of a seat that was given up."""

OFFERED = "offered"
"""The key of a seat in a rematch that its player has yet to accept. No hash equals it."""

NAME_LIMIT = 100
LEVELS = range(1, 7)
CORRECTIONS_KEPT = 50
DETAILS = ("date", "event", "round", "site")


def new_id() -> str:
    return secrets.token_hex(10)


def computer_name(level: int) -> str:
    """What match files call it in every language. Lists are searched by it, so it is stored."""
    return f"Videau {level}"


def name_key(name: str) -> str:
    """Equal for the spellings of one player's name."""
    return unicodedata.normalize("NFKC", without_rating(name)).casefold()


class Mode(StrEnum):
    """How a match is played. The values are stored: add to them, never change them."""

    COMPUTER = "computer"
    ONE_SCREEN = "friend"
    LINK = "link"
    IMPORTED = "imported"
    TRANSCRIBED = "transcribed"
    POSITION = "position"  # against the computer, from a position that was set up


PLAYED_ELSEWHERE = (Mode.IMPORTED, Mode.TRANSCRIBED)
"""The modes of the matches that are `imported`: records to study, in which nobody plays on."""


class DiceSource(StrEnum):
    """Where a match's dice come from. The values are stored: add to them, never change them."""

    SEEDED = "hmac-sha256-v1"
    JOINT = "hmac-sha256-joint-v1"
    REAL = "real"
    IMPORTED = "imported"


@dataclass(frozen=True, slots=True)
class Seat:
    """`owner` is the visitor who plays it; with a `level` the computer does.

    In a match by link, a seat with no owner is free, and `key` is the hash of its private link.
    """

    name: str = ""
    owner: str | None = None
    level: int | None = None
    key: str | None = field(default=None, repr=False)


class Clock(NamedTuple):
    """All in seconds. `left` is White's and Black's time when this turn began, at `since`."""

    bank: float
    delay: float
    left: tuple[float, float]
    since: float = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class _Seated:
    """What both a whole match and its line in a list know of its players."""

    seats: tuple[Seat, Seat]
    mode: Mode
    dice: DiceSource

    @property
    def by_link(self) -> bool:
        return self.mode is Mode.LINK

    @property
    def imported(self) -> bool:
        """Whether it was played elsewhere, and read from a file or transcribed."""
        return self.mode in PLAYED_ELSEWHERE

    @property
    def from_position(self) -> bool:
        return self.mode is Mode.POSITION

    @property
    def abandoned(self) -> bool:
        """Whether a player has given up their seat, so that play cannot go on."""
        return NOBODY in (self.seats[0].owner, self.seats[1].owner)

    @property
    def free_side(self) -> Side | None:
        """The seat that an invitation offers, until someone accepts."""
        free = (side for side in Side if self.by_link and self.seats[side].owner is None)
        return next(free, None)


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredMatch(_Seated):
    """A whole stored match. `seats` are White's then Black's; games are numbered from 1.

    `version` counts the actions and `revision` every change. `hints` holds the versions at which
    one was asked for. `seeds` has each game's secret, and `contributions` what each browser added
    to it. `reseeds` has the secrets that took over in a restored game, by game and first roll.
    `details` and `marks` are those of an imported file. Once names or details have been edited,
    `original` has the first ones, with the names under `white` and `black`. `superseded` has the
    fingerprints that it had before each correction of its play, the first one first.
    """

    id: str = field(default_factory=new_id)
    owner: str
    match: Match
    version: int = 0
    revision: int = 0
    seeds: Mapping[int, bytes] = field(default_factory=dict, repr=False)
    reseeds: Mapping[tuple[int, int], bytes] = field(default_factory=dict, repr=False)
    contributions: Mapping[tuple[int, Side], bytes] = field(default_factory=dict, repr=False)
    hints: frozenset[int] = frozenset()
    clock: Clock | None = None
    rematch: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)
    original: Mapping[str, str] = field(default_factory=dict)
    superseded: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    created: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def rules(self) -> Rules:
        return self.match.rules

    @property
    def finished(self) -> bool:
        """A session has no end, so it counts as finished between any two games."""
        ended = self.match.is_over if self.match.rules.length else self.match.game.is_over
        return ended or self.abandoned or self.imported

    @property
    def played_out(self) -> bool:
        """Whether no game can follow: a session from a position is that one game."""
        single = self.from_position and not self.rules.length
        return self.match.game.is_over if single else self.match.is_over

    @property
    def incomplete(self) -> bool:
        """Whether it came from a file that stops before the end."""
        return self.imported and is_incomplete(self.match)

    @property
    def unedited(self) -> StoredMatch:
        """As it first came, which is how a copy of it is known."""
        if not self.original:
            return self
        named = self.with_seat(Side.WHITE, name=self.original["white"])
        named = named.with_seat(Side.BLACK, name=self.original["black"])
        details = {name: self.original[name] for name in DETAILS if name in self.original}
        return replace(named, details=details, original={})

    @property
    def first_fingerprint(self) -> str:
        """The one under which it is stored, whatever has been edited or corrected since."""
        return self.superseded[0] if self.superseded else self.unedited.as_file().fingerprint

    def as_file(self) -> formats.Record:
        """Names here never depend on the language, so that a match exported twice is one match."""

        def name(side: Side) -> str:
            seat = self.seats[side]
            if seat.level is not None:
                return computer_name(seat.level)
            return seat.name or (str(side) if self.seats[side.other].level is None else "Player")

        details = self.details or {"date": self.created.date().isoformat(), "site": "Videau"}
        players = name(Side.WHITE), name(Side.BLACK)
        return formats.Record(self.match, players, self.marks, comments=(), rollouts=(), **details)

    def actions_in_first(self, games: int) -> int:
        """How many actions those games hold. A score that is set belongs to no game."""
        return sum(len(each.actions) for each in self.match.games[:games])

    def helped_in(self, game: int) -> bool:
        """Whether that game had a hint, a stop by the tutor or a take-back, or was set up.

        A position to play on from is chosen, often with the engine's answer in sight, and may be
        played many times over: that game says little of how well someone plays.
        """
        if self.from_position and game == 1:
            return True
        first, made = self.actions_in_first(game - 1), self.match.games[game - 1].actions
        first += isinstance(self.match.actions[0], SetScore)  # It has a version too.
        hinted = not self.hints.isdisjoint(range(first, first + len(made)))
        return hinted or any(isinstance(action, TakeBack) for action in made)

    def with_seat(self, side: Side, **changes: Any) -> StoredMatch:
        seat, (white, black) = replace(self.seats[side], **changes), self.seats
        return replace(self, seats=(seat, black) if side is Side.WHITE else (white, seat))

    def belongs_to(self, visitor: str) -> bool:
        return visitor in (self.owner, self.seats[0].owner, self.seats[1].owner)


class Change(NamedTuple):
    """`after` is one revision later than `before`, and holds `action` if there is one."""

    before: StoredMatch
    after: StoredMatch
    action: Action | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary(_Seated):
    """A line in a list of matches, read without replaying them.

    Of one that is `damaged`, only the id means anything.
    """

    id: str
    rules: Rules
    details: Mapping[str, str]
    score: tuple[int, int]
    finished: bool
    updated: datetime
    version: int = 0
    incomplete: bool = False
    damaged: bool = False


class Theme(StrEnum):
    """A kind of position. The values are stored: add to them, never change them."""

    OPENING = "opening"
    MIDDLE = "middle"
    ATTACK = "attack"
    DEFENCE = "defence"
    PRIMES = "primes"
    HOLDING = "holding"
    BACK_GAME = "back_game"
    COMING_HOME = "coming_home"
    RACE = "race"
    DOUBLING = "doubling"
    TAKING = "taking"


def stored_situation(xgid: str, rules: str) -> formats.Situation:
    """A position is stored with the kind of its rules, which an XGID cannot always tell."""
    return formats.parse_id(xgid).under(rules)


def drill_key(xgid: str, rules: str) -> str:
    """The same for the same mistake made twice. It is stored, so it must never change."""
    return hashlib.sha256(f"{xgid} {rules}".encode()).hexdigest()[:32]
