"""Stored looks, and what they make of a verdict or a review. Every function blocks.

A look belongs to one visitor and one position, in whichever of their games that comes up. Each
reads a review as their own looks correct it. The figures that are stored for a side follow the
looks of whoever holds that side's history, so no opponent can change them.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from videau.app.allowance import Quotas
from videau.coach import stored
from videau.coach.decisions import Verdict
from videau.coach.looks import Look, checked, corrected, corrected_review, look_key
from videau.coach.review import GameReview
from videau.formats import FormatError
from videau.formats.limits import MEGABYTE
from videau.locale import N_
from videau.rules import Game
from videau.store import Store, looks
from videau.store.cells import intact
from videau.store.looks import LookPlace

LOOKS_FULL = N_(
    "Your rollouts take up {limit} MB, which is this server’s limit. Delete some to make room."
)


class RestoredLooks(NamedTuple):
    new: int
    damaged: int


class Corrected(NamedTuple):
    """`looks` has, by the number of the action, each one that gave a verdict."""

    review: GameReview
    looks: dict[int, Look]


def place_of(visitor: str, look: Look) -> LookPlace:
    return LookPlace(visitor, look.key, look.name)


def looks_at(store: Store, visitor: str, keys: Collection[str]) -> dict[str, list[Look]]:
    found: dict[str, list[Look]] = {}
    for key, text in looks.at(store, visitor, keys):
        if (look := intact(stored.look_codec().validate_json, text)) and look.key == key:
            found.setdefault(key, []).append(look)
    return found


def corrected_verdict(
    store: Store, visitor: str, game: Game, verdict: Verdict
) -> tuple[Verdict, Look | None]:
    """The search's verdict on a choice, unless one of the visitor's looks overrules it."""
    key = look_key(game)
    return corrected(verdict, looks_at(store, visitor, [key]).get(key, ()), stored.net())


def decision_keys(game: Game, review: GameReview) -> dict[int, str]:
    """The position of each decision, by the number of its action."""
    history = game.history
    return {
        step.number: look_key(history[step.number].before)
        for step in review.steps
        if step.verdict.counted
    }


def correct(
    store: Store, game: Game, review: GameReview, keys: dict[int, str], readers: Sequence[str]
) -> Corrected:
    """White's decisions by the looks of the first of the `readers`, and Black's by the second's."""
    held = {reader: looks_at(store, reader, set(keys.values())) for reader in set(readers)}
    found = {
        step.number: held[readers[step.side]].get(keys[step.number], ())
        for step in review.steps
        if step.number in keys
    }
    return Corrected(*corrected_review(game, review, found, stored.net()))


def archived(store: Store, visitor: str) -> Iterator[Any]:
    """Each of the visitor's looks, as plain JSON values."""
    for key in looks.keys_of(store, visitor):
        for look in looks_at(store, visitor, [key]).get(key, ()):
            yield stored.look_codec().dump_python(look, mode="json")


def restore(
    store: Store, visitor: str, rows: Sequence[Any], quotas: Quotas | None
) -> RestoredLooks:
    """Add what `archived` gave. Raises `FormatError`, and adds none, past a guest's limit."""
    codec = stored.look_codec()
    read = (intact(lambda each: checked(codec.validate_python(each)), row) for row in rows)
    found = [(place_of(visitor, look), codec.dump_json(look)) for look in read if look]
    with store.editing() as connection:
        before = looks.size(connection, visitor)
        added = looks.restore(connection, visitor, found)
        if quotas and looks.size(connection, visitor) > max(before, quotas.look_bytes):
            raise FormatError(LOOKS_FULL, limit=quotas.look_bytes // MEGABYTE)
    return RestoredLooks(added, len(rows) - len(found))
