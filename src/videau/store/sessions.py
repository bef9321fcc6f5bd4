"""Which browsers and which link lead to a history. Every function blocks; keys are hashes.

A guest's first browser needs no row: the hash of its cookie is the guest's own name. So a session
of that kind is ended by a row that gives its key to `NOBODY`.
"""

from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from videau.records import NOBODY
from videau.store.database import put
from videau.store.matches import Store
from videau.store.schema import lessons, looks, notes, recoveries, seats, sessions, transcripts


class Holder(NamedTuple):
    visitor: str
    has_link: bool
    has_history: bool


_KEY = sa.bindparam("key", type_=sa.String)
_VISITOR = sa.func.coalesce(sa.select(sessions.c.owner).filter_by(key=_KEY).scalar_subquery(), _KEY)
_WHO = sa.select(_VISITOR.label("visitor")).subquery()
_OWNED = recoveries, seats, lessons, notes, looks, transcripts
_HOLDER = sa.select(
    _WHO.c.visitor,
    *(sa.exists().where(table.c.owner == _WHO.c.visitor) for table in _OWNED),
)


def holder(store: Store, key: str) -> Holder:
    """Whose browser has that key."""
    [(visitor, has_link, *holds)] = store.read(_HOLDER, key=key)
    return Holder(visitor, has_link, any(holds))


def begin(store: Store, key: str, visitor: str) -> None:
    with store.transaction() as connection:
        _put(connection, key, visitor)


def end_others(store: Store, key: str, visitor: str, first_key: str) -> None:
    """`first_key` is the one that leads to the visitor without a row."""
    with store.transaction() as connection:
        others = sessions.update().filter_by(owner=visitor).where(sessions.c.key != key)
        connection.execute(others.values(owner=NOBODY))
        if first_key != key:
            _put(connection, first_key, NOBODY)


def set_link(store: Store, visitor: str, key: str) -> None:
    with store.transaction() as connection:
        put(connection, recoveries, {"owner": visitor, "key": key, "made": datetime.now(UTC)})


def linked_to(store: Store, key: str) -> str | None:
    visitor: str | None = store.cell(sa.select(recoveries.c.owner).filter_by(key=key))
    return visitor


def _put(connection: sa.Connection, key: str, visitor: str) -> None:
    put(connection, sessions, {"key": key, "owner": visitor, "started": datetime.now(UTC)})
