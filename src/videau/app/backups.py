"""Backing a whole database up, and bringing it back with dice that nobody has seen."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from videau.app.table import dice
from videau.records import StoredMatch
from videau.store import Store, StoreError, backup


class Report(NamedTuple):
    """`unreadable` matches are copied as they are. `set_aside` holds what a restore replaced."""

    matches: int
    unreadable: list[str]
    set_aside: Path | None = None


def back_up(store: Store, path: Path) -> Report:
    """Write one moment of the database, which stays in use, to a new file."""
    unreadable: list[str] = []
    with backup.writing(store, path) as copy:
        count = sum(1 for _record in _readable(copy, unreadable))
    return Report(count + len(unreadable), unreadable)


def restore(path: Path, where: Path | str) -> Report:
    """Put a backup, which is only read, in the place of the database."""
    count, unreadable = 0, list[str]()
    with backup.reading(path) as copy:
        for record in _readable(copy.store, unreadable):
            count += 1
            if (fresh := dice.restored(record)) is not record:
                copy.reseed(fresh)
        set_aside = copy.install(where)
    return Report(count + len(unreadable), unreadable, set_aside)


def _readable(store: Store, unreadable: list[str]) -> Iterator[StoredMatch]:
    for match_id in store.ids():
        try:
            record = store.load(match_id)
        except StoreError:
            record = None
        if record is None:
            unreadable.append(match_id)
        else:
            yield record
