"""All that is kept of one visitor: counting it, erasing it. Every function blocks."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from videau.records import LOCAL, Mode
from videau.store.listing import is_in_play
from videau.store.matches import Store, belongs_to, is_listed
from videau.store.schema import (
    drills,
    lessons,
    matches,
    recoveries,
    seats,
    sessions,
)


class Holdings(NamedTuple):
    matches: int
    unfinished: int


def holdings(store: Store, visitor: str) -> Holdings:
    unfinished = sa.func.count().filter(is_listed, is_in_play)
    query = sa.select(sa.func.count(), unfinished).where(belongs_to(visitor))
    with store.transaction() as connection:
        return Holdings(*connection.execute(query).one())


def drop_unplayed(store: Store, visitor: str) -> None:
    """Matches that were opened and never begun are in no list, so nobody else can delete them."""
    old = matches.c.created < datetime.now(UTC) - timedelta(hours=1)
    with store.transaction() as connection:
        connection.execute(matches.delete().where(matches.c.owner == visitor, ~is_listed, old))


def match_ids(store: Store, visitor: str) -> list[tuple[str, bool]]:
    """Each of the visitor's matches, with whether it is by link."""
    query = sa.select(matches.c.id, matches.c.mode == Mode.LINK.value).where(belongs_to(visitor))
    with store.transaction() as connection:
        return [(match_id, by_link) for match_id, by_link in connection.execute(query)]


def forget_progress(store: Store, visitor: str) -> None:
    """The rest goes with each match. A guest's link goes too, and the sessions that it opened."""
    with store.transaction() as connection:
        _forget(connection, visitor)


def _forget(connection: sa.Connection, visitor: str) -> None:
    for table in (drills, lessons, *(() if visitor == LOCAL else (recoveries, sessions))):
        connection.execute(table.delete().filter_by(owner=visitor))


def hand_over(store: Store, guest: str, heir: str) -> list[str]:
    """Give the guest's history to `heir`, but for matches between the two. Returns those moved."""
    held = sa.select(seats.c.match_id).filter_by(owner=heir)
    movable = belongs_to(guest) & matches.c.id.not_in(held)
    with store.transaction() as connection:
        # A write comes first: SQLite would not wait for its turn in a transaction that has read.
        connection.execute(matches.update().where(movable).values(revision=matches.c.revision + 1))
        moved = list(connection.scalars(sa.select(matches.c.id).where(movable)))
        owned = matches.update().filter_by(owner=guest)
        connection.execute(owned.values(owner=heir))
        seated = seats.update().filter_by(owner=guest).where(seats.c.match_id.not_in(held))
        connection.execute(seated.values(owner=heir))
        for table, name in ((drills, drills.c.key), (lessons, lessons.c.exercise)):
            known = sa.select(name).where(table.c.owner == heir)
            fresh = table.update().where(table.c.owner == guest, name.not_in(known))
            connection.execute(fresh.values(owner=heir))
        _forget(connection, guest)
        store.announce(connection, moved)
    return moved
