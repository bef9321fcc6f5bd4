"""Cube advice: the winning chances, the gammon risk and the take point."""

from videau.coach.explanation import Argument, Explanation, ReasonKind
from videau.coach.worth import equity_of
from videau.engine import CubeDecision, Engine
from videau.locale import Translator
from videau.rules import Position, Stakes

_HOPELESS = 0.02  # below this chance, the equity of a take says too little about its slope


def _after_take(stakes: Stakes, size: int) -> float:
    """The taker's equity for a result of `size` times the doubled cube."""
    size = size if stakes.rules.gammons else size // abs(size)
    return equity_of(stakes.flipped(), 2 * stakes.cube * size)


def take_point(decision: CubeDecision, stakes: Stakes) -> float:
    """The winning chance at which taking equals passing, with gammons in the same proportion.

    The taker's equity is a straight line in that chance, from a sure loss through the engine's
    figure for the take. So the answer counts the score and the use of the cube, and never
    contradicts the verdict.
    """
    chances = decision.chances.flipped()
    single, gammon, backgammon = (_after_take(stakes, -size) for size in (1, 2, 3))
    extra = (gammon - single) * chances.lose_gammon
    extra += (backgammon - gammon) * chances.lose_backgammon
    loss = single + extra / max(1 - chances.win, 1e-6)
    if loss >= -1:
        return 0.0
    slope = _after_take(stakes, 1) - loss
    if chances.win >= _HOPELESS and -decision.take > loss:
        slope = (-decision.take - loss) / chances.win
    return min((-1 - loss) / slope, 1.0)


def explain_cube(
    _: Translator,
    engine: Engine,
    position: Position,
    decision: CubeDecision,
    stakes: Stakes,
    *,
    taker: bool = False,
    yours: bool = True,
) -> Explanation:
    """Advice to the side on roll, who sees `position` and `stakes`, or to the `taker`."""
    chances, needed = decision.chances, take_point(decision, stakes)
    digits = int(abs(1 - chances.win - needed) < 0.015)
    values = {
        "win": _.percent(chances.win, digits),
        "has": _.percent(1 - chances.win, digits),
        "needs": _.percent(needed, digits),
    }
    if taker and yours:
        text = _("You win {has} of games and need {needs} to take", **values)
    elif yours:
        text = _(
            "You win {win} of games; your opponent has {has} and needs {needs} to take", **values
        )
    else:
        text = _("The doubler wins {win}; the taker has {has} and needs {needs}", **values)
    if _after_take(stakes, -2) < _after_take(stakes, -1) and chances.win_gammon >= 0.005:
        risk = _.percent(chances.win_gammon, 0)
        text = _("{chances}, given a gammon risk of {risk}.", chances=text, risk=risk)
    else:
        text = _("{chances}, with no gammon at stake.", chances=text)
    pips = position.pip_counts[::-1] if taker else position.pip_counts
    race = _("The pip count is {own} against {other}.", own=pips[0], other=pips[1])
    if taker:
        clue = _("How many games in four do you win, and how often are you gammoned?")
    else:
        clue = _("Weigh the race and the threats: would your opponent be glad to take?")
    verdict = _answer(_, decision) if taker else _offer(_, decision, stakes)
    return Explanation(verdict, (Argument(ReasonKind.TAKE, text),), race, clue)


def _answer(_: Translator, decision: CubeDecision) -> str:
    if decision.beaver:
        return _("This is a beaver.")
    return _("This is a take.") if decision.accept else _("This is a pass.")


def _offer(_: Translator, decision: CubeDecision, stakes: Stakes) -> str:
    if decision.too_good:
        return _("Too good to double: playing on for a gammon is worth more.")
    if not decision.double:
        return _("Not good enough to double.")
    if stakes.away is not None and stakes.away[1] <= stakes.cube:
        return _("Double: any loss ends the match, so it risks nothing.")
    return _("A double, and a take.") if decision.accept else _("A double, and a pass.")
