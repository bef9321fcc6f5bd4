"""`videau play`: a game or a match against the computer, with typed moves."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from videau.cli.common import Database, LevelOption, complain, open_store, ready_engine
from videau.formats import Format, Record, write_match
from videau.locale import N_, _
from videau.rules import Kind, Rules, VideauError

if TYPE_CHECKING:
    from videau.store import Store

HELP = N_("Play against the computer in the terminal, typing your moves.")
EXAMPLES = ("videau play", "videau play --level 5 --length 7 --save final.mat")


def play(
    level: LevelOption = 2,
    rules: Annotated[
        Kind | None, typer.Option(help=N_("The rule set: classic unless there is a length."))
    ] = None,
    length: Annotated[
        int | None, typer.Option(min=1, max=25, help=N_("Play a match to this many points."))
    ] = None,
    seed: Annotated[int | None, typer.Option(help=N_("Make the dice repeatable."))] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=N_("Save to a new .mat, .sgf or .json file.")),
    ] = None,
    database: Database = None,
) -> None:
    kind = rules or (Kind.MATCH if length else Kind.CLASSIC)
    terms = Rules(kind, length or (5 if kind is Kind.MATCH else 0))
    to = _claim(save) if save else None

    import asyncio

    from videau.app.sitting import sit_down
    from videau.cli.terminal import Terminal

    with _history(database, needed=save is None) as (store, kept), asyncio.Runner() as runner:
        engine = ready_engine()
        table = runner.run(sit_down(store, engine, terms, level, seed))
        terminal = Terminal(table, engine)
        try:
            # `runner.run` would hold back a Ctrl-C that is typed at the prompt.
            runner.get_loop().run_until_complete(terminal.run(kept=kept))
        finally:
            if save and to:
                file = Record(table.record.match, (_("You"), f"Videau {level}"))
                save.write_text(write_match(file, to), encoding="utf-8")


@contextmanager
def _history(database: str | None, *, needed: bool) -> Iterator[tuple[Store, bool]]:
    """The store, and whether it lasts: a game that goes to a file can do without the database."""
    from videau.store import Store

    with ExitStack() as stack:
        try:
            opened = stack.enter_context(open_store(database)), True
        except VideauError as error:
            if needed:
                raise
            complain(error)
            folder = Path(stack.enter_context(TemporaryDirectory()))
            opened = stack.enter_context(closing(Store.open(folder))), False
        yield opened


def _claim(path: Path) -> Format:
    """Find out before the game, not after, that it cannot be saved."""
    extension = path.suffix.lower().removeprefix(".")
    if extension not in tuple(Format):
        raise VideauError(N_("The file's name must end in .mat, .sgf or .json."))
    if path.exists():
        raise VideauError(N_("{path} already exists. Choose another name."), path=path)
    path.touch()
    path.unlink()
    return Format(extension)
