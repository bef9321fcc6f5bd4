"""A closer look at one position, by a deeper search or a rollout, and what it corrects.

A rollout is made in blocks. Block n has the same dice for every play, and other dice than any
other block. So it can be stopped, extended or given more plays, and comes to the same figures.
"""

from __future__ import annotations

import base64
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from videau.coach.decisions import CubeVerdict, Option, PlayVerdict, Verdict
from videau.coach.drills import exercise
from videau.coach.review import GameReview
from videau.engine import DEEP, Chances, CubeDecision
from videau.engine.results import cube_decision, tidy_chances
from videau.formats import Situation
from videau.records import drill_key, stored_situation
from videau.rules import Game, Position, Side

if TYPE_CHECKING:
    from videau.engine.kernel.layout import Array

FEWEST_TRIALS = 324
"""A shorter rollout is noisier than the search that it would overrule."""

MOST_TRIALS = 41_472
MOST_PLAYS = 12
# Trials in a block, by the depth of their play. Multiples of three need no padding in base 64.
_BLOCKS = (108, 36, 12)
ROLLOUT_DEPTHS = range(len(_BLOCKS))


class LookMethod(NamedTuple):
    """A search to `depth`, or a rollout played at it, for so many `turns` or else to the end."""

    rollout: bool
    depth: int
    turns: int | None = None

    @property
    def block(self) -> int:
        return _BLOCKS[self.depth] if self.rollout else 1


class Finding(NamedTuple):
    """What is known of the play that leaves the board `result`, or of one state of the cube.

    `samples` holds each trial's equity, as float32 in base 64. A search counts as one trial.
    """

    result: str = ""
    trials: int = 0
    equity: float = 0
    chances: Chances = Chances(0, 0, 0, 0, 0)
    samples: str = ""

    @property
    def series(self) -> Array:
        import numpy as np

        return np.frombuffer(base64.b64decode(self.samples), "<f4").astype(float)

    def pooled(self, more: Finding) -> Finding:
        trials = self.trials + more.trials

        def mean(old: float, new: float) -> float:
            return (old * self.trials + new * more.trials) / trials

        chances = Chances(*map(mean, self.chances, more.chances))
        equity = mean(self.equity, more.equity)
        return Finding(self.result, trials, equity, chances, self.samples + more.samples)


