"""A row for each decision of a reviewed game, and finding them. Every function blocks.

A search reads each row once, to count by match. That tells which few matches hold a page.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from videau.records import drill_key
from videau.store import cells, listing
from videau.store.cells import intact, moment
from videau.store.criteria import Criteria, Whose, decider, is_own, on_decisions, on_sides, sides
from videau.store.database import Row, batches
from videau.store.matches import Store
from videau.store.notes import noted_keys
from videau.store.reviews import send_back
from videau.store.schema import decisions, matches

T = TypeVar("T")
Query = TypeVar("Query", bound=sa.Select[*tuple[Any, ...]])

_AT_ONCE = 5000
_SIGNS = {"latest": -1, "earliest": 1}
_each = decisions.c
_SHOWN = _each["match_id", "side", "game", "action", "loss", "key", "xgid", "rules", "made", "best"]
_PLAYED = sa.cast(listing.played, sa.Text).label("played")


class Share(NamedTuple):
    """What a search finds of one side in one match: how many decisions, and their losses."""

    match_id: str
    side: int
    own: bool
    played: str | None
    decisions: int
    loss: float
    worst: float


def replace(connection: sa.Connection, game: Row, rows: Sequence[Row]) -> None:
    place = {"match_id": game["match_id"], "game": game["game"]}
    connection.execute(decisions.delete().filter_by(**place))
    if rows:
        connection.execute(decisions.insert(), [place | row for row in rows])


def whose(store: Store, visitor: str, wanted: Criteria) -> Whose:
    if wanted.whose:
        return wanted.whose
    if wanted.tag or wanted.note:
        return "all"
    own, held = (
        sa.select(matches.c.id).select_from(sides).where(*on_sides(visitor, wanted, each)).exists()
        for each in ("mine", "all")
    )
    return "mine" if store.cell(sa.select(own | ~held)) else "all"


def shares(store: Store, visitor: str, wanted: Criteria) -> list[Share]:
    columns = matches.c.id, decider.c.side, is_own(visitor), _PLAYED
    query = sa.select(*columns).select_from(sides)
    query = query.where(*on_sides(visitor, wanted, wanted.whose or "mine"))
    seats = {(match_id, side): rest for match_id, side, *rest in store.read(query)}
    sums = sa.func.count(), sa.func.sum(_each.loss), sa.cast(sa.func.max(_each.loss), sa.Float)
    counting = sa.select(_each.match_id, _each.side, *sums).where(*on_decisions(visitor, wanted))
    found = []
    for part in _within(counting.group_by(_each.match_id, _each.side), wanted, seats):
        for match_id, side, *figures in store.read(part):
            own, played = seats[match_id, side]
            found.append(Share(match_id, side, bool(own), played, *figures))
    return found


def first(
    store: Store, visitor: str, wanted: Criteria, found: Iterable[Share], limit: int
) -> list[Row]:
    """That many of the decisions that `shares` found, in the search's order."""
    query = sa.select(*_SHOWN).where(*on_decisions(visitor, wanted))
    day = cache(partial(intact, moment))

    def order(text: str | None, loss: float) -> tuple[bool, float]:
        if wanted.sort == "costliest":
            return False, -loss
        played = day(text)
        return not played, (played.timestamp() if played else 0) * _SIGNS[wanted.sort]

    ranked = sorted(found, key=lambda share: (order(share.played, share.worst), share.match_id))
    if wanted.sort == "costliest":
        # Each share has one decision as costly as its worst, so these hold enough.
        query = query.where(_each.loss >= ranked[limit - 1].worst) if ranked[limit:] else query
        query = query.order_by(_each.loss.desc(), _each.match_id, _each.game, _each.action)
        query = query.limit(limit)
    held = {(share.match_id, share.side): share for share in _enough(ranked, wanted, limit)}
    rows = [
        {**row, "own": share.own, "played": share.played}
        for part in _within(query, wanted, held)
        for row in store.rows(part)
        if (share := held[row["match_id"], row["side"]])
    ]
    rows = sound(store, rows, _checked)
    rows.sort(
        key=lambda it: (order(it["played"], it["loss"]), it["match_id"], it["game"], it["action"])
    )
    return rows[:limit]


def _enough(ranked: Iterable[Share], wanted: Criteria, limit: int) -> Iterator[Share]:
    """The first shares, up to the end of a match, that surely hold the first `limit` decisions."""
    sure, last = 0, None
    for share in ranked:
        if sure >= limit and share.match_id != last:
            return
        sure, last = sure + (1 if wanted.sort == "costliest" else share.decisions), share.match_id
        yield share


def _within(query: Query, wanted: Criteria, seats: Collection[tuple[str, int]]) -> Iterator[Query]:
    """The query on those sides of those matches. As a join, SQLite reads rows several times."""
    held, by_sides = defaultdict(list), defaultdict(list)
    for match_id, side in seats:
        held[match_id].append(side)
    for match_id, its_sides in held.items():
        by_sides[its_sides[0] if len(its_sides) == 1 else None].append(match_id)
    # A few positions are found by their keys. SQLite would look each up again for every match.
    is_keyed = wanted.keys or wanted.tag or wanted.note
    match = _each.match_id.concat("") if is_keyed else _each.match_id
    for only, ids in by_sides.items():
        part = query if only is None else query.where(_each.side == only)
        for some in batches(ids, _AT_ONCE):
            yield part.where(match.in_(some))


def latest(store: Store, visitor: str, key: str) -> list[Row]:
    """Two decisions at that position at most: the visitor's own, and else anyone's."""
    own = sa.func.coalesce(is_own(visitor), False).label("own")
    seat = (_each.match_id == matches.c.id) & (_each.side == decider.c.side)
    query = sa.select(*_SHOWN, _PLAYED, own).select_from(sides.join(decisions, seat))
    query = query.where(_each.key == key, listing.is_held_by(visitor))
    query = query.order_by(own.desc(), listing.played.desc().nulls_last(), _each.loss.desc())
    return sound(store, store.rows(query.limit(2)), _checked)


def noted(store: Store, visitor: str, wanted: Criteria, limit: int) -> dict[str, bool]:
    """The keys with that tag and note, in order, and whether each is known to be a decision."""
    keys = noted_keys(visitor, tag=wanted.tag, text=wanted.note).distinct()
    [key] = keys.order_by("key").limit(limit).subquery().c
    return dict(store.read(sa.select(key, sa.exists().where(_each.key == key)).order_by(key)))


def has_key(visitor: str, key: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    """Whether that position came up in one of the visitor's matches."""
    held = sa.exists().where(matches.c.id == _each.match_id, listing.is_held_by(visitor))
    return sa.exists().where(_each.key == key, held)


def sound(store: Store, rows: Iterable[Row], read: Callable[[Row], T]) -> list[T]:
    """What `read` makes of each row. Where it raises, that match is reviewed again."""
    found = [(row, intact(read, row)) for row in rows]
    if damaged := {row["match_id"] for row, it in found if it is None}:
        store.write(decisions.delete().where(_each.match_id.in_(damaged)))
        send_back(store, damaged)
    return [it for _row, it in found if it is not None]


def _checked(row: Row) -> Row:
    """A key is a hash of its position."""
    cells.of(int, row["game"]), cells.of(int, row["action"])
    if row["key"] != drill_key(row["xgid"], row["rules"]) or not 0 <= row["loss"] < 1e6:
        raise ValueError("a damaged row")
    return row
