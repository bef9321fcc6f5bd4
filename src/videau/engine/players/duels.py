"""Measuring one player against another, with swapped dice and the luck taken out."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Protocol

from videau.engine.engine import Engine, default_engine
from videau.engine.limits import MAX_TRIALS, EngineError, checked_game_rules, checked_number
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
_EXPECTED = {
    Phase.MOVE: N_("It must return a play, not {answer}."),
    Phase.ROLL: N_("It must return None to roll, or Double(), not {answer}."),
    Phase.DOUBLED: N_("It must answer the double with Take() or Pass(), not {answer}."),
    Phase.RESIGNING: N_(
        "It must return AcceptResignation() or DeclineResignation(), not {answer}."
    ),
}
_BLAMES = (
    N_("The first player went wrong in {position}: {cause}"),
    N_("The second player went wrong in {position}: {cause}"),
)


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
    rules = checked_game_rules(rules)
    one, two = map(_Entrant, (first, second), _BLAMES)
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


class _Entrant:
    """A player of either kind, with the sentence that blames it."""

    def __init__(self, player: Player | Chooser, blame: str) -> None:
        if isinstance(player, type) or not (hasattr(player, "act") or callable(player)):
            raise TypeError(
                f"a player is a function or an object with act, such as Computer(2), not {player!r}"
            )
        self._player, self._blame = player, blame

    def ask(self, game: Game) -> Game | None:
        """The game after the player's action; None if it wants to roll."""
        try:
            return game.play() if game.is_blocked else _after(game, self._answer(game))
        except VideauError as error:
            raise EngineError(self._blame, position=Situation.of(game).xgid, cause=error) from error

    def _answer(self, game: Game) -> object:
        if hasattr(self._player, "act"):
            return self._player.act(game)
        return self._player(game) if game.phase is Phase.MOVE else _ANSWERS.get(game.phase)


def _after(game: Game, answer: object) -> Game | None:
    if answer is None and game.phase is Phase.ROLL:
        return None
    try:
        if isinstance(answer, Play | str):
            return game.play(answer)
        if isinstance(answer, _CHOICES) or (
            isinstance(answer, Resign) and answer.side is game.actor
        ):
            return game.apply(answer)
    except VideauError as error:
        sentence = N_("It answered “{answer}”. {cause}")
        raise EngineError(sentence, answer=excerpt(answer), cause=error) from error
    raise EngineError(_EXPECTED[game.phase], answer=excerpt(repr(answer)))


def _play(
    players: tuple[_Entrant, _Entrant], game: Game, cubeless: bool, seed: str, engine: Engine
) -> tuple[int, float]:
    """White's points, and how many of them were luck."""
    dice, luck = random.Random(seed), 0.0
    for _ in range(LONGEST_GAME):
        if game.result is not None:
            return game.result.points * _sign(game.result.winner), luck
        opening = game.phase is Phase.OPENING
        asked = not opening and (game.phase is not Phase.ROLL or not cubeless)
        if asked and (after := players[game.actor or game.turn].ask(game)) is not None:
            game = after
            continue
        game = game.roll(dice.randint(1, 6), dice.randint(1, 6))
        if game.dice is not None:
            gain = engine.luck(
                game.position, game.dice, game.stakes, cubeless=cubeless, opening=opening
            )
            luck += gain * game.cube * _sign(game.turn)
    raise EngineError(N_("A game was still not over after {limit} actions."), limit=LONGEST_GAME)


def _sign(side: Side) -> int:
    return 1 if side is Side.WHITE else -1
