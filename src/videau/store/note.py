"""A note, and what becomes of two copies of one."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from videau.formats.record import clean_text
from videau.records import new_id
from videau.store.keys import plain

MOST_TAGS = 20
LONGEST_TAG = 40
VERSIONS_KEPT = 200


def tag_key(label: str) -> str:
    """Equal for the spellings of one tag."""
    return plain(_label(label))


def clean_tags(labels: Iterable[str]) -> tuple[str, ...]:
    """Each once, in alphabetical order."""
    spelt: dict[str, str] = {}
    for label in labels:
        spelt.setdefault(tag_key(label), _label(label))
    return tuple(spelt[key] for key in sorted(spelt) if key)


def _label(typed: str) -> str:
    return clean_text(typed.replace(",", " ")).lstrip("# ")


@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    """`key` is the position's `drill_key`. A note on a whole `game`, or match, has none.

    `source`, `game` and `action` say where it was made; that match may since have been deleted.
    An `imported` one began as a file's comment. It is `from_file`, and goes with its match, until
    it is edited; if `removed` it stays, empty, so that the file does not bring it back.
    `earlier` has the versions that it has replaced.
    """

    id: str = field(default_factory=new_id)
    text: str = ""
    tags: tuple[str, ...] = ()
    key: str | None = None
    xgid: str | None = None
    rules: str | None = None
    source: str | None = None
    game: int | None = None
    action: int | None = None
    imported: bool = False
    from_file: bool = False
    removed: bool = False
    earlier: tuple[str, ...] = ()
    updated: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def version(self) -> str:
        said = [self.text.split(), [*map(tag_key, self.tags)], self.removed]
        return hashlib.sha256(ascii(said).encode()).hexdigest()[:12]

    def edited(self, text: str, tags: tuple[str, ...]) -> Note:
        if (text, tags) == (self.text, self.tags):
            return self
        return self._followed_by(Note(text=text, tags=tags))

    def emptied(self) -> Note:
        return self._followed_by(Note(removed=True, from_file=True))

    def joined(self, other: Note) -> Note | None:
        """The one note that stands for both, or None if each says what the other does not."""
        if self.removed or other.removed:  # A removal stands against the file's own words alone.
            if not (self.from_file and other.from_file):
                return None
            if self.removed and other.removed:
                return self if self.earlier[:1] == other.earlier[:1] else None
        is_later, is_earlier = other.version in self.earlier, self.version in other.earlier
        if is_later and is_earlier:  # An edit was undone.
            is_later = self.updated >= other.updated
        if is_later or self.version == other.version:
            return replace(self, from_file=self.from_file and (is_later or other.from_file))
        if is_earlier:
            return self._followed_by(other)
        if self.removed or other.removed or self.from_file != other.from_file:
            return None
        shorter, longer = sorted((self, other), key=lambda note: len(note.text))
        tags = clean_tags(self.tags + other.tags)
        if shorter.text not in longer.text or len(tags) > MOST_TAGS:
            return None
        both = replace(longer, tags=tags, earlier=(*other.earlier, other.version))
        return self._followed_by(both)

    def _followed_by(self, later: Note) -> Note:
        """The first version is always kept: it may be a file's, which can come again any day."""
        first, *others = dict.fromkeys((*self.earlier, self.version, *later.earlier))
        return replace(
            self,
            text=later.text,
            tags=later.tags,
            imported=self.imported or later.imported,
            from_file=later.from_file,
            removed=later.removed,
            earlier=(first, *others[-VERSIONS_KEPT:]),
            updated=later.updated,
        )
