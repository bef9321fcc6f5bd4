"""Copying a whole database, of either kind, to a SQLite file and back."""

from __future__ import annotations

import shutil
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from videau.locale import N_
from videau.store.database import DAMAGED, StoreError, aware
from videau.store.matches import Store
from videau.store.schema import matches, metadata
from videau.store.sqlite import FILE_NAME

_ROWS_AT_ONCE = 5000
_NO_BACKUP = N_("{path} is damaged, or is not a backup of Videau’s ({cause}).")


def back_up(store: Store, path: Path) -> int:
    """Write one moment of the database, which stays in use. Returns the number of matches."""
    if path.exists():
        raise StoreError(N_("{path} already exists. Choose another name."), path=path)
    if not path.parent.is_dir():
        raise StoreError(N_("There is no folder {path}."), path=path.parent)
    # The file gets its name only once it is whole.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".videau-") as folder:
        with closing(Store.open(Path(folder))) as copy:
            count = _copy(store, copy)
        written = Path(folder, FILE_NAME)
        written.chmod(0o600)
        written.rename(path)
    return count


def restore(path: Path, where: Path | str) -> int:
    """Fill an empty database from a backup, which is only read. Returns the number of matches."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, FILE_NAME)
        shutil.copyfile(path, copy)
        # The live file of a server, given in place of a backup, has its latest changes beside it.
        if (journal := Path(f"{path}-wal")).exists():
            shutil.copyfile(journal, f"{copy}-wal")
        if not copy.stat().st_size:
            raise StoreError(N_("The file is empty."))
        try:
            source = Store.open(Path(folder))
        except StoreError as error:
            template = _NO_BACKUP if error.template == DAMAGED else error.template
            raise StoreError(template, **error.values | {"path": path}) from None
        with closing(source), closing(Store.open(where)) as target:
            return _copy(source, target)


def _copy(source: Store, target: Store) -> int:
    with source.transaction(snapshot=True) as reading, target.transaction() as writing:
        if any(
            writing.execute(table.select().limit(1)).first() for table in metadata.sorted_tables
        ):
            raise StoreError(N_("A backup is only restored into an empty database."))
        for table in metadata.sorted_tables:
            found = reading.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
            for some in found.mappings().partitions():
                rows = [
                    {k: aware(v) if isinstance(v, datetime) else v for k, v in row.items()}
                    for row in some
                ]
                writing.execute(table.insert(), rows)
        return writing.execute(sa.select(sa.func.count()).select_from(matches)).scalar_one()
