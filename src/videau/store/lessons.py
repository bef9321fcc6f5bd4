"""Which exercises each visitor has solved. Every function blocks."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime

import sqlalchemy as sa

from videau.store.cells import intact, moment
from videau.store.database import ConflictError
from videau.store.matches import Store
from videau.store.schema import lessons


def solved(store: Store, visitor: str) -> set[str]:
    return set(store.column(sa.select(lessons.c.exercise).filter_by(owner=visitor)))


def note_solved(store: Store, visitor: str, exercise: str) -> None:
    """Solving it again changes nothing."""
    add_solved(store, visitor, {exercise: datetime.now(UTC)})


def solved_when(store: Store, visitor: str) -> dict[str, datetime]:
    """A date that cannot be read is given as now."""
    query = sa.select(lessons.c.exercise, sa.cast(lessons.c.at, sa.Text)).filter_by(owner=visitor)
    found = store.read(query.order_by(lessons.c.exercise))
    return {str(name): intact(moment, at) or datetime.now(UTC) for name, at in found}


def add_solved(store: Store, visitor: str, exercises: Mapping[str, datetime]) -> int:
    """Returns how many were new."""
    new = exercises.keys() - solved(store, visitor)
    rows = [{"owner": visitor, "exercise": name, "at": exercises[name]} for name in new]
    if rows:
        with suppress(ConflictError), store.transaction() as connection:
            connection.execute(lessons.insert(), rows)
    return len(rows)
