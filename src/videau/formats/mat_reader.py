"""Reads Jellyfish `.mat` and `.txt` files, in the dialects of many programs and sites."""

import re

from videau.formats import limits
from videau.formats.errors import FormatError, at_line
from videau.formats.mat_cells import HOP, Cell, cells
from videau.formats.record import without_rating
from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    Entry,
    PositionEntry,
    Transcript,
    TurnEntry,
    Unreadable,
    WinEntry,
    iso_date,
    other_game,
)
from videau.rules import Position, Side, VideauError
from videau.rules.errors import N_

_FLAGS = re.IGNORECASE | re.ASCII
_GAME = r"game[^\S\n]++(\d{1,9})"
SIGN = re.compile(
    rf"^[^\S\n]*+(?:{_GAME}[^\S\n]*+$|1\)[^\S\n]++[1-6]{{2}}:)", re.IGNORECASE | re.MULTILINE
)
_GAME_LINE = re.compile(rf"{_GAME}\s*+(?:[:.]|\(.*\))?", re.IGNORECASE)
_LENGTH = re.compile(r"(\d{1,9})[\s-]*+points?\s++match|(?:unlimited|money)\b.*", _FLAGS)
_ODD_LENGTH = re.compile(r"(?=.*(?:match|point|pts?\b))\D*+(\d{1,3})\D*+", _FLAGS)
_HEADER = re.compile(r';\s*+\[([^"]*+)"(.*)"\s*+\]', _FLAGS)
_SET_POSITION = re.compile(r"[;#]?\s*+set\s*+pos\b\s*+=?\s*+(.*)", _FLAGS)
_MARKER = re.compile(r"\A[;#]{1,2} ?")
# What some programs log at each turn is nobody's comment.
_LOGGED = re.compile(r"[;#]\s*+(?:xgid=\S++|\[game \d++, move \d++: dice set .*\])", _FLAGS)
_SETTING = re.compile(r"(\S{26})(?:/([-+]?\d{1,2}))?(?:\s++cube=(\d{1,5}))?", _FLAGS)
_SCORE = re.compile(r":\s*+(\d{1,9}+)(\s++|$)", _FLAGS)
_NUMBER = re.compile(r"\s*+(\d{1,9})\s*+(?:\)|\.(?=\s++[1-6]{2}:))", _FLAGS)
_JOINED_ROW = re.compile(r"(?<=\S)\s++(?=\d{1,3}\) )", _FLAGS)
_RESULT = re.compile(r"wins\s++\d++\s++point", _FLAGS)
_DETAILS = {"eventdate": "date", "event": "event", "round": "round", "site": "site"}
_RIGHT_COLUMN = 20


def read_mat(text: str) -> Transcript:
    """Raises `FormatError` past a limit, or when the file does not say what was played for."""
    limits.check_size(len(text), limits.MAX_TEXT_BYTES)
    reader = _MatReader(text)
    for number, line in enumerate(text.replace("\u00a0", " ").split("\n"), 1):
        try:
            if line := line.rstrip():
                reader.read(line, number)
        except VideauError as error:
            raise at_line(number, error) from None
        if reader.transcript.left_out:
            break
    reader.end_remark()
    return reader.transcript


