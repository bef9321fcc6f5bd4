"""What the engine answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from videau.rules import Play, Position, Roll, Stakes


class Chances(NamedTuple):
    """Five cumulative chances: each includes the bigger results that follow it."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    def flipped(self) -> "Chances":
        """The other side's chances."""
        return tidy_chances((1 - self.win, *self[3:], *self[1:3]))


@dataclass(frozen=True, slots=True)
class Evaluation:
    """A position before the roll, for the side on roll."""

    equity: float
    chances: Chances


@dataclass(frozen=True, slots=True, repr=False)
class Candidate:
    """A legal play with its worth to the side that makes it, as judged at `depth`."""

    equity: float
    depth: int
    # Notation costs more than a depth-0 search, so `play` and `chances` are worked out on demand.
    _origin: Position
    _roll: Roll
    _board: bytes
    _chances: tuple[float, ...] = field(compare=False)

    @property
    def chances(self) -> Chances:
        return tidy_chances(self._chances)

    @property
    def result(self) -> Position:
        """The position after the play, still seen by the side that makes it."""
        return Position(self._board[:-27:-1], self._board[:26])

    @property
    def play(self) -> Play:
        return self._origin.play_to(self.result, self._roll)

    def __repr__(self) -> str:
        return f"<Candidate {self.play} {self.equity:+.3f}, wins {self.chances.win:.1%}>"


@dataclass(frozen=True, slots=True)
class CubeDecision:
    """The doubler's equities, per unit of the cube before the double, and what each side should do.

    `beaver` is true where beavers are allowed and the taker should redouble at once.
    """

    no_double: float
    take: float
    pass_: float
    double: bool
    accept: bool
    beaver: bool
    chances: Chances

    @property
    def too_good(self) -> bool:
        """Whether the doubler should play on for a gammon rather than take the stake."""
        return not self.double and not self.accept and self.no_double > self.pass_


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a rollout found for one play or one state of the cube. `error` is a standard error."""

    equity: float
    error: float
    chances: Chances
    play: Play | None = None
    # Each trial's equity, as float32: rollouts on the same dice can be compared trial by trial.
    _trials: bytes = field(default=b"", repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Rollout:
    """With a roll, `estimates` holds the plays, best first. Without one it holds the position as it
    stands, then after a double is taken if one is allowed; `cube` is the decision that follows.

    A wrong choice reaches a `confidence` of 0.95 at most one time in twenty, however few the trials
    and however often it is looked at. It is None when there is no choice.
    """

    estimates: tuple[Estimate, ...]
    cube: CubeDecision | None
    trials: int
    confidence: float | None


def tidy_chances(numbers: Sequence[float]) -> Chances:
    """The first five numbers, with what rounding or sampling put out of order set right."""
    win = round(min(max(numbers[0], 0.0), 1.0), 6)
    gammon = min(round(max(numbers[1], 0.0), 6), win)
    gammoned = min(round(max(numbers[3], 0.0), 6), round(1 - win, 6))
    backgammon = min(round(max(numbers[2], 0.0), 6), gammon)
    return Chances(win, gammon, backgammon, gammoned, min(round(max(numbers[4], 0.0), 6), gammoned))


def cube_decision(no_double: float, take: float, chances: Chances, stakes: Stakes) -> CubeDecision:
    no_double, take = round(no_double, 6), round(take, 6)
    return CubeDecision(no_double, take, 1.0, *cube_actions(no_double, take, stakes), chances)


def cube_actions(no_double: float, take: float, stakes: Stakes) -> tuple[bool, bool, bool]:
    """Whether to double, to accept and to beaver. Where doubling costs nothing, it doubles."""
    beaver = stakes.rules.beavers and take < 0
    gain = min(2 * take if beaver else take, 1) - no_double
    # If any loss ends the match, as after the Crawford game, there is nothing to wait for.
    at_once = stakes.away is not None and stakes.away[1] <= stakes.cube and take <= 1
    double = not stakes.cube_is_dead and (gain > -2e-6 or at_once)
    return double, take <= 1, beaver
