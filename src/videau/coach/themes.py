"""The kind of position in which a decision was made."""

from videau.coach import facts
from videau.locale import N_
from videau.records import Theme
from videau.rules import Game, Phase, Position
from videau.rules.moves import BAR

THEME_NAMES = {
    Theme.OPENING: N_("Early game"),
    Theme.MIDDLE: N_("Middle game"),
    Theme.ATTACK: N_("Attacking"),
    Theme.DEFENCE: N_("Under attack"),
    Theme.PRIMES: N_("Priming games"),
    Theme.HOLDING: N_("Holding games"),
    Theme.BACK_GAME: N_("Back games"),
    Theme.COMING_HOME: N_("Coming home past the opponent"),
    Theme.RACE: N_("Races and bearing off"),
    Theme.DOUBLING: N_("When to double"),
    Theme.TAKING: N_("Taking or passing"),
}


def theme(game: Game) -> Theme:
    """The first kind that fits, for the side that must act."""
    position, other = game.position, game.position.flipped()
    if game.dice is None:
        return Theme.TAKING if game.phase is Phase.DOUBLED else Theme.DOUBLING
    if position.is_race:
        return Theme.RACE
    anchors = facts.anchors(position)
    if len(anchors) > 1 and min(anchors) >= facts.BACK and facts.lead(position) < -50:
        return Theme.BACK_GAME
    if _attacks(position):
        return Theme.ATTACK
    if _attacks(other):
        return Theme.DEFENCE
    if facts.rearmost(position) <= 13 and facts.lead(position) > 0:
        return Theme.COMING_HOME
    if anchors and facts.rearmost(other) <= 13:
        return Theme.HOLDING
    if max(len(facts.prime(position)), len(facts.prime(other))) >= 4:
        return Theme.PRIMES
    return Theme.OPENING if min(position.pip_counts) >= 140 else Theme.MIDDLE


def _attacks(position: Position) -> bool:
    """Three home points, against a checker with no anchor to run to."""
    behind = position.opponent[facts.BACK :]
    loose = max(behind[:-1]) < 2 and (position.opponent[BAR] > 0 or sum(behind) > 1)
    return len(facts.board(position)) >= 3 and loose and not position.all_home
