"""Opening the database file, and refusing one that writing would harm."""

from __future__ import annotations

import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import platformdirs
import sqlalchemy as sa

from videau.locale import N_
from videau.store.database import DAMAGED, StoreError, bring_up_to_date
from videau.store.scratch import scratch_folder

FILE_NAME = "videau.sqlite"

_UNWRITABLE = N_(
    "Videau cannot write in {path} ({cause}). Set VIDEAU_HOME to a folder that you can write in."
)
_EMPTIED = N_(
    "The database {path} has been emptied, perhaps by a full disk or a copy that failed. "
    "Restore a backup, or delete that file to start afresh."
)
_TOO_OLD = N_(
    "Videau needs SQLite {needed} or later, and this Python has {found}: install a newer Python, "
    "from python.org or with uv."
)
# In a browser, which stores the one file, a commit must leave nothing outside it.
_JOURNAL = f"PRAGMA journal_mode = {'DELETE' if sys.platform == 'emscripten' else 'WAL'}"
_OLDEST = (3, 33)


def data_folder() -> Path:
    home = os.environ.get("VIDEAU_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("videau", False)


def open_sqlite(folder: Path) -> sa.Engine:
    """The database in `folder`, created or migrated as needed. Raises `StoreError`."""
    path = folder / FILE_NAME
    if sqlite3.sqlite_version_info < _OLDEST:
        raise StoreError(_TOO_OLD, needed="{}.{}".format(*_OLDEST), found=sqlite3.sqlite_version)
    check_writable(path)
    if is_emptied(path):
        raise StoreError(_EMPTIED, path=path)
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), hide_parameters=True)
    sa.event.listen(engine, "connect", _configure)
    # Left to itself the driver opens no transaction for a read or for a change of schema.
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        if not path.exists():
            _create(path)
        with engine.begin() as connection:
            verdict = str(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar())
            if verdict != "ok":
                raise StoreError(DAMAGED, path=path, cause=verdict.splitlines()[-1])
            bring_up_to_date(connection, path)
        with engine.connect() as connection:
            connection.connection.cursor().execute(_JOURNAL)
    # SQLite's complaint about a garbled schema quotes it, and the driver then cannot decode that.
    except (sa.exc.DBAPIError, sqlite3.Error, UnicodeDecodeError, StoreError) as error:
        engine.dispose()
        if isinstance(error, StoreError):
            raise
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        unwritable = isinstance(cause, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR
        raise StoreError(_UNWRITABLE if unwritable else DAMAGED, path=path, cause=cause) from None
    return engine


def is_emptied(path: Path) -> bool:
    """SQLite would take such a file for a new database, and delete the journal beside it."""
    return path.is_file() and path.stat().st_size <= 1


def is_in_use(path: Path) -> bool:
    """Whether another connection is open. Each keeps the journal's index in being, and a lock."""
    if not Path(f"{path}-shm").exists() or not path.exists() or is_emptied(path):
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def overwrite(path: Path, source: Path) -> None:
    """In one transaction, which any open connection sees. Raises `sqlite3.Error`."""
    with closing(sqlite3.connect(source)) as new, closing(sqlite3.connect(path)) as old:
        new.backup(old)


def move(path: Path, to: Path) -> None:
    """With its journal, which would corrupt the next database of that name."""
    for ending in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").replace(f"{to}{ending}")


def _create(path: Path) -> None:
    """Write the first page at once, so that no start that is cut short leaves an empty file."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(_JOURNAL)
    finally:
        if is_emptied(path):
            path.unlink()


def check_writable(path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with scratch_folder(path.parent):
            pass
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
