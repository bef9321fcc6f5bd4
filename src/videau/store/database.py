"""Opening the database file, and refusing one that writing would harm."""

from __future__ import annotations

import os
import sqlite3
import tempfile
from pathlib import Path

import platformdirs
import sqlalchemy as sa

from videau.locale import N_
from videau.rules import VideauError
from videau.store.schema import REVISION

FILE_NAME = "videau.sqlite"

_UNWRITABLE = N_(
    "Videau cannot write in {path} ({cause}). Set VIDEAU_HOME to a folder that you can write in."
)
_DAMAGED = N_(
    "The database {path} is damaged, or is not Videau’s ({cause}). It was left as it is: "
    "restore a backup, or move it away to start afresh."
)
_NEWER = N_("The database {path} comes from a newer Videau. Update Videau to open it.")


class StoreError(VideauError):
    """The database cannot be opened, read or written."""


def data_folder() -> Path:
    home = os.environ.get("VIDEAU_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("videau", False)


def open_sqlite(folder: Path) -> sa.Engine:
    """The database in `folder`, created or migrated as needed. Raises `StoreError`."""
    path = folder / FILE_NAME
    _check_writable(path)
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), hide_parameters=True)
    sa.event.listen(engine, "connect", _configure)
    # Left to itself the driver opens no transaction for a read or for a change of schema.
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        with engine.begin() as connection:
            if _checked_revision(connection, path) != REVISION:
                _migrate(connection, path)
        with engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
    except (sa.exc.DBAPIError, sqlite3.Error, StoreError) as error:
        engine.dispose()
        if isinstance(error, StoreError):
            raise
        cause = getattr(error, "orig", error)
        unwritable = isinstance(cause, sqlite3.OperationalError)
        raise StoreError(_UNWRITABLE if unwritable else _DAMAGED, path=path, cause=cause) from None
    return engine


def _check_writable(path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise StoreError(_UNWRITABLE, path=path.parent, cause=error.strerror) from None
    if path.exists() and not os.access(path, os.W_OK):
        raise StoreError(N_("The database {path} is read-only."), path=path)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _checked_revision(connection: sa.Connection, path: Path) -> str | None:
    """The schema's revision, or None for an empty file. Writes nothing."""
    verdict = str(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar())
    if verdict != "ok":
        raise StoreError(_DAMAGED, path=path, cause=verdict.splitlines()[-1])
    tables = sa.inspect(connection).get_table_names()
    if not tables:
        return None
    if not {"alembic_version", "matches"} <= set(tables):
        raise StoreError(_DAMAGED, path=path, cause=", ".join(tables[:3]))
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _migrate(connection: sa.Connection, path: Path) -> None:
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "videau.store:migrations")
    try:
        command.upgrade(settings, "head")
    except util.CommandError:
        raise StoreError(_NEWER, path=path) from None
