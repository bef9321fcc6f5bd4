"""The race in a cube decision: the pips, and what they leave out."""

from collections.abc import Iterator

from videau.coach.reasons.case import Case
from videau.coach.reasons.probe import ways
from videau.locale import N_
from videau.rules import OFF, Position
from videau.rules.moves import CHECKERS


def race(case: Case) -> str:
    """The pips or, near the end, the checkers; and what the pips leave out."""
    (own, other), position = case.own.pip_counts, case.position
    left = [CHECKERS - side[OFF] for side in (case.own.mover, case.own.opponent)]
    ahead, behind = position.pip_counts
    misleads = position.mover[OFF] >= position.opponent[OFF] + 2 and behind < 1.04 * ahead
    low = max(own / left[0], other / left[1]) < 2.6
    if max(left) <= 4 or (position.all_home and position.flipped().all_home and (low or misleads)):
        text = case.say(
            N_(
                "Rolls matter here more than pips: you have {own} to bear off, and {opponent} "
                "{other}."
            ),
            N_(
                "Rolls matter here more than pips: {player} has {own} to bear off, and {opponent} "
                "{other}."
            ),
            own=case.voice._.ngettext("{count} checker", "{count} checkers", left[0]),
            other=left[1],
        )
        if finishing := ways(case.throws, lambda each: each.after.is_over):
            text += " " + case.say(
                N_("The doubler finishes with {rolls}."), rolls=case.voice.rolls(finishing)
            )
        return text
    lead, share = other - own, abs(other - own) / position.pip_counts[0]
    values = {
        "pips": case.voice.pips(abs(lead)),
        "share": case.voice.percent(share),
        "own": own,
        "other": other,
    }
    if lead > 0:
        texts = (
            N_("It is a race, and you lead by {pips}, {own} to {other}, a gap of {share}."),
            N_("It is a race, and {player} leads by {pips}, {own} to {other}, a gap of {share}."),
        )
    elif lead < 0:
        texts = (
            N_("It is a race, and {opponent} leads by {pips}, {other} to {own}, a gap of {share}."),
            "",
        )
    else:
        texts = (N_("It is a race, level at {own} pips."), "")
    return " ".join([case.say(*texts, **values), *_beyond_the_count(case, left)])


def _beyond_the_count(case: Case, left: list[int]) -> Iterator[str]:
    """What makes the doubler's lead more or less than it looks; or else the rule of thumb."""
    decision, (ahead, behind) = case.decision, case.position.pip_counts
    for_doubler = not decision.accept if case.taker else decision.double or decision.too_good
    lead = (behind - ahead) / ahead
    for_doubler |= lead < 0.05 and decision.chances.win > 0.64  # The count hides an advantage.
    for_reader, long = for_doubler != case.taker, ahead >= 50 and lead >= 0.03
    waste = _waste(case.own.flipped()) - _waste(case.own)
    turns = [(count + 1) // 2 for count in left]
    home = case.position.all_home and case.position.flipped().all_home
    if (
        home
        and min(left) >= 3
        and max(left) <= 10
        and turns[0] != turns[1]
        and (turns[0] < turns[1]) == for_reader
    ):
        text = N_("With no miss and no doubles, bearing off takes {own} rolls against {other}.")
        yield case.say(text, own=turns[0], other=turns[1])
    elif abs(left[0] - left[1]) >= 2 <= left[0] and (left[0] < left[1]) == for_reader:
        yield case.say(
            N_("You have {own} checkers left to bear off, and {opponent} {other}."),
            N_("{player} has {own} checkers left to bear off, and {opponent} {other}."),
            own=left[0],
            other=left[1],
        )
    elif waste >= 3 and for_reader:
        yield case.say(N_("{opponent} will waste more pips in bearing off."))
    elif waste <= -3 and not for_reader:
        yield case.say(
            N_("You will waste more pips in bearing off."),
            N_("{player} will waste more pips in bearing off."),
        )
    elif long and not case.taker and (lead >= 0.08) == decision.double:
        yield case.say(N_("A race of this length is a double from about 8%."))
    elif long and case.taker and (lead > 0.12) != decision.accept:
        yield case.say(N_("A race of this length is a take up to about 12%."))
    elif ahead < 50 and for_doubler:
        yield case.say(N_("In so short a race, being on roll counts for a lot."))


def _waste(position: Position) -> int:
    """Pips that the count leaves out: stacks on the low points, and gaps on the high."""
    own = position.mover
    stacks = 2 * max(own[1] - 1, 0) + max(own[2] - 1, 0) + max(own[3] - 3, 0)
    return stacks + own[4:7].count(0)
