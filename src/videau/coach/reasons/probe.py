"""The engine's quick answers, from which a reason is tested."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from videau.coach import facts
from videau.coach.facts import BACK
from videau.engine import Candidate, Engine
from videau.engine.engine import runner_of
from videau.rules import BAR, Position, Roll, Stakes
from videau.rules.dice import ROLLS


class Throw(NamedTuple):
    """A roll with its best play. The equity and the points are those of the side that rolls."""

    roll: Roll
    ways: int
    equity: float
    before: Position
    after: Position

    @property
    def hits(self) -> tuple[int, ...]:
        return facts.hit_on(self.before, self.after)

    @property
    def made(self) -> set[int]:
        return facts.made_points(self.after) - facts.made_points(self.before)

    def hits_outside(self) -> bool:
        """Whether it hits a checker that had left the roller's home board."""
        return any(point > BAR - BACK for point in self.hits)

    def hits_any(self) -> bool:
        return self.after.opponent[BAR] > self.before.opponent[BAR]

    def attacks(self) -> bool:
        return self.hits_any() and not self.hits_outside()

    def anchors(self) -> bool:
        return any(point >= BACK - 1 for point in self.made)

    def builds(self) -> bool:
        """Whether it adds a point to the home board or the blockade."""
        before, after = (sum(n > 1 for n in each.mover[2:9]) for each in (self.before, self.after))
        return after > before or not self.made.isdisjoint((4, 5))

    def escapes(self) -> bool:
        """Whether it frees the last back checker, or takes one past four points in a row."""
        before, after = facts.back_checkers(self.before), facts.back_checkers(self.after)
        return after < before and (not after or len(facts.prime(self.before.flipped())) >= 4)

    def frees(self) -> bool:
        return facts.back_checkers(self.before) == 1 and not facts.back_checkers(self.after)

    def clears(self) -> bool:
        """Whether it leaves the rearmost point, and no blot."""
        gone = facts.rearmost(self.after) < facts.rearmost(self.before) <= facts.MIDPOINT
        return gone and 1 not in self.after.mover[facts.last_opponent(self.after) + 1 :]

    def crashes(self) -> bool:
        """Whether it breaks the home board, or buries a checker."""
        before, after = (sum(n > 1 for n in each.mover[2:7]) for each in (self.before, self.after))
        return after < before or facts.buried(self.after) > facts.buried(self.before)


Deed = Callable[[Throw], bool]


def ways(throws: Iterable[Throw], deed: Deed) -> int:
    return sum(each.ways for each in throws if deed(each))


@dataclass(frozen=True)
class Probe:
    """`stakes` are seen by the same side as the positions that it is given."""

    engine: Engine
    stakes: Stakes
    cubeless: bool = False

    def flipped(self) -> "Probe":
        return Probe(self.engine, self.stakes.flipped(), self.cubeless)

    def without_cube(self) -> "Probe":
        return Probe(self.engine, self.stakes, cubeless=True)

    def on_roll(self, position: Position, depth: int = 1) -> float:
        found = self.engine.evaluate(position, self.stakes, depth=depth, cubeless=self.cubeless)
        return found.equity

    def after_play(self, result: Position, depth: int = 1) -> float:
        return -self.flipped().on_roll(result.flipped(), depth)

    def best_plays(self, position: Position) -> dict[Roll, Candidate]:
        found = runner_of(self.engine).searcher.replies(position, self.stakes, self.cubeless)
        return dict(zip(ROLLS, found, strict=True))

    def throws(self, position: Position) -> list[Throw]:
        return [
            Throw(roll, facts.ways(roll), best.equity, position, best.result)
            for roll, best in self.best_plays(position).items()
        ]

    def replies(self, result: Position) -> list[Throw]:
        """What the other side does with each roll, once a play has reached `result`."""
        return self.flipped().throws(result.flipped())