class _MatReader:
    def __init__(self, text: str) -> None:
        self.transcript = Transcript()
        self._number = 0
        self._has_length = self._has_names = False
        self._crawford: bool | None = None
        self._preamble: list[tuple[int, str]] = []
        self._remark: list[str] = []
        self._repeated_length: tuple[int, Entry] | None = None
        self._wants_score = self._swapped = self._has_wins = False
        self._lone_opener: Entry | None = None
        self._setup: PositionEntry | None = None
        # Tabs may stand for any number of spaces, so an empty left cell is judged by the longest
        # run of them. Where every gap was squeezed to one character, the columns are lost.
        sample = text[:100_000]
        tabs = max(map(len, re.findall(r"(?<!\t)\t++(?= *+\S)", sample)), default=0)
        self._tabs_to_right = max(2, (tabs + 1) // 2)
        self._has_columns = tabs > 1 or (not tabs and re.search(r" {7}\S", sample) is not None)

    def read(self, line: str, number: int) -> None:
        self._number, bare = number, line.lstrip()
        setting = _SET_POSITION.fullmatch(bare[: limits.MAX_LINE_LENGTH])
        if bare[0] in ";#" and not setting:
            if self._wants_score and self._read_score(bare):
                return
            if header := _HEADER.fullmatch(bare[:1000]):
                if not self.transcript.games:
                    self._read_header(header[1].strip().lower(), header[2])
            elif not _LOGGED.fullmatch(bare):
                self._remark.append(_MARKER.sub("", bare))
            return
        self.end_remark()
        limits.check(len(line), limits.MAX_LINE_LENGTH, limits.LINE_TOO_LONG)
        if game := _GAME_LINE.fullmatch(bare):
            self._open_game(int(game[1]))
        elif self._wants_score and self._read_score(bare):
            pass
        elif length := _LENGTH.fullmatch(bare):
            self._read_length(length[1], bare)
        elif not self.transcript.games:
            self._read_before_games(line)
        elif setting:
            self._read_setting(setting[1], bare)
        else:
            self._read_in_game(line)

    def end_remark(self) -> None:
        """Comment lines that follow each other are one comment."""
        if self._remark:
            self.transcript.remark("\n".join(self._remark))
            self._remark = []

    def _unreadable(self, text: str) -> None:
        self.transcript.add(Unreadable(line=self._number, text=text))

    def _read_header(self, key: str, value: str) -> None:
        transcript, word = self.transcript, value.strip().lower()
        on = word in ("on", "true", "yes", "1")
        if key in _DETAILS:
            transcript.details[_DETAILS[key]] = iso_date(value) if key == "eventdate" else value
        elif key in ("player 1", "player 2"):
            white, black = transcript.players
            transcript.players = (value, black) if key == "player 1" else (white, value)
        elif key == "variation" and word.replace(" ", "") == "nackgammon":
            transcript.nackgammon = True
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
        elif key.replace(" ", "") in ("cubelimit", "maxcube"):
            transcript.cube &= word != "1"
        elif key.replace(" ", "") in ("cube", "doublingcube"):
            transcript.cube &= word not in ("off", "false", "no", "none", "0")

    def _read_length(self, digits: str | None, text: str) -> None:
        if self.transcript.games:
            if digits is not None:
                spot = Entry(side=Side.WHITE, line=self._number, text=text)
                self._repeated_length = int(digits), spot
        elif digits is not None or not self._has_length:
            self.transcript.length = int(digits or 0)
            self._has_length = True

    def _read_before_games(self, line: str) -> None:
        """A title, unless it turns out that the line "Game 1" was lost."""
        if not (_NUMBER.match(line) and HOP.search(line) and self._has_length):
            self._preamble = [*self._preamble[-9:], (self._number, line.strip())]
            return
        self._open_game(1)
        any(self._read_score(text) for _number, text in reversed(self._preamble))
        self._unreadable(line)
        self._wants_score = False
        self._read_in_game(line)

    def _open_game(self, count: int | None) -> None:
        transcript = self.transcript
        if self._repeated_length is not None:
            (length, spot), self._repeated_length = self._repeated_length, None
            if length != transcript.length or count == 1:
                transcript.left_out = spot
                return
        transcript.open_game(self._number).crawford = self._crawford
        self._wants_score, self._has_wins = True, False
        self._lone_opener = self._setup = None
        if len(transcript.games) == 1:
            self._read_preamble()

    def _read_preamble(self) -> None:
        now = self._number
        for number, text in reversed(self._preamble):
            self._number = number
            if setting := _SET_POSITION.fullmatch(text):
                self._read_setting(setting[1], text)
            elif not self._has_length and (length := _ODD_LENGTH.fullmatch(text)):
                self.transcript.length, self._has_length = int(length[1]), True
                self._unreadable(text)
        self._number = now
        if not self._has_length:
            raise FormatError(N_("A line such as “7 point match” must come before the first game."))

    def _read_score(self, line: str) -> bool:
        if (found := _names_and_score(line)) is None:
            return False
        names, (left, right) = found
        if not self._has_names:
            self.transcript.players, self._has_names = names, True
        known = _bare_names(self.transcript.players)
        self._swapped = known[0] != known[1] and _bare_names(names)[::-1] == known
        self.transcript.games[-1].score = (right, left) if self._swapped else (left, right)
        self._wants_score = False
        return True

    def _read_setting(self, value: str, text: str) -> None:
        """Capitals are the left player's, and so is the cube when its exponent is negative."""
        left = Side(self._swapped)
        if (found := _SETTING.fullmatch(value)) is None:
            self._unreadable(text)
            return
        try:
            position = Position.from_board(found[1])
        except VideauError:
            self._unreadable(text)
            return
        self._setup = PositionEntry(side=left, line=self._number, text=text, sure=False)
        self._setup.position = position.flipped() if self._swapped else position
        if found[2] is not None:
            exponent = int(found[2])
            owner = None if not exponent else left if exponent < 0 else left.other
            self._setup.cube = int(found[3] or 1 << abs(exponent)), owner
        self.transcript.add(self._setup)

    def _read_in_game(self, line: str) -> None:
        game, numbered = self.transcript.games[-1], _NUMBER.match(line)
        score = None if numbered or self._wants_score else _names_and_score(line.strip())
        players = sorted(_bare_names(self.transcript.players))
        has_turns = any(isinstance(entry, TurnEntry) for entry in game.entries[:10])
        if score and sorted(_bare_names(score[0])) == players and (has_turns or game.outcome):
            # The line that opens this game is lost, but its score is here.
            self._open_game(None)
            if not self.transcript.left_out:
                self._read_score(line.strip())
                self._unreadable(line)
            return
        if numbered and int(numbered[1]) == 1 and game.outcome and has_turns and HOP.search(line):
            self._open_game(None)
            if self.transcript.left_out:
                return
        if self._wants_score:
            if not self.transcript.games[-1].entries:
                self._unreadable(line)
            if not numbered and not _RESULT.search(line):
                return
            self._wants_score = False
        # After an illegal play, GNU Backgammon runs two numbered rows together.
        for row in _JOINED_ROW.split(line):
            self._read_row(row)

    def _read_row(self, line: str) -> None:
        numbered, game = _NUMBER.match(line), self.transcript.games[-1]
        start = numbered.end() if numbered else 0
        found = list(cells(line, start))
        gap = line[start : found[0].start.start() if found else None]
        stray = gap.replace("?", "").strip()
        if not numbered and (stray or not found or _is_prose(found[0])):
            tells_result = not game.outcome and _RESULT.search(line)
            if not (tells_result or HOP.search(line)):
                if found and not game.outcome and not _is_prose(found[0]):
                    self._unreadable(line)  # It names a roll or a cube action, and may be one.
                return  # A remark or a footer.
        if stray or len(found) > 3:
            self._unreadable(stray if numbered and stray else line)
        if numbered and found and self._lone_opener is not None:
            # More turns follow, so an entry alone on the first line was the right player's.
            self._lone_opener.side = Side(not self._swapped)
            self._lone_opener = None
        for index, cell in enumerate(found):
            if len(found) > 1:
                right, placed = index % 2 > 0 if len(found) > 3 else index > 0, True
            elif "?" in gap or (stray and numbered and not self._has_columns):
                right, placed = True, True  # eXtreme Gammon's left cell, when nobody noted the dice
            else:
                right = self._starts_right(gap, cell.start.start())
                placed = self._has_columns and bool(numbered or not stray)
            side = Side(right != self._swapped)
            if stray in (names := _bare_names(self.transcript.players)) and not numbered:
                side, placed = Side(names.index(stray)), True
            self._read_cell(cell, side, placed)

    def _read_cell(self, cell: Cell, side: Side, placed: bool) -> None:
        game, entry = self.transcript.games[-1], cell.entry(side, placed)
        if entry is None:
            if self._setup is not None:
                self._setup.side = side
            return
        entry.line, entry.text = self._number, cell.text
        if not placed and not game.entries and isinstance(entry, TurnEntry):
            self._lone_opener = entry
        if isinstance(entry, WinEntry):
            if game.outcome is not None:
                entry = _merged(game.outcome, entry, self._has_wins and cell.word != "wins")
            self._has_wins |= cell.word == "wins"
        if isinstance(entry, CubeEntry) and entry.word is CubeWord.DOUBLE and self._setup:
            # Whoever redoubles owned the cube, whichever sign the line gave it.
            if self._setup.cube and self._setup.cube[1] is not None:
                self._setup.cube = self._setup.cube[0], side
            self._setup = None
        self.transcript.add(entry)
        if cell.word and HOP.search(cell.rest):
            self._unreadable(cell.text)

    def _starts_right(self, gap: str, column: int) -> bool:
        return gap.count("\t") >= self._tabs_to_right if "\t" in gap else column > _RIGHT_COLUMN


def _is_prose(cell: Cell) -> bool:
    """Such as "12:30 lunch", which starts like a roll."""
    return not cell.word and cell.rest[:1].isdigit() and not HOP.search(cell.rest)


def _names_and_score(line: str) -> tuple[tuple[str, str], tuple[int, int]] | None:
    scores = list(_SCORE.finditer(line[: limits.MAX_LINE_LENGTH]))
    if len(scores) < 2 or scores[-1].end() != len(line):
        return None
    *inner, last = scores
    first = max(inner, key=lambda found: len(found[2].expandtabs()))
    names = line[: first.start()].strip(), line[first.end() : last.start()].strip()
    return names, (int(first[1]), int(last[1]))


def _bare_names(names: tuple[str, str]) -> list[str]:
    return [without_rating(name) for name in names]


def _merged(earlier: WinEntry, later: WinEntry, earlier_decides: bool) -> WinEntry:
    """The loser's word and the winner's line tell of one result."""
    if earlier.sure and (earlier_decides or not later.sure):
        later.side, later.sure = earlier.side, True
    later.points = later.points or earlier.points
    later.ends_match |= earlier.ends_match
    return later
