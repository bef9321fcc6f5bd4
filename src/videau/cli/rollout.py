"""`videau rollout`: play a position out many times."""

from __future__ import annotations

import math
import time
from typing import TYPE_CHECKING, Annotated, Any

import typer

from videau import locale
from videau.cli.common import (
    ClusterOption,
    CubelessOption,
    DepthOption,
    DiceOption,
    IdArgument,
    JsonOption,
    Printout,
    RulesOption,
    SeedOption,
    ThreadsOption,
    columns,
    for_each_id,
    progress_bar,
    ready_engine,
)
from videau.cli.hint import cube_data, shares
from videau.engine.limits import MAX_ROLLED_PLAYS, MAX_TRIALS, EngineError
from videau.formats import Situation, to_text
from videau.locale import N_, _

if TYPE_CHECKING:
    from videau.engine import Rollout

HELP = N_("Play a position out many times, to compare its plays or its cube actions.")
EXAMPLES = (
    "videau rollout 4HPwATDgc/ABMA --dice 64",
    "videau rollout 4HPwATDgc/ABMA --dice 21 --play '13/11 6/5' --play '24/23 13/11'",
    "videau rollout 4HPwATDgc/ABMA --dice 43 --trials 20736 --confidence 0.99",
)


def rollout(
    ids: IdArgument,
    as_json: JsonOption = False,
    trials: Annotated[
        int, typer.Option(min=2, max=MAX_TRIALS, help=N_("Games to play for each choice."))
    ] = 1296,
    best: Annotated[
        int,
        typer.Option(min=1, max=MAX_ROLLED_PLAYS, help=N_("Compare so many of the best plays.")),
    ] = 4,
    play: Annotated[
        list[str] | None, typer.Option(help=N_("Compare this play instead; may be repeated."))
    ] = None,
    depth: DepthOption = 0,
    truncate: Annotated[
        int | None, typer.Option(min=1, help=N_("End each game after so many turns."))
    ] = None,
    confidence: Annotated[
        float | None,
        typer.Option(metavar="0.95", help=N_("Stop as soon as the best choice is this sure.")),
    ] = None,
    cubeless: CubelessOption = False,
    seed: SeedOption = 0,
    threads: ThreadsOption = None,
    cluster: ClusterOption = None,
    rules: RulesOption = None,
    dice: DiceOption = None,
) -> None:
    def answer(situation: Situation) -> Printout:
        if play and situation.dice is None:
            raise EngineError(N_("Plays need a roll: add one with --dice."))
        engine = ready_engine(threads, cluster)
        started = time.perf_counter()
        with progress_bar(_("Rolling out…"), trials) as advance:
            result = engine.rollout(
                situation,
                plays=play or best,
                trials=trials,
                depth=depth,
                truncate=truncate,
                cubeless=cubeless,
                confidence=confidence,
                seed=seed,
                progress=advance,
            )
        data = _data(result) | {"seconds": time.perf_counter() - started}
        return Printout(data, lambda: f"{to_text(situation)}\n\n{_text(result)}")

    for_each_id(ids, answer, as_json=as_json, rules=rules, dice=dice)


def _data(result: Rollout) -> dict[str, Any]:
    data: dict[str, Any] = {"trials": result.trials, "confidence": result.confidence}
    first = result.estimates[0]
    if first.play is not None:
        data["plays"] = [
            {
                "play": str(one.play),
                "board": one.play.result.board,
                "equity": one.equity,
                "error": one.error,
                "chances": one.chances,
            }
            for one in result.estimates
            if one.play is not None
        ]
        return data
    cube = None
    if result.cube is not None:
        errors = {"no_double_error": first.error, "take_error": result.estimates[1].error}
        cube = cube_data(result.cube) | errors
    return data | {
        "cube": cube,
        "equity": first.equity,
        "error": first.error,
        "chances": first.chances,
    }


def _text(result: Rollout) -> str:
    from videau.coach.report import cube_verdict

    words = locale.current()
    rows = [["", _("Equity"), _("Standard error"), _("Wins"), _("Gammons"), _("Gammons lost")]]
    for number, one in enumerate(result.estimates):
        cube_label = _("Double, take") if number else _("No double")
        label = cube_label if one.play is None else str(one.play) or _("No move")
        figures = words.number(one.equity, signed=True), words.number(one.error)
        rows.append([label, *figures, *shares(one.chances)])
    lines = [columns(rows)]
    if result.cube is not None:
        lines.append(cube_verdict(words, result.cube))
    lines.append(_("{count} games each, with the luck removed.", count=result.trials))
    if result.confidence is not None:
        share = words.percent(math.floor(1000 * result.confidence) / 1000)
        lines.append(_("Confidence in the choice: {share}.", share=share))
    return "\n".join(lines)
