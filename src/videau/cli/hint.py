"""`videau hint`: the best plays, or the right cube action."""

from __future__ import annotations

import textwrap
import time
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from videau import locale
from videau.cli.common import (
    ClusterOption,
    DiceOption,
    IdArgument,
    JsonOption,
    Printout,
    RulesOption,
    ThreadsOption,
    attempt,
    chosen_depth,
    columns,
    for_each_id,
    ready_engine,
)
from videau.engine.limits import MAX_RANKED
from videau.formats import Situation, to_text
from videau.locale import N_, _, ngettext
from videau.rules import IllegalActionError, Reason, VideauError

if TYPE_CHECKING:
    from videau.engine import Candidate, CubeDecision, Engine, Evaluation

HELP = N_("Rank the plays of a roll or, before the roll, judge the cube.")
EXAMPLES = (
    "videau hint XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10",
    "videau hint 4HPwATDgc/ABMA:cAngAAAAAAAE --deep",
    "videau hint - --json --depth 0 --cubeless < positions.txt",
)


def hint(
    ids: IdArgument,
    as_json: JsonOption = False,
    depth: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=3,
            help=N_("Rolls to look ahead; 0 is the bare net. 2 if left out."),
        ),
    ] = None,
    deep: Annotated[
        bool, typer.Option("--deep", help=N_("Use the strongest level, at about a second each."))
    ] = False,
    top: Annotated[
        int,
        typer.Option(min=1, max=MAX_RANKED, help=N_("Judge so many plays at the full depth.")),
    ] = 5,
    cubeless: Annotated[
        bool, typer.Option("--cubeless", help=N_("Give equities as if there were no cube."))
    ] = False,
    threads: ThreadsOption = None,
    cluster: ClusterOption = None,
    rules: RulesOption = None,
    dice: DiceOption = None,
) -> None:
    depth = chosen_depth(depth, deep)
    ask = partial(attempt, partial(advise, depth=depth, top=top, cubeless=cubeless))
    prepared: dict[Situation, Advice | VideauError] = {}

    def prepare(situations: list[Situation]) -> None:
        from videau.engine import batch

        answers = batch.apply(ask, situations, engine=ready_engine(threads, cluster))
        prepared.update(zip(situations, answers, strict=True))

    def answer(situation: Situation) -> Printout:
        advice = prepared.get(situation) or ask(ready_engine(threads), situation)
        if isinstance(advice, VideauError):
            raise advice
        data = advice.data() if as_json else {}
        return Printout(data, partial(text, situation, advice))

    def text(situation: Situation, advice: Advice) -> str:
        # The coach weighs its reasons with the cube, and against a runner-up that was searched.
        unfit = cubeless or (top == 1 and advice.plays)
        why = "" if unfit else advice.why(ready_engine(threads), situation)
        return f"{to_text(situation)}\n\n{advice.text(top)}{why}"

    shared = prepare if cluster else None
    for_each_id(ids, answer, as_json=as_json, rules=rules, dice=dice, prepare=shared)


class Advice(NamedTuple):
    """With dice, `plays`. Without, `cube` where a double is allowed, and `value`."""

    seconds: float
    plays: tuple[Candidate, ...] = ()
    cube: CubeDecision | None = None
    value: Evaluation | None = None

    def data(self) -> dict[str, Any]:
        if self.value is None:
            return {"plays": [_play_data(one) for one in self.plays], "seconds": self.seconds}
        return {
            "cube": self.cube and cube_data(self.cube),
            "equity": self.value.equity,
            "chances": self.value.chances,
            "seconds": self.seconds,
        }

    def text(self, top: int = 5) -> str:
        if self.value is None:
            return _plays_text(self.plays, top)
        verdict = _cube_text(self.cube) if self.cube else _("No double is allowed.")
        equity = locale.current().number(self.value.equity, signed=True)
        worth = _("Equity: {equity}.", equity=equity)
        return f"{verdict}\n{worth} {_chances_text(self.value.chances)}"

    def why(self, engine: Engine, situation: Situation, *, yours: bool = False) -> str:
        """The coach's reasons, as a paragraph to follow the `text`. Close plays have none."""
        from videau.coach.decisions import CubeAction, CubeVerdict, Option, PlayVerdict, explain

        verdict: CubeVerdict | PlayVerdict
        if self.cube:
            asked = CubeAction.TAKE if situation.doubled else CubeAction.DOUBLE
            verdict = CubeVerdict(self.cube, asked, depth=0)
        else:
            first = enumerate(self.plays[:2], 1)
            options = (Option(it.result, it.equity, it.chances, it.depth, at) for at, it in first)
            verdict = PlayVerdict(tuple(options), chosen=0, counted=True)
        said = explain(locale.current(), engine, situation.game(), verdict, yours=yours)
        return f"\n\n{textwrap.fill(said.text, 80)}" if said else ""


