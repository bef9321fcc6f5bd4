"""`videau hint`: the best plays, or the right cube action."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

import typer

from videau import locale
from videau.cli.common import (
    Answer,
    DiceOption,
    IdArgument,
    JsonOption,
    RulesOption,
    ThreadsOption,
    for_each_id,
    ready_engine,
)
from videau.formats import Situation, to_text
from videau.locale import N_, _, ngettext
from videau.rules import IllegalActionError, Reason

if TYPE_CHECKING:
    from videau.engine import Candidate, CubeDecision, Engine

HELP = N_("Rank the plays of a roll or, before the roll, judge the cube.")
EXAMPLES = (
    "videau hint XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10",
    "videau hint 4HPwATDgc/ABMA:cAngAAAAAAAE --depth 2",
    "videau hint - --json --depth 0 --cubeless < positions.txt",
)
_SHOWN = 10


def hint(
    ids: IdArgument,
    as_json: JsonOption = False,
    depth: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=3,
            help=N_("Rolls to look ahead; 0 is the bare net. The top level if left out."),
        ),
    ] = None,
    cubeless: Annotated[
        bool, typer.Option("--cubeless", help=N_("Give equities as if there were no cube."))
    ] = False,
    threads: ThreadsOption = None,
    rules: RulesOption = None,
    dice: DiceOption = None,
) -> None:
    engine = cache(lambda: ready_engine(threads))  # A bad ID is refused without waiting for it.

    def answer(situation: Situation) -> Answer:
        if situation.position.is_over:
            raise IllegalActionError(Reason.GAME_OVER)
        ready = engine()
        started = time.perf_counter()
        data, advice = advise(ready, situation, depth, cubeless)
        data["seconds"] = time.perf_counter() - started
        return Answer(data, lambda: f"{to_text(situation)}\n\n{advice()}")

    for_each_id(ids, answer, as_json=as_json, rules=rules, dice=dice)


def advise(engine: Engine, situation: Situation, depth: int | None, cubeless: bool) -> Answer:
    position, stakes = situation.position, situation.stakes
    if situation.dice is not None:
        ranked = engine.rank(position, situation.dice, stakes, depth=depth, cubeless=cubeless)
        return Answer({"plays": [_play_data(one) for one in ranked]}, lambda: _plays_text(ranked))
    cube = engine.cube(position, stakes, depth=depth)
    if cube is None:
        chances = engine.evaluate(position, stakes, depth=depth, cubeless=cubeless).chances
        verdict = _("No double is allowed.")
        return Answer(
            {"cube": None, "chances": chances}, lambda: f"{verdict}\n{_chances_text(chances)}"
        )
    data = {
        "no_double": cube.no_double,
        "take": cube.take,
        "pass": cube.pass_,
        "double": cube.double,
        "accept": cube.accept,
        "beaver": cube.beaver,
        "too_good": cube.too_good,
    }
    return Answer({"cube": data, "chances": cube.chances}, lambda: _cube_text(cube))


def _play_data(candidate: Candidate) -> dict[str, Any]:
    return {
        "play": str(candidate.play),
        "board": candidate.play.result.board,
        "equity": candidate.equity,
        "chances": candidate.chances,
        "depth": candidate.depth,
    }


def _plays_text(ranked: Sequence[Candidate]) -> str:
    if not ranked:
        return _("No legal play: the turn passes.")
    words = locale.current()
    rows = [
        [
            _("Checker play"),
            _("Equity"),
            _("Loss"),
            _("Wins"),
            _("Gammons"),
            _("Gammons lost"),
            _("Depth"),
        ]
    ]
    for one in ranked[:_SHOWN]:
        win, gammon, _backgammon, lose_gammon, _lose_backgammon = one.chances
        loss = "" if one is ranked[0] else words.number(ranked[0].equity - one.equity)
        shares = map(words.percent, (win, gammon, lose_gammon))
        rows.append(
            [str(one.play), words.number(one.equity, signed=True), loss, *shares, str(one.depth)]
        )
    text = _columns(rows)
    if (more := len(ranked) - _SHOWN) > 0:
        text += "\n" + ngettext("… and {count} weaker play.", "… and {count} weaker plays.", more)
    return text


def _cube_text(cube: CubeDecision) -> str:
    labels = _("No double"), _("Double, take"), _("Double, pass")
    equities = (cube.no_double, cube.take, cube.pass_)
    rows = [
        [label, locale.current().number(equity, signed=True)]
        for label, equity in zip(labels, equities, strict=True)
    ]
    if cube.double:
        verdict = labels[1] if cube.accept else labels[2]
    elif cube.too_good:
        verdict = _("Too good to double")
    else:
        verdict = _("No double, beaver") if cube.beaver else labels[0]
    best = _("Best: {action}.", action=verdict)
    return "\n".join([_columns(rows), best, _chances_text(cube.chances)])


def _chances_text(chances: Sequence[float]) -> str:
    win, gammon, _backgammon, lose_gammon, _lose_backgammon = map(locale.current().percent, chances)
    return _(
        "The side on roll wins {win}, with {gammon} gammons, and loses {lose_gammon} gammons.",
        win=win,
        gammon=gammon,
        lose_gammon=lose_gammon,
    )


def _columns(rows: Sequence[Sequence[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )
