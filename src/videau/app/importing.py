"""Archives and match files into a visitor's history, one match at a time."""

import json
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import Any, BinaryIO, NamedTuple

from videau import formats
from videau.app import annotations, archive, corrections, duplicates, first_release
from videau.app.allowance import Quotas
from videau.app.archive import ArchiveShelf
from videau.app.duplicates import TOO_MANY_MATCHES
from videau.app.transcripts import keeping
from videau.formats import FormatError, limits, zips
from videau.formats.record import without_rating
from videau.locale import N_, Translator
from videau.records import DiceSource, Mode, Seat, StoredMatch, name_key
from videau.rules import Side, VideauError
from videau.store import Store, StoreError, claims, fingerprints, history, lessons
from videau.store.database import batches
from videau.store.history import Past
from videau.store.notes import Connection

_TOO_MUCH_PROGRESS = N_("This would pass the server’s limit of {limit} drills and exercises.")
_NO_PLAY = N_("Nothing has been played in this match.")
_STOPPED = N_(
    "The import stopped at this file, because the database failed ({cause}). Matches stored "
    "before it: {count}. They are kept: import again to add the rest."
)
_CARD_BYTES = 1000
_CARDS_AT_ONCE = 1000
_NOTES_AT_ONCE = 100
_LOOKS_AT_ONCE = 50
_LONGEST_NAME = 250


class ImportStatus(StrEnum):
    ADDED = "added"
    REPLACED = "replaced"
    KNOWN = "known"
    REFUSED = "refused"


class AddedMatch(NamedTuple):
    """As much of a new match as a report needs."""

    id: str
    seats: tuple[Seat, Seat]
    flaws: int
    incomplete: bool


class ImportedFile(NamedTuple):
    """What became of one match file."""

    name: str
    status: ImportStatus
    match: AddedMatch | None = None
    error: VideauError | None = None


