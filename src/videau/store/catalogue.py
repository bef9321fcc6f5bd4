"""Searching, filtering and sorting a visitor's matches. Every function blocks."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from videau.records import Mode, Summary, computer_name
from videau.store import cells, keys, listing, performances
from videau.store.cells import intact
from videau.store.listing import belongs_to, is_imported, is_in_play, is_listed
from videau.store.matches import Store
from videau.store.schema import matches, seats

_OFFERED = 500


class MatchOrder(StrEnum):
    RECENT = "recent"
    NEWEST = "newest"
    OLDEST = "oldest"
    BEST = "best"
    WORST = "worst"
    LUCKY = "lucky"
    UNLUCKY = "unlucky"
    OPPONENT = "opponent"
    EVENT = "event"


class MatchKind(StrEnum):
    COMPUTER = "computer"
    FRIEND = "friend"
    IMPORTED = "imported"
    UNCLAIMED = "unclaimed"


class MatchResult(StrEnum):
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, kw_only=True)
class MatchQuery:
    """Each of the `words` must be in a name, the event, the round or the site.

    `computer` is what the list calls the computer, which is found by that name too.
    """

    words: str = ""
    computer: str = ""
    opponent: str = ""
    event: str = ""
    first: date | None = None
    last: date | None = None
    kind: MatchKind | None = None
    result: MatchResult | None = None
    order: MatchOrder = MatchOrder.RECENT


_white, _black = seats.alias(), seats.alias()
_seated = matches.outerjoin(
    _white, (_white.c.match_id == matches.c.id) & (_white.c.side == 0)
).outerjoin(_black, (_black.c.match_id == matches.c.id) & (_black.c.side == 1))


def _own_side(visitor: str) -> sa.ColumnElement[int]:
    """Null where the visitor has neither seat, or both."""
    white, black = _white.c.owner, _black.c.owner
    return sa.case(
        ((white == visitor) & black.is_distinct_from(visitor), 0),
        ((black == visitor) & white.is_distinct_from(visitor), 1),
    )


def find(
    store: Store, visitor: str, query: MatchQuery, limit: int, offset: int
) -> tuple[list[Summary], int]:
    """Some of the matches that fit, and how many do."""
    own = _own_side(visitor)
    fitting = (
        sa.select(matches.c.id)
        .select_from(_seated)
        .where(belongs_to(visitor), is_listed, *_conditions(query, own))
    )
    some = fitting.order_by(*_order(query.order, own), matches.c.id).limit(limit).offset(offset)
    with store.transaction(snapshot=True) as connection:
        ids = list(map(cells.match_id, connection.scalars(some)))
        count = connection.execute(fitting.with_only_columns(sa.func.count())).scalar_one()
        return listing.lines(connection, ids), count


def named(store: Store, ids: list[str]) -> list[Summary]:
    with store.transaction(snapshot=True) as connection:
        return listing.lines(connection, list(map(cells.match_id, ids)))


def held(store: Store, visitor: str, ids: Iterable[str | None]) -> dict[str, Summary]:
    """Those of these matches that are the visitor's, and can be read."""
    with store.transaction(snapshot=True) as connection:
        own = listing.held(connection, visitor, ids)
        lines = listing.lines(connection, list(own)) if own else []
    return {line.id: line for line in lines if not line.damaged}


def _conditions(query: MatchQuery, own: sa.ColumnElement[int]) -> list[sa.ColumnElement[bool]]:
    found = [listing.is_played_between(query.first, query.last)]
    has_computer = _white.c.level.is_not(None) | _black.c.level.is_not(None)
    for word in keys.folded(query.words).split():
        texts = matches.c.words, _white.c.player, _black.c.player
        places = [text.contains(word, autoescape=True) for text in texts]
        found.append(sa.or_(*places, *[has_computer] * (word in keys.folded(query.computer))))
    if opponent := keys.player(query.opponent):
        found.append(
            ((_white.c.player == opponent) & own.is_distinct_from(0))
            | ((_black.c.player == opponent) & own.is_distinct_from(1))
        )
    if query.event:
        found.append(listing.is_at(query.event))
    if query.kind:
        kinds = {
            MatchKind.COMPUTER: has_computer,
            MatchKind.FRIEND: ~has_computer & ~is_imported,
            MatchKind.IMPORTED: is_imported,
            MatchKind.UNCLAIMED: is_imported & own.is_(None),
        }
        found.append(kinds[query.kind])
    if query.result:
        lead = matches.c.lead * (1 - 2 * own)
        decided = matches.c.finished & (matches.c.mode != Mode.POSITION.value)
        results = {
            MatchResult.WON: decided & (lead > 0),
            MatchResult.LOST: decided & (lead < 0),
            MatchResult.UNFINISHED: is_in_play | listing.is_cut_short,
        }
        found.append(results[query.result])
    return found


def _order(order: MatchOrder, own: sa.ColumnElement[int]) -> list[sa.ColumnElement[Any]]:
    """Where no side is the visitor's, White's figures count, after those that are theirs."""
    side, theirs = sa.func.coalesce(own, 0), own.is_(None)
    opponent = sa.case((own == 1, _white.c.player), else_=_black.c.player)
    first: dict[MatchOrder, list[sa.ColumnElement[Any]]] = {
        MatchOrder.RECENT: [matches.c.updated.desc()],
        MatchOrder.NEWEST: [],
        MatchOrder.OLDEST: [listing.played.asc(), matches.c.updated.asc()],
        MatchOrder.BEST: [theirs.asc(), performances.mean_loss(side).asc()],
        MatchOrder.WORST: [theirs.asc(), performances.mean_loss(side).desc()],
        MatchOrder.LUCKY: [theirs.asc(), performances.luck(side).desc()],
        MatchOrder.UNLUCKY: [theirs.asc(), performances.luck(side).asc()],
        MatchOrder.OPPONENT: [sa.func.nullif(opponent, "").asc()],
        MatchOrder.EVENT: [sa.func.nullif(matches.c.event, "").asc()],
    }
    then = [] if order is MatchOrder.RECENT else [listing.played.desc(), matches.c.updated.desc()]
    return [each.nulls_last() for each in (*first[order], *then)]


def opponents(store: Store, visitor: str) -> list[str]:
    """The commonest, in alphabetical order, each under one of its spellings."""
    query = (
        sa.select(seats.c.player, sa.func.max(seats.c.name), sa.func.max(seats.c.level))
        .join(matches, matches.c.id == seats.c.match_id)
        .where(belongs_to(visitor), is_listed, seats.c.player != "")
        .where(seats.c.owner.is_distinct_from(visitor) | (matches.c.mode == Mode.ONE_SCREEN.value))
        .group_by(seats.c.player)
        .order_by(sa.func.count().desc(), seats.c.player)
    )
    found = store.read(query.limit(_OFFERED))
    return sorted((str(name or computer_name(level)) for _, name, level in found), key=keys.folded)


def events(store: Store, visitor: str) -> list[str]:
    """The latest, in alphabetical order, each under one of its spellings."""
    query = (
        sa.select(sa.func.max(sa.cast(matches.c.details, sa.Text)))
        .where(belongs_to(visitor), is_listed, matches.c.event != "")
        .group_by(matches.c.event)
        .order_by(sa.func.max(listing.played).desc().nulls_last(), matches.c.event)
    )
    names = (
        intact(lambda text: cells.details(json.loads(text))["event"], details)
        for details in store.column(query.limit(_OFFERED))
    )
    return sorted(filter(None, names), key=keys.folded)
