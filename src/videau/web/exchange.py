"""Match files in and out of the store."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from videau import formats
from videau.formats.limits import TOO_MANY_ENTRIES, TOO_MANY_FILES
from videau.rules import Side
from videau.store import ConflictError, DiceSource, Record, Seat, Store, StoreError, visitors
from videau.web.limits import Limits
from videau.web.quotas import TOO_MANY_MATCHES

_DETAILS = ("date", "event", "round", "site")


class Outcome(NamedTuple):
    """What became of one file: the match added, an error, or neither for one already stored."""

    name: str
    added: Record | None = None
    error: formats.FormatError | None = None


def as_file(record: Record) -> formats.Record:
    """Names here never depend on the language, so that a match exported twice is one match."""

    def name(side: Side) -> str:
        seat = record.seats[side]
        if seat.level is not None:
            return f"Videau {seat.level}"
        return seat.name or (str(side) if record.seats[side.other].level is None else "Player")

    details = record.details or {"date": record.created.date().isoformat(), "site": "Videau"}
    players = name(Side.WHITE), name(Side.BLACK)
    return formats.Record(record.match, players, record.marks, **details)


def all_files(store: Store, visitor: str) -> Iterator[formats.Record]:
    for summary in reversed(store.summaries(visitor)):
        if record := store.load(summary.id):
            yield as_file(record)


def import_file(
    store: Store, visitor: str, name: str, data: bytes, limits: Limits | None = None
) -> list[Outcome]:
    """Store each match of a file or an archive, seating the visitor where their name is known.

    A guest has `limits`.
    """
    _fingerprint_played(store, visitor)
    own_names = {name.casefold() for name, own in store.imported_names(visitor).items() if own}
    known = store.fingerprints(visitor)
    kept = visitors.holdings(store, visitor).matches
    outcomes: list[Outcome] = []
    for member, read in formats.read_matches(name, data):
        if limits and len(outcomes) >= limits.upload_files:
            return [*outcomes, _refused(name, TOO_MANY_FILES, limits.upload_files)]
        if isinstance(read, formats.FormatError):
            outcomes.append(Outcome(member, error=read))
            continue
        if read.fingerprint in known:
            outcomes.append(Outcome(member))
            continue
        if limits and kept >= limits.matches:
            return [*outcomes, _refused(member, TOO_MANY_MATCHES, limits.matches)]
        if limits and len(read.match.actions) > 2 * limits.upload_turns:
            outcomes.append(_refused(member, TOO_MANY_ENTRIES, limits.upload_turns))
            continue
        own = next((side for side in Side if read.players[side].casefold() in own_names), None)
        white, black = (Seat(read.players[s], visitor if s is own else None) for s in Side)
        record = Record(
            owner=visitor,
            seats=(white, black),
            dice=DiceSource.IMPORTED,
            match=read.match,
            version=len(read.match.actions),
            details={key: getattr(read, key) for key in _DETAILS},
            marks=read.marks,
        )
        try:
            store.add(record, read.fingerprint)
        except ConflictError:
            outcomes.append(Outcome(member))
        else:
            outcomes.append(Outcome(member, record))
            kept += 1
    return outcomes


def _refused(name: str, complaint: str, limit: int) -> Outcome:
    return Outcome(name, error=formats.FormatError(complaint, limit=limit))


def _fingerprint_played(store: Store, visitor: str) -> None:
    """A match played here changes with each action, so it gets its fingerprint only when needed."""
    for match_id in store.without_fingerprint(visitor):
        with suppress(ConflictError, StoreError):
            if record := store.load(match_id):
                store.set_fingerprint(record, as_file(record).fingerprint)
