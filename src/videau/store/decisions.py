"""A row for each decision of a reviewed game. Every function blocks."""

from collections.abc import Sequence

import sqlalchemy as sa

from videau.store.database import Row
from videau.store.schema_find import decisions


def replace(connection: sa.Connection, game: Row, rows: Sequence[Row]) -> None:
    place = {"match_id": game["match_id"], "game": game["game"]}
    connection.execute(decisions.delete().filter_by(**place))
    if rows:
        connection.execute(decisions.insert(), [place | row for row in rows])
