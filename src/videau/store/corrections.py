"""A corrected match in the place of the stored one, under the same id. It blocks."""

from collections.abc import Collection, Mapping
from dataclasses import asdict

from videau.records import Change, StoredMatch
from videau.rules import action_to_json
from videau.store import notes, rows
from videau.store.matches import Store
from videau.store.schema import actions, matches, metadata, reviewed
from videau.store.schema_notes import file_rollouts


def rewrite(
    store: Store,
    before: StoredMatch,
    after: StoredMatch,
    unchanged: Collection[int],
    moved: Mapping[tuple[int, int], tuple[int, int]],
) -> None:
    """The `unchanged` games keep their reviews, and notes follow the decisions that `moved`.

    Raises `ConflictError` if another change to the match came first.
    """
    own = {"match_id": after.id}
    cells = {"rules": after.rules.to_json(), "marks": [asdict(mark) for mark in after.marks]}
    played = [
        own | {"number": number, "body": action_to_json(action), "at": after.created}
        for number, action in enumerate(after.match.actions, 1)
    ]
    # Another program's rollout is found by its position, and no review can make it again.
    by_game = (
        table for table in metadata.sorted_tables if {"match_id", "game"} <= {*table.c.keys()}
    )
    with store.transaction() as connection:
        rows.advance(connection, [Change(before, after)])
        corrected = matches.update().filter_by(id=after.id)
        connection.execute(corrected.values(cells | rows.particulars(after)))
        for table in (actions, reviewed):
            connection.execute(table.delete().filter_by(**own))
        connection.execute(actions.insert(), played)
        for table in by_game:
            if table is not file_rollouts:
                stale = table.delete().filter_by(**own).where(table.c.game.not_in(unchanged))
                connection.execute(stale)
        notes.follow_correction(connection, after.id, moved)
        store.announce(connection, [after.id])
