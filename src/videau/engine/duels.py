"""Measuring one player against another, with swapped dice and the luck taken out."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Protocol

from videau.engine.engine import Engine, default_engine
from videau.engine.limits import MAX_TRIALS, EngineError, checked_number
from videau.formats import Situation
from videau.rules import (
    AcceptResignation,
    Action,
    Beaver,
    DeclineResignation,
    Double,
    Game,
    MakePlay,
    Pass,
    Phase,
    Play,
    Resign,
    Rules,
    Side,
    Take,
    VideauError,
)
from videau.rules.errors import N_, excerpt

LONGEST_GAME = 5000  # actions

_CHOICES = MakePlay, Double, Take, Pass, Beaver, AcceptResignation, DeclineResignation
_ANSWERS: dict[Phase, Action] = {Phase.DOUBLED: Take(), Phase.RESIGNING: DeclineResignation()}


class Player(Protocol):
    def act(self, game: Game) -> Action | Play | None:
        """What to do in `game`, where it is this player's turn to act; None rolls the dice."""


Chooser = Callable[[Game], Play | str]


@dataclass(frozen=True, slots=True)
class Duel:
    """Points a game for the first player: `edge` with the luck removed, `score` as they fell.

    The true edge lies within `margin` of `edge`, 19 times out of 20.
    """

    games: int
    edge: float
    margin: float
    score: float


def duel(
    first: Player | Chooser,
    second: Player | Chooser,
    games: int = 1000,
    *,
    rules: Rules | None = None,
    cubeless: bool = False,
    seed: int = 0,
    engine: Engine | None = None,
    progress: Callable[[int], object] | None = None,
) -> Duel:
    """Play pairs of games in which the players get each other's dice; money play by default.

    A player is an object with `act`, such as a `Computer`, or a function that is given a game and
    returns its play. A function never doubles, always takes, and plays every game to its end.
    """
    pairs = (checked_number("games", games, 4, MAX_TRIALS) + 1) // 2
    rules = rules or Rules.money()
    if rules.length:
        raise EngineError(N_("A duel is made of single games: choose classic or money."))
    one, two = (each if hasattr(each, "act") else _Checkers(each) for each in (first, second))
    edges, scores = [], []
    for pair in range(pairs):
        setting = Game.new(rules), cubeless, f"{seed} {pair}", engine or default_engine()
        (won, luck), (lost, their_luck) = _play((one, two), *setting), _play((two, one), *setting)
        scores.append((won - lost) / 2)
        edges.append(scores[-1] - (luck - their_luck) / 2)
        if progress is not None:
            progress(2 * pair + 2)
    # Student's t at 95%, from the first terms of its series.
    width = 1.96 + 2.37 / (pairs - 1) + 2.82 / (pairs - 1) ** 2 + 5.6 / (pairs - 1) ** 3
    return Duel(2 * pairs, fmean(edges), width * stdev(edges) / pairs**0.5, fmean(scores))


@dataclass(frozen=True)
class _Checkers:
    choose: Chooser

    def act(self, game: Game) -> Action | None:
        if game.phase is not Phase.MOVE:
            return _ANSWERS.get(game.phase)
        play = self.choose(game)
        if not isinstance(play, Play | str):
            raise EngineError(
                N_("{answer} is not something it may do."), answer=excerpt(repr(play))
            )
        return MakePlay(game.parse_play(play) if isinstance(play, str) else play)


def _play(
    players: tuple[Player, Player], game: Game, cubeless: bool, seed: str, engine: Engine
) -> tuple[int, float]:
    """White's points, and how many of them were luck."""
    dice, luck = random.Random(seed), 0.0
    for _ in range(LONGEST_GAME):
        if game.result is not None:
            return game.result.points * _sign(game.result.winner), luck
        opening = game.phase is Phase.OPENING
        asked = not opening and (game.phase is not Phase.ROLL or not cubeless)
        if asked and (after := _ask(players, game)) is not None:
            game = after
            continue
        game = game.roll(dice.randint(1, 6), dice.randint(1, 6))
        if game.dice is not None:
            gain = engine.luck(
                game.position, game.dice, game.stakes, cubeless=cubeless, opening=opening
            )
            luck += gain * game.cube * _sign(game.turn)
    raise EngineError(N_("A game was still not over after {limit} actions."), limit=LONGEST_GAME)


def _ask(players: tuple[Player, Player], game: Game) -> Game | None:
    """The game after the player's action; None if it wants to roll."""
    side = game.actor
    assert side is not None
    try:
        if game.is_blocked:
            return game.play()
        action = players[side].act(game)
        if action is None and game.phase is Phase.ROLL:
            return None
        if isinstance(action, Play):
            action = MakePlay(action)
        if isinstance(action, _CHOICES) or (isinstance(action, Resign) and action.side is side):
            return game.apply(action)
        raise EngineError(N_("{answer} is not something it may do."), answer=excerpt(repr(action)))
    except VideauError as error:
        raise EngineError(
            N_("A player went wrong in {position}: {cause}"),
            position=Situation.of(game).xgid,
            cause=error,
        ) from error


def _sign(side: Side) -> int:
    return 1 if side is Side.WHITE else -1
