"""Opening the database file, and refusing one that writing would harm."""

from __future__ import annotations

import os
import sqlite3
import tempfile
from pathlib import Path

import platformdirs
import sqlalchemy as sa

from videau.locale import N_
from videau.store.database import DAMAGED, StoreError, bring_up_to_date

FILE_NAME = "videau.sqlite"

_UNWRITABLE = N_(
    "Videau cannot write in {path} ({cause}). Set VIDEAU_HOME to a folder that you can write in."
)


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
            verdict = str(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar())
            if verdict != "ok":
                raise StoreError(DAMAGED, path=path, cause=verdict.splitlines()[-1])
            bring_up_to_date(connection, path)
        with engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
    except (sa.exc.DBAPIError, sqlite3.Error, StoreError) as error:
        engine.dispose()
        if isinstance(error, StoreError):
            raise
        cause = getattr(error, "orig", error)
        unwritable = isinstance(cause, sqlite3.OperationalError)
        raise StoreError(_UNWRITABLE if unwritable else DAMAGED, path=path, cause=cause) from None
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
    # One garbled byte would otherwise fail every query that meets its row.
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
