"""What the app refuses, away from a table."""

from videau.locale import N_
from videau.rules import VideauError
from videau.store import DamagedError, StoreError

__all__ = ["DamagedError", "NotFoundError", "StoreError"]


class NotFoundError(VideauError):
    """No game, decision, drill or lesson goes by that name, or none of this visitor's."""

    def __init__(self) -> None:
        super().__init__(N_("There is no such page."))
