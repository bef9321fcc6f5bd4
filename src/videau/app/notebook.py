"""Saved positions with their notes and tags, and what imported files say of a position."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from videau.app import annotations, work
from videau.app.allowance import Allowance, QuotaError
from videau.app.errors import NotFoundError
from videau.app.spots import MatchSpots, NoteSpot, position_key, situation_of
from videau.app.table import TableError, Tables, in_contest
from videau.formats import Record, Situation
from videau.formats.annotations import LONGEST_COMMENT, clean_comment
from videau.formats.pasted import remark_of
from videau.locale import N_
from videau.records import StoredMatch, Summary
from videau.rules import VideauError
from videau.store import DamagedError, catalogue, file_rollouts, listing, notes
from videau.store.file_rollouts import KeptRollout
from videau.store.note import LONGEST_TAG, MOST_TAGS, Note, clean_tags, tag_key

__all__ = ["Annotated", "AnnotatedGame", "KeptRollout", "Note", "Notebook", "Notes", "tag_key"]

PAGE_SIZE = 24
_MOST_SHOWN = 20

_TOO_MANY = N_("You keep {limit} notes on this server, which is its limit. Delete some.")
_TOO_LONG = N_("This note is too long: the limit is {limit} characters.")
_TOO_MANY_TAGS = N_("A note takes {limit} tags at most.")
_TAG_TOO_LONG = N_("A tag takes {limit} characters at most. Put commas between tags.")


class Annotated(NamedTuple):
    """What is kept about a decision.

    Most turns show no choice of the cube, so a play also has the notes from `before_roll`.
    """

    notes: Sequence[Note]
    before_roll: Sequence[Note]
    rollouts: Sequence[KeptRollout]


class AnnotatedGame(NamedTuple):
    """`general` are the notes on the match and on the game; `decisions` are by action."""

    general: list[Note]
    decisions: dict[int, Annotated]


class Notes(NamedTuple):
    """One page of the `total` that were found, and those of their `matches` that are still kept."""

    found: list[Note]
    total: int
    matches: dict[str, Summary]


class Notebook:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._store = tables, tables.store

    async def search(self, visitor: str, text: str = "", tag: str = "", page: int = 1) -> Notes:
        """The visitor's own first, then the comments of files. Case and accents do not count."""

        def read() -> Notes:
            skip = (page - 1) * PAGE_SIZE
            found, total = notes.search(self._store, visitor, text, tag, limit=PAGE_SIZE, skip=skip)
            sources = {note.source for note in found}
            return Notes(found, total, catalogue.held(self._store, visitor, sources))

        return await work.blocking(read)

    async def tags(self, visitor: str) -> dict[str, int]:
        """How many notes have each, the most used first."""
        return await work.blocking(notes.tag_counts, self._store, visitor)

    async def as_file(self, visitor: str, record: StoredMatch) -> Record:
        return await work.blocking(annotations.annotated, self._store, visitor, record)

    async def origin(self, visitor: str, note_id: str) -> tuple[Note, StoredMatch | None]:
        """The note with its action as that now is, and its match if its position is still there."""

        def read() -> Note | None:
            with self._store.transaction() as connection:
                return notes.get(connection, visitor, note_id)

        if (note := await work.blocking(read)) is None or note.removed:
            raise NotFoundError
        try:
            record = (await self._tables.get(note.source or "", visitor)).record
        except (TableError, DamagedError):
            return note, None
        if (situation := situation_of(note)) is None:
            return note, record
        spot = await work.blocking(MatchSpots(record.match).find, situation, note.game, note.action)
        return (replace(note, action=spot.action), record) if spot else (note, None)

    async def at(self, visitor: str, situation: Situation) -> Annotated:
        """With the comments of every match in which it arose."""

        def read() -> Annotated:
            key, earlier = position_key(situation), position_key(_before_cube(situation))
            noted, rolled = self._by_position(visitor, {key, earlier})
            before_roll = noted[earlier][:_MOST_SHOWN] if situation.dice else []
            rollouts = [rolled[each] for each in dict.fromkeys((key, earlier)) if each in rolled]
            return Annotated(noted[key][:_MOST_SHOWN], before_roll, rollouts)

        return await work.blocking(read)

    async def in_game(self, visitor: str, record: StoredMatch, number: int) -> AnnotatedGame:
        """The visitor's own notes show wherever their position arises; a file's, in its game.

        A match by link that is going on shows only what was noted in it.
        """
        unaided = in_contest(record)

        def shown(found: Sequence[Note]) -> list[Note]:
            return [
                note
                for note in found
                if (note.source, note.game) == (record.id, number)
                or not (note.from_file or unaided)
            ]

        def read() -> AnnotatedGame:
            if not (spots := MatchSpots(record.match).in_game(number)):
                raise NotFoundError
            keys = [position_key(spot.situation) for spot in spots]
            noted, rolled = self._by_position(visitor, set(keys))
            decisions = {}
            for action, (spot, key) in enumerate(zip(spots, keys, strict=True)):
                situation = spot.situation
                earlier = (
                    keys[action - 1] if action and situation != _before_cube(situation) else ""
                )
                rollouts = [
                    rolled[each] for each in (key, earlier) if each in rolled and not unaided
                ]
                before_roll = shown(noted[earlier]) if situation.dice else []
                if any(found := Annotated(shown(noted[key]), before_roll, rollouts)):
                    decisions[action] = found
            made = notes.on_match(self._store, visitor, record.id)
            general = [note for note in made if note.key is None and note.game in (None, number)]
            return AnnotatedGame(sorted(general, key=lambda note: note.game is None), decisions)

        return await work.blocking(read)

    def _by_position(
        self, visitor: str, keys: set[str]
    ) -> tuple[dict[str | None, list[Note]], dict[str, KeptRollout]]:
        noted = defaultdict(list)
        for note in notes.on_positions(self._store, visitor, keys):
            noted[note.key].append(note)
        with self._store.transaction() as connection:
            return noted, file_rollouts.at(connection, visitor, keys)

    async def save(
        self,
        visitor: str,
        allowance: Allowance,
        spot: NoteSpot | None,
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
            with self._store.editing() as connection:
                old = notes.get(connection, visitor, editing[0]) if editing else None
                if old and editing and old.version == editing[1]:
                    notes.write(connection, visitor, note := old.edited(text, tags))
                    return note
                new = replace(spot.note() if spot else Note(), text=text, tags=tags)
                if old:
                    new = replace(new, source=old.source, game=old.game, action=old.action)
                [note] = notes.merge(connection, visitor, [new])
                quotas = allowance.quotas
                if quotas and note.id == new.id and notes.count(connection, visitor) > quotas.notes:
                    raise QuotaError(_TOO_MANY, limit=quotas.notes)
                return note

        return await work.blocking(write)

    async def keep_pasted(
        self, visitor: str, allowance: Allowance, situation: Situation, pasted: str
    ) -> Note | None:
        """What came with the position's ID, if anything did."""
        remark = await work.blocking(remark_of, pasted)
        return await self.save(visitor, allowance, NoteSpot(situation), remark) if remark else None

    async def remove(self, visitor: str, note_id: str) -> None:
        def write() -> None:
            with self._store.editing() as connection:
                note = notes.get(connection, visitor, note_id)
                if note and note.imported and listing.held(connection, visitor, [note.source]):
                    notes.write(connection, visitor, note.emptied())
                else:
                    notes.delete(connection, visitor, note_id)

        await work.blocking(write)


def _before_cube(situation: Situation) -> Situation:
    """The moment at which the side on roll chose to double or to roll."""
    return replace(situation, dice=None, doubled=False)
