"""The mistakes to practise, and the cards that schedule them. Every function blocks."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from videau.records import StoredMatch, Theme
from videau.store import decisions, findings
from videau.store.cells import GARBLED
from videau.store.database import ConflictError, Row, put
from videau.store.findings import intact, unparsed
from videau.store.matches import Store
from videau.store.notes import noted_keys
from videau.store.reviews import own_side, send_back
from videau.store.schema import drills, mistakes


class Schedule(NamedTuple):
    """A card is `asked` while there is a position behind it."""

    key: str
    due: datetime
    started: datetime
    asked: bool


def replace(
    connection: sa.Connection,
    record: StoredMatch,
    game: Row,
    added: Iterable[Row],
    renewed: Iterable[Row],
    cleared: Collection[str],
) -> None:
    """Earlier mistakes of the game stay if they have been practised or were `stopped`.

    Those `added` are stored, and those `renewed` only where they were already. The keys
    that are `cleared` go even if they have been practised.
    """
    made = {"match_id": record.id, "game": game["game"], "stopped": False}
    unpractised = mistakes.c.key.not_in(
        sa.select(drills.c.key).where(drills.c.owner.in_([seat.owner for seat in record.seats]))
    )
    known = set(connection.scalars(sa.select(mistakes.c.key).filter_by(**made)))
    connection.execute(
        mistakes.delete().filter_by(**made).where(unpractised | mistakes.c.key.in_(cleared))
    )
    connection.execute(mistakes.update().filter_by(**made).values(played=game["played"]))
    for row in [*(row for row in renewed if row["key"] in known), *added]:
        put(connection, mistakes, game | made | row)


def add_mistake(store: Store, row: Row) -> None:
    with suppress(ConflictError):
        store.write(mistakes.insert().values(row))


def _own_keys(visitor: str, theme: Theme | None) -> sa.Select[Any]:
    own = sa.select(mistakes.c.key).select_from(own_side(mistakes, visitor))
    return own if theme is None else own.where(mistakes.c.theme == theme)


def schedules(store: Store, visitor: str, theme: Theme | None) -> list[Schedule]:
    """Each of the visitor's cards. With a `theme`, only those of such mistakes are asked."""
    each = drills.c
    asked: sa.ColumnElement[bool] = (
        _own_keys(visitor, theme).where(mistakes.c.key == each.key).exists()
    )
    if theme is None:
        is_kept = decisions.has_key(visitor, each.key) | each.key.in_(noted_keys(visitor))
        asked = sa.case((each.chosen & is_kept, sa.true()), else_=asked)
    texts = (sa.cast(column, sa.Text) for column in (each.due, each.started, each.card))
    query = sa.select(each.key, *texts, asked).where(each.owner == visitor)
    return [_schedule(*row) for row in store.read(query)]


def _schedule(key: str, due: str, started: str, card: str, asked: bool) -> Schedule:
    """There may be thousands, so a card is decoded only if it does not confirm its day."""
    try:
        if f'"due": "{due[:10]}' in card:
            return Schedule(key, findings.moment(due), findings.moment(started), asked)
    except GARBLED:
        pass
    read = findings.card({"key": key, "due": due, "started": started, "card": card})
    return Schedule(key, read["due"], read["started"], asked)


def _without_card(visitor: str, theme: Theme | None) -> sa.Select[Any]:
    practised = sa.select(drills.c.key).where(drills.c.owner == visitor)
    return _own_keys(visitor, theme).where(mistakes.c.key.not_in(practised))


def count_new(store: Store, visitor: str, theme: Theme | None, limit: int) -> int:
    """How many of the visitor's mistakes have no card yet, up to `limit`."""
    some = _without_card(visitor, theme).distinct().limit(limit).subquery()
    return int(store.cell(sa.select(sa.func.count()).select_from(some)))


def first_new(store: Store, visitor: str, theme: Theme | None) -> str | None:
    """The key of the latest and costliest of those."""
    order = mistakes.c.played.desc().nulls_last(), mistakes.c.loss.desc()
    key: str | None = store.cell(_without_card(visitor, theme).order_by(*order).limit(1))
    return key


def card(store: Store, visitor: str, key: str) -> Row | None:
    with store.transaction() as connection:
        query = unparsed(drills).where(drills.c.owner == visitor, drills.c.key == key)
        stored = connection.execute(query).mappings().first()
    return findings.card(stored) if stored else None


def mistake(store: Store, visitor: str, key: str) -> Row | None:
    """The visitor's latest mistake with this key."""
    made = unparsed(mistakes).select_from(own_side(mistakes, visitor))
    made = made.where(mistakes.c.key == key).order_by(mistakes.c.played.desc().nulls_last())
    with store.transaction() as connection:
        rows = connection.execute(made).mappings().all()
    for stored in rows:
        if row := intact(findings.mistake, stored):
            return row
        send_back(store, [stored["match_id"]])
    return None


def mend_key(store: Store, visitor: str, key: str) -> None:
    """For a key that leads to no position: it is no longer text, or its position is damaged."""
    choose(store, visitor, key, chosen=False)
    own = store.read(_own_keys(visitor, None).add_columns(mistakes.c.match_id))
    send_back(store, [match_id for held, match_id in own if held == key])


def save_card(
    store: Store, visitor: str, key: str, state: dict[str, Any], due: datetime, now: datetime
) -> None:
    place = {"owner": visitor, "key": key}
    query = sa.select(sa.cast(drills.c.started, sa.Text), drills.c.chosen).select_from(drills)
    started, chosen = next(iter(store.read(query.filter_by(**place))), (None, False))
    kept = {"started": intact(findings.moment, started) or now, "chosen": chosen}
    with suppress(ConflictError), store.transaction() as connection:
        put(connection, drills, place | kept | {"card": state, "due": due})


def choose(store: Store, visitor: str, key: str, *, chosen: bool = True) -> None:
    store.write(drills.update().filter_by(owner=visitor, key=key).values(chosen=chosen))
