"""The verbs that `Game` and `Match` share. Each returns a new value, or raises a `RuleError`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Protocol, Self

from videau.rules import actions
from videau.rules.dice import Roll, RollLike
from videau.rules.display import Drawable
from videau.rules.position import Play
from videau.rules.side import Side
from videau.rules.stakes import Win


class _InPlay(Protocol):
    """What the verbs ask of a `Game`."""

    @property
    def turn(self) -> Side: ...
    @property
    def actor(self) -> Side | None: ...
    def parse_play(self, text: str) -> Play: ...


class Acting(Drawable, ABC):
    __slots__ = ()

    @abstractmethod
    def apply(self, action: actions.Action) -> Self:
        """The state after one more action."""

    @abstractmethod
    def _current(self) -> _InPlay:
        """The game that the verbs look at."""

    def apply_all(self, more: Iterable[actions.Action]) -> Self:
        """The state after each action in turn."""
        state = self
        for action in more:
            state = state.apply(action)
        return state

    def roll(self, first: int | RollLike, second: int | None = None) -> Self:
        """Roll the given dice: `roll(3, 1)`, `roll((3, 1))` or `roll(Roll.random())`."""
        dice = Roll.of(first) if second is None else Roll(first, second)  # type: ignore[arg-type]
        return self.apply(actions.RollDice(dice))

    def play(self, play: Play | str | None = None) -> Self:
        """Make a play, given as a value or in notation. With none, end a blocked turn."""
        if isinstance(play, str):
            play = self._current().parse_play(play)
        return self.apply(actions.MakePlay(play or ()))

    def double(self) -> Self:
        return self.apply(actions.Double())

    def take(self) -> Self:
        return self.apply(actions.Take())

    def pass_(self) -> Self:
        return self.apply(actions.Pass())

    def beaver(self) -> Self:
        return self.apply(actions.Beaver())

    def resign(self, value: Win | int = Win.SINGLE, side: Side | None = None) -> Self:
        """Offer to resign, by default for the side that must act."""
        game = self._current()
        return self.apply(actions.Resign(side or game.actor or game.turn, Win(value)))

    def accept(self) -> Self:
        """Accept a resignation."""
        return self.apply(actions.AcceptResignation())

    def decline(self) -> Self:
        """Decline a resignation."""
        return self.apply(actions.DeclineResignation())

    def take_back(self, side: Side) -> Self:
        """Return to just before that side's last decision."""
        return self.apply(actions.TakeBack(side))
