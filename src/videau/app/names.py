"""What players, levels and rule sets are called."""

import unicodedata

from videau.locale import N_, Translator
from videau.records import Seat, StoredMatch
from videau.rules import Game, Kind, Rules, Side, Win

LEVEL_NAMES = {
    1: N_("Beginner"),
    2: N_("Casual"),
    3: N_("Club player"),
    4: N_("Expert"),
    5: N_("Champion"),
    6: N_("Grandmaster"),
}
WIN_NAMES = {Win.SINGLE: N_("Single game"), Win.GAMMON: N_("Gammon"), Win.BACKGAMMON: "Backgammon"}


def isolated(name: str) -> str:
    """A name that is safe in a sentence: one written right to left would reorder its neighbours."""
    leftwards = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"\u2068{name}\u2069" if leftwards else name


def player_name(_: Translator, seats: tuple[Seat, Seat], side: Side) -> str:
    """For the screen alone: see `isolated`."""
    if seats[side].name:
        return isolated(seats[side].name)
    if seats[side].level is not None:
        return _("The computer")
    if seats[side.other].level is not None:
        return _("You")
    return _("White") if side is Side.WHITE else _("Black")


def players_line(_: Translator, seats: tuple[Seat, Seat]) -> str:
    return " – ".join(player_name(_, seats, side) for side in Side)


def level_name(_: Translator, level: int) -> str:
    return _("Level {number}, {name}", number=level, name=_(LEVEL_NAMES[level]).lower())


def rules_name(_: Translator, rules: Rules) -> str:
    if rules.kind is Kind.MATCH:
        return _.ngettext("Match to {count} point", "Match to {count} points", rules.length)
    if rules.kind is Kind.CLASSIC:
        return _("Classic rules")
    return ", ".join([_("Money play"), *["Jacoby"] * rules.jacoby, *["beavers"] * rules.beavers])


def setup_name(
    _: Translator, rules: Rules, seats: tuple[Seat, Seat], *, from_position: bool = False
) -> str:
    start = ["Nackgammon"] * rules.nackgammon + [_("From a position")] * from_position
    levels = [level_name(_, seat.level) for seat in seats if seat.level is not None]
    return "\u00a0· ".join([rules_name(_, rules), *start, *levels])


def terms_name(_: Translator, record: StoredMatch) -> str:
    """The setup, with the clock if there is one."""
    name = setup_name(_, record.rules, record.seats, from_position=record.from_position)
    if (clock := record.clock) is None:
        return name
    time = {"minutes": f"{clock.bank / 60:g}", "delay": f"{clock.delay:g}"}
    return "\u00a0· ".join([name, _("{minutes} min each, {delay} s delay", **time)])


def points(_: Translator, count: int) -> str:
    return _.ngettext("{count} point", "{count} points", count)


def rematch_label(_: Translator, record: StoredMatch) -> str:
    if record.from_position:
        return _("Play it again")
    return _("Go to the rematch") if record.rematch else _("Rematch")


def stakes_name(_: Translator, record: StoredMatch, game: Game) -> str:
    crawford = [_("Crawford game, no cube")] * game.crawford
    return "\u00a0· ".join([terms_name(_, record), *crawford])
