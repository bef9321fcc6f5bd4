"""What several commands share: arguments, JSON lines, the store and a ready engine."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

import typer

from videau import locale
from videau.cli.files import input_ids, open_position
from videau.engine.limits import DEEP, MAX_DEPTH
from videau.formats import Situation, parse_id
from videau.formats.errors import at_line
from videau.locale import N_, _
from videau.rules import Kind, Roll, VideauError

if TYPE_CHECKING:
    from videau.engine import Engine
    from videau.store import Store

T = TypeVar("T")

IdArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="ID",
        help=N_("An XGID, a GNU Backgammon ID or an .xgp file; - reads IDs from standard input."),
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help=N_("Print one line of JSON for each ID."))]
RulesOption = Annotated[
    Kind | None, typer.Option(help=N_("Use this rule set instead of the ID's."))
]
DiceOption = Annotated[
    str | None, typer.Option(metavar="31", help=N_("Use this roll instead of the ID's."))
]
ThreadsOption = Annotated[
    int | None, typer.Option(min=1, max=1024, help=N_("How many processor cores to use."))
]
ClusterOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help=N_("Share the work through this Dask scheduler.")),
]
SeedOption = Annotated[int, typer.Option(min=0, help=N_("The same seed gives the same dice."))]
CubelessOption = Annotated[bool, typer.Option("--cubeless", help=N_("Play without a cube."))]
DepthOption = Annotated[
    int, typer.Option(min=0, max=MAX_DEPTH, help=N_("Depth at which the games are played."))
]
PortOption = Annotated[
    int, typer.Option(min=0, max=65535, help=N_("The port to listen on; 0 picks a free one."))
]
NewFileArgument = Annotated[Path, typer.Argument(help=N_("The file to create."))]
AsJson = Annotated[bool, typer.Option("--json", help=N_("Print JSON."))]
Database = Annotated[
    str | None,
    typer.Option(
        envvar="VIDEAU_DATABASE",
        show_envvar=False,
        metavar="URL",
        help=N_("Use this PostgreSQL database, not the SQLite file. Also VIDEAU_DATABASE."),
    ),
]
LevelOption = Annotated[
    int, typer.Option(min=1, max=6, help=N_("The computer's strength, from 1 to 6."))
]


class Printout(NamedTuple):
    """What a command has to say about one position, for programs and for people."""

    data: dict[str, Any]
    text: Callable[[], str]


def complain(what: str | VideauError) -> None:
    sentence = what if isinstance(what, str) else locale.current().explain(what)
    print(f"videau: {sentence}", file=sys.stderr)


def open_store(database: str | None) -> closing[Store]:
    from videau.store import Store, data_folder

    return closing(Store.open(database or data_folder()))


def for_each_id(
    words: Sequence[str],
    answer: Callable[[Situation], Printout],
    *,
    as_json: bool = False,
    rules: Kind | None = None,
    dice: str | None = None,
    prepare: Callable[[list[Situation]], object] | None = None,
) -> None:
    """Answer an ID, or each line of standard input. A bad one is reported, and the rest go on.

    With `prepare`, all the input is read first, and it is shown the good positions.
    """
    roll = None if dice is None else Roll.of(dice)
    from_input = list(words) == ["-"]
    lines = input_ids() if from_input else [(1, _given(words))]
    items: Iterable[tuple[int, Situation | VideauError]]
    items = ((number, attempt(_situation, text, roll, rules)) for number, text in lines)
    if prepare is not None:
        items = list(items)
        prepare([item for _number, item in items if isinstance(item, Situation)])
    failed = False
    for number, item in items:
        outcome = attempt(answer, item) if isinstance(item, Situation) else item
        if isinstance(outcome, VideauError):
            failed = True
            if as_json:
                print(json.dumps({"error": locale.current().explain(outcome)}), flush=True)
            complain(at_line(number, outcome) if from_input else outcome)
        elif as_json and isinstance(item, Situation):
            used = {"xgid": item.xgid, "rules": item.stakes.rules.kind}
            print(json.dumps(outcome.data | used), flush=True)
        else:
            print(outcome.text() + "\n" * from_input, flush=True)
    if failed:
        raise typer.Exit(1)


def attempt(function: Callable[..., T], *arguments: object) -> T | VideauError:
    """The result of a call, or the error that bad input caused."""
    try:
        return function(*arguments)
    except VideauError as error:
        return error


def read_situation(words: Sequence[str], dice: str | None, rules: Kind | None) -> Situation:
    return _situation(_given(words), None if dice is None else Roll.of(dice), rules)


def _given(words: Sequence[str]) -> str | Path:
    joined = " ".join(words)
    return Path(joined) if joined.lower().endswith(".xgp") else joined


def _situation(text: str | Path, roll: Roll | None, rules: Kind | None) -> Situation:
    situation = open_position(text) if isinstance(text, Path) else parse_id(text)
    if roll is not None:
        situation = replace(situation, dice=roll, doubled=False)
    return situation if rules is None else situation.under(rules)


@contextmanager
def progress_bar(label: str, total: float | None) -> Iterator[Callable[[float], object]]:
    """Yields a function to tell how much is done. Only a terminal shows it."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(label, total=total)
        yield lambda done: progress.update(task, completed=done)


def chosen_depth(depth: int | None, deep: bool) -> int | None:
    if deep and depth is not None:
        raise VideauError(N_("Choose --deep or --depth, not both."))
    return DEEP if deep else depth


@cache
def ready_engine(threads: int | None = None, cluster: str | None = None) -> Engine:
    """An engine with its kernel loaded, or compiled the first time."""
    from videau.engine import Engine

    engine = Engine(threads=threads, cluster=cluster)
    with progress_bar(_("Preparing the engine…"), 1) as advance:
        engine.warm_up(advance)
    return engine


def columns(rows: Sequence[Sequence[str]]) -> str:
    """A table whose first column is aligned to the left and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )
