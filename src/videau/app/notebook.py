"""Saved positions, with their notes and tags."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from videau.app import work
from videau.app.allowance import Allowance, QuotaError
from videau.app.errors import NotFoundError
from videau.app.reviews import Reviews
from videau.app.spots import Spot, position_key, states
from videau.app.table import Tables
from videau.formats import Situation
from videau.formats.annotations import LONGEST_COMMENT, clean_comment
from videau.locale import N_
from videau.records import StoredMatch
from videau.rules import VideauError
from videau.store import notes
from videau.store.note import LONGEST_TAG, MOST_TAGS, Note, clean_tags

__all__ = ["Annotated", "AnnotatedGame", "Note", "Notebook"]

TOO_MANY_NOTES = N_("You keep {limit} notes on this server, which is its limit. Remove some.")
_TOO_LONG = N_("This note is too long: the limit is {limit} characters.")
_TOO_MANY_TAGS = N_("A note takes {limit} tags at most.")
_TAG_TOO_LONG = N_("A tag takes {limit} characters at most. Put commas between tags.")


class Annotated(NamedTuple):
    """What is kept about one position."""

    notes: list[Note]


class AnnotatedGame(NamedTuple):
    """`general` are the notes on the match and on the game; `decisions` are by action."""

    general: list[Note]
    decisions: dict[int, Annotated]


class Notebook:
    def __init__(self, tables: Tables, reviewing: Reviews) -> None:
        self._tables, self._store = tables, tables.store

    async def at(self, visitor: str, situation: Situation) -> Annotated:
        key = position_key(situation.game())
        return Annotated(await work.blocking(notes.on_positions, self._store, visitor, [key]))

    async def in_game(self, visitor: str, record: StoredMatch, number: int) -> AnnotatedGame:
        """The visitor's own notes show wherever their position arises; a file's, in its match."""
        games = record.match.games or (record.match.game,)
        if not 1 <= number <= len(games):
            raise NotFoundError

        def read() -> AnnotatedGame:
            keys = list(map(position_key, states(games[number - 1])))
            found = notes.on_positions(self._store, visitor, set(keys))
            decisions = {}
            for action, key in enumerate(keys):
                here = record.id, number, action
                shown = [
                    note
                    for note in found
                    if note.key == key
                    and (not note.from_file or (note.source, note.game, note.action) == here)
                ]
                if shown:
                    decisions[action] = Annotated(shown)
            general = notes.on_match(self._store, visitor, record.id)
            general = [n for n in general if n.key is None and n.game in (None, number)]
            return AnnotatedGame(general, decisions)

        return await work.blocking(read)

    async def tags(self, visitor: str) -> dict[str, int]:
        """How many notes have each, the most used first."""
        return await work.blocking(notes.tag_counts, self._store, visitor)

    async def save(
        self,
        visitor: str,
        allowance: Allowance,
        spot: Spot | None,
        text: str,
        labels: Sequence[str] = (),
        *,
        editing: tuple[str, str] | None = None,
    ) -> Note:
        """`editing` is a note's id, and the version that was edited.

        If that note has since been changed or removed elsewhere, both texts are kept.
        """
        text, tags = clean_comment(text), clean_tags(labels)
        if len(text) > LONGEST_COMMENT:
            raise VideauError(_TOO_LONG, limit=LONGEST_COMMENT)
        if len(tags) > MOST_TAGS:
            raise VideauError(_TOO_MANY_TAGS, limit=MOST_TAGS)
        if any(len(tag) > LONGEST_TAG for tag in tags):
            raise VideauError(_TAG_TOO_LONG, limit=LONGEST_TAG)

        def write() -> Note:
            with notes.editing(self._store) as connection:
                old = notes.get(connection, visitor, editing[0]) if editing else None
                if old and editing and old.version == editing[1]:
                    notes.write(connection, visitor, note := old.edited(text, tags))
                    return note
                new = spot.note() if spot else Note()
                if old:
                    new = replace(new, source=old.source, game=old.game, action=old.action)
                held = notes.count(connection, visitor)
                [note] = notes.merge(connection, visitor, [replace(new, text=text, tags=tags)])
                if (quotas := allowance.quotas) and note.id == new.id and held >= quotas.exercises:
                    raise QuotaError(TOO_MANY_NOTES, limit=quotas.exercises)
                return note

        return await work.blocking(write)

    async def remove(self, visitor: str, note_id: str) -> None:
        def write() -> None:
            with notes.editing(self._store) as connection:
                if (note := notes.get(connection, visitor, note_id)) is None:
                    return
                if notes.held_matches(connection, visitor, [note.source]):
                    notes.write(connection, visitor, note.emptied())
                else:
                    notes.delete(connection, visitor, note_id)

        await work.blocking(write)
