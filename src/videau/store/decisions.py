"""A row for each decision of a reviewed game, and finding them. Every function blocks."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from videau.records import drill_key
from videau.store import cells, listing
from videau.store.criteria import (
    ORDERS,
    Criteria,
    Whose,
    decider,
    is_own,
    on_decisions,
    on_sides,
    seated,
    sides,
)
from videau.store.database import Row
from videau.store.findings import Values, intact
from videau.store.matches import Store
from videau.store.reviews import send_back
from videau.store.schema import matches
from videau.store.schema_find import decisions

T = TypeVar("T")

_each = decisions.c
_POSED = _each.match_id, _each.key, _each.xgid, _each.rules
_SHOWN = *_POSED, _each.side, _each.game, _each.action, _each.loss, _each.made, _each.best
_PLAYED = sa.cast(listing.played, sa.Text).label("played")


class Tally(NamedTuple):
    decisions: int
    matches: int
    loss: float


def replace(connection: sa.Connection, game: Row, rows: Sequence[Row]) -> None:
    place = {"match_id": game["match_id"], "game": game["game"]}
    connection.execute(decisions.delete().filter_by(**place))
    if rows:
        connection.execute(decisions.insert(), [place | row for row in rows])


def whose(store: Store, visitor: str, wanted: Criteria) -> Whose:
    if wanted.whose:
        return wanted.whose
    own, held = (
        sa.select(matches.c.id).select_from(sides).where(*on_sides(visitor, wanted, each)).exists()
        for each in ("mine", "all")
    )
    return "mine" if store.cell(sa.select(own | ~held)) else "all"


def _found(visitor: str, wanted: Criteria, *columns: Any) -> sa.Select[Any]:
    conditions = *on_sides(visitor, wanted, wanted.whose or "mine"), *on_decisions(visitor, wanted)
    return sa.select(*columns).select_from(seated).where(*conditions)


def tally(store: Store, visitor: str, wanted: Criteria) -> Tally:
    sums = sa.func.count(), sa.func.count(matches.c.id.distinct()), sa.func.sum(_each.loss)
    [(count, met, loss)] = store.read(_found(visitor, wanted, *sums))
    return Tally(count, met, loss or 0)


def page(
    store: Store, visitor: str, wanted: Criteria, read: Callable[[Values], T], limit: int, skip: int
) -> list[T]:
    """What `read` makes of each row. It raises at a damaged one."""
    place = _each.match_id, _each.side, _each.game, _each.action
    first = _found(visitor, wanted, *place).order_by(*ORDERS[wanted.sort])
    # Sorting whole rows would take twice as long.
    chosen = first.limit(limit).offset(skip).subquery()
    query = (
        sa.select(*_SHOWN, _PLAYED, is_own(visitor).label("own"))
        .select_from(seated.join(chosen, sa.and_(*(it == chosen.c[it.name] for it in place))))
        .order_by(*ORDERS[wanted.sort])
    )
    return _sound(store, read, query)


def positions(store: Store, visitor: str, wanted: Criteria, limit: int) -> list[str]:
    """The keys of the first `limit` decisions, each once."""
    query = _found(visitor, wanted, *_POSED).order_by(*ORDERS[wanted.sort]).limit(limit)
    return list(dict.fromkeys(_sound(store, lambda row: str(row["key"]), query)))


def latest(store: Store, visitor: str, key: str, read: Callable[[Values], T]) -> T | None:
    """A decision at that position: the visitor's own if there is one, and else anyone's."""
    own = sa.func.coalesce(is_own(visitor), False).label("own")
    query = sa.select(*_SHOWN, _PLAYED, own).select_from(seated)
    query = query.where(_each.key == key, listing.is_held_by(visitor))
    query = query.order_by(own.desc(), *ORDERS["latest"])
    return next(iter(_sound(store, read, query.limit(2))), None)


def has_key(visitor: str, key: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    """Whether that position came up in one of the visitor's matches."""
    held = sa.exists().where(matches.c.id == _each.match_id, listing.is_held_by(visitor))
    return sa.exists().where(_each.key == key, held)


def _sound(store: Store, read: Callable[[Values], T], query: sa.Select[Any]) -> list[T]:
    """A key is a hash of its position. The match of a damaged row is reviewed again."""

    def checked(row: Values) -> T | None:
        return read(row) if row["key"] == drill_key(row["xgid"], row["rules"]) else None

    with store.transaction() as connection:
        found = [(row, intact(checked, row)) for row in connection.execute(query).mappings()]
    if damaged := {row["match_id"] for row, it in found if it is None}:
        store.write(decisions.delete().where(_each.match_id.in_(damaged)))
        send_back(store, damaged)
    return [it for _row, it in found if it is not None]


def opponents(store: Store, visitor: str) -> list[tuple[str, int | None]]:
    """The name, or else the computer's level, of everyone else in the visitor's matches."""
    query = (
        sa.select(sa.func.min(decider.c.name), sa.func.max(decider.c.level))
        .join_from(matches, decider)
        .where(listing.belongs_to(visitor), decider.c.owner.is_distinct_from(visitor))
        .where(decider.c.player != "")
        .group_by(decider.c.player)
        .order_by(decider.c.player)
    )
    return [(str(name), level) for name, level in store.read(query)]


def events(store: Store, visitor: str) -> list[str]:
    query = sa.select(sa.func.min(sa.cast(matches.c.details, sa.Text)))
    query = query.where(listing.belongs_to(visitor), matches.c.event != "")
    texts = store.column(query.group_by(matches.c.event).order_by(matches.c.event))
    named = (intact(lambda text: cells.details(json.loads(text))["event"], it) for it in texts)
    return list(filter(None, named))
