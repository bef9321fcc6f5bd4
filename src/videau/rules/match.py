"""A series of games with a running score, as a fold over the same actions as a game."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from videau.rules.acting import Acting
from videau.rules.actions import Action, SetScore
from videau.rules.errors import IllegalActionError, Reason
from videau.rules.game import Game
from videau.rules.side import Side
from videau.rules.stakes import Rules, crawford_possible

T = TypeVar("T")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class _Link(Generic[T]):
    """A list that shares its past, so that appending copies nothing."""

    item: T
    previous: _Link[T] | None


def _unlink(link: _Link[T] | None) -> tuple[T, ...]:
    items = []
    while link is not None:
        items.append(link.item)
        link = link.previous
    return tuple(reversed(items))


@dataclass(frozen=True, slots=True, eq=False, repr=False, kw_only=True)
class Match(Acting):
    """A match to a length, or an endless session of classic or money games.

    `game` is the game on the board. A finished one stays there until the next action, usually an
    opening roll, begins the next. Matches are equal when their rules and actions are.
    """

    game: Game
    _earlier: _Link[Game] | None = None
    _actions: _Link[Action] | None = None

    @classmethod
    def new(cls, rules: Rules | int | None = None) -> Match:
        """Start at 0-0: classic by default, and `Match.new(7)` is a match to 7."""
        return cls(game=Game.new(Rules.match(rules) if isinstance(rules, int) else rules))

    @classmethod
    def from_actions(cls, rules: Rules, actions: Iterable[Action]) -> Match:
        return cls.new(rules).apply_all(actions)

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def actions(self) -> tuple[Action, ...]:
        return _unlink(self._actions)

    @property
    def games(self) -> tuple[Game, ...]:
        """Every game in which something has happened, the one under way included."""
        return _unlink(self._earlier) + ((self.game,) if self.game.last_event else ())

    @property
    def score(self) -> tuple[int, int]:
        """White's and Black's points. The winner's may pass the length."""
        (white, black), result = self.game.score, self.game.result
        if result is None:
            return white, black
        if result.winner is Side.WHITE:
            return white + result.points, black
        return white, black + result.points

    @property
    def winner(self) -> Side | None:
        """The side that has reached the length; always None in a session."""
        return next((side for side in Side if 0 < self.rules.length <= self.score[side]), None)

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def next_game(self) -> Game | None:
        """The game that the next action goes to: `game`, or a fresh one once that is over."""
        if not self.game.is_over:
            return self.game
        if self.is_over:
            return None
        crawford = crawford_possible(self.rules, self.score) and not crawford_possible(
            self.rules, self.game.score
        )
        return Game.new(self.rules, score=self.score, crawford=crawford)

    def apply(self, action: Action) -> Match:
        """The match after one more action. Raises a `RuleError` if it is not allowed."""
        if isinstance(action, SetScore):
            game = Game.new(self.rules, score=action.score, crawford=action.crawford)
            left_behind = self.game.last_event is not None
        else:
            game = self._current().apply(action)
            left_behind = self.game.is_over
        earlier = _Link(self.game, self._earlier) if left_behind else self._earlier
        return replace(self, game=game, _earlier=earlier, _actions=_Link(action, self._actions))

    def _current(self) -> Game:
        game = self.next_game
        if game is None:
            raise IllegalActionError(Reason.MATCH_OVER)
        return game

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and (self.rules, self.actions) == (
            other.rules,
            other.actions,
        )

    def __hash__(self) -> int:
        return hash((self.rules, self.actions))

    def __reduce__(self) -> tuple[Any, ...]:
        return Match.from_actions, (self.rules, self.actions)

    def __repr__(self) -> str:
        kind = f"to {self.rules.length}" if self.rules.length else self.rules.kind
        state = f"won by {self.winner}" if self.winner else f"game {max(len(self.games), 1)}"
        return f"<Match {kind}, {self.score[0]}-{self.score[1]}, {state}>"
