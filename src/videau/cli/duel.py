"""`videau duel`: two levels, or bots written in Python, against each other."""

import json
import runpy
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from videau import engine as engines
from videau import locale
from videau.cli.common import AsJson, CubelessOption, SeedOption, progress_bar, ready_engine
from videau.engine.limits import MAX_TRIALS, EngineError
from videau.locale import N_, _
from videau.rules import Kind, Rules, VideauError

HELP = N_("Measure one player against another, with swapped dice and the luck removed.")
EXAMPLES = ("videau duel 5 4 --games 200", "videau duel my_bot.py:choose 1 --cubeless")

PlayerArgument = Annotated[
    str,
    typer.Argument(help=N_("A level from 1 to 6, or your own bot as FILE.py:NAME or MODULE:NAME.")),
]


def duel(
    first: PlayerArgument,
    second: PlayerArgument,
    games: Annotated[int, typer.Option(min=4, max=MAX_TRIALS, help=N_("Games to play."))] = 1000,
    rules: Annotated[Kind, typer.Option(metavar="classic|money", help=N_("The rule set."))] = (
        Kind.MONEY
    ),
    cubeless: CubelessOption = False,
    seed: SeedOption = 0,
    as_json: AsJson = False,
) -> None:
    with _running_bots():
        players = [
            _player(name, cubeless, 2 * seed + seat) for seat, name in enumerate((first, second))
        ]
        ready_engine()
        with progress_bar(_("Playing…"), games) as advance:
            chosen = Rules(rules, int(rules is Kind.MATCH))
            options: dict[str, Any] = {"rules": chosen, "cubeless": cubeless, "seed": seed}
            result = engines.duel(players[0], players[1], games, progress=advance, **options)
    if as_json:
        print(json.dumps({"players": [first, second], "rules": rules} | asdict(result)))
        return
    number = locale.current().number
    print(
        _(
            "{first} against {second}: {edge} ± {margin} points a game (95% interval),"
            " over {games} games.\nBefore the luck was removed: {score}.",
            first=_name(first),
            second=_name(second),
            edge=number(result.edge, signed=True),
            margin=number(result.margin),
            games=result.games,
            score=number(result.score, signed=True),
        )
    )


def _name(player: str) -> str:
    return _("Level {number}", number=player) if player.isdecimal() else player


def _player(text: str, cubeless: bool, seed: int) -> Any:
    if text.isdecimal():
        return engines.Computer(int(text), seed=seed, cubeless=cubeless)
    place, _colon, name = text.rpartition(":")
    if not place or not name.isidentifier():
        raise EngineError(
            N_("“{text}” is not a player: give a level, FILE.py:NAME or MODULE:NAME."), text=text
        )
    if place.endswith(".py"):
        sys.path.append(str(Path(place).resolve(strict=True).parent))
        names = runpy.run_path(place)
    else:
        sys.path.append(str(Path.cwd()))
        names = vars(import_module(place))
    bot = names.get(name)
    if not callable(bot) and not hasattr(bot, "act"):
        raise EngineError(N_("{place} has no bot called {name}."), place=place, name=name)
    return bot() if isinstance(bot, type) else bot


@contextmanager
def _running_bots() -> Iterator[None]:
    """Keep what a bot prints out of the result, and name the line at which one fails."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except OSError:
        raise
    except VideauError as error:
        if where := _line_of(error.__cause__ or error):
            raise EngineError("{where}{cause}", where=where, cause=error) from error
        raise
    except Exception as error:
        cause = f"{_line_of(error)}{type(error).__name__}: {error}"
        raise EngineError(N_("A bot failed: {cause}"), cause=cause) from error


def _line_of(error: BaseException) -> str:
    """The last line of a bot's own code that the error went through, if any."""
    frames = traceback.extract_tb(error.__traceback__)
    not_theirs = str(Path(engines.__file__).parent.parent), sysconfig.get_path("stdlib"), "<"
    own = [frame for frame in frames if not frame.filename.startswith(not_theirs)]
    return f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
