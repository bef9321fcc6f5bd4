"""The computer as an opponent: six levels, and what each does when it must act."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from videau.engine.engine import Engine, default_engine, runner_of, watch
from videau.engine.limits import DEEP, MAX_DEEP_PLAYS, TOP_DEPTH, checked_number
from videau.engine.results import Candidate, CubeDecision
from videau.rules import (
    AcceptResignation,
    Action,
    Beaver,
    DeclineResignation,
    Double,
    Game,
    IllegalActionError,
    MakePlay,
    Pass,
    Phase,
    Position,
    Reason,
    Resign,
    Roll,
    Stakes,
    Take,
    Win,
)

_CERTAIN = 5e-7  # closer to 0 or 1 than the net ever goes
_TRIFLE = 1e-4


@dataclass(frozen=True, slots=True)
class Level:
    """`pr` is the level's measured checker PR, lower if stronger; None if no exam can rate it."""

    number: int
    depth: int
    pr: float | None
    _haze: float = field(repr=False)


LEVELS = (
    Level(1, 0, 25, 0.18),
    Level(2, 0, 15, 0.086),
    Level(3, 0, 8, 0.052),
    Level(4, 0, 4, 0.031),
    Level(5, 2, 0.4, 0),
    Level(6, DEEP, None, 0),
)
TOP_SEARCH_LEVEL = 5  # the strongest that plays nothing out


class Computer:
    """A player of one of the `LEVELS`. It sees the game as it stands, and never the dice to come.

    With a `seed`, a weak level makes the same mistakes whenever it meets the same position.
    `cubeless` is for games that are agreed to have no cube. Level 6 plays close choices out, and
    past `time_limit` seconds goes by what it has found so far.
    """

    def __init__(
        self,
        level: int = TOP_SEARCH_LEVEL,
        *,
        engine: Engine | None = None,
        seed: int | None = None,
        cubeless: bool = False,
        time_limit: float | None = None,
    ) -> None:
        self.level = LEVELS[checked_number("level", level, 1, len(LEVELS)) - 1]
        self._engine = engine or default_engine()
        self._cubeless, self._time_limit = cubeless, time_limit
        self._depth, self._ponders = min(self.level.depth, TOP_DEPTH), self.level.depth == DEEP
        self._seed = random.getrandbits(64) if seed is None else seed

    def act(self, game: Game) -> Action | None:
        """What the side that must act does now. None means that it rolls the dice."""
        match game.phase:
            case Phase.OPENING:
                return None
            case Phase.ROLL:
                return self._resignation(game) or self._double(game)
            case Phase.MOVE:
                assert game.dice is not None
                choice = self._choose(game.position, game.dice, game.stakes)
                return MakePlay(() if choice is None else choice.play)
            case Phase.DOUBLED:
                cube = self._cube(game)
                return Beaver() if cube.beaver else Take() if cube.accept else Pass()
            case Phase.RESIGNING:
                return AcceptResignation() if self._is_enough(game) else DeclineResignation()
        raise IllegalActionError(Reason.GAME_OVER)

    def _choose(self, position: Position, roll: Roll, stakes: Stakes) -> Candidate | None:
        # A learner moves without the cube in mind.
        cubeless, go_on = self._cubeless or self.level._haze > 0, watch(None, self._time_limit)
        top = MAX_DEEP_PLAYS if self._ponders else 1
        ranked = self._engine.rank(
            position, roll, stakes, depth=self._depth, top=top, cubeless=cubeless
        )
        if not ranked:
            return None
        best = _plainest(ranked) if position.is_race else ranked[0]
        if self._ponders:
            from videau.engine.players.ponder import best_play

            # Between equals, the search's way of settling ties stands.
            rivals = [each for each in ranked if each.equity < ranked[0].equity - _TRIFLE]
            return best_play(runner_of(self._engine), [best, *rivals], stakes, cubeless, go_on)
        if position.is_race or not self.level._haze:  # A slip in a race would look like nonsense.
            return best
        from videau.engine.players.misjudge import misjudged_play  # It loads NumPy.

        return misjudged_play(ranked, self.level._haze, self._mood(position, roll))

    def _mood(self, position: Position, roll: Roll | None = None) -> random.Random:
        return random.Random(f"{self._seed} {position.board} {sorted(roll or ())}")

    def _cube(self, game: Game) -> CubeDecision:
        from videau.engine.players.misjudge import misjudged_cube

        position, stakes, go_on = game.position, game.stakes, watch(None, self._time_limit)
        cube = self._engine.cube(position, stakes, depth=max(self._depth, 1))
        assert cube is not None
        if self._ponders:
            from videau.engine.players.ponder import cube_decision

            answers = game.phase is Phase.DOUBLED
            return cube_decision(runner_of(self._engine), position, stakes, cube, answers, go_on)
        return misjudged_cube(cube, stakes, self.level._haze, self._mood(position))

    def _double(self, game: Game) -> Double | None:
        useful = game.may_double and not game.stakes.cube_is_dead and not self._cubeless
        return Double() if useful and self._cube(game).double else None

    def _resignation(self, game: Game) -> Resign | None:
        """Only when the loss and its size are both certain, and only once in a game."""
        if not game.position.is_race:
            return None
        stakes = game.stakes
        chances = self._engine.evaluate(game.position, stakes, depth=0, cubeless=True).chances
        if chances.win > _CERTAIN:
            return None
        if any(isinstance(action, Resign) and action.side is game.turn for action in game.actions):
            return None
        for value, worse in zip((Win.SINGLE, Win.GAMMON), chances[3:], strict=True):
            ends_match = stakes.away is not None and value * stakes.cube >= stakes.away[1]
            if worse < _CERTAIN or ends_match or not stakes.gammons_count:
                return Resign(game.turn, value)
            if worse < 1 - _CERTAIN:
                break
        return None

    def _is_enough(self, game: Game) -> bool:
        """Whether a resignation offers at least what playing on is worth."""
        from videau.engine.search.terms import equity_of_win

        offer, before = game.resignation, game.history[-1].before
        assert offer is not None
        ours = offer.side is not before.turn
        stakes = before.stakes if ours else before.stakes.flipped()
        worth = self._worth(before) * (1 if ours else -1)
        return equity_of_win(stakes, offer.value) >= worth - _TRIFLE

    def _worth(self, game: Game) -> float:
        """The equity of the side on turn."""
        position, stakes, engine = game.position, game.stakes, self._engine
        if game.phase is Phase.DOUBLED and (cube := engine.cube(position, stakes)):
            return min(cube.take, cube.pass_)
        if game.dice is None:
            return engine.evaluate(position, stakes).equity
        if ranked := engine.rank(game, top=1):
            return ranked[0].equity
        return -engine.evaluate(position.flipped(), stakes.flipped()).equity

    def __repr__(self) -> str:
        return f"Computer({self.level.number})"


def _plainest(ranked: Sequence[Candidate]) -> Candidate:
    """Among the best plays of a race, the one that looks it."""
    equity, win = ranked[0].equity - _TRIFLE, ranked[0].chances.win - _TRIFLE
    equals = [each for each in ranked if each.equity >= equity and each.chances.win >= win]
    return max(equals, key=lambda each: _progress(each.result))


def _progress(position: Position) -> tuple[int, int]:
    """Checkers off, then checkers at home."""
    return position.mover[0], sum(position.mover[:7])
