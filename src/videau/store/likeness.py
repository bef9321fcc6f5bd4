"""Whether two records are copies of one match, and which of them to keep."""

from __future__ import annotations

import hashlib
from functools import cached_property
from itertools import combinations, islice

from videau.records import StoredMatch, name_key
from videau.rules import RollDice

NAME_DIGITS = 8
"""An opening starts with so many, for the players' names."""

_LONGEST_OPENING = 64
_LETTERS = dict(zip(combinations(range(1, 7), 2), "abcdefghijklmno", strict=True))


class Copy:
    """A record, with what it is compared by."""

    def __init__(self, record: StoredMatch) -> None:
        self.record = record
        self._file = record.as_file()

    @cached_property
    def fingerprint(self) -> str:
        return self._file.fingerprint

    @cached_property
    def opening(self) -> str:
        """The names, then a letter for each of the first rolls: a shorter copy has a prefix of it.

        Doubles are left out, since files drop the ties of an opening roll, and so are the names
        of a match by link, which change as seats do. It is stored.
        """
        names = [] if self.record.by_link else sorted(map(name_key, self._file.players))
        digits = hashlib.sha256(ascii(names).encode()).hexdigest()[:NAME_DIGITS]
        rolls = (each.dice for each in self.record.match.actions if isinstance(each, RollDice))
        letters = (_LETTERS[dice.low, dice.high] for dice in rolls if dice.low != dice.high)
        return digits + "".join(islice(letters, _LONGEST_OPENING - NAME_DIGITS))

    @property
    def last_continuation(self) -> str:
        """Every longer opening that begins with this one sorts between the two."""
        return self.opening.ljust(_LONGEST_OPENING, max(_LETTERS.values()))

    @property
    def traced(self) -> bool:
        """Whether it was played in a Videau and has kept its past, so that its start names it."""
        return not (self.record.imported or self.record.details)

    @property
    def _standing(self) -> tuple[bool, bool]:
        return self.traced, not self.record.imported

    def is_part_of(self, other: Copy) -> bool:
        """Whether `other` is the same match, and goes at least as far."""
        mine, theirs = self.record, other.record
        begins_it = mine.match.actions == theirs.match.actions[: mine.version]
        if not mine.imported and (mine.created, mine.rules) == (theirs.created, theirs.rules):
            return begins_it
        if (self.traced and other.traced) or self._file.continues(other._file):
            return False
        if other._file.continues(self._file) or self.fingerprint == other.fingerprint:
            return True
        # A session that was cut between two games looks whole.
        return begins_it and mine.match.game.is_over and self._occasion == other._occasion

    @property
    def _occasion(self) -> tuple[object, ...]:
        return self.record.rules, self._file.date, *map(name_key, self._file.players)

    def adds_to(self, other: Copy) -> bool:
        """Whether it holds all of `other` and more: further play, or what a file leaves out."""
        if self._standing < other._standing or not other.is_part_of(self):
            return False
        return self._standing > other._standing or not self.is_part_of(other)
