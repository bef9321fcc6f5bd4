"""Reads eXtreme Gammon's `.xg` matches and `.xgp` positions."""

import struct
import zlib
from collections.abc import Iterator
from datetime import date, timedelta

from videau.formats import limits
from videau.formats.errors import FormatError
from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    PositionEntry,
    Transcript,
    TurnEntry,
    Unreadable,
    WinEntry,
    other_game,
    position_from_signed,
)
from videau.rules import Position, Roll, Side, VideauError
from videau.rules.errors import N_
from videau.rules.notation import Written

MAGIC = b"RGMH"

_TRAILER = struct.Struct("<Ii4xiii12x")  # checksum, members, index size, data size, index packed
_MEMBER = struct.Struct("<256p256xiiiIB3x")  # name, size, stored size, offset, checksum, not packed
_RECORD_SIZE = 2560
_MAX_MEMBERS = 64
_MONEY = 99999
_VARIANTS = {1: "Nackgammon", 2: "Hypergammon", 3: "Longgammon"}
_ANSWERS = {0: CubeWord.PASS, 1: CubeWord.TAKE, 2: CubeWord.DOUBLE}
_MATCH, _GAME, _CUBE, _PLAY, _GAME_END = range(5)


def read_xg(data: bytes) -> Transcript:
    """Raises `FormatError` for a file that is cut short or whose checksums fail."""
    transcript = Transcript()
    records = _records(data)
    header = next(records, None)
    if header is None or header[8] != _MATCH:
        raise _damaged()
    _read_header(header, transcript)
    games = _Games(transcript, _int(header, 552))
    for record in records:
        if record[8] in (_CUBE, _PLAY, _GAME_END) and not transcript.games:
            raise _damaged()
        try:
            games.read(record)
        except limits.ReadingLimitError:
            raise
        except VideauError:
            transcript.add(Unreadable())
    return transcript


def _damaged() -> FormatError:
    return FormatError(N_("This eXtreme Gammon file is damaged or cut short."))


def _records(data: bytes) -> Iterator[bytes]:
    """Find the member that holds the records, working back from the end of the file."""
    end = len(data) - _TRAILER.size
    if end < 0:
        raise _damaged()
    checksum, count, index_size, data_size, packed = _TRAILER.unpack_from(data, end)
    start = end - index_size - data_size
    if min(index_size, data_size, start) < 0 or not 0 < count <= _MAX_MEMBERS:
        raise _damaged()
    if zlib.crc32(data[start:end]) != checksum:
        raise _damaged()
    index = _pieces(data[end - index_size : end], bool(packed), count * _MEMBER.size, _MEMBER.size)
    for name, size, stored_size, offset, expected, plain in map(_MEMBER.unpack, index):
        if name.lower() == b"temp.xg" and min(size, stored_size, offset) >= 0:
            limits.check_size(size, limits.MAX_UNPACKED_BYTES, limits.UNPACKS_TOO_LARGE)
            stored = data[start + offset : start + offset + stored_size]
            running = 0
            for record in _pieces(stored, not plain, size, _RECORD_SIZE):
                running = zlib.crc32(record, running)
                yield record
            if running == expected:
                return
            break
    raise _damaged()


def _pieces(stored: bytes, packed: bool, size: int, piece_size: int) -> Iterator[bytes]:
    """`size` bytes in equal pieces, unpacked little by little so that memory stays small."""
    unpacker, pending, step = zlib.decompressobj(), b"", 4096
    for at in range(0, len(stored), step):
        try:
            chunk = stored[at : at + step]
            pending += unpacker.decompress(chunk) if packed else chunk
        except zlib.error:
            raise _damaged() from None
        if len(pending) > size:
            raise _damaged()
        whole = len(pending) - len(pending) % piece_size
        for offset in range(0, whole, piece_size):
            yield pending[offset : offset + piece_size]
        size, pending = size - whole, pending[whole:]
        if unpacker.eof:
            break
    if size:
        raise _damaged()


