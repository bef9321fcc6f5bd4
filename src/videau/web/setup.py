"""The form that starts a match."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from videau.formats.record import clean_text
from videau.rules import Kind, Rules, Side
from videau.store import NAME_LIMIT, Clock, DiceSource, Seat, Summary
from videau.table.clock import new_clock
from videau.web.forms import Form
from videau.web.names import LEVEL_NAMES

LONGEST_MATCH = 25
MINUTES = (1, 2, 3, 5, 6, 10, 14, 18, 22, 30, 50)
DELAYS = (5, 8, 10, 12, 15, 30)

Opponent = Literal["computer", "friend", "link"]


class Setup(Form):
    """The defaults suit a newcomer. `friend` is at the same screen."""

    opponent: Opponent = "computer"
    level: int = Field(default=1, ge=min(LEVEL_NAMES), le=max(LEVEL_NAMES))
    kind: Kind = Kind.CLASSIC
    length: int = Field(default=5, ge=1, le=LONGEST_MATCH)
    jacoby: bool = False
    beavers: bool = False
    real_dice: bool = False
    white: str = Field(default="", max_length=NAME_LIMIT)
    black: str = Field(default="", max_length=NAME_LIMIT)
    name: str = Field(default="", max_length=NAME_LIMIT)
    clocked: bool = False
    minutes: int = Field(default=10, ge=min(MINUTES), le=max(MINUTES))
    delay: int = Field(default=12, ge=min(DELAYS), le=max(DELAYS))

    @classmethod
    def like_last(cls, visitor: str, recent: list[Summary]) -> Setup:
        """The level and rules last played against the computer, and the last name given."""
        linked = [seat for each in recent if each.dice is DiceSource.JOINT for seat in each.seats]
        name = next((seat.name for seat in linked if seat.owner == visitor and seat.name), "")
        for summary in recent:
            if level := summary.seats[Side.BLACK].level:
                fields = summary.rules.to_json() | {"level": level, "name": name}
                length = min(summary.rules.length, LONGEST_MATCH) or cls().length
                return cls.model_validate(fields | {"length": length})
        return cls(name=name)

    def rules(self) -> Rules:
        if self.kind is Kind.MONEY:
            return Rules.money(self.jacoby, self.beavers)
        return Rules.match(self.length) if self.kind is Kind.MATCH else Rules.classic()

    def seats(self, visitor: str) -> tuple[Seat, Seat]:
        if self.opponent == "computer":
            return Seat(owner=visitor), Seat(level=self.level)
        if self.opponent == "link":
            return Seat(clean_text(self.name), visitor), Seat()
        return Seat(clean_text(self.white), visitor), Seat(clean_text(self.black), visitor)

    def dice(self) -> DiceSource:
        if self.opponent == "link":
            return DiceSource.JOINT
        return DiceSource.REAL if self.real_dice else DiceSource.SEEDED

    def clock(self) -> Clock | None:
        wanted = self.clocked and self.opponent == "link"
        return new_clock(60 * self.minutes, self.delay) if wanted else None
