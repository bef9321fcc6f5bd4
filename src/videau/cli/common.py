"""What several commands share: IDs as arguments, JSON lines, and a ready engine."""

from __future__ import annotations

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from videau import locale
from videau.formats import FormatError, Situation, parse_id
from videau.formats.ids import MAX_LENGTH
from videau.locale import N_, _
from videau.rules import Kind, Roll, VideauError

if TYPE_CHECKING:
    from videau.engine import Engine

IdArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="ID",
        help=N_("An XGID or a GNU Backgammon ID, or - to read one a line from standard input."),
        show_default=False,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help=N_("Print one line of JSON for each ID."))]
RulesOption = Annotated[
    Kind | None, typer.Option(help=N_("Use this rule set: an ID cannot say classic."))
]
DiceOption = Annotated[
    str | None, typer.Option(metavar="31", help=N_("Use this roll instead of the ID's."))
]
ThreadsOption = Annotated[
    int | None, typer.Option(min=1, max=1024, help=N_("How many processor cores to use."))
]
LevelOption = Annotated[
    int, typer.Option(min=1, max=5, help=N_("The computer's strength, from 1 to 5."))
]


class Answer(NamedTuple):
    """What a command has to say about one position, for programs and for people."""

    data: dict[str, Any]
    text: Callable[[], str]


def complain(sentence: str) -> None:
    print(f"videau: {sentence}", file=sys.stderr)


def for_each_id(
    words: Sequence[str],
    answer: Callable[[Situation], Answer],
    *,
    as_json: bool = False,
    rules: Kind | None = None,
    dice: str | None = None,
) -> None:
    """Answer an ID, or each line of standard input. A bad one is reported, and the rest go on."""
    roll = None if dice is None else Roll.of(dice)
    from_input = list(words) == ["-"]
    failed = False
    for number, text in _input_lines() if from_input else [(1, " ".join(words))]:
        try:
            situation = parse_id(text)
            if roll is not None:
                situation = replace(situation, dice=roll, doubled=False)
            if rules is not None:
                situation = situation.under(rules)
            data, describe = answer(situation)
        except VideauError as error:
            failed = True
            if as_json:
                print(json.dumps({"error": locale.current().explain(error)}), flush=True)
            if from_input:
                error = FormatError(N_("Line {line}: {cause}"), line=number, cause=error)
            complain(locale.current().explain(error))
            continue
        if as_json:
            used = {"xgid": situation.xgid, "rules": situation.stakes.rules.kind}
            print(json.dumps(data | used), flush=True)
        else:
            print(describe() + "\n" * from_input, flush=True)
    if failed:
        raise typer.Exit(1)


def _input_lines() -> Iterator[tuple[int, str]]:
    """Numbered lines that are not blank, as they come. A long one is cut short."""
    source = sys.stdin.buffer
    start = source.peek(2)[:2] if isinstance(source, io.BufferedReader) else b""
    encoding = "utf-16" if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
    lines = io.TextIOWrapper(source, encoding, errors="replace")
    for number, line in enumerate(iter(lambda: lines.readline(MAX_LENGTH + 2), ""), 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = lines.readline(1 << 16)
        if line.strip():
            yield number, line.rstrip("\n")
    lines.detach()


def ready_engine(threads: int | None = None) -> Engine:
    """An engine with its kernel loaded. A terminal shows the progress of the first compilation."""
    from videau.engine import Engine

    engine = Engine(threads=threads)
    if not sys.stderr.isatty():
        engine.warm_up()
        return engine

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(_("Preparing the engine…"), total=1)
        engine.warm_up(lambda fraction: progress.update(task, completed=fraction))
    return engine
