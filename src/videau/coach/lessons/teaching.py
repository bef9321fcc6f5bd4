"""Which lesson teaches what."""

from videau.coach.explanation import ReasonKind
from videau.coach.lessons.exercises import Lesson
from videau.coach.lessons.reading import lessons
from videau.coach.themes import theme
from videau.records import Theme
from videau.rules import Game

_BY_THEME = {
    Theme.OPENING: "making-points",
    Theme.MIDDLE: "making-points",
    Theme.ATTACK: "attacking",
    Theme.DEFENCE: "anchors",
    Theme.PRIMES: "primes",
    Theme.HOLDING: "anchors",
    Theme.BACK_GAME: "anchors",
    Theme.COMING_HOME: "safe-bearing-off",
    Theme.RACE: "race",
    Theme.DOUBLING: "doubling",
    Theme.TAKING: "taking",
}
_BY_REASON = {"hit": "attacking", "shots": "counting-shots"}


def lesson_for(game: Game, reason: ReasonKind | None = None) -> Lesson:
    """The lesson for a mistake made in `game`, given the kind of its first reason."""
    return lessons()[_BY_REASON.get(reason or "") or _BY_THEME[theme(game)]]
