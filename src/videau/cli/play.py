"""`videau play`: a game or a match against the computer, with typed moves."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from videau.cli.common import (
    Database,
    DiceOption,
    LevelOption,
    complain,
    open_store,
    read_situation,
    ready_engine,
)
from videau.formats import Format, Record, write_match
from videau.locale import N_, _
from videau.rules import Kind, Match, Rules, Side, VideauError

if TYPE_CHECKING:
    from videau.store import Store

HELP = N_("Play against the computer in the terminal, typing your moves.")
EXAMPLES = (
    "videau play",
    "videau play --level 5 --length 7 --save final.mat",
    "videau play XGID=-b----E-C---eE---c-e----B-:0:0:1:31:2:4:0:7:10 --side black",
)


class SideName(StrEnum):
    WHITE = "white"
    BLACK = "black"


def play(
    position: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ID",
            help=N_("Play on from an XGID, a GNU Backgammon ID or an .xgp file."),
            show_default=False,
        ),
    ] = None,
    side: Annotated[
        SideName | None,
        typer.Option(help=N_("Your side: the one that decides first, if left out.")),
    ] = None,
    level: LevelOption = 2,
    rules: Annotated[
        Kind | None,
        typer.Option(help=N_("The rule set: classic unless there is a length or an ID.")),
    ] = None,
    length: Annotated[
        int | None, typer.Option(min=1, max=25, help=N_("Play a match to this many points."))
    ] = None,
    nackgammon: Annotated[
        bool, typer.Option("--nackgammon", help=N_("Open every game from the Nackgammon start."))
    ] = False,
    dice: DiceOption = None,
    seed: Annotated[int | None, typer.Option(help=N_("Make the dice repeatable."))] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=N_("Save to a new .mat, .sgf or .json file.")),
    ] = None,
    database: Database = None,
) -> None:
    from videau.app.origins import set_up

    if position:
        if length or nackgammon:
            option = "--length" if length else "--nackgammon"
            raise VideauError(N_("{name} is for a new match: leave out the ID."), name=option)
        match = set_up(read_situation(position, dice, rules))
    elif dice:
        raise VideauError(N_("--dice needs the ID of a position."))
    else:
        kind = rules or (Kind.MATCH if length else Kind.CLASSIC)
        length = length or (5 if kind is Kind.MATCH else 0)
        match = Match.new(Rules(kind, length, nackgammon=nackgammon))
    you = Side[side.name] if side else match.game.actor or Side.WHITE
    to = _claim(save) if save else None

    import asyncio

    from videau.app.sitting import sit_down
    from videau.cli.terminal import Terminal
    from videau.records import computer_name

    with _history(database, needed=save is None) as (store, kept), asyncio.Runner() as runner:
        engine = ready_engine()
        table = runner.run(sit_down(store, engine, match, you, level, seed))
        terminal = Terminal(table, engine)
        try:
            # `runner.run` would hold back a Ctrl-C that is typed at the prompt.
            runner.get_loop().run_until_complete(terminal.run(kept=kept))
        finally:
            if save and to:
                names = _("You"), computer_name(level)
                file = Record(table.record.match, (names[you], names[you.other]))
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
