"""Reviews as programs get them: each decision with its position, its choices and its reasons."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Literal

from videau.coach.decisions import (
    ACTION_FOR,
    DEPTH,
    CubeAction,
    CubeVerdict,
    Grade,
    Verdict,
    explain,
    judge,
)
from videau.coach.explanation import Explanation
from videau.coach.review import GameReview, ReviewStep, Split, Totals, review_game
from videau.coach.themes import theme
from videau.engine import DEEP, Chances, Engine
from videau.engine.engine import default_engine
from videau.engine.limits import checked_level
from videau.formats import Record, Situation, parse_id, read_match
from videau.locale import N_, translator
from videau.records import Theme
from videau.rules import (
    Game,
    Match,
    Play,
    Side,
    VideauError,
)
from videau.rules.errors import wrong_type

_NAMES = {choice: choice.value.replace("_", " ") for choice in CubeAction}
_CUBE_WORDS = {name: ACTION_FOR[choice] for choice, name in _NAMES.items()}


@dataclass(frozen=True, slots=True)
class Alternative:
    """A play or a cube action, with its worth to the side that decides.

    `name` is the play's notation, or "no double", "double", "take", "pass" or "beaver".
    """

    name: str
    equity: float
    chances: Chances
    depth: int
    play: Play | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Decision:
    """A choice that was made in `before`, and what the engine thinks of it."""

    before: Game
    _verdict: Verdict
    _engine: Engine = field(compare=False)

    @property
    def side(self) -> Side:
        assert self.before.actor is not None
        return self.before.actor

    @property
    def xgid(self) -> str:
        return Situation.of(self.before).xgid

    @property
    def kind(self) -> Literal["play", "double", "take"]:
        if isinstance(self._verdict, CubeVerdict):
            return "take" if self._verdict.answers else "double"
        return "play"

    @property
    def theme(self) -> Theme:
        return theme(self.before)

    @property
    def loss(self) -> float:
        return self._verdict.loss

    @property
    def depth(self) -> int:
        return self._verdict.depth

    @property
    def grade(self) -> Grade:
        return Grade.of(self.loss)

    @property
    def choices(self) -> tuple[Alternative, ...]:
        """Best first: each cube action, or the five best plays and the one made."""
        verdict = self._verdict
        count = len(verdict.equities if isinstance(verdict, CubeVerdict) else verdict.options)
        return tuple(map(self._choice, range(count)))

    @property
    def best(self) -> Alternative:
        return self._choice(0)

    @property
    def played(self) -> Alternative:
        verdict = self._verdict
        if isinstance(verdict, CubeVerdict):
            return self._choice(_cube_actions(verdict).index(verdict.action))
        return self._choice(verdict.chosen)

    def explain(self, language: str = "en") -> Explanation | None:
        """Why the best beats the choice made, or else the runner-up; None for plays within 0.02."""
        return explain(translator(language), self._engine, self.before, self._verdict, yours=False)

    def _choice(self, place: int) -> Alternative:
        verdict, game = self._verdict, self.before
        if isinstance(verdict, CubeVerdict):
            action, chances = _cube_actions(verdict)[place], verdict.cube.chances
            chances = chances.flipped() if verdict.answers else chances
            return Alternative(_NAMES[action], verdict.equities[action], chances, verdict.depth)
        option = verdict.options[place]
        play = game.position.play_to(option.result, game.dice or ())
        return Alternative(str(play), option.equity, option.chances, option.depth, play)

    def __repr__(self) -> str:
        better = f", {self.best.name} gains {self.loss:.3f}" if self.loss else ""
        return f"<Decision {self.side}: {self.played.name}{better}>"


def _cube_actions(verdict: CubeVerdict) -> list[CubeAction]:
    """Best first; among equals, the one made."""
    equities = verdict.equities
    return sorted(equities, key=lambda action: (-equities[action], action is not verdict.action))


@dataclass(frozen=True, repr=False)
class ReviewedGame:
    game: Game
    _review: GameReview
    _engine: Engine = field(compare=False)

    @cached_property
    def decisions(self) -> tuple[Decision, ...]:
        """In order, those that count in the PR: no forced play, nor a cube far from a double."""
        return self._decisions(step for step in self._review.steps if step.verdict.counted)

    def _decisions(self, steps: Iterable[ReviewStep]) -> tuple[Decision, ...]:
        history, engine = self.game.history, self._engine
        return tuple(Decision(history[each.number].before, each.verdict, engine) for each in steps)

    @property
    def totals(self) -> tuple[Totals, Totals]:
        """White's, then Black's."""
        return _totals([self._review])

    @property
    def split(self) -> Split | None:
        """What made White's result; None if the game was never finished."""
        return self._review.split

    def __repr__(self) -> str:
        return f"<ReviewedGame of {len(self.decisions)} decisions>"


