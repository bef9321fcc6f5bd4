"""`videau bench`: a signature of the engine's play, and its speed."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from videau.cli.common import ready_engine
from videau.engine.limits import MAX_DEPTH, TOP_DEPTH
from videau.locale import N_, _

HELP = N_("Play fixed games on one core, and print their signature and the engine's speed.")
EXAMPLES = ("videau bench", "videau bench --depth 1 --games 40 --json")


def bench(
    games: Annotated[int, typer.Option(min=1, max=10_000, help=N_("Games to play."))] = 8,
    depth: Annotated[
        int, typer.Option(min=0, max=MAX_DEPTH, help=N_("Depth at which the games are played."))
    ] = TOP_DEPTH,
    seed: Annotated[int, typer.Option(min=0, help=N_("The same seed gives the same dice."))] = 0,
    as_json: Annotated[bool, typer.Option("--json", help=N_("Print JSON."))] = False,
) -> None:
    from videau.engine import signature
    from videau.engine.kernel.backends import BACKEND

    ready_engine(1)
    result = signature.bench(games, depth, seed)
    if as_json:
        print(json.dumps(asdict(result) | {"path": BACKEND.name}))
        return
    print(_("Signature: {signature}", signature=result.signature))
    print(
        _(
            "{decisions} decisions and {evaluations} evaluations a second, on the {path} path.",
            decisions=round(result.decisions / result.seconds),
            evaluations=round(result.evaluations / result.seconds),
            path=BACKEND.name,
        )
    )
