"""Which of a player's mistakes a lesson is about, told from the board with no engine."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from videau.coach import facts
from videau.coach.lessons.teaching import is_reply, opening_lesson, score_lesson
from videau.records import Theme
from videau.rules import BAR, OFF, Game, Position


class Slip(NamedTuple):
    """`made` and `best` are where two plays lead: for a cube action, the position as it stands."""

    game: Game
    made: Position
    best: Position

    def gain(self, measure: Callable[[Position], int]) -> int:
        return measure(self.best) - measure(self.made)


class Subject(NamedTuple):
    """A mistake that has one of these `themes`, and `fits`."""

    themes: Collection[Theme]
    fits: Callable[[Slip], object] = lambda slip: True


def _hits(position: Position) -> int:
    return position.opponent[BAR]


def _anchors(position: Position) -> set[int]:
    return set(facts.anchors(position))


def _makes_a_point(slip: Slip) -> bool:
    new = facts.made_points(slip.best) - facts.made_points(slip.game.position)
    return any(point < 12 for point in new - facts.made_points(slip.made))


def _takes_a_tempo(slip: Slip) -> bool:
    """A hit that gains next to nothing in the race, and makes no point."""
    before, best = slip.game.position, slip.best
    deep = (
        point for point in (1, 2, 3) if best.opponent[BAR - point] < before.opponent[BAR - point]
    )
    return slip.gain(_hits) > 0 and any(best.mover[point] == 1 for point in deep)


def _duplicates(slip: Slip) -> bool:
    """Several blots that one number hits, where the play made left more shots."""
    best = slip.best
    aims = [
        {die for die in range(1, min(point, 6) + 1) if best.opponent[BAR - point + die]}
        for point in facts.exposed(best)
    ]
    shared = sum(map(len, aims)) > len(set().union(*aims))
    return shared and not slip.gain(_hits) and slip.gain(facts.shots_left) <= -3


def _misjudges_the_risk(slip: Slip) -> bool:
    """Too timid; or too bold, against the better board."""
    before, risk = slip.game.position, slip.gain(facts.shots_left)
    mine, theirs = len(facts.board(before)), len(facts.board(before.flipped()))
    return risk >= 8 or (risk <= -8 and theirs > mine)


def _burns_time(slip: Slip) -> bool:
    """The front was broken or buried, where a back checker could have moved."""
    buried = slip.gain(lambda position: sum(position.mover[1:3])) < 0
    broken = slip.gain(lambda position: len(facts.prime(position))) < 0
    return (buried or broken) and slip.gain(facts.back_checkers) < 0 and not slip.gain(_hits)


def _is_about_the_race(slip: Slip) -> bool:
    runs = slip.gain(facts.back_checkers) < 0 and facts.lead(slip.best) > 0
    return slip.best.is_race or slip.made.is_race or (runs and not slip.gain(_hits))


def _is_gammonish(slip: Slip) -> bool:
    """A gammon to save, or a cube with the taker on the bar."""
    position = slip.game.position
    if slip.game.dice is None:
        return slip.game.rules.gammons and position.opponent[BAR] > 0
    return slip.game.rules.gammons and not position.mover[OFF] and position.opponent[OFF] >= 5


def _is_late_in_a_match(slip: Slip) -> bool:
    away = slip.game.stakes.away
    return away is not None and min(away) <= 2 * slip.game.cube


def _named_by(finder: Callable[[Game], str | None], *names: str) -> dict[str, Subject]:
    def subject(name: str) -> Subject:
        return Subject(set(Theme), lambda slip: finder(slip.game) == name)

    return {name: subject(name) for name in names}


_CUBE = {Theme.DOUBLING, Theme.TAKING}
_CONTACT = set(Theme) - _CUBE - {Theme.RACE}

SUBJECTS = {
    **_named_by(opening_lesson, "opening-rolls", "opening-splits", "opening-aces"),
    "opening-replies": Subject({Theme.OPENING}, lambda slip: is_reply(slip.game)),
    "making-points": Subject(_CONTACT - {Theme.COMING_HOME, Theme.BACK_GAME}, _makes_a_point),
    "attacking": Subject(_CONTACT, lambda slip: slip.gain(_hits)),
    "counting-shots": Subject(_CONTACT, lambda slip: slip.gain(facts.shots_left) <= -3),
    "anchors": Subject(_CONTACT, lambda slip: _anchors(slip.best) - _anchors(slip.made)),
    "primes": Subject({Theme.PRIMES}),
    "race": Subject(set(Theme) - _CUBE, _is_about_the_race),
    "safe-bearing-off": Subject({Theme.COMING_HOME}),
    "doubling": Subject({Theme.DOUBLING}),
    "taking": Subject({Theme.TAKING}),
    "gammons": Subject(set(Theme), _is_gammonish),
    "tempo": Subject(_CONTACT - {Theme.ATTACK, Theme.COMING_HOME}, _takes_a_tempo),
    "duplication": Subject(_CONTACT, _duplicates),
    "bold-or-safe": Subject(_CONTACT, _misjudges_the_risk),
    "blitz": Subject({Theme.ATTACK}),
    "holding-games": Subject({Theme.HOLDING}),
    "timing": Subject(_CONTACT, _burns_time),
    "back-games": Subject({Theme.BACK_GAME}),
    "race-cube": Subject(_CUBE, lambda slip: slip.game.position.is_race),
    "match-score": Subject(_CUBE, _is_late_in_a_match),
    **_named_by(score_lesson, "double-match-point", "gammons-at-the-score"),
    **_named_by(score_lesson, "two-away", "two-away-four-away", "crawford"),
}
"""By lesson. Those on the rules have none."""
