"""The mistakes to practise, and the cards that schedule them. Every function blocks."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from videau.records import StoredMatch, Theme
from videau.store import findings
from videau.store.database import ConflictError, Row, put
from videau.store.findings import intact, unparsed
from videau.store.matches import Store
from videau.store.reviews import own_side, send_back
from videau.store.schema import drills, mistakes


def replace(
    connection: sa.Connection,
    record: StoredMatch,
    game: Row,
    added: Iterable[Row],
    renewed: Iterable[Row],
) -> None:
    """Earlier mistakes of the game stay if they have been practised or were `stopped`.

    Those `added` are stored, and those `renewed` only where they were already.
    """
    made = {"match_id": record.id, "game": game["game"], "stopped": False}
    unpractised = mistakes.c.key.not_in(
        sa.select(drills.c.key).where(drills.c.owner.in_([seat.owner for seat in record.seats]))
    )
    known = set(connection.scalars(sa.select(mistakes.c.key).filter_by(**made)))
    connection.execute(mistakes.delete().filter_by(**made).where(unpractised))
    connection.execute(mistakes.update().filter_by(**made).values(played=game["played"]))
    for row in [*(row for row in renewed if row["key"] in known), *added]:
        put(connection, mistakes, game | made | row)


def add_mistake(store: Store, row: Row) -> None:
    with suppress(ConflictError):
        store.write(mistakes.insert().values(row))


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
        send_back(store, [stored["match_id"]])
    return None


def mend_key(store: Store, visitor: str, key: str) -> None:
    """For a key that is so damaged that it is no longer text, and cannot be looked up."""
    own = store.read(_own_keys(visitor, None).add_columns(mistakes.c.match_id))
    send_back(store, [match_id for held, match_id in own if held == key])


def save_card(
    store: Store, visitor: str, key: str, card: dict[str, Any], due: datetime, now: datetime
) -> None:
    place = {"owner": visitor, "key": key}
    query = sa.select(sa.cast(drills.c.started, sa.Text)).select_from(drills).filter_by(**place)
    started = intact(findings.moment, store.cell(query)) or now
    with suppress(ConflictError), store.transaction() as connection:
        put(connection, drills, place | {"card": card, "due": due, "started": started})
