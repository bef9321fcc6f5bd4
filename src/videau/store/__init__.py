"""Matches kept as lists of actions. Private to the app; see docs/storage.md."""

from videau.store.database import ConflictError, StoreError
from videau.store.matches import Store
from videau.store.rows import DamagedError
from videau.store.sqlite import data_folder

__all__ = ["ConflictError", "DamagedError", "Store", "StoreError", "data_folder"]
