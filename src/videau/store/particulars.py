"""Changing who played a match, when and where. Every function blocks."""

from videau.records import StoredMatch
from videau.store import keys, rows
from videau.store.database import ConflictError
from videau.store.matches import Store
from videau.store.schema import matches, mistakes, performances


def save(store: Store, before: StoredMatch, after: StoredMatch) -> None:
    """It keeps its place among the latest. Raises `ConflictError` if it has changed meanwhile."""
    unchanged = matches.update().filter_by(id=before.id, revision=before.revision)
    edited = unchanged.values(revision=before.revision + 1, **rows.particulars(after))
    day = keys.dated(after)
    with store.transaction() as connection:
        if not connection.execute(edited).rowcount:
            raise ConflictError
        rows.reseat(connection, before, after)
        if day != keys.dated(before):
            played = day or (None if after.imported else after.created)
            for table in (performances, mistakes):
                connection.execute(
                    table.update().filter_by(match_id=after.id).values(played=played)
                )
        store.announce(connection, [after.id])
