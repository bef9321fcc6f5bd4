"""What SQLite and PostgreSQL share: errors, migrations and a few statements."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any, TypeVar

import sqlalchemy as sa

from videau.locale import N_
from videau.rules import VideauError
from videau.store.schema import REVISION, metadata

DAMAGED = N_(
    "The database {path} is damaged, or is not Videau’s ({cause}). It was left as it is: "
    "restore a backup, or move it away to start afresh."
)
FAILED = N_("The database failed ({cause}), so nothing was changed.")
_NEWER = N_("The database {path} comes from a newer Videau. Update Videau to open it.")

T = TypeVar("T")
Row = dict[str, Any]


class StoreError(VideauError):
    """The database cannot be opened, read or written."""


class ConflictError(Exception):
    """Someone else stored that action, or that match, first."""


def cause_of(error: Exception) -> str:
    """The driver's first line: later ones may quote the data."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


def bring_up_to_date(connection: sa.Connection, name: object) -> None:
    """Create or migrate the tables. Raises `StoreError` where they are not ours to change."""
    if tables := sa.inspect(connection).get_table_names():
        if not {"alembic_version", "matches"} <= set(tables):
            raise StoreError(DAMAGED, path=name, cause=", ".join(tables[:3]))
        if connection.scalar(sa.text("SELECT version_num FROM alembic_version")) == REVISION:
            return
    else:  # Alembic could stamp it, but takes a second to import.
        metadata.create_all(connection)
        connection.exec_driver_sql(
            "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)"
        )
        connection.exec_driver_sql(f"INSERT INTO alembic_version VALUES ('{REVISION}')")
        return
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "videau.store:migrations")
    try:
        command.upgrade(settings, "head")
    except util.CommandError:
        raise StoreError(_NEWER, path=name) from None


def aware(moment: datetime) -> datetime:
    """SQLite drops the time zone; everything is written in UTC."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def batches(values: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """By default, few enough at a time for any database's `IN`."""
    rest = iter(values)
    while some := list(islice(rest, size)):
        yield some


def put(connection: sa.Connection, table: sa.Table, row: Row) -> None:
    """In the place of any row with the same primary key."""
    connection.execute(table.delete().where(*(key == row[key.name] for key in table.primary_key)))
    connection.execute(table.insert(), row)
