"""How much a reader accepts. Each limit is far above real files, and checked before the work."""

from videau.formats.errors import FormatError
from videau.rules.errors import N_

MEGABYTE = 1 << 20

MAX_FILE_BYTES = 64 * MEGABYTE
MAX_TEXT_BYTES = 16 * MEGABYTE  # .mat and JSON, which hold no analysis
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_ARCHIVE_BYTES = 1024 * MEGABYTE
MAX_ARCHIVE_FILES = 50_000
MAX_NESTING = 32
MAX_ENTRIES = 100_000
MAX_GAMES = 5_000
MAX_LINES = 500_000
MAX_LINE_LENGTH = 2_000
MAX_PROPERTIES = 1_000_000
MAX_CUBE = 1 << 15
MAX_POINTS = 1_000_000
MAX_NAME_LENGTH = 100
MAX_PASTED = 20_000

TOO_LARGE = N_("The file is larger than the limit of {limit} MB.")
UNPACKS_TOO_LARGE = N_("The file unpacks to more than the limit of {limit} MB.")
TOO_MANY_FILES = N_("The archive holds more than the limit of {limit} files.")
TOO_DEEP = N_("The file nests deeper than the limit of {limit} levels.")
TOO_MANY_ENTRIES = N_("The match has more than the limit of {limit} turns.")
TOO_MANY_GAMES = N_("The match has more than the limit of {limit} games.")
TOO_MANY_ITEMS = N_("The file has more than the limit of {limit} lines or fields.")
LINE_TOO_LONG = N_("The line is longer than the limit of {limit} characters.")
TEXT_TOO_LONG = N_("The text is longer than the limit of {limit} characters.")
NUMBER_TOO_LARGE = N_("A cube or a score is above the limit of {limit}.")


class ReadingLimitError(FormatError):
    """Stops a reader, where an odd spot would only be marked."""


def check(count: int, limit: int, complaint: str) -> None:
    if count > limit:
        raise ReadingLimitError(complaint, limit=limit)


def check_cube(cube: int) -> None:
    check(cube, MAX_CUBE, NUMBER_TOO_LARGE)


def check_points(points: int) -> None:
    check(points, MAX_POINTS, NUMBER_TOO_LARGE)


def check_size(size: int, limit: int, complaint: str = TOO_LARGE) -> None:
    if size > limit:
        raise ReadingLimitError(complaint, limit=limit // MEGABYTE)
