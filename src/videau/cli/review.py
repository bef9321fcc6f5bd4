"""`videau review`: each player's rating and luck, and the mistakes that mattered."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from videau import locale
from videau.cli.common import (
    ClusterOption,
    ThreadsOption,
    attempt,
    chosen_depth,
    complain,
    progress_bar,
    ready_engine,
)
from videau.cli.files import files_in, open_match
from videau.formats import Record, Situation
from videau.formats.record import is_one_position
from videau.locale import N_, _
from videau.rules import VideauError

if TYPE_CHECKING:
    from videau.engine import Engine

HELP = N_("Review match files: ratings, luck, and the worst mistakes explained.")
EXAMPLES = (
    "videau review final.mat",
    "videau review final.xg --deep --json",
    "videau review season/ --csv",
)

_SUFFIXES = {".mat", ".sgf", ".xg", ".xgp", ".txt"}
_AT_ONCE, _AT_ONCE_ON_A_CLUSTER = 16, 512  # files in memory


class _Printed(NamedTuple):
    """What is printed for a file, or else why it has no review."""

    file: str
    text: str = ""
    error: str | None = None


def review(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH…", help=N_("Match files or folders of them, or - for standard input.")
        ),
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help=N_("Print one line of JSON for each match."))
    ] = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help=N_("Print a row of CSV for each decision."))
    ] = False,
    depth: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=3,
            help=N_("Only search, to this depth. If left out: 2, and deeper where in doubt."),
        ),
    ] = None,
    deep: Annotated[
        bool,
        typer.Option(
            "--deep",
            help=N_("Use the strongest level wherever a player chose otherwise. It takes minutes."),
        ),
    ] = False,
    threads: ThreadsOption = None,
    cluster: ClusterOption = None,
) -> None:
    if as_json and as_csv:
        raise VideauError(N_("Choose --json or --csv, not both."))
    depth = chosen_depth(depth, deep)
    if as_csv or len(paths) > 1 or paths[0].is_dir():
        return _review_many(paths, as_csv, depth, threads, cluster)

    from videau.cli import review_forms
    from videau.coach import review_match

    record = open_match(paths[0])
    if is_one_position(record.match) and not as_json:
        print(_("This file holds a position and no play. To analyse it:"))
        return print(f"videau hint {Situation.of(record.match.game).xgid}")
    engine = ready_engine(threads, cluster)
    with progress_bar(_("Reviewing…"), None):
        found = review_match(record, depth=depth, engine=engine)
        text = json.dumps(review_forms.data(found)) if as_json else review_forms.text(found)
    return print(text)


def _review_many(
    paths: list[Path], as_csv: bool, depth: int | None, threads: int | None, cluster: str | None
) -> None:
    """A file that cannot be reviewed is reported, and the rest go on."""
    from videau.cli.review_forms import CSV_HEADER
    from videau.engine import batch

    files = [(file, file == path) for path in paths for file in files_in(path)]
    work = partial(_printed, locale.current().language, depth, as_csv)
    engine, records, seen, failed = ready_engine(threads, cluster), _records(files), 0, False
    if as_csv:
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        print(CSV_HEADER)
    with progress_bar(_("Reviewing…"), len(files)) as advance:
        while some := list(islice(records, _AT_ONCE_ON_A_CLUSTER if cluster else _AT_ONCE)):
            for file, text, error in batch.apply(work, some, engine=engine):
                if error is not None:
                    failed = True
                    complain(f"{file}: {error}")
                    text = "" if as_csv else json.dumps({"file": file, "error": error}) + "\n"
                print(text, end="", flush=True)
            advance(seen := seen + len(some))
    if not seen:
        raise VideauError(N_("No match file was found there."))
    if failed:
        raise typer.Exit(1)


def _records(files: list[tuple[Path, bool]]) -> Iterator[tuple[str, Record | str]]:
    """A folder's other files are passed over, unless their names say that they hold a match."""
    for file, named in files:
        name, record = str(file).encode(errors="replace").decode(), attempt(open_match, file)
        if isinstance(record, Record):
            yield name, record
        elif named or file.suffix.lower() in _SUFFIXES or not file.is_file():
            yield name, locale.current().explain(record)


def _printed(
    language: str, depth: int | None, as_csv: bool, engine: Engine, item: tuple[str, Record | str]
) -> _Printed:
    """It runs on another thread or machine, which does not know the language."""
    from videau.cli import review_forms
    from videau.coach import review_match

    locale.use(language)
    file, record = item
    if isinstance(record, str):
        return _Printed(file, error=record)
    found = attempt(partial(review_match, depth=depth, engine=engine), record)
    if isinstance(found, VideauError):
        return _Printed(file, error=locale.current().explain(found))
    if as_csv:
        return _Printed(file, review_forms.rows(file, found))
    return _Printed(file, json.dumps({"file": file} | review_forms.data(found)) + "\n")
