"""Each side's figures in each reviewed game. Every function blocks.

A row whose figures no longer add up to its checksum is left out, and its match is reviewed again.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from videau.store import findings, listing
from videau.store.cells import intact, moment, unparsed
from videau.store.database import Row, put
from videau.store.matches import Store
from videau.store.reviews import own_side, send_back
from videau.store.schema import CHECKED, matches, performances, seats


class Grouping(StrEnum):
    MATCH = "match"
    OPPONENT = "opponent"
    EVENT = "event"


class OwnGame(NamedTuple):
    """`group` is equal for the games of one match, opponent or event, as was asked.

    The `figures` are the decisions and the loss: in all, with the checkers, and with the cube.
    """

    match_id: str
    game: int
    group: str
    helped: bool
    played: datetime | None
    figures: Sequence[Any]


class SideFigures(NamedTuple):
    """Over a match. `luck` is None until every game has a review that measured it."""

    decisions: int
    loss: float
    luck: float | None
    helped: bool


# Through a cast, SQLite gives a number whatever the cell holds.
_NUMBERS = {
    name: sa.cast(column, sa.Float if isinstance(column.type, sa.Float) else sa.Integer)
    for name, column in performances.c.items()
    if name in CHECKED
}
_helped, _decisions, _loss, _cube_decisions, _cube_loss, _luck = map(_NUMBERS.__getitem__, CHECKED)
_sum = sum((sa.func.coalesce(each, 0) for each in _NUMBERS.values()), sa.literal(0))
_is_sound = sa.func.coalesce(sa.func.abs(_sum - performances.c.checksum) < 1e-6, sa.false())
_FIGURES = [
    sa.func.coalesce(each, 0)
    for each in (
        *(_decisions, _loss),
        *(_decisions - _cube_decisions, _loss - _cube_loss),
        *(_cube_decisions, _cube_loss),
    )
]
_played = sa.func.coalesce(matches.c.dated, sa.case((~listing.is_imported, performances.c.played)))


def replace(connection: sa.Connection, game: Row, figures: Iterable[Row]) -> None:
    """`game` has the `match_id`, the `game` and when it was `played`."""
    for row in figures:
        put(connection, performances, game | row)


def games(store: Store, visitor: str, by: Grouping = Grouping.MATCH) -> list[OwnGame]:
    """The undated ones, then the others from the oldest.

    Finding the visitor's rows is most of the cost, so one reading serves all of Progress.
    """
    each = performances.c
    opponent = sa.select(seats.c.player).where(
        seats.c.match_id == each.match_id, seats.c.side == 1 - each.side
    )
    group = {
        Grouping.MATCH: each.match_id,
        Grouping.OPPONENT: opponent.scalar_subquery(),
        Grouping.EVENT: matches.c.event,
    }[by]
    query = (
        sa.select(each.match_id, each.game, group.label("key"), _helped, _is_sound)
        .add_columns(matches.c.dated.is_(None), sa.cast(_played, sa.Text), *_FIGURES)
        .select_from(own_side(performances, visitor).join(matches, matches.c.id == each.match_id))
        .order_by(_played.nulls_first(), each.match_id, each.game)
    )
    sound, damaged, read, played = [], [], None, None
    for match_id, game, key, helped, adds_up, is_timed, written, *figures in store.read(query):
        if written != read:  # The games of an imported match share one date.
            read, played = written, intact(moment, written)
        # A review mends a game's own time, but not the date of its match.
        if adds_up and not (is_timed and played is None and written is not None):
            sound.append(OwnGame(match_id, game, key, bool(helped), played, figures))
        else:
            damaged.append(match_id)
    send_back(store, damaged)
    return sound


def themes(store: Store, visitor: str, some: Iterable[OwnGame]) -> list[Row]:
    """The decisions and the loss of those games, in each kind of position."""
    wanted, sound, damaged = {(game.match_id, game.game) for game in some}, [], []
    query = unparsed(performances).select_from(own_side(performances, visitor))
    query = query.where(performances.c.match_id.in_({match_id for match_id, _ in wanted}))
    for stored in store.rows(query):
        if (stored["match_id"], stored["game"]) not in wanted:
            continue
        if row := intact(findings.performance, stored):
            sound.append(row["themes"])
        else:
            damaged.append(stored["match_id"])
    send_back(store, damaged)
    return sound


def of_matches(store: Store, ids: list[str]) -> dict[tuple[str, int], SideFigures]:
    """By match and side, over all its reviewed games."""
    each, total = performances.c, sa.func.sum
    luck = sa.case((sa.func.count(_luck) == sa.func.count(), total(_luck)))
    query = (
        sa.select(each.match_id, each.side, sa.func.count().filter(~_is_sound))
        .add_columns(total(_decisions), total(_loss), luck, sa.func.max(_helped) > 0)
        .where(each.match_id.in_(ids))
        .group_by(each.match_id, each.side)
    )
    found = store.read(query)
    send_back(store, [match_id for match_id, _, unsound, *_ in found if unsound])
    return {
        (match_id, side): SideFigures(*figures)
        for match_id, side, unsound, *figures in found
        if not unsound
    }


def mean_loss(side: sa.ColumnElement[int]) -> sa.ScalarSelect[Any]:
    """Of that side, for a query on `matches`."""
    return _in_match(sa.func.sum(_loss) / sa.func.nullif(sa.func.sum(_decisions), 0), side)


def luck(side: sa.ColumnElement[int]) -> sa.ScalarSelect[Any]:
    return _in_match(sa.func.sum(_luck), side)


def _in_match(figure: sa.ColumnElement[Any], side: sa.ColumnElement[int]) -> sa.ScalarSelect[Any]:
    place = (performances.c.match_id == matches.c.id) & (performances.c.side == side)
    return sa.select(figure).where(place).correlate_except(performances).scalar_subquery()
