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
from typing import NamedTuple

import sqlalchemy as sa

from videau.records import Mode, StoredMatch
from videau.store import findings
from videau.store.cells import intact, moment
from videau.store.database import ConflictError, put
from videau.store.listing import belongs_to, is_imported
from videau.store.matches import Store
from videau.store.schema import actions, matches, review_positions, reviewed, reviews, seats

Writing = Callable[[sa.Connection], None]

_MARK = 8  # So much of a key is kept. Two that begin alike cost a needless writing, and no more.
_IS_STALE = review_positions.c.stale == sa.true()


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


class Maker(NamedTuple):
    """A review that has another `format` or another `net` is made again."""

    format: int
    net: str


def packed(text: bytes) -> str:
    return base64.b64encode(zlib.compress(text)).decode()


def unpacked(body: str | None) -> bytes | None:
    """None if it is damaged: zlib keeps a checksum."""
    with suppress(ValueError, TypeError, zlib.error):
        return zlib.decompress(base64.b64decode(body or ""))
    return None


def load(store: Store, match_id: str, game: int, maker: Maker) -> tuple[bytes | None, bool]:
    """The review if it is sound and that maker's, and whether what was found in it is stale."""
    place = {"match_id": match_id, "game": game}
    body = sa.select(sa.cast(reviews.c.body, sa.Text)).select_from(reviews)
    stale = sa.select(review_positions.c.stale).filter_by(**place)
    with store.transaction() as connection:
        text = connection.scalar(body.filter_by(**place, **maker._asdict()))
        return unpacked(text), connection.scalar(stale) is not False


def save(
    store: Store,
    record: StoredMatch,
    game: int,
    maker: Maker,
    text: bytes,
    keys: Iterable[str],
    found: Iterable[Writing],
) -> None:
    """Takes the place of the game's earlier review, unless the match has been deleted or corrected.

    `keys` are those of its positions. What was `found` in it is written in the same transaction.
    """
    place = {"match_id": record.id, "game": game}
    review = place | maker._asdict() | {"body": packed(text)}
    positions = place | {"stale": False, "marks": " ".join(key[:_MARK] for key in keys)}
    with suppress(ConflictError), store.transaction() as connection:
        put(connection, reviews, review)
        _check_unchanged(connection, record)
        put(connection, review_positions, positions)
        for write in found:
            write(connection)


def _check_unchanged(connection: sa.Connection, record: StoredMatch) -> None:
    """A match that is played only grows, while an imported one may be corrected anywhere."""
    revision = sa.select(matches.c.revision).filter_by(id=record.id).with_for_update(read=True)
    if record.imported and connection.scalar(revision) != record.revision:
        raise ConflictError


def make_stale(connection: sa.Connection, visitor: str, keys: Iterable[str]) -> None:
    """Note that the visitor's games in which those positions came up must be corrected."""
    each, marks = review_positions.c, {key[:_MARK] for key in keys}
    if not marks:
        return
    own = sa.select(matches.c.id).where(belongs_to(visitor))
    query = sa.select(each.match_id, each.game, each.marks).where(each.match_id.in_(own))
    if len(marks) == 1:
        query = query.where(each.marks.contains(*marks))
    places = [
        {"match": match_id, "number": game}
        for match_id, game, held in connection.execute(query)
        if not marks.isdisjoint(str(held).split())
    ]
    if places:
        marking = review_positions.update().values(stale=True)
        marking = marking.filter_by(match_id=sa.bindparam("match"), game=sa.bindparam("number"))
        connection.execute(marking, places)


def stale_games(store: Store, visitor: str, limit: int) -> list[tuple[str, int]]:
    """Those of the latest matches first."""
    each = review_positions.c
    query = sa.select(each.match_id, each.game).join(matches).where(_IS_STALE, belongs_to(visitor))
    return list(store.read(query.order_by(matches.c.updated.desc()).limit(limit)))


def time_of(store: Store, match_id: str, action: int) -> datetime | None:
    query = sa.select(sa.cast(actions.c.at, sa.Text)).filter_by(match_id=match_id, number=action)
    return intact(moment, store.cell(query))


def mark_reviewed(store: Store, record: StoredMatch, net: str) -> None:
    with suppress(ConflictError), store.transaction() as connection:
        _mark(connection, record.id, net, record.version)
        _check_unchanged(connection, record)


def set_aside(store: Store, match_id: str, version: int, net: str) -> None:
    """For a match that can have no review, so that it is not tried for ever."""
    with suppress(ConflictError), store.transaction() as connection:
        _mark(connection, match_id, net, version)
        connection.execute(review_positions.delete().filter_by(match_id=match_id))


def _mark(connection: sa.Connection, match_id: str, net: str, version: int) -> None:
    put(connection, reviewed, {"match_id": match_id, "version": version, "net": net})


def pending(store: Store, visitor: str, net: str) -> dict[str, int]:
    """The version of each of the visitor's matches whose review is missing or out of date.

    Those that have none come first; then those that the visitor played; then the latest.
    """
    moved_on = matches.c.version != sa.func.coalesce(reviewed.c.version, 0)
    stale = matches.c.id.in_(sa.select(review_positions.c.match_id).where(_IS_STALE))
    # Given the owner as a condition, SQLite would go through all their seats for each match.
    seated = sa.func.count().filter(seats.c.owner == visitor) > 0
    played = sa.select(seated).where(seats.c.match_id == matches.c.id).scalar_subquery()
    query = (
        sa.select(matches.c.id, matches.c.version)
        .outerjoin(reviewed, reviewed.c.match_id == matches.c.id)
        .where(belongs_to(visitor), matches.c.version > 0)
        .where(moved_on | reviewed.c.net.is_distinct_from(net) | stale)
        # A match by link has no review while it lasts, so it must bring no drills either.
        .where(matches.c.finished | (matches.c.mode != Mode.LINK.value))
        .order_by(moved_on.desc(), played.desc(), matches.c.updated.desc())
    )
    return dict(store.read(query))


def importers_waiting(store: Store) -> list[str]:
    """Those who have imported a match that has never been reviewed."""
    never = matches.c.id.not_in(sa.select(reviewed.c.match_id)) & (matches.c.version > 0)
    return store.column(sa.select(matches.c.owner).where(is_imported, never).distinct())


def send_back(store: Store, match_ids: Iterable[str]) -> None:
    for match_id in set(match_ids):
        with suppress(ConflictError), store.transaction() as connection:
            findings.review_again(connection, match_id)
