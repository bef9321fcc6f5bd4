"""Backing a whole database up, and bringing it back with dice that nobody has seen."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from videau.app.table import dice
from videau.records import StoredMatch
from videau.store import Store, StoreError, backup


class BackupReport(NamedTuple):
    """`unreadable` matches are copied as they are. `set_aside` holds what a restore replaced."""

    matches: int
    unreadable: list[str]
    set_aside: Path | None = None


def back_up(store: Store, path: Path) -> BackupReport:
    """Write one moment of the database, which stays in use, to a new file."""
    with backup.writing(store, path) as copy:
        return _read_all(copy, lambda _record: None)


def restore(path: Path, where: Path | str) -> BackupReport:
    """Put a backup, which is only read, in the place of the database."""

    def reseed(record: StoredMatch) -> None:
        if (fresh := dice.restored(record)) is not record:
            copy.reseed(fresh)

    with backup.reading(path) as copy:
        return _read_all(copy.store, reseed)._replace(set_aside=copy.install(where))


def _read_all(store: Store, then: Callable[[StoredMatch], None]) -> BackupReport:
    ids, unreadable = store.ids(), []
    for match_id in ids:
        try:
            record = store.load(match_id)
        except StoreError:
            record = None
        if record is None:
            unreadable.append(match_id)
        else:
            then(record)
    return BackupReport(len(ids), unreadable)
