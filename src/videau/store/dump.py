"""Every row of one database into another. A garbled cell stops nothing, and stays garbled."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from videau.locale import N_
from videau.store.cells import GARBLED
from videau.store.database import ConflictError, StoreError, aware
from videau.store.matches import Store
from videau.store.schema import metadata

_ROWS_AT_ONCE = 5000


def copy_to_file(source: Store, path: Path) -> None:
    """One moment of the database, to the file that `Store.open` looks for in an empty folder."""
    with source.transaction() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("COMMIT")  # VACUUM opens a transaction of its own.
            connection.exec_driver_sql("VACUUM INTO ?", (str(path.resolve()),))
            return
    with closing(Store.open(path.parent)) as copy:
        copy_rows(source, copy)


def copy_rows(source: Store, target: Store) -> None:
    """In the place of the target's own, in one transaction."""
    try:
        with source.transaction(snapshot=True) as reading, target.transaction() as writing:
            for table in reversed(metadata.sorted_tables):
                writing.execute(table.delete())
            for table in metadata.sorted_tables:
                for rows in read_rows(reading, table):
                    writing.execute(table.insert(), rows)
    except ConflictError:
        failed = N_("The rows to copy contradict each other, so nothing was changed.")
        raise StoreError(failed) from None


def read_rows(connection: sa.Connection, table: sa.Table) -> Iterator[list[dict[str, Any]]]:
    """In batches, as values that either kind of database takes."""
    is_sqlite = connection.dialect.name == "sqlite"
    untyped: list[sa.ColumnClause[Any]] = [sa.column(column.name) for column in table.c]
    query = sa.select(*untyped).select_from(table)
    query = query.where(*_attached(table))
    found = connection.execute(query.execution_options(yield_per=_ROWS_AT_ONCE))
    readers = {c.name: _READERS.get(type(c.type), _plain) if is_sqlite else _plain for c in table.c}
    for some in found.mappings().partitions():
        yield [
            {name: cell if cell is None else readers[name](cell) for name, cell in row.items()}
            for row in some
        ]


def _attached(table: sa.Table) -> Iterator[sa.ColumnElement[bool]]:
    """Leaves out the rows that a garbled id has cut adrift, which no database would take."""
    for key in table.foreign_keys:
        parents = sa.select(key.column).where(*_attached(key.column.table))
        yield key.parent.is_(None) | key.parent.in_(parents)


def _plain(cell: Any) -> Any:
    if isinstance(cell, str):
        return cell.replace("\0", "\ufffd")  # which PostgreSQL cannot store
    return aware(cell) if isinstance(cell, datetime) else cell


def _json(cell: Any) -> Any:
    try:
        return json.loads(cell)
    except GARBLED:
        return str(cell)


def _moment(cell: Any) -> datetime:
    try:
        return aware(datetime.fromisoformat(cell))
    except GARBLED:
        return datetime.now(UTC)


_READERS: dict[type, Callable[[Any], Any]] = {
    sa.JSON: _json,
    sa.DateTime: _moment,
    sa.Boolean: bool,
}
