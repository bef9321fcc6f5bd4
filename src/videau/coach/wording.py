"""Plays and lists in the reader's language, and clues that do not give the answer away."""

from collections.abc import Sequence
from functools import lru_cache

from videau.coach.explanation import ReasonKind as Kind
from videau.locale import N_, Translator
from videau.rules import Move, Play
from videau.rules.notation import write_notation

_CLUES = {
    N_("Look for a hit."): {Kind.HIT, Kind.TEMPO},
    N_("Think of attacking."): {Kind.ATTACK, Kind.WIN_GAMMON},
    N_("Which point is the best to make, or to keep?"): {Kind.POINT},
    N_("Think of points in a row."): {Kind.PRIME},
    N_("Look at your back checkers."): {Kind.ANCHOR, Kind.BACK_CHECKERS, Kind.ESCAPE},
    N_("Who leads the race, and who needs contact?"): {Kind.RACE, Kind.CONTACT},
    N_("Count the rolls that hit you."): {Kind.SAFETY, Kind.DUPLICATION},
    N_("Who wins an exchange of hits?"): {Kind.BOARDS, Kind.CUBE_OWNERSHIP},
    N_("Pay now, or later?"): {Kind.PAY_NOW, Kind.PAY_LATER},
    N_("Think of how your next roll will play."): {Kind.CLEARING, Kind.TIMING},
    N_("Waste nothing on the way home and off."): {Kind.BEARING_OFF},
    N_("Where will your spare checkers be of most use?"): {Kind.BUILDERS, Kind.DISTRIBUTION},
    N_("What would a gammon cost you?"): {Kind.SAVE_GAMMON},
    N_("Look at the score."): {Kind.SCORE},
}


def notation(_: Translator, play: Play) -> str:
    """A play as it may be typed, with the bar and off in the reader's language."""
    return _written(_, play.moves)


@lru_cache(maxsize=256)
def _written(_: Translator, moves: tuple[Move, ...]) -> str:
    return translated(_, write_notation(moves))


def translated(_: Translator, play: str) -> str:
    """As `notation`, for a play that is already written in English."""
    bar, off = _.pgettext("notation", "bar"), _.pgettext("notation", "off")
    return play.replace("bar", bar).replace("off", off)


def listed(_: Translator, items: Sequence[object]) -> str:
    *first, last = map(str, items)
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


def clue(_: Translator, kind: Kind | None) -> str:
    found = next((text for text, kinds in _CLUES.items() if kind in kinds), None)
    return _(found) if found else _("Try the other ways to play this roll.")
