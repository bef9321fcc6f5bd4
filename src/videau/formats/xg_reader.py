"""Reads eXtreme Gammon's `.xg` matches and `.xgp` positions."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from datetime import date, timedelta

from videau.formats import limits
from videau.formats.errors import FormatError
from videau.formats.transcript import (
    CubeEntry,
    CubeWord,
    Outcome,
    Setup,
    Transcript,
    Turn,
    other_game,
    position_from_signed,
)
from videau.rules import Position, Roll, Side
from videau.rules.errors import N_
from videau.rules.notation import Written

MAGIC = b"RGMH"

_TRAILER = struct.Struct("<Ii4xiii12x")  # checksum, members, index size, data size, index packed
_MEMBER = struct.Struct("<256p256xiiiIB3x")  # name, size, stored size, offset, checksum, not packed
_RECORD_SIZE = 2560
_MAX_MEMBERS = 64
_MONEY = 99999
_VARIANTS = {1: "Nackgammon", 2: "Hypergammon", 3: "Longgammon"}
_MATCH, _GAME, _CUBE, _PLAY, _GAME_END = range(5)


def read_xg(data: bytes) -> Transcript:
    """Raises `FormatError` for a file that is cut short or whose checksums fail."""
    transcript = Transcript()
    records = _records(data)
    header = next(records, None)
    if header is None or header[8] != _MATCH:
        raise _damaged()
    _read_header(header, transcript)
    for record in records:
        kind = record[8]
        if kind == _GAME:
            game = transcript.open_game()
            game.score, game.crawford = (_int(record, 12), _int(record, 16)), bool(record[20])
        elif kind in (_CUBE, _PLAY, _GAME_END) and not transcript.games:
            raise _damaged()
        elif kind == _CUBE:
            _read_cube(record, transcript)
        elif kind == _PLAY:
            _read_play(record, transcript)
        elif kind == _GAME_END and _int(record, 24) and _int(record, 28) > 0:
            transcript.add(Outcome(side=_side(record, 24), points=_int(record, 28)))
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
    transcript.players = wide(880) or short(9), wide(1138) or short(50)
    transcript.details = {"event": wide(622), "site": wide(1396), "round": wide(1654)}
    (days,) = struct.unpack_from("<d", record, 128)
    if 1 <= days < 200_000:
        transcript.details["date"] = (date(1899, 12, 30) + timedelta(int(days))).isoformat()


def _read_cube(record: bytes, transcript: Transcript) -> None:
    side, cube = _side(record, 12), _int(record, 32)
    limits.check(1 << min(abs(cube), 32), limits.MAX_CUBE, limits.NUMBER_TOO_LARGE)
    owner = _side(record, 32) if cube else None
    transcript.add(Setup(side=side, position=_board(record, 36), cube=(1 << abs(cube), owner)))
    if _int(record, 16) == 1:
        transcript.add(CubeEntry(side=side, word=CubeWord.DOUBLE))
        answers = {0: CubeWord.PASS, 1: CubeWord.TAKE, 2: CubeWord.DOUBLE}
        if answer := answers.get(_int(record, 20)):
            transcript.add(CubeEntry(side=side.other, word=answer))


def _read_play(record: bytes, transcript: Transcript) -> None:
    side, before = _side(record, 64), _board(record, 9)
    last = transcript.games[-1].entries[-1:]
    if not (last and isinstance(last[0], Setup) and last[0].position == before):
        transcript.add(Setup(side=side, position=before))
    play = (_board(record, 35) or Written(())) if record[2308] else None
    transcript.add(Turn(side=side, dice=Roll(_int(record, 100), _int(record, 104)), play=play))
