"""Match files in and out: bytes to a `Record`, whatever the format and encoding, and back."""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NoReturn

from videau.formats import limits, writers, zips
from videau.formats.decoding import decode
from videau.formats.errors import FormatError, at_line
from videau.formats.json_format import read_json, write_json
from videau.formats.mat_reader import SIGN, read_mat
from videau.formats.record import Record, clean_text
from videau.formats.reenact import reenact
from videau.formats.sgf_reader import TREE_START, read_sgf
from videau.formats.xg_container import MAGIC
from videau.formats.xg_reader import read_xg
from videau.locale import Translator, current
from videau.rules import Match, VideauError
from videau.rules.errors import N_, excerpt, wrong_type

_TREE_LINE = re.compile(rf"^[^\S\n]*+{TREE_START.pattern}", re.MULTILINE)
_PROGRESS = re.compile(r"progress/.*\.json")
_HEAD_BYTES = 1 << 17


class Format(StrEnum):
    """The formats that Videau writes; each value is the file's extension."""

    JSON = "json"
    MAT = "mat"
    SGF = "sgf"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise FormatError(N_("Videau writes json, mat and sgf, not “{text}”."), text=excerpt(value))


def read_match(source: bytes | str | os.PathLike[str]) -> Record:
    """Read a match from a file's bytes or its path, telling the format from the content.

    Raises `FormatError`, with the line and the cause, for a file that holds no match.
    """
    if not isinstance(source, bytes | bytearray):
        if not isinstance(source, str | os.PathLike):
            raise wrong_type("source", "a file's bytes or its path", source)
        if isinstance(source, str) and "\n" in source:
            raise TypeError("a str is taken for a path: give a file's text as text.encode()")
        with Path(source).open("rb") as file:
            source = file.read(limits.MAX_FILE_BYTES + 1)
    limits.check_size(len(source), limits.MAX_FILE_BYTES)
    try:
        return _read(bytes(source))
    except FormatError:
        raise
    except VideauError as error:
        raise at_line(None, error) from None


def _read(data: bytes) -> Record:
    if data.startswith(MAGIC):
        return reenact(read_xg(data))
    if zips.is_zip(data):
        raise FormatError(N_("This is an archive, not one match: unpack it first."))
    if len(data) > _HEAD_BYTES:
        _reader(decode(data[:_HEAD_BYTES]))  # Refuses a photograph or a film without decoding it.
    text = decode(data)
    limits.check(text.count("\n"), limits.MAX_LINES, limits.TOO_MANY_ITEMS)
    return _reader(text)(text)


def _reader(text: str) -> Callable[[str], Record]:
    if not text.strip():
        raise FormatError(N_("The file is empty."))
    if re.match(r'\s*+\{\s*+"', text):
        return read_json
    # Either format may quote the other in a title or a name, but not at the start of a line.
    if SIGN.search(text) and not _TREE_LINE.search(text):
        return lambda whole: reenact(read_mat(whole))
    if TREE_START.search(text):
        return lambda whole: reenact(read_sgf(whole))
    raise FormatError(N_("This is not a match file: Videau reads .mat, .txt, .sgf, .xg and .xgp."))


def read_matches(name: str, data: bytes) -> Iterator[tuple[str, Record | FormatError]]:
    """Read a match file, or each file of a zip archive, with its name. Never raises.

    A file that cannot be read gives its error in place of a record, and the others go on.
    """
    name = clean_text(name)
    try:
        limits.check_size(len(data), limits.MAX_FILE_BYTES)
        if not zips.is_zip(data):
            yield name, read_match(data)
            return
        with zips.members(io.BytesIO(data)) as members:
            # Videau's own archives keep drills and lessons beside the matches.
            yield from (_read_member(one) for one in members if not _PROGRESS.fullmatch(one.name))
    except FormatError as error:
        yield name, error


def _read_member(member: zips.Member) -> tuple[str, Record | FormatError]:
    try:
        return member.name, read_match(member.read())
    except FormatError as error:
        return member.name, error


def write_match(record: Record | Match, to: Format | str) -> str:
    """The text of a `json`, `mat` or `sgf` file, to be saved as UTF-8. See `export_warnings`."""
    write = {Format.JSON: write_json, Format.MAT: writers.write_mat, Format.SGF: writers.write_sgf}
    return write[Format(to)](_as_record(record))


def _as_record(record: Record | Match) -> Record:
    if not isinstance(record, Record | Match):
        raise wrong_type("record", "a Record or a Match", record)
    return record if isinstance(record, Record) else Record(record)


def export_warnings(
    record: Record | Match, to: Format | str, translator: Translator | None = None
) -> tuple[str, ...]:
    """A sentence for each thing in this match that the format cannot hold. JSON holds all."""
    if Format(to) is Format.JSON:
        return ()
    return tuple(map((translator or current()).gettext, writers.losses(_as_record(record), to)))


def file_name(record: Record, to: Format | str) -> str:
    """A name that every system accepts, such as `2026-03-14_Ann-Bob.mat`."""
    date = _name_part(record.date, 30)
    white, black = (_name_part(name, 90) for name in record.players)
    stem = f"{date}_{white}-{black}".lstrip("_-") if white or black else "match"
    return f"{stem}.{Format(to)}"


def _name_part(text: str, most_bytes: int) -> str:
    """Letters with their marks, and digits. File systems allow a name 255 bytes in all."""
    kept = [char for char in text if char in "-_" or unicodedata.category(char)[0] in "LMN"]
    return "".join(kept[:30]).encode()[:most_bytes].decode(errors="ignore")


def write_archive(records: Iterable[Record | Match], to: Format | str = Format.JSON) -> bytes:
    """A zip with one file for each match."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, record in enumerate(map(_as_record, records), 1):
            name, text = file_name(record, to), write_match(record, to)
            archive.writestr(f"{number:05}_{name}", text.encode(errors="replace"))
    return buffer.getvalue()
