"""What can be told of a match in a zip from the first release, which held only match files."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from videau import formats
from videau.app.table import dice
from videau.records import LEVELS, DiceSource, Mode, Seat, StoredMatch, computer_name
from videau.rules import Side
from videau.store.cells import intact, moment

_MEMBER = re.compile(r"(.*[/\\])?[0-9]{5,}_[^/\\]*")
_COMPUTERS = {computer_name(level): level for level in LEVELS}


def is_exported(name: str, file: formats.Record) -> bool:
    """Whether it was played in the Videau whose zip it comes from."""
    return file.site == "Videau" and _MEMBER.fullmatch(name) is not None


def recovered(record: StoredMatch, file: formats.Record, *, whole: bool) -> StoredMatch:
    """Against the computer the other side was the visitor's. With its `whole` record, it goes on.

    Between two people nothing says who was who, so the match stays as any other file's.
    """
    levels = [_COMPUTERS.get(name) for name in file.players]
    own = next((s for s in Side if file.players[s] == "Player" and levels[s.other]), None)
    if own is None:
        return record
    if not whole:
        return record.with_seat(own, owner=record.owner).with_seat(own.other, owner=None)
    white, black = (Seat("", record.owner if s is own else None, levels[s]) for s in Side)
    played = replace(record, seats=(white, black), mode=Mode.COMPUTER, dice=DiceSource.SEEDED)
    return dice.restored(replace(played, created=_start(file)))


def _start(file: formats.Record) -> datetime:
    """A moment of its day that is the same at each import, since a match is known by its start."""
    noon = (intact(moment, file.date) or datetime(2000, 1, 1, tzinfo=UTC)).replace(hour=12)
    return noon + timedelta(microseconds=int(file.fingerprint[:7], 16))