@dataclass(frozen=True, slots=True, repr=False)
class MatchReview:
    record: Record
    games: tuple[ReviewedGame, ...]
    depth: int

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(decision for game in self.games for decision in game.decisions)

    @property
    def totals(self) -> tuple[Totals, Totals]:
        """White's, then Black's, as in `record.players`."""
        return _totals([game._review for game in self.games])

    def __repr__(self) -> str:
        return f"<MatchReview {' v '.join(self.record.players)}, {len(self.games)} games>"


def _totals(reviews: list[GameReview]) -> tuple[Totals, Totals]:
    return Totals.of(reviews, Side.WHITE), Totals.of(reviews, Side.BLACK)


def review_match(
    match: Record | Match | bytes | str | os.PathLike[str],
    *,
    depth: int | None = None,
    engine: Engine | None = None,
) -> MatchReview:
    """Judge a match, or a match file. The engine's threads or workers share its games.

    With no `depth`, it searches to depth 2, and plays out the choices where a verdict is in doubt.
    `DEEP` takes the deep level wherever the player chose otherwise.
    """
    from videau.engine import batch

    if isinstance(match, Match):
        match = Record(match)
    record = match if isinstance(match, Record) else read_match(match)
    engine, level, games = engine or default_engine(), checked_level(depth), record.match.games
    reviews = batch.apply(partial(_review_at, depth), games, engine=engine)
    reviewed = (ReviewedGame(*each, engine) for each in zip(games, reviews, strict=True))
    return MatchReview(record, tuple(reviewed), level)


def _review_at(depth: int | None, engine: Engine, game: Game) -> GameReview:
    from videau.coach.doubts import settled

    if depth is not None and depth != DEEP:
        return review_game(engine, game, depth)
    return settled(engine, game, review_game(engine, game), whole=depth == DEEP)


def review_decision(
    position: Game | Situation | str,
    choice: Play | str,
    *,
    depth: int | None = None,
    engine: Engine | None = None,
) -> Decision:
    """Judge one choice in a game or an ID: a play, or the name of a cube action.

    `depth` is as for `review_match`. Alone, a verdict in doubt may get more trials than in a game.
    """
    from videau.coach.doubts import second_thoughts

    position = parse_id(position) if isinstance(position, str) else position
    game = position.game() if isinstance(position, Situation) else position
    if not isinstance(game, Game):
        raise wrong_type("position", "a Game or an ID", game)
    action = _CUBE_WORDS.get(choice.strip().lower()) if isinstance(choice, str) else None
    if action is None:
        action = game.play(choice).history[-1].action
    game.apply(action)
    engine, level = engine or default_engine(), checked_level(depth)
    if (verdict := judge(engine, game, action, DEPTH if level == DEEP else level)) is None:
        raise VideauError(N_("There is no cube decision in this position."))
    if depth in (None, DEEP):
        verdict = second_thoughts(engine, {0: (game, verdict)}, whole=level == DEEP).get(0, verdict)
    return Decision(game, verdict, engine)
