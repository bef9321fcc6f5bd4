"""Match files named on the command line, and standard input."""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, cast

import typer

from videau.formats import Record, Situation, read_match
from videau.formats.decoding import decode
from videau.formats.limits import MAX_FILE_BYTES, MAX_PASTED
from videau.formats.pasted import awaits_match_id, holds_match_id_alone
from videau.formats.record import is_one_position
from videau.locale import N_
from videau.rules import VideauError

FileArgument = Annotated[
    Path,
    typer.Argument(metavar="FILE", help=N_("A match file, or - for standard input.")),
]


def open_match(file: Path) -> Record:
    try:
        return read_match(sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if str(file) == "-" else file)
    except FileNotFoundError:
        raise VideauError(N_("There is no file named {name}."), name=file) from None
    except IsADirectoryError:
        raise VideauError(N_("{name} is a folder, not a file."), name=file) from None
    except OSError as error:
        cause = error.strerror or error
        raise VideauError(N_("It cannot be read ({cause})."), cause=cause) from None


def files_in(path: Path) -> Iterator[Path]:
    """A folder's files at any depth, hidden ones aside. One that cannot be listed gives itself."""
    if not os.path.isdir(path):  # noqa: PTH112 - this one never raises
        yield path
        return
    failures: list[OSError] = []
    for folder, inner, names in os.walk(path, onerror=failures.append):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        found = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from (file for file in found if not file.is_fifo())
    yield from (Path(failure.filename) for failure in failures)


def open_position(file: Path) -> Situation:
    match = open_match(file).match
    if not is_one_position(match):
        raise VideauError(N_("{name} holds plays, not one position: try videau review."), name=file)
    return Situation.of(match.game)


def input_ids() -> Iterator[tuple[int, str]]:
    """Numbered lines that are not blank, as they come. GNU Backgammon's two lines count as one."""
    held: tuple[int, str] | None = None
    for number, line in enumerate(_input_lines(), 1):
        if not line.strip():
            continue
        if held is not None and holds_match_id_alone(line):
            yield held[0], f"{held[1]}\n{line}"
            held = None
            continue
        if held is not None:
            yield held
        held = (number, line) if awaits_match_id(line) else None
        if held is None:
            yield number, line
    if held is not None:
        yield held


def _input_lines() -> Iterator[str]:
    """A long line is cut just past the limit, so that it is refused without being kept."""
    source, begun = cast("io.BufferedReader", sys.stdin.buffer), ""
    while block := source.read1(1 << 16):
        *lines, begun = (begun[: MAX_PASTED + 1] + decode(block)).split("\n")
        yield from lines
    yield begun
