"""The cells of a `.mat` row: a roll with its play, a cube action or a result."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    Entry,
    TurnEntry,
    WinEntry,
    position_from_signed,
)
from videau.rules import OFF, Position, Roll, Side, VideauError
from videau.rules.notation import Written, read_notation

_FLAGS = re.IGNORECASE | re.ASCII
HOP = re.compile(r"\b(?:\d{1,2}|bar)/(?:\d{1,2}|off)\b(?!/\d{4})", _FLAGS)
_START = re.compile(
    r"(?<![^\s)])(?:(?P<dice>[1-6]-?[1-6])\s*+:(?:\s*+illegal\s++play\s*+\((?P<fields>.*?;)\))?"
    r"|(?P<no_roll>[0-6?]{1,2}):(?=\s*+\?|\s\s|\s*+$)"
    r"|[^\s):]{1,4}:(?=\s*+(?:\d{1,2}|bar)/\w)"
    r"|(?P<word>(?:re)?doubles|beavers|raccoons|takes|accepts|drops|passes|rejects|wins"
    r"|losses|loses|concedes|resign(?:s|ed)?)\b)",
    _FLAGS,
)
_CUBE_WORDS = (
    dict.fromkeys(("doubles", "redoubles", "beavers", "raccoons"), CubeWord.DOUBLE)
    | dict.fromkeys(("takes", "accepts"), CubeWord.TAKE)
    | dict.fromkeys(("drops", "passes", "rejects"), CubeWord.PASS)
)


class Cell(NamedTuple):
    """Dice or a keyword, with the text up to the next."""

    start: re.Match[str]
    rest: str

    @property
    def word(self) -> str:
        return (self.start["word"] or "").lower()

    @property
    def text(self) -> str:
        return self.start[0] + self.rest

    def entry(self, side: Side, placed: bool) -> Entry | None:
        """None where a player gave up instead of rolling. `placed` is whether `side` is certain."""
        if self.start["no_roll"] and not HOP.search(self.rest):
            return None
        if not self.word:
            dice = Roll.of(self.start["dice"]) if self.start["dice"] else None
            play, whole = _play(self.start["fields"], self.rest.strip())
            garbled, illegal = not (whole and dice), bool(self.start["fields"])
            return TurnEntry(side=side, dice=dice, play=play, garbled=garbled, illegal=illegal)
        said, *_others = HOP.split(self.rest)
        digits = re.search("[0-9]{1,9}", said)
        value = int(digits[0]) if digits else None
        if self.word in _CUBE_WORDS:
            return CubeEntry(side=side, word=_CUBE_WORDS[self.word], value=value)
        # OpenGammon writes "Resigned" in the winner's column.
        winner = side if self.word in ("wins", "resigned") else side.other
        return WinEntry(side=winner, points=value, sure=placed, ends_match="match" in said.lower())


def cells(line: str, start: int) -> Iterator[Cell]:
    found = list(_START.finditer(line, start))
    for index, one in enumerate(found, 1):
        end = found[index].start() if index < len(found) else None
        yield Cell(one, line[one.end() : end].rstrip())


def _play(fields: str | None, text: str) -> tuple[Written | Position | None, bool]:
    """The play, or as much of it as can be read, and whether that is all of the text."""
    if fields is not None:
        with suppress(ValueError):
            counts = [int(count) for count in fields.split(";")[12:38]]
            if len(counts) == 26:
                return position_from_signed(counts).flipped(), True
        return Written(()), False
    if text and not text.strip("? \t"):
        return None, True
    with suppress(VideauError):
        # Annotators add ! and ? to a play.
        return _unpadded(read_notation(re.sub(r"[!?]+(?!\S)", "", text))), True
    own, *_strays = re.split(r"\s{3,}|\t", text)
    with suppress(VideauError):
        return _unpadded(read_notation(own)), False
    words = []
    for word in own.split():
        with suppress(VideauError):
            words.append(_unpadded(read_notation(word)))
    hops = tuple(hop for word in words for hop in word.hops)
    return Written(hops, frozenset().union(*(word.stars for word in words))), False


def _unpadded(written: Written) -> Written:
    """Some programs write `0/0` for a die that was not played."""
    return written._replace(hops=tuple(hop for hop in written.hops if hop != (OFF, OFF)))
