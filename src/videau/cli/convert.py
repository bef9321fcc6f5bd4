"""`videau convert`: a match file in another format."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from videau.cli.common import complain
from videau.formats import Format, Mark, Record, export_warnings, read_match, write_match
from videau.formats.limits import MAX_FILE_BYTES
from videau.locale import N_, _
from videau.rules import VideauError

HELP = N_("Print a .mat, .txt, .sgf, .xg or .xgp match file in another format.")
EXAMPLES = (
    "videau convert final.xg --to mat > final.mat",
    "videau convert final.txt --to json",
)

FileArgument = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help=N_("A match file, or - for standard input."), show_default=False
    ),
]


def convert(
    file: FileArgument,
    to: Annotated[
        Format, typer.Option(case_sensitive=False, help=N_("The format to print."))
    ] = Format.JSON,
) -> None:
    record = open_match(file)
    text = write_match(record, to)
    for note in (*map(_spot, record.marks), *export_warnings(record, to)):
        complain(note)
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def open_match(file: Path) -> Record:
    try:
        return read_match(sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if str(file) == "-" else file)
    except FileNotFoundError:
        raise VideauError(N_("There is no file named {name}."), name=file) from None
    except IsADirectoryError:
        raise VideauError(N_("{name} is a folder, not a file."), name=file) from None


def _spot(mark: Mark) -> str:
    flaw = mark.describe() + (f" [{mark.text}]" if mark.text else "")
    if mark.line is None:
        return _("Game {game}: {flaw}", game=mark.game + 1, flaw=flaw)
    return _("Game {game}, line {line}: {flaw}", game=mark.game + 1, line=mark.line, flaw=flaw)
