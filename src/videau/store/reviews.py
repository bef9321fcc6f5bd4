"""Stored reviews, their figures and mistakes, and the drills' cards. Every function blocks.

Games are numbered from 1. Rows are kept for both sides. Whose they are is looked up in the seats
at each read, since a player may claim an imported match long after its review. A damaged row is
passed over, and its match goes back among those to review.
"""

import base64
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from videau.records import Mode, StoredMatch, Theme
from videau.store import findings
from videau.store.database import ConflictError, Row, put
from videau.store.findings import intact, unparsed
from videau.store.matches import Store
from videau.store.schema import (
    actions,
    drills,
    matches,
    mistakes,
    performances,
    reviewed,
    reviews,
    seats,
)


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


def save(
    store: Store,
    record: StoredMatch,
    game: int,
    played: datetime | None,
    body: tuple[int, bytes],
    figures: Iterable[Row],
    added: Iterable[Row],
    renewed: Iterable[Row],
) -> None:
    """Takes the place of the game's earlier review, unless the match has been deleted.

    `body` is a format and a text. Earlier mistakes stay if they have been practised or were
    `stopped`. Those `added` are stored, and those `renewed` only where they were already.
    """
    place = {"match_id": record.id, "game": game}
    when, made = place | {"played": played}, place | {"stopped": False}
    packed = base64.b64encode(zlib.compress(body[1])).decode()
    unpractised = mistakes.c.key.not_in(
        sa.select(drills.c.key).where(drills.c.owner.in_([seat.owner for seat in record.seats]))
    )
    with suppress(ConflictError), store.transaction() as connection:
        put(connection, reviews, place | {"format": body[0], "body": packed})
        known = set(connection.scalars(sa.select(mistakes.c.key).filter_by(**made)))
        connection.execute(mistakes.delete().filter_by(**made).where(unpractised))
        connection.execute(mistakes.update().filter_by(**made).values(played=played))
        for row in figures:
            put(connection, performances, when | row)
        for row in [*(row for row in renewed if row["key"] in known), *added]:
            put(connection, mistakes, when | made | row)


def time_of(store: Store, match_id: str, action: int) -> datetime | None:
    query = sa.select(sa.cast(actions.c.at, sa.Text)).filter_by(match_id=match_id, number=action)
    return intact(findings.moment, store.cell(query))


def add_mistake(store: Store, row: Row) -> None:
    with suppress(ConflictError):
        store.write(mistakes.insert().values(row))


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


def _review_again(store: Store, match_ids: Iterable[str]) -> None:
    for match_id in set(match_ids):
        with suppress(ConflictError), store.transaction() as connection:
            findings.review_again(connection, match_id)


def games(store: Store, visitor: str) -> list[Row]:
    """The visitor's figures: of the undated games, then of the others from the oldest."""
    each, sound, damaged = performances.c, [], []
    query = unparsed(performances).select_from(own_side(performances, visitor))
    query = query.order_by(each.played.nulls_first(), each.match_id, each.game)
    with store.transaction() as connection:
        rows = connection.execute(query).mappings().all()
    for stored in rows:
        if row := intact(findings.performance, stored):
            sound.append(row)
        else:
            damaged.append(stored["match_id"])
    _review_again(store, damaged)
    return sound


def _own_keys(visitor: str, theme: Theme | None) -> sa.Select[Any]:
    own = sa.select(mistakes.c.key).select_from(own_side(mistakes, visitor))
    return own if theme is None else own.where(mistakes.c.theme == theme)


def cards(store: Store, visitor: str, theme: Theme | None) -> list[tuple[Row, bool]]:
    """Each of the visitor's cards, with whether they have a mistake of that theme behind it."""
    asked = _own_keys(visitor, theme).where(mistakes.c.key == drills.c.key).exists()
    query = unparsed(drills).add_columns(asked.label("asked")).where(drills.c.owner == visitor)
    with store.transaction() as connection:
        return [(findings.card(row), row["asked"]) for row in connection.execute(query).mappings()]


def without_card(store: Store, visitor: str, theme: Theme | None) -> tuple[int, str | None]:
    """How many such keys the visitor's mistakes have, and that of the latest and costliest."""
    practised = sa.select(drills.c.key).where(drills.c.owner == visitor)
    fresh = _own_keys(visitor, theme).where(mistakes.c.key.not_in(practised))
    count = fresh.with_only_columns(sa.func.count(mistakes.c.key.distinct()))
    fresh = fresh.order_by(mistakes.c.played.desc().nulls_last(), mistakes.c.loss.desc())
    with store.transaction() as connection:
        return connection.execute(count).scalar_one(), connection.scalar(fresh.limit(1))


def mistake(store: Store, visitor: str, key: str) -> Row | None:
    """The visitor's latest mistake with this key, and its `card` and `due` if it has them."""
    made = unparsed(mistakes).select_from(own_side(mistakes, visitor))
    made = made.where(mistakes.c.key == key).order_by(mistakes.c.played.desc().nulls_last())
    started = unparsed(drills).where(drills.c.owner == visitor, drills.c.key == key)
    with store.transaction() as connection:
        rows = connection.execute(made).mappings().all()
        card = connection.execute(started).mappings().first()
    for stored in rows:
        if row := intact(findings.mistake, stored):
            return row | findings.card(card) if card else row
        _review_again(store, [stored["match_id"]])
    return None


def mend_key(store: Store, visitor: str, key: str) -> None:
    """For a key that is so damaged that it is no longer text, and cannot be looked up."""
    own = store.read(_own_keys(visitor, None).add_columns(mistakes.c.match_id))
    _review_again(store, [match_id for held, match_id in own if held == key])


def save_card(
    store: Store, visitor: str, key: str, card: dict[str, Any], due: datetime, now: datetime
) -> None:
    place = {"owner": visitor, "key": key}
    query = sa.select(sa.cast(drills.c.started, sa.Text)).select_from(drills).filter_by(**place)
    started = intact(findings.moment, store.cell(query)) or now
    with suppress(ConflictError), store.transaction() as connection:
        put(connection, drills, place | {"card": card, "due": due, "started": started})
