"""Matches kept as append-only lists of actions. Private to the app; see docs/storage.md."""

from videau.store.database import StoreError, data_folder
from videau.store.matches import ConflictError, Store
from videau.store.records import LOCAL, NAME_LIMIT, DiceSource, Record, Seat, Summary

__all__ = [
    "LOCAL",
    "NAME_LIMIT",
    "ConflictError",
    "DiceSource",
    "Record",
    "Seat",
    "Store",
    "StoreError",
    "Summary",
    "data_folder",
]
