"""Each visitor's deeper looks and rollouts, by position. Every function blocks.

A change marks the games that it corrects as stale, in the same transaction.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from videau.store.database import ConflictError, batches, put
from videau.store.matches import Store
from videau.store.reviews import make_stale, packed, unpacked
from videau.store.schema import looks

_SIZE = sa.func.length(looks.c.body)


class LookPlace(NamedTuple):
    owner: str
    key: str
    name: str


def at(store: Store, visitor: str, keys: Collection[str]) -> list[tuple[str, bytes]]:
    """Each look at those positions with its key, the latest first, but for any that is damaged."""
    query = sa.select(looks.c.key, looks.c.body).filter_by(owner=visitor)
    query = query.order_by(looks.c.updated.desc())
    rows = (row for some in batches(keys) for row in store.read(query.where(looks.c.key.in_(some))))
    return [(key, text) for key, body in rows if (text := unpacked(body))]


def keys_of(store: Store, visitor: str) -> list[str]:
    """The positions that the visitor has looked at, the latest first."""
    query = sa.select(looks.c.key).filter_by(owner=visitor).group_by(looks.c.key)
    return store.column(query.order_by(sa.func.max(looks.c.updated).desc(), looks.c.key))


def size(connection: sa.Connection, visitor: str) -> int:
    """In bytes."""
    return int(
        connection.scalar(sa.select(sa.func.sum(_SIZE)).where(looks.c.owner == visitor)) or 0
    )


def begin(store: Store, place: LookPlace, text: bytes) -> None:
    with suppress(ConflictError), store.transaction() as connection:
        put(connection, looks, place._asdict() | _content(text))


def advance(store: Store, place: LookPlace, text: bytes) -> bool:
    """False if it has been discarded meanwhile."""
    return _change(store, place, looks.update().values(_content(text)))


def discard(store: Store, place: LookPlace) -> None:
    _change(store, place, looks.delete())


def restore(
    connection: sa.Connection, visitor: str, found: Iterable[tuple[LookPlace, bytes]]
) -> int:
    """Returns how many were new."""
    return _merge(connection, visitor, [place._asdict() | _content(text) for place, text in found])


def hand_over(connection: sa.Connection, guest: str, heir: str) -> None:
    """For when the guest's matches have become the heir's: either's looks now correct them all."""
    text = sa.select(looks.c.key, looks.c.name, looks.c.body).filter_by(owner=guest)
    moved = {"owner": heir, "updated": datetime.now(UTC)}
    _merge(connection, heir, [dict(row) | moved for row in connection.execute(text).mappings()])
    forget(connection, guest)
    keys = sa.select(looks.c.key).filter_by(owner=heir)
    make_stale(connection, heir, map(str, connection.scalars(keys).all()))


def forget(connection: sa.Connection, visitor: str) -> None:
    connection.execute(looks.delete().filter_by(owner=visitor))


def _content(text: bytes) -> dict[str, object]:
    return {"body": packed(text), "updated": datetime.now(UTC)}


def _change(store: Store, place: LookPlace, statement: sa.Update | sa.Delete) -> bool:
    with store.transaction() as connection:
        if found := connection.execute(statement.filter_by(**place._asdict())).rowcount > 0:
            make_stale(connection, place.owner, [place.key])
    return found


def _merge(connection: sa.Connection, visitor: str, rows: Iterable[dict[str, object]]) -> int:
    """Two looks in one place share their dice, so the longer stays."""
    query = sa.select(looks.c.key, looks.c.name, _SIZE).where(looks.c.owner == visitor)
    held = {(key, name): length for key, name, length in connection.execute(query)}
    known, changed = len(held), []
    for row in rows:
        if (length := len(str(row["body"]))) > held.get((row["key"], row["name"]), 0):
            put(connection, looks, row)
            held[row["key"], row["name"]] = length
            changed.append(str(row["key"]))
    make_stale(connection, visitor, changed)
    return len(held) - known
