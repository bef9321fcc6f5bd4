"""A decision as it is put to the reader, who has White."""

from videau.app.names import rules_name
from videau.app.narrator import Narrator
from videau.locale import Translator
from videau.records import Seat
from videau.rules import Game, Phase, Side


def narrator(_: Translator) -> Narrator:
    return Narrator(_, (Seat(_("You")), Seat(_("Opponent"))), Side.WHITE)


def question(_: Translator, game: Game) -> str:
    if game.dice:
        return _("How do you play {high}-{low}?", high=game.dice.high, low=game.dice.low)
    if game.phase is Phase.DOUBLED:
        return _("You are doubled to {cube}. Take or pass?", cube=2 * game.cube)
    return _("You are on roll. Do you double?")


def standing(_: Translator, game: Game) -> str:
    """What each side needs, White first; or the rules, outside a match."""
    if not (length := game.rules.length):
        return rules_name(_, game.rules)
    mine, theirs = (length - points for points in game.score)
    needs = _("{mine}-away, {theirs}-away", mine=mine, theirs=theirs)
    return f"{needs}\u00a0· Crawford" if game.crawford else needs
