"""What matches are searched, sorted and grouped by. These values are stored."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from videau.formats.record import clean_text
from videau.records import StoredMatch, computer_name, name_key
from videau.store.database import Row

_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAINER = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
    | {"\u2019": "'"}
)


def plain(text: str) -> str:
    """Without capitals or accents: « Équité » is found by "equite"."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAINER)


def folded(name: str) -> str:
    """The same, as one short line."""
    return clean_text(plain(name))


def player(name: str, level: int | None = None) -> str:
    return folded(name_key(name if level is None else computer_name(level)))


def stated_day(details: Mapping[str, str], known: datetime) -> datetime | None:
    """Noon of the day that the details give, unless that was still to come when it was `known`."""
    with suppress(ValueError):
        day = date.fromisoformat(re.sub("[./]", "-", details.get("date", "")[:10]))
        if day.year > 1970 and day <= (known + timedelta(days=1)).date():
            return datetime.combine(day, time(12), UTC)
    return None


def dated(record: StoredMatch) -> datetime | None:
    """The day that its file or its owner gives to the match."""
    return stated_day(record.details, datetime.now(UTC) if record.original else record.created)


def occasion(details: Mapping[str, str]) -> Row:
    event, *others = (folded(details.get(name, "")) for name in ("event", "round", "site"))
    return {"event": event, "words": " ".join(filter(None, [event, *others]))}
