"""`videau bench`: a signature of the engine's play, and its speed."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from videau.cli.common import AsJson, DepthOption, SeedOption, ready_engine
from videau.engine.limits import TOP_DEPTH
from videau.locale import N_, _

HELP = N_("Play fixed games on one core, and print their signature and the engine's speed.")
EXAMPLES = ("videau bench", "videau bench --depth 1 --games 40 --json")


def bench(
    games: Annotated[int, typer.Option(min=1, max=10_000, help=N_("Games to play."))] = 8,
    depth: DepthOption = TOP_DEPTH,
    seed: SeedOption = 0,
    as_json: AsJson = False,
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
