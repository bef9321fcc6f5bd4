"""Where a note belongs: a position, and the decision of a match at which it arose."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cache, cached_property
from typing import NamedTuple

from videau.coach.drills import exercise
from videau.formats import Situation
from videau.records import drill_key, stored_situation
from videau.rules import Game, Match
from videau.store.note import Note


class NoteSpot(NamedTuple):
    """`game` counts from 1, and `action` indexes its history."""

    situation: Situation
    match_id: str | None = None
    game: int | None = None
    action: int | None = None

    def note(self) -> Note:
        """An empty one."""
        return Note(
            key=position_key(self.situation),
            xgid=self.situation.xgid,
            rules=self.situation.stakes.rules.kind.value,
            source=self.match_id,
            game=self.game,
            action=self.action,
        )


def position_key(situation: Situation) -> str:
    """That of its drill: the same whichever colour is to decide."""
    return drill_key(exercise(situation.game()).xgid, situation.stakes.rules.kind.value)


def situation_of(note: Note) -> Situation | None:
    return stored_situation(note.xgid, note.rules) if note.xgid and note.rules else None


class MatchSpots:
    """Finds decisions in a match. Their numbers change with a take-back, and from copy to copy."""

    def __init__(self, match: Match, match_id: str | None = None) -> None:
        self._games, self._id = match.games or (match.game,), match_id
        self.count = len(self._games)
        self.in_game = cache(self._in_game)

    def _in_game(self, number: int) -> list[NoteSpot]:
        """Before each action, and then as the game stands. Empty if there is no such game."""
        if not 1 <= number <= self.count:
            return []
        game = self._games[number - 1]
        states: list[Game] = [*(event.before for event in game.history), game]
        return [
            NoteSpot(Situation.of(state), self._id, number, at) for at, state in enumerate(states)
        ]

    def at(self, game: int | None, action: int | None) -> NoteSpot | None:
        spots = self.in_game(game or 0)
        return spots[action] if action is not None and 0 <= action < len(spots) else None

    def find(self, situation: Situation, game: int | None, action: int | None) -> NoteSpot | None:
        """Where those checkers and dice arise in that game, as near to that action as may be."""
        wanted = _likeness(situation)
        if (spot := self.at(game, action)) and _likeness(spot.situation) == wanted:
            return spot
        found = self._by_likeness.get((game, wanted), ())
        return min(found, key=lambda each: abs((each.action or 0) - (action or 0)), default=None)

    @cached_property
    def _by_likeness(self) -> dict[Hashable, list[NoteSpot]]:
        spots: dict[Hashable, list[NoteSpot]] = defaultdict(list)
        for number in range(1, self.count + 1):
            for spot in self.in_game(number):
                spots[number, _likeness(spot.situation)].append(spot)
        return spots


def _likeness(situation: Situation) -> Hashable:
    """Without the colours and the optional rules, on which two files may disagree."""
    dice = tuple(sorted(situation.dice or ()))
    return situation.position, dice, situation.doubled, situation.stakes.cube
