"""`videau convert`: a match file in another format."""

import sys
from typing import Annotated

import typer

from videau.cli.common import complain
from videau.cli.files import FileArgument, open_match
from videau.formats import Format, Mark, export_warnings, write_match
from videau.locale import N_, _

HELP = N_("Print a .mat, .txt, .sgf, .xg or .xgp match file in another format.")
EXAMPLES = (
    "videau convert final.xg --to mat > final.mat",
    "videau convert final.txt --to json",
)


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
    if record.is_incomplete:
        complain(_("The record is incomplete: it stops before the end of the match."))
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def _spot(mark: Mark) -> str:
    flaw = mark.describe() + (f" [{mark.text}]" if mark.text else "")
    if mark.line is None:
        return _("Game {game}: {flaw}", game=mark.game + 1, flaw=flaw)
    return _("Game {game}, line {line}: {flaw}", game=mark.game + 1, line=mark.line, flaw=flaw)
