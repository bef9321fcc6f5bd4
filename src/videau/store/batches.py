"""The writes of play, with one statement for many rows.

A driver's `executemany` gives up the interpreter twice a row, and on a busy server getting it back
takes longer than the write. SQLAlchemy's own `Values` would be compiled anew each time.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa

from videau.store.schema import actions, matches

Row = dict[str, Any]

_MOST_ROWS = 32


def add_actions(connection: sa.Connection, rows: Sequence[Row]) -> None:
    for count, values in _bound(rows):
        connection.execute(_insert(count), values)


def move_on(connection: sa.Connection, rows: Sequence[Row]) -> int:
    """Update each match that is one revision behind its row. Returns how many were."""
    return sum(
        connection.execute(_update(tuple(rows[0]), count), values).rowcount
        for count, values in _bound(rows)
    )


def _bound(rows: Sequence[Row]) -> Iterator[tuple[int, Row]]:
    for start in range(0, len(rows), _MOST_ROWS):
        some = rows[start : start + _MOST_ROWS]
        yield len(some), {f"{k}{at}": v for at, row in enumerate(some) for k, v in row.items()}


def _statement(template: str, columns: Sequence[sa.Column[Any]], count: int) -> sa.TextClause:
    binds = [[sa.bindparam(f"{c.name}{at}", type_=c.type) for c in columns] for at in range(count)]
    rows = ", ".join("({})".format(", ".join(f":{bind.key}" for bind in row)) for row in binds)
    return sa.text(template.format(rows=rows)).bindparams(*(bind for row in binds for bind in row))


@cache
def _insert(count: int) -> sa.TextClause:
    names = ", ".join(actions.c.keys())
    return _statement(f"INSERT INTO actions ({names}) VALUES {{rows}}", list(actions.c), count)


@cache
def _update(names: tuple[str, ...], count: int) -> sa.TextClause:
    new = {name: f"latest.column{number}" for number, name in enumerate(names, 1)}
    changes = ", ".join(f"{name} = {new[name]}" for name in names if name != "id")
    template = (
        f"UPDATE matches SET {changes}, fingerprint = NULL, opening = NULL "
        "FROM (VALUES {rows}) AS latest "
        f"WHERE id = {new['id']} AND revision = {new['revision']} - 1"
    )
    return _statement(template, [matches.c[name] for name in names], count)