def _int(record: bytes, offset: int) -> int:
    return int.from_bytes(record[offset : offset + 4], "little", signed=True)


def _side(record: bytes, offset: int) -> Side:
    return Side.WHITE if _int(record, offset) > 0 else Side.BLACK


def _board(record: bytes, offset: int) -> Position | None:
    counts = struct.unpack_from("26b", record, offset)
    return position_from_signed(counts) if any(counts) else None


def _read_header(record: bytes, transcript: Transcript) -> None:
    def wide(offset: int) -> str:
        if _int(record, 552) < 24:
            return ""
        return record[offset : offset + 258].decode("utf-16-le", "replace").partition("\0")[0]

    def short(offset: int) -> str:
        return record[offset + 1 : offset + 1 + min(record[offset], 40)].decode("cp1252", "replace")

    if variant := _int(record, 96):
        raise other_game(_VARIANTS.get(variant, "?"))
    transcript.length = 0 if _int(record, 92) == _MONEY else _int(record, 92)
    transcript.jacoby, transcript.beavers = bool(record[101]), bool(record[102])
    transcript.cube = _int(record, 552) < 24 or _int(record, 612) != 0
    transcript.players = wide(880) or short(9), wide(1138) or short(50)
    transcript.details = {"event": wide(622), "site": wide(1396), "round": wide(1654)}
    (days,) = struct.unpack_from("<d", record, 128)
    if 1 <= days < 200_000:
        transcript.details["date"] = (date(1899, 12, 30) + timedelta(int(days))).isoformat()


class _Games:
    """Records count the cube from 1 even after automatic doubles, which the game's header gives."""

    def __init__(self, transcript: Transcript, version: int) -> None:
        self._transcript, self._version = transcript, version
        self._automatic = 0
        self._cube = 1  # as the records count it

    def read(self, record: bytes) -> None:
        if record[8] == _GAME:
            self._read_start(record)
        elif record[8] == _CUBE:
            self._read_cube(record)
        elif record[8] == _PLAY:
            self._read_play(record)
        elif record[8] == _GAME_END and _int(record, 24) and _int(record, 28) > 0:
            self._read_end(record)

    def _read_start(self, record: bytes) -> None:
        game = self._transcript.open_game()
        game.score, game.crawford = (_int(record, 12), _int(record, 16)), bool(record[20])
        counted = self._version >= 26 and not self._transcript.length
        self._automatic, self._cube = max(_int(record, 64), 0) * counted, 1
        if self._automatic:
            cube = self._value(0), None
            self._transcript.add(PositionEntry(side=Side.WHITE, sure=False, cube=cube))

    def _value(self, exponent: int) -> int:
        value = 1 << min(exponent + self._automatic, 32)
        limits.check_cube(value)
        return value

    def _read_cube(self, record: bytes) -> None:
        side, exponent = _side(record, 12), _int(record, 32)
        cube = self._value(abs(exponent)), _side(record, 32) if exponent else None
        self._cube = 1 << abs(exponent)
        self._set(PositionEntry(side=side, position=_board(record, 36), cube=cube))
        if _int(record, 16) != 1:
            return
        self._transcript.add(CubeEntry(side=side, word=CubeWord.DOUBLE))
        for offset in (20, 24, 28):  # the answers to the double, to a beaver and to a raccoon
            side, answer = side.other, _ANSWERS.get(_int(record, offset))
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
            entries.pop()
        self._transcript.add(setup)

    def _read_play(self, record: bytes) -> None:
        side = _side(record, 64)
        self._set(PositionEntry(side=side, position=_board(record, 9)))
        play = (_board(record, 35) or Written(())) if record[2308] else None
        dice = _int(record, 100), _int(record, 104)
        if play is not None or any(dice):
            self._transcript.add(TurnEntry(side=side, dice=Roll(*dice), play=play))

    def _read_end(self, record: bytes) -> None:
        points, size = _int(record, 28), max(_int(record, 32) % 100, 1)
        if points == self._cube * size:
            points <<= self._automatic
        self._transcript.add(WinEntry(side=_side(record, 24), points=points))
