"""Speaking of a decision, to the player who made it or to someone else."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from videau.coach.wording import listed
from videau.locale import Translator
from videau.rules import Side

_NOTATION = re.compile(r"\w+/")


@dataclass(frozen=True)
class Voice:
    """`side` decides. Unless the decision is `yours`, both sides go by their colours."""

    _: Translator
    side: Side
    yours: bool

    def colour(self, side: Side) -> str:
        return self._("White") if side is Side.WHITE else self._("Black")

    @property
    def opponent(self) -> str:
        return self._("your opponent") if self.yours else self.colour(self.side.other)

    def phrase(self, text: str, third_person: str = "", /, **values: object) -> str:
        """A sentence that says "you" comes with the one that says `{player}`."""
        text = text if self.yours else third_person or text
        return self._(text, player=self.colour(self.side), opponent=self.opponent, **values)

    def say(self, text: str, third_person: str = "", /, **values: object) -> str:
        return capitalised(self.phrase(text, third_person, **values))

    def listed(self, items: Sequence[object]) -> str:
        return listed(self._, items)

    def percent(self, share: float) -> str:
        return self._.percent(share, 0)

    def point(self, point: int) -> str:
        names = {1: self._("the ace point"), 7: self._("the bar point"), 13: self._("the midpoint")}
        return names.get(point) or self._("the {number} point", number=point)

    def pips(self, count: int) -> str:
        return self._.ngettext("{count} pip", "{count} pips", count)

    def rolls(self, count: int) -> str:
        return self._.ngettext("{count} roll of 36", "{count} rolls of 36", count)

    def shots(self, count: int) -> str:
        return self._.ngettext("{count} shot", "{count} shots", count)

    def blots(self, points: Sequence[int]) -> str:
        where = self.listed(points)
        return self._.ngettext("a blot on {where}", "blots on {where}", len(points), where=where)


def capitalised(text: str) -> str:
    return text if _NOTATION.match(text) else text[:1].upper() + text[1:]
