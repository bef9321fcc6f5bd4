"""Keeping one copy of each match in a visitor's history. Every function blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import sqlalchemy as sa

from videau.formats.record import without_rating
from videau.records import NOBODY, StoredMatch, name_key, new_id
from videau.store import claims, findings, rows
from videau.store.database import ConflictError
from videau.store.history import Past
from videau.store.likeness import NAME_DIGITS, Copy
from videau.store.listing import belongs_to, is_cut_short, is_held_by, is_imported
from videau.store.matches import Store
from videau.store.schema import matches, seats

_TELLING_ROLLS = 3
"""Fewer are shared by too many matches to be worth reading them all."""

_MOST_COMPARED = 16


def take_in(
    store: Store, visitor: str, record: StoredMatch, past: Past | None = None, *, room: bool = True
) -> tuple[StoredMatch, bool] | None:
    """Store it, unless the visitor has as much of that match already.

    Returns what was stored and whether it replaced a lesser copy. It keeps its id if that is
    free. Raises `NoRoomError` for a new match where there is no `room`.
    """
    copy = Copy(record)
    updated, times, found = past or (None, (), {})
    # Each conflict is another import of this match, a fingerprint that is taken, or an id that is.
    for match_id, printed in ((record.id, True), (record.id, False), (new_id(), False)):
        lesser = []
        for other in _others(store, visitor, copy):
            if copy.adds_to(other) and _is_alone_in(other.record, visitor):
                lesser.append(other.record)
            elif copy.is_part_of(other):
                return None
        if not (lesser or room):
            raise NoRoomError
        kept = replace(record, id=match_id)
        for old in lesser:
            kept = replace(_seated(kept, old), id=old.id, revision=old.revision + 1)
        with suppress(ConflictError), store.transaction() as connection:
            for old in lesser:
                _delete(store, connection, old)
            fingerprint = copy.fingerprint if printed else None
            rows.insert(connection, kept, fingerprint, copy.opening, updated=updated, times=times)
            if found:
                findings.restore(connection, kept.id, found)
            return kept, bool(lesser)
    return None


class NoRoomError(Exception):
    """The visitor keeps as many matches as they may."""


def unindexed(store: Store, visitor: str) -> list[str]:
    """A match played here changes with each action, so it is indexed only when that is needed."""
    return _ids(store, belongs_to(visitor), matches.c.opening.is_(None))


def index(store: Store, visitor: str, match_id: str) -> None:
    """Make the match one that later copies will find. Of two copies, an imported one goes."""
    if (record := _readable(store, match_id)) is None:
        return
    copy = Copy(_without_ratings(store, record))
    if _drop_spare(store, visitor, copy, lambda spare: spare.imported):
        return
    unchanged = matches.update().filter_by(id=record.id, revision=record.revision)
    finished = record.finished and not record.incomplete
    indexed = unchanged.values(opening=copy.opening, finished=finished)
    for fingerprint in (copy.fingerprint, None):  # Two short games may share one.
        with suppress(ConflictError), store.transaction() as connection:
            connection.execute(indexed.values(fingerprint=fingerprint))
            return


def drop_doubles(store: Store, guest: str, heir: str) -> list[str]:
    """Leave one copy of each match that both have, before the guest's become the heir's.

    Returns the ids of the played matches that went.
    """
    if not _ids(store, belongs_to(guest)):
        return []
    for visitor in (guest, heir):
        unknown = matches.c.fingerprint.is_(None), matches.c.opening.is_(None)
        for match_id in _ids(store, belongs_to(visitor), *unknown):
            index(store, visitor, match_id)
    names, theirs = claims.own_names(store, guest), matches.alias()
    printed = sa.exists().where(
        theirs.c.owner == heir, theirs.c.fingerprint == matches.c.fingerprint
    )
    twin = printed.where(theirs.c.version >= matches.c.version, theirs.c.finished)
    with store.transaction() as connection:  # Most doubles need not be read.
        connection.execute(matches.delete().where(matches.c.owner == guest, is_imported, twin))
    claims.claim(store, heir, names)
    dropped = []

    def may_go(spare: StoredMatch) -> bool:
        if alone := _is_alone_in(spare, guest) or _is_alone_in(spare, heir):
            dropped.append(spare.id)
        return alone

    for match_id in _ids(store, belongs_to(guest)):
        if record := _readable(store, match_id):
            _drop_spare(store, heir, Copy(record), may_go)
    with store.transaction() as connection:
        colliding = matches.update().where(matches.c.owner == guest, printed)
        connection.execute(colliding.values(fingerprint=None))
    return dropped


def _drop_spare(
    store: Store, visitor: str, copy: Copy, may_go: Callable[[StoredMatch], bool]
) -> bool:
    """Delete the lesser of this stored copy and each of the visitor's. True if this one went."""
    for other in _others(store, visitor, copy, but=copy.record.id):
        spare, kept = (other, copy) if copy.adds_to(other) else (copy, other)
        if not (spare.is_part_of(kept) and may_go(spare.record)):
            continue
        with suppress(ConflictError), store.transaction() as connection:
            _delete(store, connection, spare.record)
            _save_seats(connection, _seated(kept.record, spare.record), kept.record)
        if spare is copy:
            return True
    return False


