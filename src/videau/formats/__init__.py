"""Position IDs, pictures and match files."""

from videau.formats.errors import FormatError
from videau.formats.files import (
    Format,
    export_warnings,
    file_name,
    read_match,
    read_matches,
    write_archive,
    write_match,
)
from videau.formats.ids import Situation
from videau.formats.pasted import parse_id
from videau.formats.record import Flaw, Mark, Record
from videau.formats.svg import to_svg
from videau.formats.text import to_text

__all__ = [
    "Flaw",
    "Format",
    "FormatError",
    "Mark",
    "Record",
    "Situation",
    "export_warnings",
    "file_name",
    "parse_id",
    "read_match",
    "read_matches",
    "to_svg",
    "to_text",
    "write_archive",
    "write_match",
]
