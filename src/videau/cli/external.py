"""`videau external`: a player that GNU Backgammon reaches over a socket."""

from __future__ import annotations

import socketserver
import sys
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

import videau
from videau.cli.common import LevelOption, PortOption, ThreadsOption, ready_engine
from videau.formats import Situation
from videau.formats.fibs import read_board_line
from videau.locale import N_, _
from videau.rules import (
    Beaver,
    Double,
    IllegalActionError,
    MakePlay,
    Pass,
    Position,
    Reason,
    Resign,
    Rules,
    Take,
    VideauError,
)

if TYPE_CHECKING:
    from videau.engine import Computer, Engine

HELP = N_("Wait for GNU Backgammon on this machine, and play as its external player.")
EXAMPLES = (
    "videau external --port 4321",
    "gnubg> set player 1 external 127.0.0.1:4321",
)

_HOST = "127.0.0.1"
_MAX_LINE = 1024
_CUBE_REPLIES = {Double: "double", Take: "take", Pass: "drop", Beaver: "beaver"}


def external(
    port: PortOption = 4321,
    level: LevelOption = 5,
    jacoby: Annotated[bool, typer.Option(help=N_("Money play follows the Jacoby rule."))] = True,
    # GNU Backgammon does not say whether it allows them, and its game stops at one that it refuses.
    beavers: Annotated[bool, typer.Option(help=N_("Money play allows beavers."))] = False,
    threads: ThreadsOption = None,
) -> None:
    class Connection(socketserver.StreamRequestHandler):
        disable_nagle_algorithm = True

        def handle(self) -> None:
            player = ExternalPlayer(
                engine, Computer(level, engine=engine), Rules.money(jacoby, beavers)
            )
            with suppress(ConnectionError):
                while line := self.rfile.readline(_MAX_LINE):
                    if len(line) == _MAX_LINE and not line.endswith(b"\n"):
                        self.wfile.write(
                            b"Error: The line passes the limit of %d bytes.\n" % _MAX_LINE
                        )
                        return
                    # GNU Backgammon ends each line with a NUL, which then starts the next.
                    if text := line.decode(errors="replace").strip("\0 \t\r\n"):
                        self.wfile.write(f"{player.reply(text)}\n".encode())

    try:
        server = _Listener((_HOST, port), Connection)
    except OSError as error:
        raise VideauError(
            N_("Port {port} cannot be opened ({cause}): choose another with --port."),
            port=port,
            cause=error.strerror,
        ) from None
    with server, suppress(KeyboardInterrupt):
        from videau.engine import Computer

        engine = ready_engine(threads)
        print(_("Ready. In GNU Backgammon, type:"))
        print(f"set player 1 external {_HOST}:{server.server_address[1]}", flush=True)
        server.serve_forever()


class _Listener(socketserver.ThreadingTCPServer):
    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.
    daemon_threads = True


class ExternalPlayer:
    """Answers the questions of one connection."""

    def __init__(self, engine: Engine, computer: Computer, money: Rules) -> None:
        self._engine, self._computer, self._money = engine, computer, money
        self._offer: tuple[str, Resign] | None = None
        self._doubled_on: Position | None = None

    def reply(self, line: str) -> str:
        if line == "version":
            return f"Videau {videau.__version__}"
        try:
            return self._decide(line)
        except VideauError as error:
            return f"Error: {error}"

    def _decide(self, line: str) -> str:
        situation, beavered = read_board_line(line, self._money)
        if situation.position.is_over:
            raise IllegalActionError(Reason.GAME_OVER)
        if beavered:
            return self._answer_redouble(situation)
        game = situation.game()
        if self._offer is not None and self._offer[0] == line:
            # A refusal is never announced: the same question simply comes again.
            game = game.apply(self._offer[1]).decline()
        action = self._computer.act(game)
        self._offer = (line, action) if isinstance(action, Resign) else None
        self._doubled_on = situation.position if isinstance(action, Double) else None
        if isinstance(action, Resign):
            return f"resign {action.value:d}"
        if isinstance(action, MakePlay):
            return " ".join(f"{start}/{end}" for start, end in action.moves)
        return "roll" if action is None else _CUBE_REPLIES[type(action)]

    def _answer_redouble(self, situation: Situation) -> str:
        """A beaver of our double, when we are on roll, or else a raccoon of our beaver."""
        cube = situation.stakes.cube
        on_roll = cube == 2 or situation.position == self._doubled_on
        stakes = replace(situation.stakes, cube=2 * cube)
        equity = self._engine.evaluate(situation.position, stakes).equity
        # Dropping costs the cube as it stands; playing on is for twice that.
        return "take" if (equity if on_roll else -equity) > -0.5 else "drop"
