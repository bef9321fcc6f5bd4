"""Reads Jellyfish `.mat` and `.txt` files, in the dialects of many programs and sites."""

from __future__ import annotations

import re
from collections.abc import Iterator

from videau.formats import limits
from videau.formats.errors import FormatError, at_line
from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    Entry,
    Outcome,
    Transcript,
    Turn,
    iso_date,
    other_game,
    position_from_signed,
)
from videau.rules import Position, Roll, Side, VideauError
from videau.rules.errors import N_, excerpt
from videau.rules.notation import Written, read_notation

_FLAGS = re.IGNORECASE | re.ASCII
GAME_LINE = re.compile(r"^[^\S\n]*+game[^\S\n]++\d{1,9}[^\S\n]*+$", re.IGNORECASE | re.MULTILINE)
_LENGTH = re.compile(r"(\d{1,9})[\s-]*+points?\s++match|(?:unlimited|money)\b.*", _FLAGS)
_HEADER = re.compile(r';\s*+\[([^"]*+)"(.*)"\s*+\]', _FLAGS)
_SCORE = re.compile(r":\s*+(\d{1,9}+)(\s++|$)", _FLAGS)
_NUMBER = re.compile(r"\s*+\d{1,9}\s*+\)", _FLAGS)
_JOINED_ROW = re.compile(r"(?<=\S)\s++(?=\d{1,3}\) )", _FLAGS)
_RESULT = re.compile(r"wins\s++\d++\s++point", _FLAGS)
_PLAY = re.compile(r"[1-6]{2}:\s*+\w++/\w", _FLAGS)
_ENTRY = re.compile(
    r"(?<![^\s)])(?:(?P<dice>[1-6]-?[1-6])\s*+:(?:\s*+illegal\s++play\s*+\((?P<fields>.*?;)\))?"
    r"|(?P<word>(?:re)?doubles|beavers|raccoons|takes|accepts|drops|passes|rejects|wins"
    r"|losses|loses|concedes|resigns?)\b)",
    _FLAGS,
)
_CUBE_WORDS = (
    dict.fromkeys(("doubles", "redoubles", "beavers", "raccoons"), CubeWord.DOUBLE)
    | dict.fromkeys(("takes", "accepts"), CubeWord.TAKE)
    | dict.fromkeys(("drops", "passes", "rejects"), CubeWord.PASS)
)
_DETAILS = {"eventdate": "date", "event": "event", "round": "round", "site": "site"}
_RIGHT_COLUMN = 20


def read_mat(text: str) -> Transcript:
    """Raises `FormatError` with the line that cannot be read."""
    limits.check_size(len(text), limits.MAX_TEXT_BYTES, limits.TOO_LARGE)
    reader = _Reader(text)
    for number, line in enumerate(text.replace("\u00a0", " ").split("\n"), 1):
        try:
            if line := line.rstrip():
                reader.read(line, number)
        except VideauError as error:
            raise at_line(number, error) from None
    return reader.transcript


