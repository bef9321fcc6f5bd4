"""The latest of what a visitor's reviews found. Every function blocks.

A damaged row is passed over: Progress and the drills send it back for review.
"""

from collections.abc import Collection, Iterator

import sqlalchemy as sa

from videau.records import Theme
from videau.store import findings
from videau.store.cells import intact, unparsed
from videau.store.database import Row
from videau.store.matches import Store
from videau.store.reviews import own_side
from videau.store.schema import decisions, mistakes, performances, seats


def latest_games(store: Store, visitor: str, limit: int) -> list[Row]:
    """The visitor's figures, latest first, with the `level` of the computer that they played."""
    each = performances.c
    level = sa.select(sa.func.max(seats.c.level)).where(seats.c.match_id == each.match_id)
    query = unparsed(performances).select_from(own_side(performances, visitor))
    query = query.add_columns(level.scalar_subquery().label("level"))
    query = query.order_by(each.played.desc().nulls_last(), each.match_id.desc(), each.game.desc())
    rows = store.rows(query.limit(limit))
    read = ((intact(findings.performance, stored), stored["level"]) for stored in rows)
    return [row | {"level": level} for row, level in read if row]


def has_figures(store: Store, match_id: str) -> bool:
    return bool(store.column(sa.select(performances.c.game).filter_by(match_id=match_id).limit(1)))


def latest_mistakes(
    store: Store, visitor: str, themes: Collection[Theme], limit: int
) -> Iterator[Row]:
    """Latest and costliest first, with the `best` choice in notation if a review has stored it."""
    each = mistakes.c
    best = sa.select(sa.func.max(decisions.c.best)).where(
        decisions.c.match_id == each.match_id,
        decisions.c.side == each.side,
        decisions.c.game == each.game,
        decisions.c.key == each.key,
    )
    query = unparsed(mistakes).select_from(own_side(mistakes, visitor))
    query = query.add_columns(best.scalar_subquery().label("best")).where(each.theme.in_(themes))
    query = query.order_by(each.played.desc().nulls_last(), each.loss.desc())
    rows = store.rows(query.limit(limit))
    read = ((intact(findings.mistake, stored), stored["best"]) for stored in rows)
    return (row | {"best": best} for row, best in read if row)
