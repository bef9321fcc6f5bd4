"""Why a cube action is right: a double from the doubler's side, and a take from the taker's."""

from videau.coach.explanation import Explanation, ReasonKind
from videau.coach.reasons import cube_score, doubling
from videau.coach.reasons.case import Case, after_take
from videau.coach.reasons.probe import Probe
from videau.coach.reasons.voice import Voice
from videau.engine import CubeDecision, Engine
from videau.locale import N_, Translator
from videau.rules import Owner, Position, Side, Stakes

_MOST = 3


def explain_cube(
    _: Translator,
    engine: Engine,
    position: Position,
    decision: CubeDecision,
    stakes: Stakes,
    *,
    taker: bool = False,
    yours: bool = True,
    turn: Side = Side.WHITE,
) -> Explanation:
    """Advice to the side on `turn`, who sees `position` and `stakes`, or to the `taker`."""
    voice = Voice(_, turn.other if taker else turn, yours)
    case = Case(voice, Probe(engine, stakes), position, decision, taker)
    found = cube_score.placed(case, list((doubling.answer if taker else doubling.offer)(case)))
    if len(found) > _MOST:  # The figures give the gammons too.
        found = [
            each for each in found if each.kind is not ReasonKind.WIN_GAMMON or each is found[0]
        ][:_MOST]
    if taker:
        clue = _("How many games in four do you win, and how often are you gammoned?")
    else:
        clue = _("Weigh the race and the threats: would your opponent be glad to take?")
    summary = _answer(_, decision) if taker else _offer(_, decision, stakes)
    return Explanation(summary, tuple(found), _figures(case), clue)


def _figures(case: Case) -> str:
    _, chances, stakes = case.voice._, case.decision.chances, case.probe.stakes
    wins = case.say(N_("{win} of games"))
    if after_take(stakes, -2) < after_take(stakes, -1) and chances.win_gammon >= 0.005:
        wins = case.say(N_("{win} of games, {gammon} with a gammon"))
    if case.taker:
        texts = (
            N_("{opponent} wins {wins}; you have {has}, and need {needs} to take."),
            N_("{opponent} wins {wins}; {player} has {has}, and needs {needs} to take."),
        )
    else:
        texts = (
            N_("You win {wins}; {opponent} has {has}, and needs {needs} to take."),
            N_("{player} wins {wins}; {opponent} has {has}, and needs {needs} to take."),
        )
    own, other = case.own.pip_counts
    race = _("The pip count is {own} against {other}.", own=own, other=other)
    return f"{case.say(*texts, wins=wins)} {race}"


def _answer(_: Translator, decision: CubeDecision) -> str:
    if decision.beaver:
        return _("This is a beaver.")
    return _("This is a take.") if decision.accept else _("This is a pass.")


def _offer(_: Translator, decision: CubeDecision, stakes: Stakes) -> str:
    if decision.too_good:
        return _("Too good to double.")
    if stakes.owner is Owner.MOVER and not decision.double:
        return _("This is not a redouble.")
    if stakes.owner is Owner.MOVER:
        return _("A redouble, and a take.") if decision.accept else _("A redouble, and a pass.")
    if not decision.double:
        return _("This is not a double.")
    return _("A double, and a take.") if decision.accept else _("A double, and a pass.")