class _Reader:
    def __init__(self, text: str) -> None:
        self.transcript = Transcript()
        self._has_length = False
        self._crawford: bool | None = None
        self._wants_score = False
        self._swapped = False
        self._lone_opener: Entry | None = None
        # Tabs may stand for any number of spaces, so an empty left cell is judged by the longest
        # run of them. Where every gap was squeezed to one character, the columns are lost.
        sample = text[:100_000]
        tabs = max(map(len, re.findall(r"(?<!\t)\t++(?= *+\S)", sample)), default=0)
        self._tabs_to_right = max(2, (tabs + 1) // 2)
        self._has_columns = tabs > 1 or (not tabs and re.search(r" {7}\S", sample) is not None)

    def read(self, line: str, number: int) -> None:
        bare = line.lstrip()
        if bare[0] in ";#" and not (self._wants_score and self._read_score(bare)):
            if not self.transcript.games and (header := _HEADER.fullmatch(bare[:1000])):
                self._read_header(header[1].strip().lower(), header[2])
            return
        limits.check(len(line), limits.MAX_LINE_LENGTH, limits.LINE_TOO_LONG)
        if bare[0] in ";#":
            return
        if GAME_LINE.fullmatch(bare):
            self._open_game(number)
        elif self._wants_score:
            if not self._read_score(bare):
                raise FormatError(
                    N_("“{text}” should give both players and their scores."), text=excerpt(bare)
                )
        elif length := _LENGTH.fullmatch(bare):
            self._read_length(length[1])
        elif self.transcript.games:
            # After an illegal play, GNU Backgammon runs two numbered rows together.
            for row in _JOINED_ROW.split(line):
                self._read_entries(row, number)

    def _read_header(self, key: str, value: str) -> None:
        transcript, word = self.transcript, value.strip().lower()
        on = word in ("on", "true", "yes", "1")
        if key in _DETAILS:
            transcript.details[_DETAILS[key]] = iso_date(value) if key == "eventdate" else value
        elif key == "variation" and word not in ("", "backgammon", "standard"):
            raise other_game(value)
        elif key == "crawford" and not on:
            self._crawford = False
        elif key == "jacoby":
            transcript.jacoby = on
        elif key in ("beaver", "beavers"):
            transcript.beavers = on
        elif key == "rules":
            transcript.classic = word == "classic"

    def _read_length(self, digits: str | None) -> None:
        if self.transcript.games:
            if digits is not None:
                raise FormatError(N_("A second match starts here: put each in its own file."))
        elif digits is not None or not self._has_length:
            self.transcript.length = int(digits or 0)
            self._has_length = True

    def _open_game(self, number: int) -> None:
        if not self._has_length:
            raise FormatError(N_("A line such as “7 point match” must come before the first game."))
        self.transcript.open_game(number).crawford = self._crawford
        self._wants_score = True
        self._lone_opener = None

    def _read_score(self, line: str) -> bool:
        scores = list(_SCORE.finditer(line[: limits.MAX_LINE_LENGTH]))
        if len(scores) < 2 or scores[-1].end() != len(line):
            return False
        *inner, last = scores
        first = max(inner, key=lambda found: len(found[2].expandtabs()))
        names = line[: first.start()].strip(), line[first.end() : last.start()].strip()
        if len(self.transcript.games) == 1:
            self.transcript.players = names
        self._swapped = names[0] != names[1] and names[::-1] == self.transcript.players
        left, right = int(first[1]), int(last[1])
        self.transcript.games[-1].score = (right, left) if self._swapped else (left, right)
        self._wants_score = False
        return True

    def _read_entries(self, line: str, number: int) -> None:
        numbered = _NUMBER.match(line)
        start = numbered.end() if numbered else 0
        cells = list(_cells(line, start))
        gap = line[start : cells[0][0].start() if cells else None]
        unknown_roll = "?" in gap  # eXtreme Gammon's left cell when nobody noted the last dice
        if gap.replace("?", "").strip() or len(cells) > 3:
            unread_result = not self.transcript.games[-1].outcome and _RESULT.search(line)
            if numbered or unread_result or _PLAY.search(line):
                raise FormatError(N_("“{text}” is not a turn."), text=excerpt(line[start:].strip()))
            return  # A remark or a footer.
        if numbered and cells and self._lone_opener is not None:
            # More turns follow, so an entry alone on the first line was the right player's.
            self._lone_opener.side = Side(not self._swapped)
            self._lone_opener = None
        for index, (found, rest) in enumerate(cells):
            if len(cells) > 1 or unknown_roll:
                right, placed = index > 0 or unknown_roll, True
            else:
                right, placed = self._starts_right(gap, found.start()), self._has_columns
            entry = _entry(found, rest, Side(right != self._swapped), placed)
            entry.line, entry.text = number, found[0] + rest
            game = self.transcript.games[-1]
            if not placed and not game.entries and isinstance(entry, Turn):
                self._lone_opener = entry
            if isinstance(entry, Outcome) and game.outcome is not None:
                entry = _merged(game.outcome, entry)
            self.transcript.add(entry)

    def _starts_right(self, gap: str, column: int) -> bool:
        return gap.count("\t") >= self._tabs_to_right if "\t" in gap else column > _RIGHT_COLUMN


def _cells(line: str, start: int) -> Iterator[tuple[re.Match[str], str]]:
    """Each dice or keyword, with the text up to the next."""
    found = list(_ENTRY.finditer(line, start))
    for index, one in enumerate(found, 1):
        yield one, line[one.end() : found[index].start() if index < len(found) else None].rstrip()


def _entry(found: re.Match[str], rest: str, side: Side, placed: bool) -> Entry:
    if found["dice"]:
        return Turn(
            side=side, dice=Roll.of(found["dice"]), play=_play(found["fields"], rest.strip())
        )
    word = found["word"].lower()
    digits = re.search("[0-9]{1,9}", rest)
    value = int(digits[0]) if digits else None
    if word in _CUBE_WORDS:
        return CubeEntry(side=side, word=_CUBE_WORDS[word], value=value)
    winner = side if word == "wins" else side.other
    return Outcome(side=winner, points=value, sure=placed, ends_match="match" in rest.lower())


def _merged(earlier: Outcome, later: Outcome) -> Outcome:
    """The loser's word and the winner's line tell of one result."""
    if earlier.sure and not later.sure:
        later.side, later.sure = earlier.side, True
    later.points = later.points or earlier.points
    later.ends_match |= earlier.ends_match
    return later


def _play(fields: str | None, text: str) -> Written | Position | None:
    if fields is None:
        return None if text and not text.strip("?") else read_notation(text)
    counts = [count.strip() for count in fields.split(";")[12:38]]
    if len(counts) != 26 or not all(re.fullmatch("-?[0-9]{1,2}", count) for count in counts):
        raise FormatError(N_("The position after an illegal play cannot be read."))
    return position_from_signed([int(count) for count in counts]).flipped()
