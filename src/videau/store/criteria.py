"""What a search for decisions may ask for, and the same in SQL."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

import sqlalchemy as sa

from videau.records import Theme
from videau.store import keys, listing, patterns
from videau.store.notes import noted_keys
from videau.store.patterns import Demand
from videau.store.schema import decisions, matches, seats

Condition = sa.ColumnElement[bool]
Whose = Literal["mine", "theirs", "all"]


@dataclass(frozen=True, kw_only=True)
class Criteria:
    """Everything is seen by the side that decides. What is left empty asks for nothing.

    `whose` is by default the visitor's. It is everyone's with a tag or a note, which are about
    positions, and where the visitor has no side in any of the matches.
    """

    kind: Literal["play", "cube", "double", "take"] | None = None
    loss: float = 0
    under: float | None = None
    theme: Theme | None = None
    score: Literal["match", "crawford", "post_crawford", "money"] | None = None
    away: int | None = None
    their_away: int | None = None
    cube: int | None = None
    holder: Literal["centred", "mine", "theirs"] | None = None
    rolls: tuple[int, ...] = ()
    pattern: tuple[Demand, ...] = ()
    whose: Whose | None = None
    opponent: str = ""
    event: str = ""
    first: date | None = None
    last: date | None = None
    match: str = ""
    tag: str = ""
    note: str = ""
    keys: tuple[str, ...] = ()
    sort: Literal["costliest", "latest", "earliest"] = "costliest"


_each = decisions.c
decider, _other = seats.alias("decider"), seats.alias("other")
sides = matches.join(decider, decider.c.match_id == matches.c.id).join(
    _other, (_other.c.match_id == matches.c.id) & (_other.c.side == 1 - decider.c.side)
)

_KINDS = {
    "play": _each.dice != 0,
    "cube": _each.dice == 0,
    "double": _each.theme == Theme.DOUBLING.value,
    "take": _each.theme == Theme.TAKING.value,
}
_SCORES = {
    "match": _each.away != 0,
    "crawford": _each.crawford,
    "post_crawford": ~_each.crawford & ((_each.away == 1) | (_each.their_away == 1)),
    "money": _each.away == 0,
}
_HOLDERS = {"centred": 0, "mine": 1, "theirs": -1}


def is_own(visitor: str) -> Condition:
    """With both seats the visitor's, nobody knows which side is."""
    return (decider.c.owner == visitor) & _other.c.owner.is_distinct_from(visitor)


def on_sides(visitor: str, wanted: Criteria, whose: Whose) -> Iterator[Condition]:
    yield listing.belongs_to(visitor)
    yield listing.is_played_between(wanted.first, wanted.last)
    if whose != "all":
        yield is_own(visitor) if whose == "mine" else decider.c.owner.is_distinct_from(visitor)
    if wanted.opponent:
        facing = {"mine": [_other], "theirs": [decider], "all": [decider, _other]}[whose]
        yield sa.or_(*(seat.c.player == keys.player(wanted.opponent) for seat in facing))
    if wanted.event:
        yield listing.is_at(wanted.event)
    if wanted.match:
        yield matches.c.id == wanted.match


def on_decisions(visitor: str, wanted: Criteria) -> Iterator[Condition]:
    for column, value in (
        (_each.theme, wanted.theme and wanted.theme.value),
        (_each.away, wanted.away),
        (_each.their_away, wanted.their_away),
        (_each.turned, wanted.cube and wanted.cube.bit_length() - 1),
        (_each.holder, wanted.holder and _HOLDERS[wanted.holder]),
    ):
        if value is not None:
            yield column == value
    if wanted.kind:
        yield _KINDS[wanted.kind]
    if wanted.loss:
        yield _each.loss >= wanted.loss
    if wanted.under is not None:
        yield _each.loss < wanted.under
    if wanted.score:
        yield _SCORES[wanted.score]
    if wanted.rolls:
        yield _each.dice.in_(wanted.rolls)
    yield from patterns.conditions(wanted.pattern)
    if wanted.keys:
        yield _each.key.in_(wanted.keys)
    if wanted.tag or wanted.note:
        yield _each.key.in_(noted_keys(visitor, tag=wanted.tag, text=wanted.note))
