"""Checks on what cells hold: SQLite hands back a garbled one as readily as a good one."""

import math
import re
from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

import sqlalchemy as sa

from videau.formats import Flaw, Mark
from videau.formats.record import clean_text
from videau.records import CORRECTIONS_KEPT, DETAILS, LEVELS, Clock, Seat, StoredMatch
from videau.store.database import aware

T = TypeVar("T")

GARBLED = (ValueError, TypeError, AttributeError, LookupError, ArithmeticError, RecursionError)
"""What these checks raise, and what decoding or replaying a bad cell does."""

LOST_ID = "unknown"
"""Stands for the id of a match when that very cell is garbled."""


def unparsed(table: sa.Table) -> sa.Select[Any]:
    """Selects JSON and dates as text: parsed by the driver, one bad value fails the whole query."""
    return sa.select(
        *(
            sa.cast(each, sa.Text).label(each.name)
            if isinstance(each.type, sa.JSON | sa.DateTime)
            else each
            for each in table.columns
        )
    )


def intact(read: Callable[[Any], T], stored: object) -> T | None:
    """What `read` makes of it, unless it is damaged."""
    try:
        return read(stored)
    except GARBLED:
        return None


def moment(text: str) -> datetime:
    read = aware(datetime.fromisoformat(text))
    if not 1970 < read.year < 9000:
        raise ValueError("year")
    return read


def of(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(kind.__name__)
    return value


def match_id(value: object) -> str:
    return value if isinstance(value, str) and re.fullmatch(r"\w+", value, re.ASCII) else LOST_ID


def seat(row: sa.Row[Any]) -> Seat:
    if row.level is not None and row.level not in LEVELS:
        raise ValueError("level")
    return Seat(of(str, row.name), row.owner, row.level, row.key)


def details(value: Any) -> dict[str, str]:
    if not value.keys() <= set(DETAILS):
        raise KeyError("details")
    return {name: clean_text(of(str, text)) for name, text in value.items()}


def original(value: Any) -> dict[str, str]:
    edited = {name: text for name, text in (value or {}).items() if name != "superseded"}
    if not edited:
        return {}
    names = {side: clean_text(of(str, edited.pop(side))) for side in ("white", "black")}
    return names | details(edited)


def superseded(value: Any) -> tuple[str, ...]:
    """From the cell that `original` reads."""
    found = tuple(of(list, (value or {}).get("superseded", [])))
    if len(found) > CORRECTIONS_KEPT or not all(re.fullmatch("[0-9a-f]{64}", it) for it in found):
        raise ValueError("superseded")
    return found


def past_forms(record: StoredMatch) -> dict[str, Any] | None:
    """That cell."""
    corrections = {"superseded": list(record.superseded)} if record.superseded else {}
    return {**record.original, **corrections} or None


def score(value: Any) -> tuple[int, int]:
    white, black = value
    return of(int, white), of(int, black)


def marks(value: Any) -> tuple[Mark, ...]:
    found = tuple(Mark(**mark | {"flaw": Flaw(mark["flaw"])}) for mark in of(list, value))
    for mark in found:
        of(int, mark.game), of(int, mark.action), of(int, mark.line or 0), of(str, mark.text)
    return found


def clock(value: Any) -> Clock | None:
    if value is None:
        return None
    white, black = value["left"]
    found = Clock(**value | {"left": (white, black)})
    if not all(map(math.isfinite, (found.bank, found.delay, white, black, found.since))):
        raise ValueError("clock")
    return found
