"""All that is kept of one visitor: counting it, exporting it, erasing it. Every function blocks."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from videau.records import LOCAL, Mode, StoredMatch
from videau.store import cells, findings, looks, notes
from videau.store.cells import intact, moment
from videau.store.database import Row
from videau.store.listing import belongs_to, is_in_play, is_listed
from videau.store.matches import Store
from videau.store.schema import (
    actions,
    drills,
    lessons,
    matches,
    recoveries,
    seats,
    sessions,
    transcripts,
)


class Past(NamedTuple):
    """`times` has one for each action, and `found` is as `findings.of_match` gives it."""

    updated: datetime
    times: Sequence[datetime]
    found: Mapping[str, Sequence[Any]]


def listed_ids(store: Store, visitor: str) -> list[str]:
    return list(map(cells.match_id, store.ids(belongs_to(visitor), is_listed)))


def past_of(store: Store, record: StoredMatch) -> Past:
    """A time that cannot be read is given as that of the match's start."""
    made = (actions.c.match_id == record.id) & (actions.c.number <= record.version)
    at = sa.select(sa.cast(actions.c.at, sa.Text)).where(made).order_by(actions.c.number)
    last = sa.select(sa.cast(matches.c.updated, sa.Text)).where(matches.c.id == record.id)
    with store.transaction(snapshot=True) as connection:
        texts = [connection.scalar(last), *connection.scalars(at)]
        found = findings.of_match(connection, record.id)
    updated, *times = (intact(moment, text) or record.created for text in texts)
    return Past(updated, times, found)


def cards(store: Store, visitor: str) -> list[Row]:
    with store.transaction() as connection:
        return findings.cards(connection, visitor)


def add_cards(store: Store, visitor: str, rows: Sequence[Any]) -> int:
    """Returns how many were new."""
    with store.editing() as connection:
        return findings.restore_cards(connection, visitor, rows)


class Holdings(NamedTuple):
    matches: int
    unfinished: int


def holdings(store: Store, visitor: str) -> Holdings:
    unfinished = sa.func.count().filter(is_listed, is_in_play)
    query = sa.select(sa.func.count(), unfinished).where(belongs_to(visitor))
    return Holdings(*store.read(query)[0])


def drop_unplayed(store: Store, visitor: str) -> None:
    """Matches that were opened and never begun are in no list, so nobody else can delete them."""
    old = matches.c.created < datetime.now(UTC) - timedelta(hours=1)
    store.write(matches.delete().where(matches.c.owner == visitor, ~is_listed, old))


def held(store: Store, visitor: str) -> dict[str, bool]:
    """Each of the visitor's matches, oldest first, with whether it is by link."""
    query = sa.select(matches.c.id, matches.c.mode == Mode.LINK.value).where(belongs_to(visitor))
    return dict(store.read(query.order_by(matches.c.created)))


def forget_progress(store: Store, visitor: str) -> None:
    """The rest goes with each match. A guest's link goes too, and the sessions that it opened."""
    with store.transaction() as connection:
        _forget(connection, visitor)


def _forget(connection: sa.Connection, visitor: str) -> None:
    notes.forget(connection, visitor)
    looks.forget(connection, visitor)
    for table in (
        drills,
        lessons,
        transcripts,
        *(() if visitor == LOCAL else (recoveries, sessions)),
    ):
        connection.execute(table.delete().filter_by(owner=visitor))


def hand_over(store: Store, guest: str, heir: str) -> list[str]:
    """Give the guest's history to `heir`, but for matches between the two. Returns those moved."""
    held = sa.select(seats.c.match_id).filter_by(owner=heir)
    movable = belongs_to(guest) & matches.c.id.not_in(held)
    with store.editing() as connection:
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
        connection.execute(transcripts.update().filter_by(owner=guest).values(owner=heir))
        notes.hand_over(connection, guest, heir)
        looks.hand_over(connection, guest, heir)
        _forget(connection, guest)
        store.announce(connection, moved)
    return moved
