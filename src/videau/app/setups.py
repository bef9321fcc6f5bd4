"""What a person chooses before a match, and what they usually choose."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field

from videau.app.names import LEVEL_NAMES
from videau.app.table.clock import new_clock
from videau.formats.record import clean_text
from videau.records import NAME_LIMIT, NOBODY, DiceSource, Mode, Seat, StoredMatch, Summary
from videau.rules import Kind, Match, Rules, Side

LONGEST_MATCH = 25
MINUTES = (1, 2, 3, 5, 6, 10, 14, 18, 22, 30, 50)
DELAYS = (5, 8, 10, 12, 15, 30)

Opponent = Literal["computer", "friend", "link"]
_RULES = {"kind", "length", "jacoby", "beavers", "nackgammon"}


class MatchSetup(BaseModel):
    """The defaults suit a newcomer. `opponent` is the value of a `Mode`."""

    opponent: Opponent = "computer"
    level: int = Field(default=1, ge=min(LEVEL_NAMES), le=max(LEVEL_NAMES))
    kind: Kind = Kind.CLASSIC
    length: int = Field(default=5, ge=1, le=LONGEST_MATCH)
    jacoby: bool = False
    beavers: bool = False
    nackgammon: bool = False
    real_dice: bool = False
    white: str = Field(default="", max_length=NAME_LIMIT)
    black: str = Field(default="", max_length=NAME_LIMIT)
    name: str = Field(default="", max_length=NAME_LIMIT)
    clocked: bool = False
    minutes: int = Field(default=10, ge=min(MINUTES), le=max(MINUTES))
    delay: int = Field(default=12, ge=min(DELAYS), le=max(DELAYS))

    @classmethod
    def like(cls, played: Summary) -> MatchSetup:
        """What was chosen for that match, its clock aside."""
        white, black = played.seats
        fields = played.rules.to_json() | {
            "opponent": played.mode.value,
            "level": black.level or white.level or cls().level,
            "length": min(played.rules.length, LONGEST_MATCH) or cls().length,
            "real_dice": played.dice is DiceSource.REAL,
        }
        if played.mode is Mode.ONE_SCREEN:
            fields |= {"white": white.name, "black": black.name}
        return cls.model_validate(fields)

    def rules(self) -> Rules:
        if self.kind is Kind.MONEY:
            return Rules.money(self.jacoby, self.beavers, nackgammon=self.nackgammon)
        length = self.length if self.kind is Kind.MATCH else 0
        return Rules(self.kind, length, nackgammon=self.nackgammon)

    def seats(self, visitor: str) -> tuple[Seat, Seat]:
        if self.opponent == "computer":
            return Seat(owner=visitor), Seat(level=self.level)
        if self.opponent == "link":
            return Seat(clean_text(self.name), visitor), Seat()
        return Seat(clean_text(self.white), visitor), Seat(clean_text(self.black), visitor)

    def record(self, visitor: str) -> StoredMatch:
        owner, clock = visitor, None
        dice = DiceSource.REAL if self.real_dice else DiceSource.SEEDED
        if self.opponent == "link":
            owner, dice = NOBODY, DiceSource.JOINT
            clock = new_clock(60 * self.minutes, self.delay) if self.clocked else None
        return StoredMatch(
            owner=owner,
            seats=self.seats(visitor),
            mode=Mode(self.opponent),
            dice=dice,
            match=Match.new(self.rules()),
            clock=clock,
        )


def computer_match(visitor: str, match: Match, side: Side, level: int) -> StoredMatch:
    """The visitor plays `side` of a match that is new, or that `origins.set_up` gave."""
    seats = Seat(owner=visitor), Seat(level=level)
    return StoredMatch(
        owner=visitor,
        seats=(seats[side], seats[side.other]),
        mode=Mode.POSITION if match.actions else Mode.COMPUTER,
        dice=DiceSource.SEEDED,
        match=match,
    )


def usual_level(played: list[Summary]) -> int:
    """That of the latest match against the computer. Whoever only studies gets the strongest."""
    levels = (seat.level for summary in played for seat in summary.seats if seat.level)
    return next(levels, max(LEVEL_NAMES))


def usual_setups(played: list[Summary], visitor: str) -> dict[Opponent, MatchSetup]:
    """What the visitor last played against each kind of opponent, the latest first.

    A friend who has not been played yet is offered the latest rules.
    """
    recent = [each for each in played if not (each.damaged or each.from_position)]
    usual: dict[Opponent, MatchSetup] = {}
    for setup in map(MatchSetup.like, recent):
        usual.setdefault(setup.opponent, setup)
    latest = next(iter(usual.values()), MatchSetup()).model_dump(include=_RULES)
    usual.setdefault("computer", MatchSetup())
    usual.setdefault("friend", MatchSetup(opponent="friend", **latest))
    usual.setdefault("link", MatchSetup(opponent="link", **latest))
    linked = (seat for summary in recent if summary.by_link for seat in summary.seats)
    usual["link"].name = next((s.name for s in linked if s.owner == visitor and s.name), "")
    return usual
