"""Where a note belongs: a position, and the decision of a match at which it arose."""

from typing import NamedTuple

from videau.coach.drills import exercise
from videau.formats import Situation, parse_id
from videau.records import drill_key
from videau.rules import Game
from videau.store.note import Note


class Spot(NamedTuple):
    """`game` counts from 1, and `action` indexes its history."""

    situation: Situation
    match_id: str | None = None
    game: int | None = None
    action: int | None = None

    def note(self) -> Note:
        """An empty one."""
        return Note(
            key=position_key(self.situation.game()),
            xgid=self.situation.xgid,
            rules=self.situation.stakes.rules.kind.value,
            source=self.match_id,
            game=self.game,
            action=self.action,
        )


def position_key(game: Game) -> str:
    """That of its drill: the same whichever colour is to decide."""
    return drill_key(exercise(game).xgid, game.rules.kind.value)


def situation_of(note: Note) -> Situation | None:
    return parse_id(note.xgid).under(note.rules) if note.xgid and note.rules else None


def states(game: Game) -> list[Game]:
    """The state before each action, then the one in which the game stands."""
    return [*(event.before for event in game.history), game]
