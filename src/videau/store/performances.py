"""Each side's figures in each reviewed game. Every function blocks."""

from collections.abc import Iterable

import sqlalchemy as sa

from videau.store import findings
from videau.store.database import Row, put
from videau.store.findings import intact, unparsed
from videau.store.matches import Store
from videau.store.reviews import own_side, send_back
from videau.store.schema import performances


def replace(connection: sa.Connection, game: Row, figures: Iterable[Row]) -> None:
    """`game` has the `match_id`, the `game` and when it was `played`."""
    for row in figures:
        put(connection, performances, game | row)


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
    send_back(store, damaged)
    return sound
