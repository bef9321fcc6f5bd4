"""The mistakes to practise, and the cards that schedule them. Every function blocks."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from videau.records import StoredMatch, Theme
from videau.store import decisions, findings
from videau.store.cells import GARBLED, intact, moment, unparsed
from videau.store.database import ConflictError, Row, batches, put
from videau.store.matches import Store
from videau.store.notes import noted_keys
from videau.store.reviews import send_back
from videau.store.schema import drills, mistakes, seats


class Schedule(NamedTuple):
    due: datetime
    key: str
    started: datetime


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


def _is_own(visitor: str, theme: Theme | None) -> list[sa.ColumnElement[bool]]:
    """On `mistakes` and `seats`. With both seats the visitor's, nobody knows which side is."""
    other = seats.alias()
    twice = sa.exists().where(
        other.c.match_id == seats.c.match_id,
        other.c.side == 1 - seats.c.side,
        other.c.owner == visitor,
    )
    seat = seats.c.match_id == mistakes.c.match_id, seats.c.side == mistakes.c.side
    return [
        *seat,
        seats.c.owner == visitor,
        ~twice,
        *([mistakes.c.theme == theme] if theme else []),
    ]


def _own_keys(visitor: str, theme: Theme | None) -> sa.Select[Any]:
    return sa.select(mistakes.c.key).where(*_is_own(visitor, theme))


def _is_own_at(visitor: str, theme: Theme | None, key: object) -> sa.ColumnElement[bool]:
    """On `mistakes` alone. In a join, SQLite might go through every seat for each key."""
    return (mistakes.c.key == key) & sa.exists().where(*_is_own(visitor, theme)).correlate(mistakes)


def schedules(store: Store, visitor: str) -> list[Schedule]:
    """Each of the visitor's cards, the earliest due first."""
    each = drills.c
    texts = (sa.cast(column, sa.Text) for column in (each.due, each.started, each.card))
    query = sa.select(each.key, *texts).where(each.owner == visitor)
    return sorted((_schedule(*row) for row in store.read(query)), key=lambda card: card.due)


def _schedule(key: str, due: str, started: str, card: str) -> Schedule:
    """There may be thousands, so a card is decoded only if it does not confirm its day."""
    try:
        if f'"due": "{due[:10]}' in card:
            return Schedule(moment(due), key, moment(started))
    except GARBLED:
        pass
    read = findings.card({"key": key, "due": due, "started": started, "card": card})
    return Schedule(read["due"], key, read["started"])


def still_asked(
    store: Store, visitor: str, theme: Theme | None, cards: Sequence[Schedule]
) -> Iterator[Schedule]:
    """Those with a mistake of that theme behind them. With no theme, chosen positions count too."""
    each = drills.c
    made = sa.select(mistakes.c.key).where(_is_own_at(visitor, theme, each.key))
    asked: sa.ColumnElement[bool] = made.exists()
    if theme is None:
        is_kept = decisions.has_key(visitor, each.key) | each.key.in_(noted_keys(visitor))
        asked |= each.chosen & is_kept
    query = sa.select(each.key).where(each.owner == visitor, asked)
    for some in batches(cards):
        keys = set(store.column(query.where(each.key.in_([card.key for card in some]))))
        yield from (card for card in some if card.key in keys)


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
    query = unparsed(drills).where(drills.c.owner == visitor, drills.c.key == key)
    return next(map(findings.card, store.rows(query)), None)


def mistake(store: Store, visitor: str, key: str) -> Row | None:
    """The visitor's latest mistake with this key."""
    made = unparsed(mistakes).where(_is_own_at(visitor, None, key))
    made = made.order_by(mistakes.c.played.desc().nulls_last())
    for stored in store.rows(made):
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
    kept = {"started": intact(moment, started) or now, "chosen": chosen}
    with suppress(ConflictError), store.transaction() as connection:
        put(connection, drills, place | kept | {"card": state, "due": due})


def choose(store: Store, visitor: str, key: str, *, chosen: bool = True) -> None:
    store.write(drills.update().filter_by(owner=visitor, key=key).values(chosen=chosen))
