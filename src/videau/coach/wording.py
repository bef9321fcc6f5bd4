"""Each reason as a phrase whose subject is a play, and as a clue that does not give it away."""

from collections.abc import Sequence
from functools import lru_cache

from videau.coach.facts import BACK
from videau.coach.reasons import Remark, Topic
from videau.locale import N_, Translator
from videau.rules import Move, Play
from videau.rules.notation import write_notation

_PHRASES = {
    Topic.HIT: N_("hits on {number}, setting the opponent back {count} pips"),
    Topic.HIT_TWO: N_("puts {count} checkers on the bar"),
    Topic.BETTER_HIT: N_("hits on {number}, which costs the opponent {count} pips, not {against}"),
    Topic.POINT: N_("makes {point}"),
    Topic.BETTER_POINT: N_("makes {point} rather than {other}"),
    Topic.ANCHOR: N_("makes an anchor on {number}"),
    Topic.PRIME: N_("builds {count} points in a row"),
    Topic.RUN: N_("runs from the back with a lead of {count} pips"),
    Topic.RACE: N_("breaks contact with a lead of {count} pips"),
    Topic.FLEE: N_("gets more checkers out of the opponent’s home board before the end"),
    Topic.STAY: N_("stays back for a shot, being {count} pips behind in the race"),
    Topic.SPLIT: N_("splits the back checkers to look for a better anchor"),
    Topic.STEP_UP: N_("steps up to {number} to fight for an anchor there"),
    Topic.EDGE: N_("gives the last checker {count} rolls of 36 to escape"),
    Topic.BUILDERS: N_("aims {count} builders at {point}"),
    Topic.SLOT: N_("starts {point}"),
    Topic.UNSTACK: N_("puts a checker from the stack on {number} to work"),
    Topic.CLEAR: N_("clears {point} while it is safe to"),
    Topic.CROSS: N_("leaves fewer crossovers to get home: {count} against {against}"),
    Topic.GAP: N_("fills the gap on {point}"),
    Topic.BLOTS: N_("leaves more blots open to a hit: {count} against {against}"),
    Topic.ATTACK: N_("lets {count} rolls of 36 point on a back checker"),
    Topic.LATER_SHOT: N_("leaves {count} rolls of 36 that force a blot next turn"),
    Topic.LOST_POINT: N_("gives up {point}"),
    Topic.LOST_ANCHOR: N_("gives up the anchor on {number}"),
    Topic.LOST_PRIME: N_("breaks a prime of {count} points"),
    Topic.STACK: N_("piles {count} checkers on {point}"),
    Topic.LOOSE_BOARD: N_("leaves {count} blots at home, a danger in an exchange of hits"),
}
_COMPARED = {Topic.SHOTS, Topic.ATTACK, Topic.LATER_SHOT, Topic.EDGE, Topic.BUILDERS}

_CLUES = {
    N_("Look for a hit."): {Topic.HIT},
    N_("There is more than one checker to hit."): {Topic.HIT_TWO, Topic.BETTER_HIT},
    N_("Which is the best point that you can make?"): {Topic.POINT, Topic.BETTER_POINT},
    N_("Think of points in a row."): {Topic.PRIME, Topic.LOST_PRIME},
    N_("Look at your back checkers."): {
        *(Topic.ANCHOR, Topic.ESCAPE, Topic.RUN, Topic.SPLIT, Topic.STEP_UP, Topic.EDGE),
        *(Topic.ATTACK, Topic.FLEE),
    },
    N_("Who leads the race, and who needs contact?"): {Topic.RACE, Topic.STAY, Topic.LOST_CONTACT},
    N_("Count the rolls that hit you."): {Topic.SHOTS, Topic.BLOTS},
    N_("Think of how your next roll will play."): {Topic.CLEAR, Topic.LATER_SHOT, Topic.GAP},
    N_("You are giving up something worth keeping."): {Topic.LOST_POINT, Topic.LOST_ANCHOR},
    N_("Waste nothing on the way home and off."): {Topic.OFF, Topic.HOME, Topic.CROSS},
}
_OTHER_CLUE = N_("Where will your spare checkers be of most use?")


def notation(_: Translator, play: Play) -> str:
    """A play as it may be typed, with the bar and off in the reader's language."""
    return _written(_, play.moves)


@lru_cache(maxsize=256)
def _written(_: Translator, moves: tuple[Move, ...]) -> str:
    bar, off = _.pgettext("notation", "bar"), _.pgettext("notation", "off")
    return write_notation(moves).replace("bar", bar).replace("off", off)


def listed(_: Translator, items: Sequence[object]) -> str:
    *first, last = map(str, items)
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


def clue(_: Translator, reason: Remark) -> str:
    return _(next((text for text in _CLUES if reason.topic in _CLUES[text]), _OTHER_CLUE))


def _point(_: Translator, point: int, yours: bool) -> str:
    if point == 7:
        return _("your bar point") if yours else _("the bar point")
    if point == 13:
        return _("your midpoint") if yours else _("the midpoint")
    if point == BACK - 1:
        return _("the opponent’s bar point")
    return (_("your {number} point") if yours else _("the {number} point")).format(number=point)


def phrase(_: Translator, reason: Remark, yours: bool) -> str:
    text = _special(_, reason, yours)
    if text is None:
        first, last = (reason.points or (0,))[0], (reason.points or (0,))[-1]
        text = _(
            _PHRASES[reason.topic],
            number=first,
            point=_point(_, first, yours),
            other=_point(_, last, yours),
            count=reason.count,
            against=reason.against,
        )
    if reason.topic in _COMPARED and reason.against:
        return _("{fact}, against {count} with the other play", fact=text, count=reason.against)
    return text


def _special(_: Translator, reason: Remark, yours: bool) -> str | None:
    """The phrases that change with their figures."""
    count, points, more = reason.count, reason.points, reason.count - reason.against
    match reason.topic:
        case Topic.HIT if count <= 6:
            return _("attacks the blot on {point}", point=_point(_, points[0], yours))
        case Topic.HIT if count <= 11:
            return _("hits the blot on {point}", point=_point(_, points[0], yours))
        case Topic.POINT | Topic.LOST_POINT:
            names = listed(_, [_point(_, point, yours) for point in points])
            return _(_PHRASES[reason.topic], point=names)
        case Topic.RUN if count <= 4:
            return _("gets a back checker moving")
        case Topic.ESCAPE:
            return _.ngettext(
                "brings a back checker to safety", "brings the back checkers to safety", count
            )
        case Topic.OFF:
            return _.ngettext("bears off one more checker", "bears off {count} more checkers", more)
        case Topic.HOME:
            return _.ngettext(
                "brings one more checker home", "brings {count} more checkers home", more
            )
        case Topic.SHOTS:
            named, many = listed(_, points), len(points)
            where = _.ngettext("a blot on {points}", "blots on {points}", many, points=named)
            return _.ngettext(
                "leaves {blots} that {count} roll of 36 hits",
                "leaves {blots} that {count} rolls of 36 hit",
                count,
                blots=where,
            )
        case Topic.LOST_CONTACT:
            return _.ngettext(
                "breaks contact while {count} pip behind in the race",
                "breaks contact while {count} pips behind in the race",
                count,
            )
        case Topic.STEP_UP if count:
            return _("steps up to the edge of the opponent’s {count}-point prime", count=count)
        case Topic.BURIED:
            deep = _point(_, points[0], yours)
            return _.ngettext(
                "buries a checker on {point}",
                "buries {count} checkers on {point}",
                count,
                point=deep,
            )
    return None
