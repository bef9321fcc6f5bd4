"""Where a match begins: at the opening, or in a position that was set up."""

from itertools import takewhile

from videau.engine.limits import check_position, checked_stakes
from videau.formats import Situation
from videau.locale import N_
from videau.rules import Match, SetDouble, SetPosition, SetScore, VideauError
from videau.rules.position import is_closed_out

_DEADLOCK = N_(
    "This position cannot arise, and nobody could ever move in it: "
    "both sides are on the bar against a closed board."
)


def set_up(situation: Situation) -> Match:
    """A match that stands where the situation does. Raises if the computer cannot play on."""
    position, stakes = situation.position, situation.stakes
    check_position(position)
    checked_stakes(stakes)
    if is_closed_out(position) and is_closed_out(position.flipped()):
        raise VideauError(_DEADLOCK)
    match = Match.new(stakes.rules)
    if any(stakes.score) or stakes.crawford:
        match = match.apply(SetScore(situation.score, stakes.crawford))
    cube = stakes.cube, situation.cube_owner
    match = match.apply(SetPosition(position, situation.turn, situation.dice, *cube))
    return match.apply(SetDouble()) if situation.doubled else match


def rewound(match: Match) -> Match:
    """The match as it was before anyone rolled or decided."""
    given = takewhile(lambda a: isinstance(a, SetScore | SetPosition | SetDouble), match.actions)
    return Match.from_actions(match.rules, given)
