"""Second thoughts on a review: where the player chose otherwise, the choices are played out."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from videau.coach.decisions import (
    ALL_EQUAL,
    THRESHOLDS,
    CubeVerdict,
    PlayVerdict,
    Verdict,
    in_order,
)
from videau.coach.review import GameReview
from videau.engine import DEEP, Engine, Evaluation
from videau.engine.engine import runner_of, watch
from videau.engine.jobs import deep
from videau.engine.jobs.inquiry import CUBE_ERROR, PLAY_ERROR, SHORT, SURE, Inquiry
from videau.rules import Game

TRIALS_A_DECISION = 4
"""A game's ration, which keeps a review five times as fast as GNU Backgammon's at 2-ply."""

_STEP = 72


def settled(
    engine: Engine,
    game: Game,
    review: GameReview,
    cancel: threading.Event | None = None,
    *,
    whole: bool = False,
) -> GameReview:
    history = game.history
    choices = {step.number: (history[step.number].before, step.verdict) for step in review.steps}
    ration = TRIALS_A_DECISION * sum(step.verdict.counted for step in review.steps)
    verdicts = second_thoughts(engine, choices, ration, cancel, whole=whole)
    return replace(review.revised(game, verdicts), provisional=False)


def second_thoughts(
    engine: Engine,
    choices: Mapping[int, tuple[Game, Verdict]],
    ration: int = deep.TRIALS,
    cancel: threading.Event | None = None,
    *,
    whole: bool = False,
) -> dict[int, Verdict]:
    """New verdicts for those in doubt, or with `whole` the deep level's for all that are disputed.

    The `ration` of trials goes to the costliest first, and less readily to each that has had some.
    """
    disputes, go_on = _disputes(engine, choices, whole), watch(cancel, None)
    if whole:
        for dispute in disputes:
            dispute.inquiry.extend(deep.TRIALS, go_on)
    else:
        for _ in range(max(round(ration / _STEP), 1)):
            if doubted := [dispute for dispute in disputes if dispute.is_in_doubt()]:
                max(doubted, key=_Dispute.claim).inquiry.extend(_STEP, go_on)
    looked_at = (dispute for dispute in disputes if dispute.inquiry.trials)
    return {number: new for each in looked_at for number, new in each.verdicts().items()}


def _disputes(
    engine: Engine, choices: Mapping[int, tuple[Game, Verdict]], whole: bool
) -> list[_Dispute]:
    found, cubes = list[_Dispute](), dict[object, tuple[Game, dict[int, CubeVerdict]]]()
    for number, (game, verdict) in choices.items():
        if isinstance(verdict, CubeVerdict):
            cubes.setdefault((game.position, game.stakes), (game, {}))[1][number] = verdict
        elif verdict.loss > ALL_EQUAL:
            found.append(_OverAPlay(engine, game, number, verdict, whole))
    for game, verdicts in cubes.values():
        if any(verdict.loss > ALL_EQUAL for verdict in verdicts.values()):
            found.append(_OverTheCube(engine, game, verdicts, whole))
    return [dispute for dispute in found if not dispute.inquiry.is_solved]


class _Dispute(ABC):
    inquiry: Inquiry
    _loss: float  # as the search has it

    @abstractmethod
    def verdicts(self) -> Mapping[int, Verdict]: ...

    @abstractmethod
    def _gaps(self) -> list[tuple[float, float]]:
        """What the search's choice gains over the one made, and the error in that."""

    def is_in_doubt(self) -> bool:
        """Whether the player may be right after all, or deserve another mark."""
        return self.inquiry.trials < deep.TRIALS and any(
            abs(gap - edge) < SURE * error
            for gap, error in self._gaps()
            for edge in (0, *THRESHOLDS)
        )

    def claim(self) -> float:
        return self._loss / (1 + self.inquiry.trials / _STEP) ** 2


class _OverAPlay(_Dispute):
    def __init__(
        self, engine: Engine, game: Game, number: int, searched: PlayVerdict, whole: bool
    ) -> None:
        self._number, self._searched, self._loss = number, searched, searched.loss
        best = deep.contenders([each.equity for each in searched.options]) if whole else 1
        self._places = sorted({*range(best), searched.chosen})
        plays = [searched.options[place] for place in self._places]
        into = partial(
            Inquiry.into_plays, runner_of(engine), [each.result for each in plays], game.stakes
        )
        figures = [Evaluation(each.equity, each.chances) for each in plays]
        self.inquiry = into() if whole else into(figures, SHORT)

    def verdicts(self) -> dict[int, Verdict]:
        options, depth = self._searched.options, self.inquiry.depth
        found = dict(zip(self._places, self.inquiry.figures(), strict=True))
        best = options[0].equity, found[0].equity
        revised = [
            each._replace(equity=found[place].equity, chances=found[place].chances, depth=depth)
            if place in found
            else each._replace(equity=deep.following(each.equity, *best))
            for place, each in enumerate(options)
        ]
        # Among equals, a play that was played out goes first.
        revised.sort(key=lambda each: -each.depth)
        return {self._number: in_order(revised, options[self._searched.chosen].result)}

    def _gaps(self) -> list[tuple[float, float]]:
        best, made = self.inquiry.figures()
        error = self.inquiry.error(0, 1) if self.inquiry.trials else PLAY_ERROR
        return [(best.equity - made.equity, error)]


class _OverTheCube(_Dispute):
    """A double and its answer rest on the same figures, so both follow them."""

    def __init__(
        self, engine: Engine, game: Game, searched: dict[int, CubeVerdict], whole: bool
    ) -> None:
        self._searched, self._loss = searched, max(each.loss for each in searched.values())
        cube, depth = (None, DEEP) if whole else (next(iter(searched.values())).cube, SHORT)
        self.inquiry = Inquiry.into_cube(runner_of(engine), game.position, game.stakes, cube, depth)

    def verdicts(self) -> dict[int, CubeVerdict]:
        cube, depth = self.inquiry.cube(), self.inquiry.depth
        return {at: CubeVerdict(cube, each.action, depth) for at, each in self._searched.items()}

    def _gaps(self) -> list[tuple[float, float]]:
        gaps = []
        for number, verdict in self.verdicts().items():
            if self._searched[number].loss > ALL_EQUAL:
                others = verdict.equities
                made = others.pop(verdict.action)
                trials = self.inquiry.trials
                error = self.inquiry.cube_error(verdict.answers) if trials else CUBE_ERROR
                gaps.append((max(others.values()) - made, error))
        return gaps