def advise(
    engine: Engine,
    situation: Situation,
    depth: int | None = None,
    top: int = 5,
    cubeless: bool = False,
) -> Advice:
    from videau.engine import Evaluation

    position, stakes = situation.position, situation.stakes
    if position.is_over:
        raise IllegalActionError(Reason.GAME_OVER)
    started = time.perf_counter()
    if situation.dice is not None:
        plays = engine.rank(situation, depth=depth, top=top, cubeless=cubeless)
        return Advice(time.perf_counter() - started, plays)
    cube = engine.cube(position, stakes, depth=depth)
    if cube is None or cubeless:
        value = engine.evaluate(position, stakes, depth=depth, cubeless=cubeless)
    else:
        doubled = min(cube.take, cube.pass_)
        value = Evaluation(
            doubled if cube.double or situation.doubled else cube.no_double, cube.chances
        )
    return Advice(time.perf_counter() - started, cube=cube, value=value)


def cube_data(cube: CubeDecision) -> dict[str, Any]:
    return {
        "no_double": cube.no_double,
        "take": cube.take,
        "pass": cube.pass_,
        "double": cube.double,
        "accept": cube.accept,
        "beaver": cube.beaver,
        "too_good": cube.too_good,
    }


def _play_data(candidate: Candidate) -> dict[str, Any]:
    return {
        "play": str(candidate.play),
        "board": candidate.play.result.board,
        "equity": candidate.equity,
        "chances": candidate.chances,
        "depth": candidate.depth,
    }


def _plays_text(ranked: Sequence[Candidate], top: int) -> str:
    if not ranked:
        return _("No legal move: the turn passes.")
    words = locale.current()
    outcomes = _("Wins"), _("Gammons"), _("Gammons lost")
    rows = [[_("Checker play"), _("Equity"), _("Loss"), *outcomes, _("Depth")]]
    for one in ranked[:top]:
        loss = "" if one is ranked[0] else words.number(ranked[0].equity - one.equity)
        equity = words.number(one.equity, signed=True)
        rows.append([str(one.play), equity, loss, *shares(one.chances), str(one.depth)])
    text = columns(rows)
    if (more := len(ranked) - top) > 0:
        text += "\n" + ngettext("… and {count} weaker play.", "… and {count} weaker plays.", more)
    return text


def _cube_text(cube: CubeDecision) -> str:
    from videau.coach.report import cube_outcomes, cube_verdict

    words = locale.current()
    rows = [[name, words.number(it, signed=True)] for name, it, _best in cube_outcomes(words, cube)]
    return f"{columns(rows)}\n{cube_verdict(words, cube)}"


def shares(chances: Sequence[float]) -> tuple[str, str, str]:
    win, gammon, _backgammon, lose_gammon, _lose_backgammon = map(locale.current().percent, chances)
    return win, gammon, lose_gammon


def _chances_text(chances: Sequence[float]) -> str:
    win, gammon, lose_gammon = shares(chances)
    return _(
        "The side on roll wins {win}, with {gammon} gammons, and loses {lose_gammon} gammons.",
        win=win,
        gammon=gammon,
        lose_gammon=lose_gammon,
    )
