"""Stored reviews, and the matches that lack one. Every function blocks.

Games are numbered from 1. Rows are kept for both sides. Whose they are is looked up in the seats
at each read, since a player may claim an imported match long after its review. A damaged row is
passed over, and its match goes back among those to review.
"""

import base64
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime

import sqlalchemy as sa

from videau.records import Mode
from videau.store import findings
from videau.store.database import ConflictError, Row, put
from videau.store.findings import intact
from videau.store.matches import Store
from videau.store.schema import (
    actions,
    matches,
    reviewed,
    reviews,
    seats,
)

Writing = Callable[[sa.Connection], None]


def own_side(table: sa.Table, visitor: str) -> sa.Join:
    """The rows of the visitor's own side. With both seats theirs, nobody knows which that is."""
    mine, other = seats.alias(), seats.alias()
    return table.join(
        mine,
        (mine.c.match_id == table.c.match_id)
        & (mine.c.side == table.c.side)
        & (mine.c.owner == visitor),
    ).join(
        other,
        (other.c.match_id == table.c.match_id)
        & (other.c.side == 1 - table.c.side)
        & other.c.owner.is_distinct_from(visitor),
    )


def load(store: Store, match_id: str, game: int, version: int) -> bytes | None:
    """None too for a review in another format, or a damaged one: zlib keeps a checksum."""
    query = sa.select(sa.cast(reviews.c.body, sa.Text)).select_from(reviews)
    body = store.cell(query.filter_by(match_id=match_id, game=game, format=version))
    with suppress(ValueError, zlib.error):
        return zlib.decompress(base64.b64decode(body or ""))
    return None


def save(store: Store, game: Row, version: int, text: bytes, found: Iterable[Writing]) -> None:
    """Takes the place of the game's earlier review, unless the match has been deleted.

    What was `found` in it is written in the same transaction.
    """
    packed = base64.b64encode(zlib.compress(text)).decode()
    place = {"match_id": game["match_id"], "game": game["game"]}
    with suppress(ConflictError), store.transaction() as connection:
        put(connection, reviews, place | {"format": version, "body": packed})
        for write in found:
            write(connection)


def time_of(store: Store, match_id: str, action: int) -> datetime | None:
    query = sa.select(sa.cast(actions.c.at, sa.Text)).filter_by(match_id=match_id, number=action)
    return intact(findings.moment, store.cell(query))


def mark_reviewed(store: Store, match_id: str, version: int) -> None:
    with suppress(ConflictError), store.transaction() as connection:
        put(connection, reviewed, {"match_id": match_id, "version": version})


def pending(store: Store, visitor: str) -> dict[str, int]:
    """The visitor's own matches that have moved on since their review, latest first."""
    query = (
        sa.select(matches.c.id, matches.c.version)
        .join(seats, (seats.c.match_id == matches.c.id) & (seats.c.owner == visitor))
        .outerjoin(reviewed, reviewed.c.match_id == matches.c.id)
        .where(matches.c.version != sa.func.coalesce(reviewed.c.version, 0))
        # A match by link has no review while it lasts, so it must bring no drills either.
        .where(matches.c.finished | (matches.c.mode != Mode.LINK.value))
        .group_by(matches.c.id)
        .having(sa.func.count() == 1)
        .order_by(matches.c.updated.desc())
    )
    return dict(store.read(query))


def send_back(store: Store, match_ids: Iterable[str]) -> None:
    for match_id in set(match_ids):
        with suppress(ConflictError), store.transaction() as connection:
            findings.review_again(connection, match_id)
