"""What is stored around a match and a `Record` leaves out: its times, and what reviews found."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from videau.records import StoredMatch
from videau.store import cells, findings
from videau.store.findings import intact, moment
from videau.store.listing import belongs_to, is_listed
from videau.store.matches import Store
from videau.store.schema import actions, drills, matches


class Past(NamedTuple):
    """`times` has one for each action, and `found` is as `findings.of_match` gives it."""

    updated: datetime
    times: Sequence[datetime]
    found: Mapping[str, Sequence[Any]]


def match_ids(store: Store, visitor: str) -> list[str]:
    """The visitor's listed matches, oldest first."""
    query = sa.select(matches.c.id).where(belongs_to(visitor), is_listed)
    with store.transaction() as connection:
        found = connection.scalars(query.order_by(matches.c.created, matches.c.id))
        return list(map(cells.match_id, found))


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


def cards(store: Store, visitor: str) -> list[findings.Row]:
    with store.transaction() as connection:
        return findings.cards(connection, visitor)


def add_cards(store: Store, visitor: str, rows: Sequence[Any]) -> int:
    """Returns how many were new."""
    with store.transaction() as connection:
        # A write comes first: SQLite would not wait for its turn in a transaction that has read.
        connection.execute(drills.delete().where(sa.false()))
        return findings.restore_cards(connection, visitor, rows)
