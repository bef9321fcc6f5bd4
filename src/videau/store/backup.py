"""Copying a whole database, of either kind, to a SQLite file and back."""

from __future__ import annotations

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from videau.locale import N_
from videau.records import StoredMatch
from videau.store import postgres, sqlite
from videau.store.database import DAMAGED, FAILED, ConflictError, StoreError, put
from videau.store.dump import copy_rows, copy_to_file, read_rows
from videau.store.matches import Store
from videau.store.rows import new_rows
from videau.store.schema import metadata, recoveries, reseeds, seeds, sessions
from videau.store.scratch import new_file, scratch_folder
from videau.store.sqlite import FILE_NAME

_NO_BACKUP = N_("{path} is damaged, or is not a backup of Videau’s ({cause}).")
_IN_USE = N_("Videau is running on this database. Stop it, then restore the backup.")


@contextmanager
def writing(store: Store, path: Path) -> Iterator[Store]:
    """A copy of one moment of the database. It gets its name afterwards, once it is whole."""
    with new_file(path, FILE_NAME) as draft:
        copy_to_file(store, draft)
        with closing(Store.open(draft.parent)) as copy:
            yield copy


@contextmanager
def reading(path: Path) -> Iterator[WorkingCopy]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, FILE_NAME)
        shutil.copyfile(path, copy)
        # The live file of a server, given in place of a backup, has its latest changes beside it.
        if (journal := Path(f"{path}-wal")).exists():
            shutil.copyfile(journal, f"{copy}-wal")
        if sqlite.is_emptied(copy):
            raise StoreError(N_("The file is empty."))
        try:
            store = Store.open(Path(folder))
        except StoreError as error:
            template = _NO_BACKUP if error.template == DAMAGED else error.template
            raise StoreError(template, **error.values | {"path": path}) from None
        with closing(store):
            yield WorkingCopy(store, copy, path)


class WorkingCopy:
    """A backup brought up to date, which can be changed before it takes a database's place."""

    def __init__(self, store: Store, file: Path, original: Path) -> None:
        self.store, self._file, self._original = store, file, original

    def reseed(self, record: StoredMatch) -> None:
        with self.store.transaction() as connection:
            for table, row in new_rows(record):
                if table in (seeds, reseeds):
                    put(connection, table, row | {"match_id": record.id})

    def install(self, where: Path | str) -> Path | None:
        """Returns the file that keeps what the database held, if it held anything."""
        try:
            return self._into_file(where) if isinstance(where, Path) else self._into_server(where)
        except sqlite3.Error as error:
            raise StoreError(FAILED, cause=error) from None

    def _into_file(self, folder: Path) -> Path | None:
        path, aside = folder / FILE_NAME, _free_name(folder)
        sqlite.check_writable(path)
        in_use, existed = sqlite.is_in_use(path), path.exists()
        try:
            with closing(Store.open(folder)) as old:
                kept = self._succeed(old, aside, in_use)
            sqlite.overwrite(path, self._file)
        except (StoreError, ConflictError, sqlite3.Error):
            if in_use:
                raise StoreError(_IN_USE) from None
            if not existed:
                raise
            # What cannot be read cannot be copied, but it can be moved out of the way whole.
            with scratch_folder(folder) as scratch:
                copy_to_file(self.store, scratch / FILE_NAME)
                sqlite.move(path, aside)
                (scratch / FILE_NAME).rename(path)
            return aside
        return kept

    def _into_server(self, address: str) -> Path | None:
        with closing(Store.open(address)) as old:
            with old.transaction() as connection:
                in_use = postgres.is_in_use(connection)
            kept = self._succeed(old, _free_name(self._original.parent), in_use)
            copy_rows(self.store, old)
        return kept

    def _succeed(self, old: Store, aside: Path, in_use: bool) -> Path | None:
        """Set the old database aside, and take over its sessions and links, which are later."""
        same_site = not set(old.ids()).isdisjoint(self.store.ids())
        if in_use and same_site:  # Its tables would play on from where those matches are now.
            raise StoreError(_IN_USE)
        with old.transaction(snapshot=True) as before, self.store.transaction() as after:
            held = {
                t for t in metadata.sorted_tables if before.scalar(t.select().exists().select())
            }
            for table in (sessions, recoveries):
                if same_site:
                    after.execute(table.delete())
                for rows in read_rows(before, table):
                    after.execute(table.insert().prefix_with("OR REPLACE"), rows)
        if held <= {sessions}:
            return None
        with writing(old, aside):
            return aside


def _free_name(folder: Path) -> Path:
    stem = f"videau-replaced-{datetime.now():%Y-%m-%d}"
    names = (folder / f"{stem}-{number}.sqlite" for number in count(1))
    return next(name for name in names if not name.exists())
