"""What a look says in an argument: each choice's interval, and whether the gaps are settled."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from videau.coach import stored
from videau.coach.looks import FEWEST_TRIALS, Look
from videau.coach.report import cube_outcomes, cube_verdict
from videau.coach.wording import notation
from videau.engine import DEEP, Chances
from videau.engine.results import tidy_chances
from videau.formats import Situation
from videau.locale import N_, Translator
from videau.rules import Play, Position

if TYPE_CHECKING:
    from videau.engine.kernel.layout import Array

SURE = 0.95
_SPREADS = 1.96  # standard errors on each side of a 95% interval
_ALIKE = 0.002  # a gap that is surely below this is not worth more trials


class Figure(NamedTuple):
    """`margin` is half of its 95% interval, if it comes from a rollout."""

    value: float
    margin: float | None = None


class Standing(NamedTuple):
    """One choice. A play that has yet to catch up has no figures, and the best has no `gap`."""

    name: str
    equity: Figure | None = None
    gap: Figure | None = None
    chances: Chances | None = None


class Conclusion(NamedTuple):
    standings: list[Standing]
    sentences: list[str]


def method(_: Translator, look: Look) -> str:
    rollout, depth, turns = look.method
    values = {"trials": look.trials, "depth": depth, "turns": turns}
    if not look.trials:
        text = _("No result yet.")
    elif depth == DEEP:
        text = _("Looked {depth} rolls ahead, by short rollouts.", depth=depth)
    elif not rollout:
        text = _("Searched to depth {depth}.", depth=depth)
    elif turns:
        text = _("Rolled out {trials} times for {turns} turns, at depth {depth}.", **values)
    else:
        text = _("Rolled out {trials} times to the end, at depth {depth}.", **values)
    return text if look.net == stored.net() else text + " " + _("Made by an older net.")


def reservation(_: Translator, look: Look) -> str:
    """Why it corrects no review, if it does not."""
    if not look.outlasts(stored.net()):
        return _("It rests on that net’s judgement, so it no longer corrects your reviews.")
    if look.method.rollout and look.trials < FEWEST_TRIALS:
        return _("It corrects your reviews from {trials} trials on.", trials=FEWEST_TRIALS)
    return ""


def conclusion(_: Translator, look: Look, shown: Situation) -> Conclusion:
    if shown.dice:
        return _of_plays(_, look, shown.position.plays(shown.dice))
    if not look.trials:
        return Conclusion([], [])
    if len(look.findings) == 2 and (shown.doubled or not shown.stakes.cube_is_dead):
        return _of_cube(_, look)
    first = look.findings[0]
    equity, chances = _figure(first.equity, first.series), tidy_chances(first.chances)
    return Conclusion([Standing(_("This position"), equity, None, chances)], [])


def _figure(value: float, series: Array) -> Figure:
    """Trials are taken as independent. Spreading the first rolls evenly only makes them better."""
    if not len(series):
        return Figure(value)
    return Figure(value, _SPREADS * float(series.std(ddof=1)) / len(series) ** 0.5)


def _confidence(*gaps: Array) -> float:
    from videau.engine.jobs.confidence import confidence_in

    return confidence_in(gaps)


def _shown(_: Translator, confidence: float) -> str:
    """Never rounded up, least of all to certainty."""
    return _.percent(min(int(confidence * 1000), 999) / 1000)


def _is_negligible(gap: Figure) -> bool:
    return abs(gap.value) + (gap.margin or 0) < _ALIKE


def _of_plays(_: Translator, look: Look, plays: Sequence[Play]) -> Conclusion:
    """Gaps are taken trial by trial: the plays had the same dice."""
    by_result = {play.result: play for play in plays}
    names = {
        each.result: notation(_, by_result[Position.from_board(each.result)])
        for each in look.findings
    }
    ranked = sorted(look.level, key=lambda each: -each.equity)
    standings, rivals = [], []
    for each in ranked:
        name, series, gap = names.pop(each.result), each.series, None
        if each is not ranked[0]:
            gaps = series - ranked[0].series
            rivals.append((name, gap := _figure(each.equity - ranked[0].equity, gaps), gaps))
        equity = _figure(each.equity, series)
        standings.append(Standing(name, equity, gap, tidy_chances(each.chances)))
    told = _on_plays(_, standings[0].name, rivals) if rivals and look.method.rollout else []
    return Conclusion([*standings, *map(Standing, names.values())], told)


def _on_plays(_: Translator, best: str, rivals: list[tuple[str, Figure, Array]]) -> list[str]:
    alike = [name for name, gap, _gaps in rivals if _is_negligible(gap)]
    others = {name: gaps for name, _gap, gaps in rivals if name not in alike}
    told = []
    if others and (confidence := _confidence(*others.values())) < SURE:
        each = {name: _confidence(gaps) for name, gaps in others.items()}
        close = [name for name in each if each[name] < SURE] or [min(each, key=each.__getitem__)]
        sentence = N_("Not settled: {best} leads, but more trials could favour {plays}.")
        told.append(_(sentence, best=best, plays=", ".join(close)))
    elif others:
        sentence = N_("Settled: {best} is the best of these, with a confidence of {confidence}.")
        told.append(_(sentence, best=best, confidence=_shown(_, confidence)))
    if alike:
        sentence = N_("Too close to matter, within {gap}: {plays}.")
        told.append(_(sentence, gap=_.number(_ALIKE), plays=", ".join([best, *alike])))
    return told


def _of_cube(_: Translator, look: Look) -> Conclusion:
    cube, (kept, taken) = look.cube(), (each.series for each in look.findings)
    passed = 0 * kept + cube.pass_
    outcomes = list(zip(cube_outcomes(_, cube), (kept, taken, passed), strict=True))
    right, its_series = next((equity, series) for (_n, equity, best), series in outcomes if best)
    standings = [
        Standing(
            name,
            Figure(equity) if series is passed else _figure(equity, series),
            None if best else _figure(equity - right, series - its_series),
            tidy_chances(each.chances)
            if each and (look.method.rollout or series is kept)
            else None,
        )
        for ((name, equity, best), series), each in zip(
            outcomes, (*look.findings, None), strict=True
        )
    ]
    told = [cube_verdict(_, cube)]
    if look.method.rollout:
        doubled = taken * (1 + cube.beaver) if cube.accept else passed
        told += [
            _("To double or not:") + " " + _on_gap(_, doubled - kept),
            _("To take or pass:") + " " + _on_gap(_, taken - passed),
        ]
    return Conclusion(standings, told)


def _on_gap(_: Translator, gaps: Array) -> str:
    if _is_negligible(_figure(float(gaps.mean()), gaps)):
        return _("too close to matter.")
    if (confidence := _confidence(gaps)) < SURE:
        return _("not settled.")
    return _("settled, with a confidence of {confidence}.", confidence=_shown(_, confidence))