@dataclass(frozen=True, slots=True)
class Look:
    """With no dice, the `findings` are the position as it stands, then after a double is taken.

    Each is to have `wanted` trials. All figures are those of the side on roll.
    """

    xgid: str
    rules: str
    net: str
    method: LookMethod
    wanted: int
    findings: tuple[Finding, ...]

    @classmethod
    def new(cls, game: Game, net: str, method: LookMethod) -> Look:
        situation = _subject(game)
        states = 0 if situation.dice else 1 + situation.stakes.may_double
        return cls(situation.xgid, game.rules.kind.value, net, method, 0, (Finding(),) * states)

    @property
    def key(self) -> str:
        return drill_key(self.xgid, self.rules)

    @property
    def name(self) -> str:
        """Among the looks at its position. Only trials of one net and one method can be pooled."""
        rollout, depth, turns = self.method
        return f"{self.net}-{'rollout' if rollout else 'search'}-{depth}-{turns or 0}"

    @property
    def situation(self) -> Situation:
        return stored_situation(self.xgid, self.rules)

    @property
    def trials(self) -> int:
        return max((each.trials for each in self.findings), default=0)

    @property
    def level(self) -> list[Finding]:
        """Those that can be compared. A play that was added has yet to catch up with them."""
        return [each for each in self.findings if each.trials == self.trials > 0]

    @property
    def share_done(self) -> float:
        return sum(each.trials for each in self.findings) / (self.wanted * len(self.findings))

    def extended(self, results: Iterable[Position], trials: int) -> Look:
        """With these plays too, and at least so many trials to come to."""
        held = {each.result for each in self.findings}
        added = [Finding(it) for it in dict.fromkeys(at.board for at in results) if it not in held]
        block = self.method.block
        wanted = max(self.trials, math.ceil(trials / block) * block) if self.method.rollout else 1
        return replace(self, wanted=wanted, findings=(*self.findings, *added))

    def blocks_left(self) -> range:
        behind = min(each.trials for each in self.findings)
        return range(behind // self.method.block, self.wanted // self.method.block)

    def lacking(self, block: int) -> list[int]:
        """The places of the findings that have not had that block."""
        first = block * self.method.block
        return [place for place, each in enumerate(self.findings) if each.trials <= first]

    def with_block(self, found: Mapping[int, Finding]) -> Look:
        findings = (
            each.pooled(found[place]) if place in found else each
            for place, each in enumerate(self.findings)
        )
        return replace(self, findings=tuple(findings))

    def cube(self) -> CubeDecision:
        kept, taken = self.findings
        chances = tidy_chances(kept.chances)
        return cube_decision(kept.equity, taken.equity, chances, self.situation.stakes)

    def outlasts(self, net: str) -> bool:
        """A search or a truncated rollout is a net's opinion. Whole games rest on their results."""
        return self.net == net or (self.method.rollout and self.method.turns is None)

    def counts(self, net: str) -> bool:
        """Whether it is good enough to overrule that net's review."""
        return self.outlasts(net) and self.trials >= (FEWEST_TRIALS if self.method.rollout else 1)


def _subject(game: Game) -> Situation:
    """A double and its answer are one question."""
    return replace(exercise(game), doubled=False, turn=Side.WHITE)


def look_key(game: Game) -> str:
    return drill_key(_subject(game).xgid, game.rules.kind.value)


def checked(look: Look) -> Look:
    """For one that comes from outside. Raises `ValueError` if no work could have given it."""
    method, game, findings = look.method, look.situation.game(), look.findings
    blank = Look.new(game, look.net, method)
    results = [each.result for each in findings]
    if game.dice:
        legal = {play.result.board for play in game.plays()}
        has_its_choices = len(legal.intersection(results)) == len(results) <= MOST_PLAYS
    else:
        has_its_choices = results == [""] * len(blank.findings) and look.level in ([], [*findings])
    sound = (
        (blank.key, game.is_over) == (look.key, False)
        and (look.net.isascii() and look.net.isalnum() and len(look.net) <= 16)
        and method.depth in (ROLLOUT_DEPTHS if method.rollout else range(DEEP + 1))
        and (method.turns is None or 0 < method.turns < 1000)
        and 0 < look.wanted <= (MOST_TRIALS if method.rollout else 1)
        and look.wanted % method.block == 0
        and findings
        and has_its_choices
        and all(_is_sound(each, look) for each in findings)
    )
    if not sound:
        raise ValueError("a damaged look")
    return look


def _is_sound(finding: Finding, look: Look) -> bool:
    series = finding.series
    return (
        finding.trials in range(0, look.wanted + 1, look.method.block)
        and len(series) == finding.trials * look.method.rollout
        and "=" not in finding.samples
        and all(abs(number) < 1e5 for number in (finding.equity, *finding.chances))
        and bool((abs(series) < 1e5).all())
    )


def by_strength(looks: Iterable[Look], net: str) -> list[Look]:
    """A rollout before a search, today's net before an older, then the better played."""

    def strength(look: Look) -> tuple[int, ...]:
        rollout, depth, turns = look.method
        return look.counts(net), rollout, look.net == net, depth, turns is None, look.trials

    return sorted(looks, key=strength, reverse=True)


def corrected(verdict: Verdict, looks: Iterable[Look], net: str) -> tuple[Verdict, Look | None]:
    """The verdict of the strongest look that can give one, and that look."""
    for look in by_strength(looks, net):
        if look.counts(net) and (found := _verdict_of(look, verdict)):
            return found, look
    return verdict, None


def _verdict_of(look: Look, searched: Verdict) -> Verdict | None:
    """A loss is a gap within one look, which must hold the play made and the search's best."""
    if isinstance(searched, CubeVerdict):
        return CubeVerdict(look.cube(), searched.action, look.method.depth)
    ranked = sorted(look.level, key=lambda each: -each.equity)
    results = [Position.from_board(each.result) for each in ranked]
    made, best = searched.options[searched.chosen].result, searched.options[0].result
    if len(results) < 2 or not {made, best} <= set(results):
        return None
    options = (
        Option(result, round(each.equity, 6), tidy_chances(each.chances), look.method.depth, rank)
        for rank, (result, each) in enumerate(zip(results, ranked, strict=True), 1)
    )
    return PlayVerdict(tuple(options), results.index(made), searched.counted)


def corrected_review(
    game: Game, review: GameReview, looks: Mapping[int, Sequence[Look]], net: str
) -> tuple[GameReview, dict[int, Look]]:
    """`looks` are by the number of the action, as are those that were used."""
    verdicts, used = {}, {}
    for step in review.steps:
        verdict, look = corrected(step.verdict, looks.get(step.number, ()), net)
        if look is not None:
            verdicts[step.number], used[step.number] = verdict, look
    return review.revised(game, verdicts), used
