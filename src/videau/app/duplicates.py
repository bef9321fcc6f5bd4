"""Keeping one copy of each match in a visitor's history. Every function blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from videau.app import edits, sequels
from videau.app.annotations import moving
from videau.formats.record import without_rating
from videau.locale import N_
from videau.records import NOBODY, StoredMatch, name_key, new_id
from videau.rules import Side
from videau.store import (
    ConflictError,
    DamagedError,
    Store,
    claims,
    fingerprints,
    history,
    particulars,
    rows,
    transcripts,
)
from videau.store.history import Past
from videau.store.notes import Connection

TOO_MANY_MATCHES = N_("You keep {limit} matches on this server, which is its limit. Delete some.")


class _Copy:
    """A record, with what it is compared by."""

    def __init__(self, record: StoredMatch) -> None:
        self.record = record
        self._file = record.unedited.as_file()

    @cached_property
    def fingerprint(self) -> str:
        return self.record.first_fingerprint

    @cached_property
    def _fingerprints(self) -> set[str]:
        """A file that was exported after an edit has the new names."""
        edited = [self.record.as_file().fingerprint] if self.record.original else []
        return {self._file.fingerprint, *edited}

    @property
    def traced(self) -> bool:
        """Whether it was played in a Videau and has kept its past, so that its start names it."""
        return not (self.record.imported or self.record.unedited.details)

    @property
    def _standing(self) -> tuple[bool, bool]:
        return self.traced, not self.record.imported

    def is_part_of(self, other: _Copy) -> bool:
        """Whether `other` is the same match, and goes at least as far or has been corrected."""
        mine, theirs = self.record, other.record
        if theirs.superseded and self._fingerprints & {*theirs.superseded}:
            return True
        if mine.superseded and other._fingerprints & {*mine.superseded}:
            return False
        begins_it = mine.match.actions == theirs.match.actions[: mine.version]
        if not mine.imported and (mine.created, mine.rules) == (theirs.created, theirs.rules):
            return begins_it
        if (self.traced and other.traced) or self._file.continues(other._file):
            return False
        if other._file.continues(self._file) or self._fingerprints & other._fingerprints:
            return True
        # A session that was cut between two games looks whole.
        return begins_it and mine.match.game.is_over and self._occasion == other._occasion

    @property
    def _occasion(self) -> tuple[object, ...]:
        return self.record.rules, self._file.date, *map(name_key, self._file.players)

    def adds_to(self, other: _Copy) -> bool:
        """Whether it holds all of `other` and more: further play, or what a file leaves out."""
        if self._standing < other._standing or not other.is_part_of(self):
            return False
        return self._standing > other._standing or not self.is_part_of(other)


def take_in(
    store: Store,
    visitor: str,
    record: StoredMatch,
    past: Past | None = None,
    *,
    room: bool = True,
    annotate: Callable[[Connection, StoredMatch], object] | None = None,
) -> tuple[StoredMatch, bool] | None:
    """Store it, unless the visitor has as much of that match already.

    Returns what was stored and whether it replaced a lesser copy. It keeps its id if that is
    free. Raises `NoRoomError` for a new match where there is no `room`.
    `annotate` is given the copy that stays, be it new or not, in the transaction that stores it.
    """
    copy = _Copy(record)
    # Each conflict is another import of this match, a fingerprint that is taken, or an id that is.
    for match_id, printed in ((record.id, True), (record.id, False), (new_id(), False)):
        lesser = []
        for other in _others(store, visitor, copy):
            if not copy.is_part_of(other) and (whole := sequels.joined(record, other.record)):
                record, copy, past = whole, _Copy(whole), None
            if copy.adds_to(other) and _is_alone_in(other.record, visitor):
                lesser.append(other.record)
            elif copy.is_part_of(other):
                _take_edits(store, other.record, record)
                if annotate:
                    # A conflict means that it has just been deleted.
                    with suppress(ConflictError), store.editing() as connection:
                        annotate(connection, other.record)
                return None
        if not (lesser or room):
            raise NoRoomError
        kept = replace(record, id=match_id)
        for old in lesser:
            kept = edits.carried(old, _seated(kept, old))
            superseded = kept.superseded or old.superseded
            kept = replace(kept, id=old.id, revision=old.revision + 1, superseded=superseded)
        fingerprint = kept.first_fingerprint if lesser else copy.fingerprint
        with suppress(ConflictError):
            with store.editing() as connection:
                with moving(connection, lesser, kept):
                    for old in lesser:
                        _give_way(store, connection, old)
                    fingerprints.add(connection, kept, fingerprint if printed else None, past)
                if annotate:
                    annotate(connection, kept)
            return kept, bool(lesser)
    return None


class NoRoomError(Exception):
    """The visitor keeps as many matches as they may."""


def index(store: Store, visitor: str, match_id: str) -> None:
    """Make the match one that later copies will find. Of two copies, an imported one goes."""
    if (record := _readable(store, match_id)) is None:
        return
    copy = _Copy(_without_ratings(store, record))
    if not _drop_spare(store, visitor, copy, lambda spare: spare.imported):
        fingerprints.index(store, copy.record, copy.fingerprint)


def drop_doubles(store: Store, guest: str, heir: str) -> list[str]:
    """Leave one copy of each match that both have, before the guest's become the heir's.

    Returns the ids of the played matches that went.
    """
    if not history.held(store, guest):
        return []
    for visitor in (guest, heir):
        for match_id in fingerprints.unindexed(store, visitor, unprinted=True):
            index(store, visitor, match_id)
    names = claims.own_names(store, guest)
    fingerprints.drop_twins(store, guest, heir)  # Most doubles need not be read.
    claims.claim(store, heir, names)
    dropped = []

    def may_go(spare: StoredMatch) -> bool:
        if alone := _is_alone_in(spare, guest) or _is_alone_in(spare, heir):
            dropped.append(spare.id)
        return alone

    for match_id in history.held(store, guest):
        if record := _readable(store, match_id):
            _drop_spare(store, heir, _Copy(record), may_go)
    fingerprints.clear_shared(store, guest, heir)
    return dropped


def _drop_spare(
    store: Store, visitor: str, copy: _Copy, may_go: Callable[[StoredMatch], bool]
) -> bool:
    """Delete the lesser of this stored copy and each of the visitor's. True if this one went."""
    for other in _others(store, visitor, copy, but=copy.record.id):
        spare, kept = (other, copy) if copy.adds_to(other) else (copy, other)
        if not (spare.is_part_of(kept) and may_go(spare.record)):
            continue
        with suppress(ConflictError):
            seated = _seated(kept.record, spare.record)
            with store.editing() as connection:
                with moving(connection, [spare.record], kept.record):
                    _give_way(store, connection, spare.record)
                rows.reseat(connection, kept.record, seated)
            _take_edits(store, seated, spare.record)
        if spare is copy:
            return True
    return False


