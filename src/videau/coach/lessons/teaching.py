"""Which lesson teaches what."""

from videau.coach.explanation import ReasonKind
from videau.coach.lessons.exercises import Lesson
from videau.coach.lessons.reading import lessons
from videau.coach.themes import theme
from videau.records import Theme
from videau.rules import Game, Position
from videau.rules.display import called

# The first is the place to start.
_BY_THEME = {
    Theme.OPENING: "making-points opening-rolls opening-splits opening-aces opening-replies tempo",
    Theme.MIDDLE: "bold-or-safe attacking counting-shots duplication",
    Theme.ATTACK: "blitz attacking",
    Theme.DEFENCE: "anchors bold-or-safe",
    Theme.PRIMES: "primes timing",
    Theme.HOLDING: "holding-games timing",
    Theme.BACK_GAME: "back-games timing",
    Theme.COMING_HOME: "safe-bearing-off bold-or-safe",
    Theme.RACE: "race gammons",
    Theme.DOUBLING: "doubling race-cube",
    Theme.TAKING: "taking race-cube",
}
# The other kinds say less than the kind of position does.
_BY_REASON = {
    ReasonKind.HIT: "attacking",
    ReasonKind.TEMPO: "tempo",
    ReasonKind.ATTACK: "blitz",
    ReasonKind.POINT: "making-points",
    ReasonKind.PRIME: "primes",
    ReasonKind.ANCHOR: "anchors",
    ReasonKind.BACK_CHECKERS: "anchors",
    ReasonKind.RACE: "race",
    ReasonKind.CONTACT: "holding-games",
    ReasonKind.BUILDERS: "making-points",
    ReasonKind.SAFETY: "counting-shots",
    ReasonKind.DUPLICATION: "duplication",
    ReasonKind.BOARDS: "bold-or-safe",
    ReasonKind.PAY_NOW: "bold-or-safe",
    ReasonKind.PAY_LATER: "bold-or-safe",
    ReasonKind.TIMING: "timing",
    ReasonKind.CLEARING: "safe-bearing-off",
    ReasonKind.WIN_GAMMON: "gammons",
    ReasonKind.SAVE_GAMMON: "gammons",
}
_GAMMONS = (ReasonKind.WIN_GAMMON, ReasonKind.SAVE_GAMMON, ReasonKind.TOO_GOOD)
# Where a kind of position has its own lesson for a reason.
_BY_BOTH = {
    (Theme.ATTACK, ReasonKind.HIT): "blitz",
    (Theme.ATTACK, ReasonKind.WIN_GAMMON): "blitz",
    (Theme.BACK_GAME, ReasonKind.ANCHOR): "back-games",
    (Theme.BACK_GAME, ReasonKind.CONTACT): "back-games",
    (Theme.HOLDING, ReasonKind.ANCHOR): "holding-games",
    (Theme.PRIMES, ReasonKind.BACK_CHECKERS): "primes",
    (Theme.COMING_HOME, ReasonKind.SAFETY): "safe-bearing-off",
}


def lessons_on(kind: Theme) -> list[Lesson]:
    return [lessons()[name] for name in _BY_THEME[kind].split()]


def lesson_for(game: Game, reason: ReasonKind | None = None) -> Lesson:
    """The lesson for a mistake made in `game`, given the kind of its first reason."""
    name = _on_the_cube(game, reason) if game.dice is None else _on_a_play(game, reason)
    if reason is ReasonKind.SCORE:
        name = score_lesson(game) or "match-score"
    elif reason in _GAMMONS:
        name = score_lesson(game) or name
    return lessons()[name] if name else lessons_on(theme(game))[0]


def _on_the_cube(game: Game, reason: ReasonKind | None) -> str | None:
    if reason in _GAMMONS:
        return "gammons"
    return "race-cube" if game.position.is_race else None


def _on_a_play(game: Game, reason: ReasonKind | None) -> str | None:
    if opening := opening_lesson(game):
        return opening
    if is_reply(game):
        return "tempo" if reason is ReasonKind.TEMPO else "opening-replies"
    return reason and (_BY_BOTH.get((theme(game), reason)) or _BY_REASON.get(reason))


def is_reply(game: Game) -> bool:
    """Whether only the opponent has played so far."""
    start = Position.start()
    return game.position.mover == start.mover and game.position != start


def opening_lesson(game: Game) -> str | None:
    """The lesson that has this very roll, if it is the first of a game."""
    if game.dice is None or game.dice.is_double or game.position != Position.start():
        return None
    wanted = called(game.dice)
    return next(
        lesson.id
        for lesson in lessons_on(Theme.OPENING)
        if any(each.id == f"{lesson.id}/{wanted}" for each in lesson.exercises)
    )


def score_lesson(game: Game) -> str | None:
    """The lesson on this very score, if there is one."""
    if (away := game.stakes.away) is None:
        return None
    leader, trailer = sorted(away)
    if trailer <= game.cube:
        return "double-match-point"
    if game.dice is not None:
        return "gammons-at-the-score" if leader <= game.cube else None
    if leader == 1:
        return "crawford"
    return {(2, 2): "two-away", (2, 4): "two-away-four-away"}.get((leader, trailer))
