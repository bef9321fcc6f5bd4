"""Why one play is better than another, in a sentence or two."""

from dataclasses import replace
from typing import Protocol

from videau.coach import wording
from videau.coach.explanation import Argument, Explanation, ReasonKind
from videau.coach.reasons import FAULTS, Pair, Remark, Topic, compare
from videau.coach.worth import gammon_prices
from videau.engine import Chances, Engine
from videau.locale import Translator
from videau.rules import Position, Stakes
from videau.rules.dice import RollLike

_MINOR = 0.4  # a reason with less than this share of the first one's weight goes unsaid
_LISTS = {Topic.POINT, Topic.LOST_POINT}  # two of these make one phrase
_LAST = {Topic.PRIME, Topic.SHOTS, Topic.HIT, Topic.STAY}
_VISIBLE = 0.001  # the smallest change in chances that a tenth of a percent shows


class JudgedPlay(Protocol):
    """A play as the engine judged it, such as a `Candidate`."""

    @property
    def result(self) -> Position: ...

    @property
    def chances(self) -> Chances: ...


def explain_play(
    _: Translator,
    engine: Engine,
    position: Position,
    roll: RollLike,
    better: JudgedPlay,
    worse: JudgedPlay,
    stakes: Stakes | None = None,
    *,
    yours: bool = True,
) -> Explanation:
    """Compare two plays of a roll. With `yours`, the reader made the worse one."""
    good, bad = (wording.notation(_, position.play_to(x.result, roll)) for x in (better, worse))
    gains = _gains(_, better.chances, worse.chances, stakes or Stakes())
    figures = f"{good} {wording.listed(_, gains)}."
    pair = Pair(position, better.result, worse.result)
    reasons = _worth_saying(compare(pair, (better.chances, worse.chances)))
    if not reasons:
        return Explanation(figures, (), "", _("Try the other ways to play this roll."))
    sentences = []
    other = _("Your play") if yours else _("By contrast, {play}", play=bad)
    for play, faults in ((good, False), (other, True)):
        about = [reason for reason in reasons if (reason.topic in FAULTS) == faults]
        # Phrases that end in a count read best last, and a prime after its point.
        about.sort(key=lambda reason: (bool(reason.against), reason.topic in _LAST))
        if about:
            phrases = [wording.phrase(_, reason, yours) for reason in about]
            sentences.append(f"{play} {wording.listed(_, phrases)}.")
    if all(reason.topic in FAULTS for reason in reasons):  # The better play must be named.
        sentences, figures = [f"{good} {gains[0]}.", *sentences], ""
    told = tuple(Argument(ReasonKind.POINT, each, reasons[0].points) for each in sentences)
    return Explanation("", told, figures, wording.clue(_, reasons[0]))


def plain_flaw(_: Translator, position: Position, better: Position, worse: Position) -> str:
    """What anyone can see is wrong with a play, with no engine and no word of the better one."""
    plain = (Topic.SHOTS, Topic.LOST_POINT, Topic.LOST_ANCHOR, Topic.LOST_PRIME)
    flaw = next((r for r in compare(Pair(position, better, worse)) if r.topic in plain), None)
    return f"{_('Your play')} {wording.phrase(_, replace(flaw, against=0), True)}." if flaw else ""


def _worth_saying(reasons: list[Remark]) -> list[Remark]:
    """Three at most, two for one play, and none that repeats another."""
    said: list[Remark] = []
    for reason in reasons:
        alike = [each for each in said if (each.topic in FAULTS) == (reason.topic in FAULTS)]
        topics = {reason.topic, *(each.topic for each in alike)}
        repeats = {Topic.LOST_PRIME, Topic.LOST_POINT} <= topics
        compares_twice = reason.against and any(each.against for each in alike)
        minor = reason.weight < _MINOR * reasons[0].weight
        full = sum(len(each.points) if each.topic in _LISTS else 1 for each in alike) >= 2
        twin = next((each for each in alike if each.topic is reason.topic), None)
        if full or minor:
            continue
        if twin is not None:
            if twin.topic in _LISTS:
                said[said.index(twin)] = replace(twin, points=twin.points + reason.points)
        elif len(said) < 3 and not (repeats or compares_twice):
            said.append(reason)
    return said


def _gains(_: Translator, good: Chances, bad: Chances, stakes: Stakes) -> list[str]:
    """The chances in which the better play gains, most valuable first."""
    won, lost, routed = gammon_prices(stakes)
    changes = [
        (2, 1, "win", _("wins {better} of games against {worse}")),
        (won, 1, "win_gammon", _("wins a gammon in {better} of games against {worse}")),
        (lost, -1, "lose_gammon", _("loses a gammon in {better} of games against {worse}")),
        (
            routed,
            -1,
            "lose_backgammon",
            _("loses a backgammon in {better} of games against {worse}"),
        ),
    ]
    gains = []
    for price, sign, name, text in changes:
        better, worse = getattr(good, name), getattr(bad, name)
        if price > 0.01 and sign * (better - worse) >= _VISIBLE:
            told = text.format(better=_.percent(better), worse=_.percent(worse))
            gains.append((price * abs(better - worse), told))
    if not gains:
        return [_("is ahead in equity, with no gain in wins or gammons")]
    gains.sort(reverse=True)
    return [told for gain, told in gains[:2] if gain >= gains[0][0] / 4]
