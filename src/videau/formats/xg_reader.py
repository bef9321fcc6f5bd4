"""Reads eXtreme Gammon's `.xg` matches and `.xgp` positions."""

import struct
from datetime import date, timedelta

from videau.formats import limits
from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    PositionEntry,
    Transcript,
    TurnEntry,
    Unreadable,
    WinEntry,
    other_game,
)
from videau.formats.xg_annotations import XgAnnotations
from videau.formats.xg_container import XgContainer, board, damaged, integer
from videau.rules import Roll, Side, VideauError
from videau.rules.notation import Written

_RECORD_SIZE = 2560
_MONEY = 99999
_NACKGAMMON = 1
_VARIANTS = {2: "Hypergammon", 3: "Longgammon"}
_ANSWERS = {0: CubeWord.PASS, 1: CubeWord.TAKE, 2: CubeWord.DOUBLE}
_MATCH, _GAME, _CUBE, _PLAY, _GAME_END = range(5)


def read_xg(data: bytes) -> Transcript:
    """Raises `FormatError` for a file that is cut short or whose checksums fail."""
    transcript, container = Transcript(), XgContainer(data)
    records = container.pieces(b"temp.xg", limits.MAX_UNPACKED_BYTES, _RECORD_SIZE)
    header = next(records, None)
    if header is None or header[8] != _MATCH:
        raise damaged()
    _read_header(header, transcript)
    said = XgAnnotations(container)
    transcript.comments += said.comments(header, 576, 580)
    games = _Games(transcript, integer(header, 552), said)
    for record in records:
        if record[8] in (_CUBE, _PLAY, _GAME_END) and not transcript.games:
            raise damaged()
        try:
            games.read(record)
        except limits.ReadingLimitError:
            raise
        except VideauError:
            transcript.add(Unreadable())
    if said.is_damaged and transcript.games:
        transcript.games[0].entries.insert(0, Unreadable())
    return transcript


def _side(record: bytes, offset: int) -> Side:
    return Side.WHITE if integer(record, offset) > 0 else Side.BLACK


def _read_header(record: bytes, transcript: Transcript) -> None:
    def wide(offset: int) -> str:
        if integer(record, 552) < 24:
            return ""
        return record[offset : offset + 258].decode("utf-16-le", "replace").partition("\0")[0]

    def short(offset: int) -> str:
        return record[offset + 1 : offset + 1 + min(record[offset], 40)].decode("cp1252", "replace")

    if (variant := integer(record, 96)) not in (0, _NACKGAMMON):
        raise other_game(_VARIANTS.get(variant, "?"))
    transcript.nackgammon = variant == _NACKGAMMON
    transcript.length = 0 if integer(record, 92) == _MONEY else integer(record, 92)
    transcript.jacoby, transcript.beavers = bool(record[101]), bool(record[102])
    transcript.cube = integer(record, 552) < 24 or integer(record, 612) != 0
    transcript.players = wide(880) or short(9), wide(1138) or short(50)
    transcript.details = {"event": wide(622), "site": wide(1396), "round": wide(1654)}
    (days,) = struct.unpack_from("<d", record, 128)
    if 1 <= days < 200_000:
        transcript.details["date"] = (date(1899, 12, 30) + timedelta(int(days))).isoformat()


class _Games:
    """Records count the cube from 1 even after automatic doubles, which the game's header gives."""

    def __init__(self, transcript: Transcript, version: int, said: XgAnnotations) -> None:
        self._transcript, self._version, self._said = transcript, version, said
        self._automatic = 0
        self._cube = 1  # as the records count it

    def read(self, record: bytes) -> None:
        if record[8] == _GAME:
            self._read_start(record)
        elif record[8] == _CUBE:
            self._read_cube(record)
        elif record[8] == _PLAY:
            self._read_play(record)
        elif record[8] == _GAME_END and integer(record, 24) and integer(record, 28) > 0:
            self._read_end(record)

    def _read_start(self, record: bytes) -> None:
        game = self._transcript.open_game()
        game.score, game.crawford = (integer(record, 12), integer(record, 16)), bool(record[20])
        game.comments += self._said.comments(record, 56, 60)
        counted = self._version >= 26 and not self._transcript.length
        self._automatic, self._cube = max(integer(record, 64), 0) * counted, 1
        if self._automatic:
            cube = self._value(0), None
            self._transcript.add(PositionEntry(side=Side.WHITE, sure=False, cube=cube))

    def _value(self, exponent: int) -> int:
        value = 1 << min(exponent + self._automatic, 32)
        limits.check_cube(value)
        return value

    def _read_cube(self, record: bytes) -> None:
        side, exponent = _side(record, 12), integer(record, 32)
        cube = self._value(abs(exponent)), _side(record, 32) if exponent else None
        self._cube = 1 << abs(exponent)
        setup = PositionEntry(side=side, position=board(record, 36), cube=cube)
        setup.comments, setup.rollout = self._said.comments(record, 292), self._said.of_cube(record)
        self._set(setup)
        if integer(record, 16) != 1:
            return
        self._transcript.add(CubeEntry(side=side, word=CubeWord.DOUBLE))
        for offset in (20, 24, 28):  # the answers to the double, to a beaver and to a raccoon
            side, answer = side.other, _ANSWERS.get(integer(record, offset))
            if answer is not None:
                self._transcript.add(CubeEntry(side=side, word=answer))
            if answer in (CubeWord.TAKE, CubeWord.DOUBLE):
                self._cube *= 2
            if answer is not CubeWord.DOUBLE:
                break

    def _set(self, setup: PositionEntry) -> None:
        """Two set-ups in a row describe one moment."""
        entries = self._transcript.games[-1].entries
        if entries and isinstance(last := entries[-1], PositionEntry):
            setup.position, setup.cube = setup.position or last.position, setup.cube or last.cube
            last.comments += setup.comments
            setup.comments, setup.rollout = last.comments, setup.rollout or last.rollout
            entries.pop()
        self._transcript.add(setup)

    def _read_play(self, record: bytes) -> None:
        side, before = _side(record, 64), board(record, 9)
        self._set(PositionEntry(side=side, position=before))
        play = (board(record, 35) or Written(())) if record[2308] else None
        dice = integer(record, 100), integer(record, 104)
        if play is not None or any(dice):
            turn = TurnEntry(side=side, dice=Roll(*dice), play=play)
            if before is not None:
                seen = before if side is Side.WHITE else before.flipped()
                turn.rollout = self._said.of_play(record, seen, Roll(*dice))
            self._transcript.add(turn)
        self._transcript.games[-1].entries[-1].comments += self._said.comments(record, 2524)

    def _read_end(self, record: bytes) -> None:
        points, size = integer(record, 28), max(integer(record, 32) % 100, 1)
        if points == self._cube * size:
            points <<= self._automatic
        self._transcript.add(WinEntry(side=_side(record, 24), points=points))
