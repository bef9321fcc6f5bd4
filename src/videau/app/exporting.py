"""A visitor's whole history as a zip, written one match at a time."""

import io
import os
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from videau import formats
from videau.app import annotations, archive, corrections
from videau.app.archive import ArchiveShelf
from videau.app.archived_notes import write_note
from videau.app.transcripts import keeping
from videau.formats import Format
from videau.records import StoredMatch
from videau.store import DamagedError, Store, history, lessons, notes
from videau.store.scratch import new_file


class _Outlet(io.RawIOBase):
    """A file that cannot seek, so that `zipfile` never goes back to what has been handed on."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any, /) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        data, self._written = bytes(self._written), bytearray()
        return data


class Export:
    """As JSON it is the archive; in another format, a zip of match files for other programs.

    `done` of `total` matches have been looked at. Those that cannot be read are left out, and
    `unreadable` has their ids. `shelved` counts the notes, looks and transcriptions.
    """

    def __init__(self, store: Store, visitor: str, to: Format = Format.JSON) -> None:
        self._store, self._visitor, self._to = store, visitor, to
        self.done = self.total = self.matches = self.drills = self.lessons = 0
        self.shelved = Counter[ArchiveShelf]()
        self.unreadable: list[str] = []

    def chunks(self) -> Iterator[bytes]:
        """The zip's bytes. Each step blocks for about one match, and raises as the store does."""
        ids, outlet = history.listed_ids(self._store, self._visitor), _Outlet()
        self.total = len(ids)
        with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED) as zipped:
            for match_id in ids:
                try:
                    record = self._store.load(match_id)
                except DamagedError:
                    self.unreadable.append(match_id)
                else:
                    if record is not None:
                        name, text = self._file(record)
                        self.matches += 1
                        zipped.writestr(f"{self.matches:05}_{name}", text.encode(errors="replace"))
                self.done += 1
                yield outlet.drain()
            if self._to is Format.JSON:
                for name, text in self._other_files({*ids} - {*self.unreadable}):
                    zipped.writestr(name, text.encode(errors="replace"))
                    yield outlet.drain()
        yield outlet.drain()

    def write(self, path: Path) -> Iterator[None]:
        """Step by step, to a new file that appears once it is whole."""
        with new_file(path) as draft, draft.open("wb") as file:
            for chunk in self.chunks():
                file.write(chunk)
                yield
            file.flush()
            os.fsync(file.fileno())

    def _file(self, record: StoredMatch) -> tuple[str, str]:
        said = annotations.of_match(self._store, self._visitor, record)
        self.shelved[ArchiveShelf.NOTES] += sum(not note.removed for note in said.notes)
        if self._to is Format.JSON:
            past = history.past_of(self._store, record)
            text = archive.write_match(record, past, said, self._visitor)
        else:
            text = formats.write_match(annotations.as_file(record, said), self._to)
        return formats.file_name(record.as_file(), self._to), text

    def _other_files(self, written: set[str]) -> Iterator[tuple[str, str]]:
        """The notes of the matches that were `written` are in their files."""
        store, visitor = self._store, self._visitor
        if text := self._progress():
            yield archive.PROGRESS_FILE, text
        for shelf, items in {
            ArchiveShelf.NOTES: map(write_note, notes.every(store, visitor, but=written)),
            ArchiveShelf.LOOKS: corrections.archived(store, visitor),
            ArchiveShelf.TRANSCRIPTS: keeping.archived(store, visitor),
        }.items():
            yield from archive.write_shelf(shelf, self._counted(shelf, items))

    def _counted(self, shelf: ArchiveShelf, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.shelved[shelf] += 1
            yield item

    def _progress(self) -> str:
        solved = lessons.solved_when(self._store, self._visitor)
        cards = history.cards(self._store, self._visitor)
        self.lessons, self.drills = len(solved), len(cards)
        if not (solved or cards or self.unreadable):
            return ""
        return archive.write_progress(archive.Progress(solved, cards), self.unreadable)
