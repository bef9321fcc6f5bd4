"""The words that go with a drawn board."""

from videau.formats.ids import Situation
from videau.locale import Translator
from videau.rules import Game, Kind, Match, Play, Position, Rules, Side
from videau.rules.errors import wrong_type

Showable = Situation | Position | Play | Game | Match


def situation_of(subject: Showable) -> Situation:
    match subject:
        case Situation():
            return subject
        case Position():
            return Situation(subject)
        case Game():
            return Situation.of(subject)
        case Match():
            return Situation.of(subject.game)
        case Play():
            return Situation(subject.result)
    raise wrong_type("subject", "a Situation, a Position, a Play, a Game or a Match", subject)


def side_name(_: Translator, side: Side) -> str:
    return _("White") if side is Side.WHITE else _("Black")


def rules_name(_: Translator, rules: Rules) -> str:
    if rules.kind is Kind.MATCH:
        return _("Match to {length}", length=rules.length)
    if rules.kind is Kind.CLASSIC:
        return _("Classic rules")
    return ", ".join([_("Money play"), *["Jacoby"] * rules.jacoby, *["beavers"] * rules.beavers])


def stakes_line(_: Translator, situation: Situation) -> str:
    """The rule set, the score where there is one, and the cube."""
    stakes, owner = situation.stakes, situation.cube_owner
    parts = [rules_name(_, stakes.rules)]
    if stakes.rules.length or any(stakes.score):
        white, black = situation.score
        parts.append(_("White {white}, Black {black}", white=white, black=black))
    if not stakes.rules.cube:
        parts.append(_("No cube"))
    elif stakes.crawford:
        parts.append(_("Crawford game"))
    elif owner is None:
        parts.append(_("Cube on {cube}, centred", cube=stakes.cube))
    else:
        parts.append(
            _("Cube on {cube}, owned by {side}", cube=stakes.cube, side=side_name(_, owner))
        )
    return ". ".join(parts) + "."


def turn_line(_: Translator, situation: Situation) -> str:
    side = side_name(_, situation.turn)
    if situation.position.is_over:
        return _("The game is over.")
    if situation.doubled:
        return _("{side} doubles to {cube}.", side=side, cube=2 * situation.stakes.cube)
    if situation.dice:
        return _("{side} to play {dice}.", side=side, dice=situation.dice)
    return _("{side} to roll.", side=side)