def _others(store: Store, visitor: str, copy: Copy, but: str = "") -> Iterator[Copy]:
    """The visitor's indexed matches that may be the same one."""
    record, opening = copy.record, copy.opening
    born_with = matches.c.created == record.created
    # Two matches that were both played here are one only if they began together.
    comparable = is_imported if copy.traced else sa.true()
    beginnings = [opening[:end] for end in range(NAME_DIGITS, len(opening))]
    shorter = matches.c.opening.in_(beginnings)
    longer = matches.c.opening.between(opening, copy.last_continuation)
    conditions = [
        matches.c.fingerprint == copy.fingerprint,
        shorter & is_cut_short,
        matches.c.opening.in_(beginnings[_TELLING_ROLLS:]) & comparable,
    ]
    if not record.imported:
        conditions += [shorter & born_with, longer & born_with]
    if len(beginnings) >= _TELLING_ROLLS or record.incomplete:
        conditions.append(longer & comparable)
    own = sa.select(matches.c.id).where(matches.c.owner.in_((visitor, NOBODY)), is_held_by(visitor))
    queries = (own.where(each).limit(_MOST_COMPARED).subquery().select() for each in conditions)
    with store.transaction() as connection:
        found = list(connection.scalars(sa.union(*queries)))
    for match_id in found:
        if match_id != but and (other := _readable(store, match_id)):
            yield Copy(other)


def _ids(store: Store, *conditions: sa.ColumnElement[bool]) -> list[str]:
    query = sa.select(matches.c.id).where(*conditions).order_by(matches.c.created)
    with store.transaction() as connection:
        return list(connection.scalars(query))


def _readable(store: Store, match_id: str) -> StoredMatch | None:
    with suppress(rows.DamagedError):
        return store.load(match_id)
    return None


def _is_alone_in(record: StoredMatch, visitor: str) -> bool:
    """A match that another person holds is never replaced or dropped."""
    return all(seat.owner in (visitor, NOBODY, None) for seat in record.seats)


def _delete(store: Store, connection: sa.Connection, record: StoredMatch) -> None:
    unchanged = matches.delete().filter_by(id=record.id, revision=record.revision)
    if not connection.execute(unchanged).rowcount:
        raise ConflictError
    store.announce(connection, [record.id])


def _seated(record: StoredMatch, like: StoredMatch) -> StoredMatch:
    """An imported match, with its owner in the seat that was claimed in another copy."""
    if not record.imported or any(seat.owner for seat in record.seats):
        return record
    claimed = [name_key(seat.name) for seat in like.seats if seat.owner]
    white, black = record.seats
    if name_key(white.name) in claimed:
        return replace(record, seats=(replace(white, owner=record.owner), black))
    if name_key(black.name) in claimed:
        return replace(record, seats=(white, replace(black, owner=record.owner)))
    return record


def _without_ratings(store: Store, record: StoredMatch) -> StoredMatch:
    """The first release stored a file's ratings as part of the names."""
    if not record.imported:
        return record
    white, black = (replace(seat, name=without_rating(seat.name)) for seat in record.seats)
    renamed = replace(record, seats=(white, black))
    with store.transaction() as connection:
        _save_seats(connection, renamed, record)
    return renamed


def _save_seats(connection: sa.Connection, record: StoredMatch, before: StoredMatch) -> None:
    for side, (seat, old) in enumerate(zip(record.seats, before.seats, strict=True)):
        if seat != old:
            place = seats.update().filter_by(match_id=record.id, side=side)
            connection.execute(place.values(name=seat.name, owner=seat.owner))
