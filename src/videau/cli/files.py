"""Match files named on the command line."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from videau.formats import Record, Situation, read_match
from videau.formats.limits import MAX_FILE_BYTES
from videau.formats.record import is_one_position
from videau.locale import N_
from videau.rules import VideauError

FileArgument = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help=N_("A match file, or - for standard input."), show_default=False
    ),
]


def open_match(file: Path) -> Record:
    try:
        return read_match(sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if str(file) == "-" else file)
    except FileNotFoundError:
        raise VideauError(N_("There is no file named {name}."), name=file) from None
    except IsADirectoryError:
        raise VideauError(N_("{name} is a folder, not a file."), name=file) from None


def open_position(file: Path) -> Situation:
    match = open_match(file).match
    if not is_one_position(match):
        raise VideauError(N_("{name} holds plays, not one position: try videau review."), name=file)
    return Situation.of(match.game)
