"""Which exercises each visitor has solved. Both functions block."""

from __future__ import annotations

from contextlib import suppress
from datetime import UTC, datetime

import sqlalchemy as sa

from videau.store.database import ConflictError
from videau.store.matches import Store
from videau.store.schema import lessons


def solved(store: Store, visitor: str) -> set[str]:
    query = sa.select(lessons.c.exercise).where(lessons.c.owner == visitor)
    with store.transaction() as connection:
        return set(connection.scalars(query))


def note_solved(store: Store, visitor: str, exercise: str) -> None:
    """Solving it again changes nothing."""
    row = lessons.insert().values(owner=visitor, exercise=exercise, at=datetime.now(UTC))
    with suppress(ConflictError), store.transaction() as connection:
        connection.execute(row)
