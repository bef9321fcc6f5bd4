"""The positions of a search with all that is known of each, to be studied elsewhere."""

from typing import NamedTuple

from videau.app import work
from videau.app.allowance import Allowance, Effort
from videau.app.drills import Drill, Drills, find
from videau.app.replies import Replies
from videau.app.search import Criteria, positions
from videau.coach.decisions import Verdict
from videau.coach.explanation import Explanation
from videau.coach.looks import Look
from videau.locale import N_, Translator
from videau.rules import VideauError
from videau.store import Store
from videau.store.note import Note

DECK_LIMIT = 500
_CARDS_A_GLANCE = 5


class Flashcard(NamedTuple):
    """The `verdict` is on what was done in the game, or else on the best choice."""

    drill: Drill
    verdict: Verdict
    look: Look | None
    said: Explanation | None
    notes: list[Note]


class Decks:
    def __init__(self, store: Store, drills: Drills, replies: Replies) -> None:
        self._store, self._drills, self._replies = store, drills, replies

    async def cards(
        self, visitor: str, allowance: Allowance, _: Translator, wanted: Criteria
    ) -> list[Flashcard]:
        keys = await work.blocking(positions, self._store, visitor, wanted)
        if len(keys) > DECK_LIMIT:
            too_many = N_("A deck holds {limit} positions at most. Narrow the search.")
            raise VideauError(too_many, limit=DECK_LIMIT)
        allowance.spend(Effort.GLANCE * (len(keys) // _CARDS_A_GLANCE))
        cards = [card for key in keys if (card := await self._card(visitor, _, key))]
        if not cards:
            raise VideauError(N_("This search has no position to study."))
        return cards

    async def _card(self, visitor: str, _: Translator, key: str) -> Flashcard | None:
        if (drill := await work.blocking(find, self._store, visitor, key)) is None:
            return None
        verdict, look = await self._drills.verdict(visitor, drill, drill.action)
        said = await self._replies.explain(visitor, _, drill.game, verdict, yours=drill.own)
        return Flashcard(drill, verdict, look, said, await self._drills.notes(visitor, drill))
