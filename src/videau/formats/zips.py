"""Zip archives, read one member at a time."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from videau.formats import limits
from videau.formats.errors import FormatError
from videau.formats.record import clean_text
from videau.rules.errors import N_

_MAGICS = (b"PK\x03\x04", b"PK\x05\x06")
_INDEX_ENTRY = b"PK\x01\x02"
_DAMAGED = N_("The archive is damaged, encrypted or packed in an unusual way.")
_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
    ValueError,
    OverflowError,
)


def is_zip(start: bytes) -> bool:
    return start.startswith(_MAGICS)


class Member:
    """A file of an open archive. Nothing is unpacked until `read`."""

    def __init__(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> None:
        self._archive, self._info = archive, info
        self.name = clean_text(info.filename)
        self.size = info.file_size

    def read(self) -> bytes:
        """Raises `FormatError`, which leaves the other members readable."""
        limits.check_size(self.size, limits.MAX_FILE_BYTES)
        # zipfile bounds what it unpacks for these two methods only.
        if self._info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FormatError(_DAMAGED)
        try:
            with self._archive.open(self._info) as file:
                return file.read(self.size + 1)
        except _ERRORS:
            raise FormatError(_DAMAGED) from None


@contextmanager
def members(file: BinaryIO) -> Iterator[list[Member]]:
    """The files of an archive, without its folders and hidden files. `file` must be seekable."""
    # zipfile loads the whole index at once, so its entries are counted first.
    file.seek(0)
    entries = 0
    while block := file.read(limits.MEGABYTE):
        entries += block.count(_INDEX_ENTRY)
        limits.check(entries, limits.MAX_ARCHIVE_FILES, limits.TOO_MANY_FILES)
    try:
        archive = zipfile.ZipFile(file)
    except _ERRORS:
        raise FormatError(_DAMAGED) from None
    with archive:
        found = [
            Member(archive, info)
            for info in archive.infolist()
            if info.filename.rpartition("/")[2][:1] not in ("", ".")
        ]
        if not found:
            raise FormatError(N_("The file is empty."))
        total = sum(member.size for member in found)
        limits.check_size(total, limits.MAX_ARCHIVE_BYTES, limits.UNPACKS_TOO_LARGE)
        yield found