def _give_way(store: Store, connection: Connection, spare: StoredMatch) -> None:
    transcripts.detach(connection, spare.id)
    fingerprints.delete(store, connection, spare)


def _take_edits(store: Store, kept: StoredMatch, spare: StoredMatch) -> None:
    """The copy that stays takes the other's names and details, unless it has been edited itself."""
    if not kept.by_link and (edited := edits.carried(spare, kept)) is not kept:
        with suppress(ConflictError):
            particulars.save(store, kept, edited)


def _others(store: Store, visitor: str, copy: _Copy, but: str = "") -> Iterator[_Copy]:
    found = fingerprints.lookalikes(
        store, visitor, copy.record, copy.fingerprint, traced=copy.traced
    )
    for match_id in found:
        if match_id != but and (other := _readable(store, match_id)):
            yield _Copy(other)


def _readable(store: Store, match_id: str) -> StoredMatch | None:
    with suppress(DamagedError):
        return store.load(match_id)
    return None


def _is_alone_in(record: StoredMatch, visitor: str) -> bool:
    """A match that another person holds is never replaced or dropped."""
    return all(seat.owner in (visitor, NOBODY, None) for seat in record.seats)


def _seated(record: StoredMatch, like: StoredMatch) -> StoredMatch:
    """An imported match, with its owner in the seat that was claimed in another copy."""
    if not record.imported or any(seat.owner for seat in record.seats):
        return record
    claimed = [name_key(seat.name) for seat in like.unedited.seats if seat.owner]
    names = [name_key(seat.name) for seat in record.unedited.seats]
    own = next((side for side in Side if names[side] in claimed), None)
    return record if own is None else record.with_seat(own, owner=record.owner)


def _without_ratings(store: Store, record: StoredMatch) -> StoredMatch:
    """The first release stored a file's ratings as part of the names."""
    if not record.imported or record.original:
        return record
    white, black = (replace(seat, name=without_rating(seat.name)) for seat in record.seats)
    renamed = replace(record, seats=(white, black))
    with store.transaction() as connection:
        rows.reseat(connection, record, renamed)
    return renamed
