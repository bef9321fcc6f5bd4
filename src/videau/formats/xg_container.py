"""The packed members of an eXtreme Gammon file."""

import struct
import zlib
from collections.abc import Iterator

from videau.formats import limits
from videau.formats.errors import FormatError
from videau.formats.transcript import position_from_signed
from videau.rules import Position
from videau.rules.errors import N_

MAGIC = b"RGMH"

_TRAILER = struct.Struct("<Ii4xiii12x")  # checksum, members, index size, data size, index packed
_MEMBER = struct.Struct("<256p256xiiiIB3x")  # name, size, stored size, offset, checksum, not packed
_MAX_MEMBERS = 64


def damaged() -> FormatError:
    return FormatError(N_("This eXtreme Gammon file is damaged or cut short."))


class XgContainer:
    """Its index is at the end. Raises `FormatError` if it is cut short or its checksum fails."""

    def __init__(self, data: bytes) -> None:
        end = len(data) - _TRAILER.size
        if end < 0:
            raise damaged()
        checksum, count, index_size, data_size, packed = _TRAILER.unpack_from(data, end)
        start = end - index_size - data_size
        if min(index_size, data_size, start) < 0 or not 0 < count <= _MAX_MEMBERS:
            raise damaged()
        if zlib.crc32(data[start:end]) != checksum:
            raise damaged()
        stored = data[end - index_size : end]
        index = _pieces(stored, bool(packed), count * _MEMBER.size, _MEMBER.size)
        self._data = memoryview(data)[start:]
        self._members = {name.lower(): facts for name, *facts in map(_MEMBER.unpack, index)}

    def pieces(self, name: bytes, limit: int, piece_size: int | None = None) -> Iterator[bytes]:
        """A member in equal pieces, or else whole; nothing if there is none of that name."""
        if name not in self._members:
            return
        size, stored_size, offset, expected, plain = self._members[name]
        if min(size, stored_size, offset) < 0:
            raise damaged()
        limits.check_size(size, limit, limits.UNPACKS_TOO_LARGE)
        stored, running = bytes(self._data[offset : offset + stored_size]), 0
        for piece in _pieces(stored, not plain, size, piece_size or size or 1):
            running = zlib.crc32(piece, running)
            yield piece
        if running != expected:
            raise damaged()


def _pieces(stored: bytes, packed: bool, size: int, piece_size: int) -> Iterator[bytes]:
    """`size` bytes in equal pieces, unpacked little by little so that memory stays small."""
    unpacker, pending, step = zlib.decompressobj(), bytearray(), 4096
    for at in range(0, len(stored), step):
        try:
            chunk = stored[at : at + step]
            pending += unpacker.decompress(chunk) if packed else chunk
        except zlib.error:
            raise damaged() from None
        if len(pending) > size:
            raise damaged()
        whole = len(pending) - len(pending) % piece_size
        for offset in range(0, whole, piece_size):
            yield bytes(pending[offset : offset + piece_size])
        size -= whole
        del pending[:whole]
        if unpacker.eof:
            break
    if size:
        raise damaged()


def integer(record: bytes, offset: int) -> int:
    return int.from_bytes(record[offset : offset + 4], "little", signed=True)


def board(record: bytes, offset: int) -> Position | None:
    counts = struct.unpack_from("26b", record, offset)
    return position_from_signed(counts) if any(counts) else None
