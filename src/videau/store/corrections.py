"""A corrected match in the place of the stored one, under the same id. It blocks."""

from collections.abc import Collection
from dataclasses import asdict

import sqlalchemy as sa

from videau.records import Change, StoredMatch
from videau.rules import action_to_json
from videau.store import rows
from videau.store.matches import Store
from videau.store.schema import actions, matches, metadata, reviewed


def rewrite(
    store: Store,
    connection: sa.Connection,
    before: StoredMatch,
    after: StoredMatch,
    unchanged: Collection[int],
) -> None:
    """Only the `unchanged` games keep their rows. Raises `ConflictError` if it has changed."""
    own = {"match_id": after.id}
    cells = {"rules": after.rules.to_json(), "marks": [asdict(mark) for mark in after.marks]}
    played = [
        own | {"number": number, "body": action_to_json(action), "at": after.created}
        for number, action in enumerate(after.match.actions, 1)
    ]
    rows.advance(connection, [Change(before, after)])
    corrected = matches.update().filter_by(id=after.id)
    connection.execute(corrected.values(cells | rows.particulars(after)))
    for table in (actions, reviewed):
        connection.execute(table.delete().filter_by(**own))
    connection.execute(actions.insert(), played)
    for table in metadata.sorted_tables:
        if {"match_id", "game"} <= {*table.c.keys()}:
            stale = table.delete().filter_by(**own).where(table.c.game.not_in(unchanged))
            connection.execute(stale)
    store.announce(connection, [after.id])
