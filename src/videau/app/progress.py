"""A player's figures over all their games, and the drills that wait for them."""

from datetime import UTC, datetime

from videau.app.allowance import Allowance
from videau.app.drills import Agenda, upcoming
from videau.app.reviews import Reviews
from videau.coach.progress import Performance, Reviewed
from videau.store import Store, performances


class ProgressReports:
    def __init__(self, store: Store, reviewing: Reviews) -> None:
        self._store, self._reviews = store, reviewing

    async def of(self, visitor: str, allowance: Allowance) -> tuple[list[Reviewed], Agenda, int]:
        """The games, undated then oldest first; the drills; and the reviews still to do."""

        def read() -> tuple[list[Reviewed], Agenda]:
            return games(self._store, visitor), upcoming(self._store, visitor, datetime.now(UTC))[0]

        found, pending = await self._reviews.caught_up(visitor, allowance, read)
        return *found, pending


def games(store: Store, visitor: str) -> list[Reviewed]:
    return [
        Reviewed(Performance(it["played"], it["decisions"], it["loss"]), it["helped"], it["themes"])
        for it in performances.games(store, visitor)
    ]
