"""Finding any decision of a visitor's reviewed games."""

from dataclasses import replace
from typing import NamedTuple

from videau.app.allowance import Allowance
from videau.app.backlog import Pending
from videau.app.decisions import Decided, decided
from videau.app.reviews import Reviews
from videau.app.spots import situation_of
from videau.app.table import Tables
from videau.coach.drills import has_a_choice
from videau.records import Summary
from videau.store import Store, catalogue, decisions, notes
from videau.store.criteria import Criteria, Whose
from videau.store.note import Note
from videau.store.patterns import Demand

__all__ = ["PAGE", "REACH", "Criteria", "Demand", "Finder", "Found", "OnOffer", "positions"]

PAGE = 24
REACH = 50 * PAGE
"""How many decisions of one search can be seen or practised. Going deeper means reading more."""


class Tally(NamedTuple):
    decisions: int
    matches: int
    loss: float


class OnOffer(NamedTuple):
    """What the visitor's matches and notes offer to search by."""

    opponents: list[str]
    events: list[str]
    tags: list[str]


class Found(NamedTuple):
    """One page of a search. `saved` counts the positions of a search by tag or note alone."""

    whose: Whose
    tally: Tally
    page: int
    decisions: list[Decided]
    matches: dict[str, Summary]
    notes: list[Note]
    saved: int | None
    choices: OnOffer

    @property
    def pages(self) -> int:
        return _pages(self.tally)


class Finder:
    def __init__(self, tables: Tables, reviewing: Reviews) -> None:
        self._store, self._reviews = tables.store, reviewing

    async def find(
        self, visitor: str, allowance: Allowance, wanted: Criteria, page: int = 1
    ) -> tuple[Found, Pending]:
        """A page past the last gives the last."""
        return await self._reviews.caught_up(
            visitor, allowance, lambda: find(self._store, visitor, wanted, page)
        )


def find(store: Store, visitor: str, asked: Criteria, page: int = 1) -> Found:
    whose = decisions.whose(store, visitor, asked)
    wanted = replace(asked, whose=whose)
    shares = decisions.shares(store, visitor, wanted)
    count, loss = sum(it.decisions for it in shares), sum(it.loss for it in shares)
    tally = Tally(count, len({it.match_id for it in shares}), loss)
    page = min(page, _pages(tally))
    rows = decisions.first(store, visitor, wanted, shares, page * PAGE)
    shown = decisions.sound(store, rows[(page - 1) * PAGE :], decided)
    ids = {each.match_id for each in shown}
    ids |= {asked.match} if asked.match and store.is_held(asked.match, visitor) else set()
    return Found(
        whose=whose,
        tally=tally,
        page=page,
        decisions=shown,
        matches={line.id: line for line in catalogue.named(store, list(ids))},
        notes=notes.on_positions(store, visitor, {each.key for each in shown}),
        saved=len(positions(store, visitor, asked)) if _is_for_notes(asked) else None,
        choices=OnOffer(
            catalogue.opponents(store, visitor),
            catalogue.events(store, visitor),
            sorted(notes.tag_counts(store, visitor), key=str.casefold),
        ),
    )


def positions(store: Store, visitor: str, wanted: Criteria) -> list[str]:
    """The keys of what a search gives to study, in its order.

    A tag or a note alone gives every such position that has a choice, be it in a match or not.
    """
    if wanted.keys and _without_order(wanted) == Criteria(keys=wanted.keys):
        return list(dict.fromkeys(wanted.keys))
    if _is_for_notes(wanted):
        noted = decisions.noted(store, visitor, wanted, REACH)
        unknown = [key for key, is_decision in noted.items() if not is_decision]
        saved = {it.key: situation_of(it) for it in notes.on_positions(store, visitor, unknown)}
        asked = {key for key, it in saved.items() if it and has_a_choice(it.game())}
        return [key for key, is_decision in noted.items() if is_decision or key in asked]
    wanted = replace(wanted, whose=decisions.whose(store, visitor, wanted))
    rows = decisions.first(store, visitor, wanted, decisions.shares(store, visitor, wanted), REACH)
    return list(dict.fromkeys(row["key"] for row in rows))


def _is_for_notes(wanted: Criteria) -> bool:
    bare = Criteria(tag=wanted.tag, note=wanted.note)
    return bool(wanted.tag or wanted.note) and _without_order(wanted) == bare


def _without_order(wanted: Criteria) -> Criteria:
    return replace(wanted, sort=Criteria.sort)


def _pages(tally: Tally) -> int:
    return max(1, -(-min(tally.decisions, REACH) // PAGE))
