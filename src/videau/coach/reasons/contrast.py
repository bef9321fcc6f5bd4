"""Two plays of one roll, and the tests that say how much of their gap a difference makes."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from videau.coach import facts
from videau.coach.explanation import ReasonKind
from videau.coach.reasons.changes import Change, moved
from videau.coach.reasons.probe import Deed, Probe, Throw, ways
from videau.coach.reasons.voice import Voice
from videau.coach.wording import notation
from videau.engine import Chances
from videau.rules import BAR, Position, Roll

T = TypeVar("T")
GOOD_PART = 0.25  # of the gap: less than this is no reason
NEAR_A_CASH = 0.85  # from this equity on, a double will soon be passed
FULL = 1.25  # beyond this share of the gap, a difference only pays for what the play gives up
_FEW_ROLLS = 5
_RIVALS = 16


class JudgedPlay(Protocol):
    """A play as the engine judged it, such as a `Candidate`."""

    @property
    def result(self) -> Position: ...

    @property
    def equity(self) -> float: ...

    @property
    def chances(self) -> Chances: ...


class Remark(NamedTuple):
    """A reason on trial. `share` is the part of the gap that the engine puts down to it.

    Differences often come together and pass the same test: `weight` is how readily a player would
    name this one. An `aside` says why the reason before it holds here, and never comes first.
    It may need one of the kinds that it `follows`.
    """

    kind: ReasonKind
    text: str
    points: Collection[int]
    share: float
    weight: float = 1
    aside: bool = False
    follows: Collection[ReasonKind] = ()


class Swing(NamedTuple):
    """The replies that do a thing after each play, and the share of the gap that they make."""

    good: int
    bad: int
    share: float


@dataclass(frozen=True)
class Contrast:
    """`made` says that the reader made the worse play."""

    voice: Voice
    probe: Probe
    origin: Position
    roll: Roll
    better: JudgedPlay
    worse: JudgedPlay
    made: bool

    @cached_property
    def good(self) -> Position:
        return self.better.result

    @cached_property
    def bad(self) -> Position:
        return self.worse.result

    @cached_property
    def gap(self) -> float:
        if self.probe.cubeless:
            return self._values[0] - self._values[1]
        return max(self.better.equity - self.worse.equity, 0.001)

    def on_the_board(self) -> "Contrast":
        """Where a cash hides most of the difference, the plays are compared without the cube."""
        if max(abs(self.better.equity), abs(self.worse.equity)) < NEAR_A_CASH:
            return self
        plain = replace(self, probe=self.probe.without_cube())
        return plain if plain.gap > self.gap else self

    def both(self, measure: Callable[[Position], T]) -> tuple[T, T]:
        return measure(self.good), measure(self.bad)

    @cached_property
    def names(self) -> dict[str, str]:
        _ = self.voice._
        best, other = self.both(lambda each: notation(_, self.origin.play_to(each, self.roll)))
        return {"best": best, "other": _("your play") if self.made else other}

    def say(self, text: str, third_person: str = "", /, **values: object) -> str:
        return self.voice.say(text, third_person, **self.names, **values)

    @cached_property
    def hits(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return self.both(lambda each: facts.hit_on(self.origin, each))

    @cached_property
    def coming_home(self) -> bool:
        """Whether all that is left is to get past what the opponent keeps back."""
        waiting = facts.anchors(self.origin.flipped()) or self.origin.all_home
        return bool(waiting) and facts.rearmost(self.origin) < 18 and facts.lead(self.good) > 0

    # By reply

    @cached_property
    def replies(self) -> tuple[list[Throw], list[Throw]]:
        return self.both(self.probe.replies)

    @cached_property
    def next_rolls(self) -> tuple[list[Throw], list[Throw]]:
        """The mover's own next roll after each play, were the opponent to stand still."""
        return self.both(self.probe.throws)

    def swing(self, deed: Deed, unless: Deed = lambda throw: False) -> Swing:
        """What the replies that do `deed` add to the gap that the other replies leave.

        A roll that does `unless` after either play counts for neither part.
        """
        doing, others = list[tuple[int, float]](), list[tuple[int, float]]()
        for good, bad in zip(*self.replies, strict=True):
            if not (unless(good) or unless(bad)):
                part = doing if deed(good) or deed(bad) else others
                part.append((good.ways, bad.equity - good.equity))
        rest = sum(count for count, _gain in others)
        usual = sum(count * gain for count, gain in others) / max(rest, _FEW_ROLLS)
        added = sum(count * (gain - usual) for count, gain in doing) / 36
        return Swing(ways(self.replies[0], deed), ways(self.replies[1], deed), added / self.gap)

    @cached_property
    def shots(self) -> Swing:
        """The replies that hit a checker on its way home."""
        return self.swing(Throw.hits_outside)

    @cached_property
    def attacks(self) -> Swing:
        """The replies that hit a back checker."""
        return self.swing(Throw.hits_any, unless=Throw.hits_outside)

    @property
    def lasting(self) -> float:
        """The share of the gap that is still there when no blot is hit on its way home."""
        good, bad = self.both(facts.exposed)
        riskier = self.shots.bad > self.shots.good + 1 or len(bad) > len(good)
        # With the same shots on both sides, it is the rest of the position that makes them cost.
        return min(1 - self.shots.share, FULL) if riskier or self.shots.share < 0 else 1

    # By the other plays of the roll

    @cached_property
    def _rivals(self) -> list[tuple[Position, float]]:
        """The best plays that have no hit and no home point beyond those of the two compared."""
        probe = self.probe
        ranked = probe.engine.rank(
            self.origin, self.roll, probe.stakes, depth=1, cubeless=probe.cubeless
        )
        points = facts.made_points(self.good) | facts.made_points(self.bad)
        hits = {*self.hits[0], *self.hits[1]}
        return [
            (result, each.equity)
            for each in ranked[:_RIVALS]
            if (result := each.result) != self.bad
            and hits.issuperset(facts.hit_on(self.origin, result))
            and not any(p <= 7 or p >= 18 for p in facts.made_points(result) - points)
        ]

    def needed(self, has: Callable[[Position], object]) -> float:
        """The share of the gap that the best play without a feature still loses."""
        having = [equity for result, equity in self._rivals if has(result)]
        lacking = [equity for result, equity in self._rivals if not has(result)]
        if not having or not lacking:
            return 1
        return min(max(max(having) - max(lacking), 0) / self.gap, 1)

    # By a small change

    @cached_property
    def legs(self) -> list[tuple[int, int]]:
        """Where each checker that differs stands after the worse play, and after the better."""

        def only(one: Position, other: Position) -> Iterator[int]:
            for point in range(BAR, -1, -1):
                yield from [point] * (one.mover[point] - other.mover[point])

        return list(zip(only(self.bad, self.good), only(self.good, self.bad), strict=True))

    @cached_property
    def _values(self) -> tuple[float, float]:
        return self.both(self.probe.after_play)

    def carried(self, points: Collection[int]) -> float | None:
        """The share of the gap that goes with the checkers that differ on these points.

        None if they are all that differs, for that tests nothing.
        """
        legs = [leg for leg in self.legs if leg[0] in points or leg[1] in points]
        given, taken = moved(self.bad, legs), moved(self.good, [leg[::-1] for leg in legs])
        if len(legs) in (0, len(self.legs)) or given.is_over or taken.is_over:
            return None
        good, bad = self._values
        worth = (self.probe.after_play(given) - bad + good - self.probe.after_play(taken)) / 2
        # Half a play moves pips too, which both whole plays have.
        win = self.better.chances.win
        worth -= 0.024 * win * (1 - win) * sum(start - end for start, end in legs)
        return min(max(worth / self.gap, 0), 1)

    def share(
        self, has: Callable[[Position], object], points: Collection[int], worth: float = 0
    ) -> float:
        """The share of a feature that the better play has on `points`.

        It is a part of what is lasting, unless the feature is known to be `worth` more.
        """
        worth = max(self.lasting, min(worth, 1))
        if worth < GOOD_PART:
            return worth
        needed, carried = self.needed(has), self.carried(points)
        share = max(needed, GOOD_PART) if carried is None else (needed + carried) / 2
        return worth * share * (1 if needed >= GOOD_PART / 2 or carried is None else 0.7)

    def worth(self, change: Change) -> float:
        """What the better play alone loses by a change, as a share of the gap."""
        return (self._values[0] - self.probe.after_play(change(self.good))) / self.gap

    def undone_by(self, change: Change) -> float:
        """The share of the gap that goes when both results are changed alike."""
        good, bad = self.both(lambda each: self.probe.after_play(change(each)))
        return min((self._values[0] - self._values[1] - good + bad) / self.gap, FULL)

    def undone_under(self, probe: Probe) -> float:
        """The share of the gap that goes with other stakes."""
        good, bad = self.both(probe.after_play)
        return (self._values[0] - self._values[1] - good + bad) / self.gap
