"""A cube decision, and the tests that say what it rests on."""

from dataclasses import dataclass
from functools import cached_property

from videau.coach import facts
from videau.coach.reasons.probe import Probe, Throw
from videau.coach.reasons.voice import Voice
from videau.coach.worth import equity_of
from videau.engine import CubeDecision
from videau.rules import Position, Stakes

LOSES_MARKET = 18  # a roll does, if it is then a pass after this many replies of 36
_CASHED = 0.9999  # the doubler's equity once the take has become a pass
_HOPELESS = 0.02  # below this chance, the equity of a take says too little about its slope


def after_take(stakes: Stakes, size: int) -> float:
    """The taker's equity for a result of `size` times the doubled cube."""
    size = size if stakes.rules.gammons else size // abs(size)
    return equity_of(stakes.flipped(), 2 * stakes.cube * size)


def take_point(decision: CubeDecision, stakes: Stakes) -> float:
    """The winning chance at which taking equals passing, with gammons in the same proportion.

    The taker's equity is a straight line in that chance, from a sure loss through the engine's
    figure for the take. So the answer counts the score and the use of the cube, and never
    contradicts the verdict.
    """
    chances = decision.chances.flipped()
    single, gammon, backgammon = (after_take(stakes, -size) for size in (1, 2, 3))
    extra = (gammon - single) * chances.lose_gammon
    extra += (backgammon - gammon) * chances.lose_backgammon
    loss = single + extra / max(1 - chances.win, 1e-6)
    if loss >= -1:
        return 0.0
    slope = after_take(stakes, 1) - loss
    if chances.win >= _HOPELESS and -decision.take > loss:
        slope = (-decision.take - loss) / chances.win
    return min((-1 - loss) / slope, 1.0)


def passes_after(probe: Probe, throw: Throw) -> int:
    """Of the 36 replies to a roll, how many leave the roller with a double that is passed."""
    if throw.after.is_over:
        return 36
    replies = probe.flipped().best_plays(throw.after.flipped())
    return sum(facts.ways(roll) for roll, best in replies.items() if -best.equity >= _CASHED)


@dataclass(frozen=True)
class Case:
    """`position` and the probe's stakes are the doubler's, even when the `taker` decides."""

    voice: Voice
    probe: Probe
    position: Position
    decision: CubeDecision
    taker: bool

    @property
    def own(self) -> Position:
        return self.position.flipped() if self.taker else self.position

    @property
    def own_stakes(self) -> Stakes:
        return self.probe.stakes.flipped() if self.taker else self.probe.stakes

    @cached_property
    def needed(self) -> float:
        return take_point(self.decision, self.probe.stakes)

    @cached_property
    def _figures(self) -> dict[str, str]:
        _, chances = self.voice._, self.decision.chances
        digits = int(abs(1 - chances.win - self.needed) < 0.015)
        return {
            "win": _.percent(chances.win, digits),
            "has": _.percent(1 - chances.win, digits),
            "needs": _.percent(self.needed, digits),
            "gammon": _.percent(chances.win_gammon, 0),
        }

    def say(self, text: str, third_person: str = "", /, **values: object) -> str:
        return self.voice.say(text, third_person, **self._figures, **values)

    def margin(self, decision: CubeDecision) -> float:
        """By how much our right action beats the other, were the equities these."""
        if self.taker:
            return (1 - decision.take) * (1 if self.decision.accept else -1)
        return (min(decision.take, 1) - decision.no_double) * (1 if self.decision.double else -1)

    def under(self, stakes: Stakes, depth: int = 2) -> CubeDecision | None:
        return self.probe.engine.cube(self.position, stakes, depth=depth)

    def undone_under(self, stakes: Stakes) -> bool:
        """Whether other stakes would change the answer, by a quick look under each."""
        now, then = self.under(self.probe.stakes, 1), self.under(stakes, 1)
        if now is None or then is None:
            return False
        return self.margin(now) - self.margin(then) > self.margin(self.decision)

    @cached_property
    def throws(self) -> list[Throw]:
        return self.probe.throws(self.position)

    @cached_property
    def market(self) -> list[int]:
        """For each of `throws`, the replies after which the take has become a pass."""
        return [passes_after(self.probe, each) for each in self.throws]