class Import:
    """Takes one file after another. Of the one in hand, `done` of `total` steps have been made.

    Each match is stored whole or not at all, so it may be dropped between any two steps.
    Once `stopped`, by a failure or a limit, it takes no more.
    """

    def __init__(self, store: Store, visitor: str, quotas: Quotas | None = None) -> None:
        self._store, self._visitor, self._quotas = store, visitor, quotas
        self._file_bytes = quotas.upload_bytes if quotas else limits.MAX_FILE_BYTES
        self._own_names: set[str] | None = None
        self._held = 0
        self.name = self._at = ""
        self.done = self.total = self.added = self.drills = self.lessons = 0
        self.notes = self.looks = self.transcripts = 0
        self.stopped = False

    def steps(self, name: str, file: BinaryIO) -> Iterator[ImportedFile | None]:
        """Each step blocks for about one match. `file` is a zip or one file, and must seek."""
        self.name = self._at = name = shown_name(name)
        self.done, self.total = 0, 1
        try:
            zipped = zips.is_zip(file.read(4))
            file.seek(0)
            if zipped:
                yield from self._unzip(file)
            else:
                yield from self._prepare()
                yield from self._take(name, file.read(self._file_bytes + 1))
        except FormatError as error:
            yield ImportedFile(name, ImportStatus.REFUSED, error=error)
        except duplicates.NoRoomError:
            limit = self._quotas and self._quotas.matches
            yield self._stop(VideauError(TOO_MANY_MATCHES, limit=limit))
        except StoreError as error:
            cause = error.values.get("cause", error)
            yield self._stop(VideauError(_STOPPED, cause=cause, count=self.added))
        self.done = self.total

    def extras(self, _: Translator) -> Iterator[str]:
        """What has come in besides matches, in a few sentences."""
        if self.drills or self.lessons:
            counts = {"drills": self.drills, "lessons": self.lessons}
            yield _("Drills: {drills}. Exercises solved: {lessons}.", **counts)
        if self.notes:
            yield _("Notes added: {count}.", count=self.notes)
        if self.looks:
            yield _("Rollouts and deeper looks added: {count}.", count=self.looks)
        if self.transcripts:
            yield _("Unfinished transcriptions added: {count}.", count=self.transcripts)

    def _stop(self, error: VideauError) -> ImportedFile:
        self.stopped = True
        return ImportedFile(self._at, ImportStatus.REFUSED, error=error)

    def _prepare(self) -> Iterator[None]:
        if self._own_names is not None:
            return
        waiting = fingerprints.unindexed(self._store, self._visitor)
        self.total += len(waiting)
        for match_id in waiting:
            duplicates.index(self._store, self._visitor, match_id)
            self.done += 1
            yield None
        self._held = history.holdings(self._store, self._visitor).matches
        self._own_names = claims.own_names(self._store, self._visitor)

    def _unzip(self, file: BinaryIO) -> Iterator[ImportedFile | None]:
        with zips.members(file) as members:
            self.total = len(members)
            yield from self._prepare()
            for member in members:
                self._at = member.name
                try:
                    limits.check_size(member.size, self._file_bytes, limits.TOO_LARGE)
                    yield from self._take(member.name, member.read())
                except FormatError as error:
                    yield ImportedFile(member.name, ImportStatus.REFUSED, error=error)
                self.done += 1

    def _take(self, name: str, data: bytes) -> Iterator[ImportedFile | None]:
        limits.check_size(len(data), self._file_bytes, limits.TOO_LARGE)
        if (progress := archive.read_progress(data)) is not None:
            yield from self._restore(progress)
        elif (shelf := archive.read_shelf(data)) is not None:
            yield from self._unshelve(*shelf)
        else:
            yield self._match(name, data)

    def _match(self, name: str, data: bytes) -> ImportedFile | None:
        file = formats.read_match(data)
        if self._quotas and len(file.match.actions) > 2 * self._quotas.upload_turns:
            raise FormatError(limits.TOO_MANY_ENTRIES, limit=self._quotas.upload_turns)
        past: Past | None = None
        if self._quotas:
            limits.check(len(file.comments), self._quotas.notes, annotations.TOO_MANY_NOTES)
        said, new_notes = annotations.of_file(file), 0
        if restored := archive.read_match(data, file, self._visitor):
            record, past = restored.record, restored.past
            notes = said.notes if restored.notes is None else restored.notes
            said = annotations.Annotations(notes, [*said.rollouts, *restored.rollouts])
        elif first_release.is_exported(name, file):
            if not file.match.actions:  # An invitation that nobody took up.
                return None
            record = first_release.recovered(self._record(file), file, whole=archive.is_json(data))
        elif not file.match.actions:
            raise FormatError(_NO_PLAY)
        else:
            record = self._record(file)
        room = self._quotas is None or self._held < self._quotas.matches

        def annotate(connection: Connection, kept: StoredMatch) -> None:
            nonlocal new_notes
            new_notes = annotations.keep(connection, self._visitor, kept, said, self._quotas)

        taken = duplicates.take_in(
            self._store,
            self._visitor,
            record,
            past,
            room=room,
            annotate=annotate if any(said) else None,
        )
        self.notes += new_notes
        if taken is None:
            return ImportedFile(name, ImportStatus.KNOWN)
        record, replaced = taken
        self.added += 1
        self._held += not replaced
        stored = AddedMatch(record.id, record.seats, len(record.marks), record.incomplete)
        return ImportedFile(name, ImportStatus.REPLACED if replaced else ImportStatus.ADDED, stored)

    def _record(self, file: formats.Record) -> StoredMatch:
        """Seats the visitor where their name is known."""
        known = self._own_names or ()
        own = next((side for side in Side if name_key(file.players[side]) in known), None)
        white, black = (
            Seat(without_rating(file.players[side]), self._visitor if side is own else None)
            for side in Side
        )
        return StoredMatch(
            owner=self._visitor,
            seats=(white, black),
            mode=Mode.IMPORTED,
            dice=DiceSource.IMPORTED,
            match=file.match,
            version=len(file.match.actions),
            details=archive.details_of(file),
            marks=file.marks,
        )

    def _restore(self, progress: archive.Progress) -> Iterator[None]:
        store, visitor = self._store, self._visitor
        cards = [card for card in progress.drills if len(json.dumps(card)) <= _CARD_BYTES]
        if self._quotas:
            solved = lessons.solved(store, visitor) | {*progress.lessons}
            count = len(history.cards(store, visitor)) + len(cards) + len(solved)
            limits.check(count, self._quotas.exercises, _TOO_MUCH_PROGRESS)
        self.lessons += lessons.add_solved(store, visitor, progress.lessons)
        for some in batches(cards, _CARDS_AT_ONCE):
            self.drills += history.add_cards(store, visitor, some)
            yield None

    def _unshelve(self, shelf: ArchiveShelf, items: list[Any]) -> Iterator[None]:
        """An item that is refused is reported once the others are in."""
        if shelf is ArchiveShelf.NOTES:
            return self._restore_notes(items)
        return (
            self._restore_looks(items)
            if shelf is ArchiveShelf.LOOKS
            else self._restore_drafts(items)
        )

    def _restore_drafts(self, items: list[Any]) -> Iterator[None]:
        refusal = None
        for item in items:
            try:
                self.transcripts += keeping.restore(self._store, self._visitor, item, self._quotas)
            except FormatError as error:
                refusal = error
            yield None
        if refusal:
            raise refusal

    def _restore_looks(self, items: list[Any]) -> Iterator[None]:
        damaged = 0
        for some in batches(items, _LOOKS_AT_ONCE):
            restored = corrections.restore(self._store, self._visitor, some, self._quotas)
            self.looks, damaged = self.looks + restored.new, damaged + restored.damaged
            yield None
        if damaged:
            raise FormatError(archive.GARBLED, field="looks")

    def _restore_notes(self, items: list[Any]) -> Iterator[None]:
        """They have no match to go with."""
        sound = 0
        for some in batches(items, _NOTES_AT_ONCE):
            read = archive.read_notes(some)
            loose = [replace(note, from_file=False) for note in read if not note.removed]
            with self._store.editing() as connection:
                added = annotations.add_notes(connection, self._visitor, loose, self._quotas)
            self.notes, sound = self.notes + added, sound + len(read)
            yield None
        if sound < len(items):
            raise FormatError(archive.GARBLED, field="notes")


def shown_name(path: str) -> str:
    """Printable, and cut at the start if it is long: the end is what tells files apart."""
    return "".join(char if char.isprintable() else " " for char in path[-_LONGEST_NAME:])
