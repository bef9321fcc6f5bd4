"""What the match score changes in a cube decision."""

from videau.coach.explanation import Argument, ReasonKind
from videau.coach.reasons.case import Case, take_point
from videau.coach.reasons.stakes import for_money, score
from videau.coach.worth import after_game, gammon_prices, of_equity
from videau.engine import CubeDecision
from videau.locale import N_

_AS_GOOD = 0.02
_VISIBLE = 0.02  # between two take points
_CHANCES = N_("{score}: a take leaves {taking} to win the match, and a pass {passing}.")
_GAINS = N_("{score}: at this score a double gains more than it would for money.")
_RISKS = N_("{score}: at this score a double risks more than it would for money.")
_GAMMONS = 0.1  # the chance from which gammons are worth a word


def placed(case: Case, others: list[Argument]) -> list[Argument]:
    """The score comes first if the answer for money is another, and second if it is less clear."""
    stakes, own = case.probe.stakes, case.own_stakes
    money = case.under(for_money(stakes)) if stakes.away else None
    if not stakes.away or not money:
        return others
    margin, usual = case.margin(case.decision), case.margin(money)
    if not case.taker and case.decision.double and money.double and not money.accept:
        usual = margin if usual > _AS_GOOD / 4 else usual  # Both cash, by however little.
    telling = min(stakes.away) <= stakes.cube or max(stakes.away) <= 2 * stakes.cube
    decides = usual < min(_AS_GOOD, margin / 2) or min(stakes.away) <= stakes.cube
    lopsided = min(stakes.away) <= 0.7 * max(stakes.away) or min(stakes.away) <= 4 * stakes.cube
    if not (decides or telling or (lopsided and usual < 0.6 * margin)):
        return others
    text = _taking(case) if case.taker else _doubling(case, money)
    for_money_needs = take_point(money, for_money(stakes))
    easier = case.decision.accept if case.taker else not case.decision.double
    if "{usual}" in text and (for_money_needs - case.needed) * (1 if easier else -1) < _VISIBLE:
        if not decides:
            return others
        text = _CHANCES if case.taker else _GAINS if case.decision.double else _RISKS
    values = {
        "score": score(case.voice, own),
        "usual": case.voice.percent(for_money_needs),
        "passing": case.voice.percent(after_game(own, -own.cube)),
        "taking": case.voice.percent(of_equity(own, -case.decision.take)),
    }
    said = case.say(text, **values)
    if usual < -_AS_GOOD / 2 and "{usual}" not in text:
        said += f" {case.say(_for_money(case, money))}"
    slight = "{usual}" in text and abs(for_money_needs - case.needed) < 2 * _VISIBLE
    place = 0 if (decides or usual < margin / 2) and not slight else 1
    return [*others[:place], Argument(ReasonKind.SCORE, said), *others[place:]]


def _for_money(case: Case, money: CubeDecision) -> str:
    if case.taker:
        return (
            N_("For money it would be a take.")
            if money.accept
            else N_("For money it would be a pass.")
        )
    if money.too_good:
        return N_("For money it would be too good.")
    return (
        N_("For money it would be a double.")
        if money.double
        else N_("For money it would be too early.")
    )


def _doubling(case: Case, money: CubeDecision) -> str:
    stakes, decision = case.probe.stakes, case.decision
    (own, other), cube = stakes.away or (0, 0), stakes.cube
    gammonish = decision.chances.win_gammon >= _GAMMONS
    if own <= cube:
        return N_("{score}: a plain win is already enough, so a double gains nothing.")
    if decision.too_good:
        if own <= 2 * cube:
            return N_("{score}: a gammon wins the match without the cube.")
        return N_("{score}: at this score a gammon is worth playing on for.")
    if not decision.double:
        if max(own, other) <= 2 * cube:
            return N_("{score}: a double would put the whole match on this game.")
        if own <= 2 * cube and gammonish:
            return N_(
                "{score}: undoubled, a gammon wins the match. Doubling wastes the gammons, and "
                "gives {opponent} a free redouble."
            )
        if own <= 2 * cube < other:
            return N_("{score}: a double gives {opponent} a free redouble, with the lead at stake.")
        if own < other:
            return N_(
                "{score}: the leader must be slow to double, with less to gain from a big game and "
                "a quick redouble to fear."
            )
        return N_(
            "{score}: at this score {opponent} can take with {needs}, against {usual} for money."
        )
    if other <= cube:
        return N_("{score}: any loss ends the match, so a double risks nothing.")
    if money.too_good and not decision.accept:
        if gammon_prices(stakes)[0] < 0.9:
            return N_("{score}: a gammon adds less than usual, so the sure points are worth more.")
        return N_(
            "{score}: at this score the sure points are worth more than a try for the gammon."
        )
    if money.too_good:
        return _GAINS
    if max(own, other) <= 2 * cube:
        return N_(
            "{score}: a double puts the match on this game, and {opponent} can never use the cube."
        )
    if other <= 2 * cube:
        if gammonish:
            return N_(
                "{score}: the trailer doubles early. Once the cube is turned, only the trailer’s "
                "gammons count, and {opponent} can never redouble."
            )
        return N_("{score}: the trailer doubles early, as {opponent} can never redouble.")
    if 2 * cube < own <= 4 * cube and gammonish:
        return N_("{score}: once the cube is turned, a gammon wins the match.")
    if own > other:
        return N_(
            "{score}: the trailer doubles sooner, with more to gain and less fear of a redouble."
        )
    return N_("{score}: at this score {opponent} needs {needs} to take, against {usual} for money.")


def _taking(case: Case) -> str:
    stakes, decision = case.own_stakes, case.decision
    (own, other), cube = stakes.away or (0, 0), stakes.cube
    gammonish = decision.chances.win_gammon >= _GAMMONS
    if decision.accept:
        if other <= cube:
            return N_("{score}: a pass would lose the match.")
        if other <= 2 * cube < own:
            if gammonish:
                return N_(
                    "{score}: after a take, {opponent}’s gammons no longer count, and a redouble "
                    "costs nothing."
                )
            return N_(
                "{score}: a pass leaves only {passing} for the match, and after a take a redouble "
                "costs nothing."
            )
        if own <= 2 * cube:
            return N_(
                "{score}: after a take, winning this game wins the match, so {needs} is enough, "
                "against {usual} for money."
            )
        return N_("{score}: at this score a take needs only {needs}, against {usual} for money.")
    if own <= cube == 1 and other % 2 == 0:
        return N_("{score}: this is the free drop, for giving up one point costs almost nothing.")
    if other <= 2 * cube:
        return N_(
            "{score}: a take puts the match on this game, while a pass still leaves {passing} to "
            "win it."
        )
    if other <= 4 * cube and gammonish:
        return N_(
            "{score}: after a take, a gammon loses the match, while a pass leaves {passing} to win "
            "it."
        )
    if own <= 2 * cube:
        return N_(
            "{score}: the cube would be of no use after a take, which needs {needs}, against "
            "{usual} for money."
        )
    return N_("{score}: at this score a take needs {needs}, against {usual} for money.")
