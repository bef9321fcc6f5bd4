"""Matches kept as append-only lists of actions. Private to the app; see docs/storage.md."""

from videau.store.database import ConflictError, StoreError
from videau.store.matches import Store
from videau.store.records import (
    LOCAL,
    NAME_LIMIT,
    NOBODY,
    OFFERED,
    Change,
    Clock,
    DiceSource,
    Record,
    Seat,
    Summary,
)
from videau.store.rows import DamagedError
from videau.store.sqlite import data_folder

__all__ = [
    "LOCAL",
    "NAME_LIMIT",
    "NOBODY",
    "OFFERED",
    "Change",
    "Clock",
    "ConflictError",
    "DamagedError",
    "DiceSource",
    "Record",
    "Seat",
    "Store",
    "StoreError",
    "Summary",
    "data_folder",
]
