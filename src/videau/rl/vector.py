"""Many games at once on the batch kernel, as a Gymnasium vector environment."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from videau.engine import Computer, Engine, batch
from videau.engine.engine import default_engine
from videau.engine.kernel import steps
from videau.engine.kernel.layout import WORKSPACE, Array, allocate
from videau.engine.limits import check_position, checked_game_rules, checked_number
from videau.engine.players.computer import TOP_SEARCH_LEVEL
from videau.engine.players.many import plays_of_level, random_plays
from videau.rl.episode import ACTIONS, Observation, observation_space
from videau.rules import Game, Position, Rules, Stakes

MAX_GAMES = 1_000_000
_ATTEMPTS = 1000  # at beginning a game

Opponent = Callable[[Array, Array], ArrayLike]
_Player = Callable[[Array, Array, np.random.Generator], Array]
_DICE, _ON_ROLL = slice(52, 58), 62  # in an observation


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Array, Array]):
    """`num_envs` games without the cube. Actions, observations and rewards are those of `SoloEnv`.

    `opponent` is "random", a level from 1 to 5, or a function from positions and dice to the
    positions that its plays reach, all as in `videau.engine.batch`. `start` is a position with the
    agent on roll, or several to draw from; without it, the opening roll says who begins. The step
    after a game's end ignores its action, and begins the next.
    """

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1024,
        *,
        opponent: Literal["random"] | int | Opponent = "random",
        start: Position | Sequence[Position] | None = None,
        rules: Rules | None = None,
        engine: Engine | None = None,
    ) -> None:
        self.num_envs = checked_number("num_envs", num_envs, 1, MAX_GAMES)
        self.single_observation_space = observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        rules = checked_game_rules(rules)
        self._worst = 3 if Stakes(rules).gammons_count else 1
        self._opponent = _player(opponent, Stakes(rules), engine or default_engine())
        self._opens = start is None
        self._starts = _starts(Game.new(rules).position if start is None else start)
        self._work = allocate(WORKSPACE)
        self._positions = np.zeros((self.num_envs, 2, 26), np.int8)  # as the agent sees them
        self._left = np.zeros((self.num_envs, 6), np.int8)
        self._masks = np.zeros((self.num_envs, ACTIONS), np.int8)
        self._rewards = np.zeros(self.num_envs)
        self._under_way = False

    def action_masks(self) -> Array:
        """The legal actions, under the name that maskable learners look for."""
        return self._masks.astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._masks[:] = 0
        self._begin(np.arange(self.num_envs))
        self._under_way = True
        return self._observe(), {}

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        if not self._under_way:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        moves = np.asarray(actions)
        if moves.dtype.kind not in "iu" or moves.shape != (self.num_envs,):
            raise ValueError(f"actions are {self.num_envs} whole numbers, one for each game")
        moves, ended = moves.astype(np.int64), self._rewards != 0
        allowed = self._masks[np.arange(self.num_envs), moves % ACTIONS] > 0
        allowed &= (moves >= 0) & (moves < ACTIONS)
        self._masks = np.zeros_like(self._masks)
        rows, illegal = np.flatnonzero(allowed), ~allowed & ~ended
        steps.make_moves(self._work, self._counts, self._left, rows, moves)
        self._rewards[illegal] = -self._worst
        played = self._without_a_move(rows)
        self._rewards[played] = self._points(self._positions[played, ::-1])
        self._play_on(played[self._rewards[played] == 0])
        self._begin(np.flatnonzero(ended))
        info = {"illegal_action": illegal, "_illegal_action": illegal} if illegal.any() else {}
        truncated = np.zeros(self.num_envs, bool)
        return self._observe(), self._rewards.copy(), self._rewards != 0, truncated, info

    @property
    def _counts(self) -> Array:
        return self._positions.reshape(self.num_envs, -1)

    def _points(self, losers: Array) -> Array:
        points: Array = np.minimum(batch.points_lost(losers), self._worst)
        return points

    def _begin(self, rows: Array) -> None:
        """A start can be lost before the agent has a choice: such a game is drawn again."""
        for _ in range(_ATTEMPTS):
            if not len(rows):
                return
            drawn = self.np_random.integers(len(self._starts), size=len(rows))
            self._positions[rows], self._rewards[rows] = self._starts[drawn], 0
            dice, second = self._roll(rows), np.zeros(len(rows), bool)
            if self._opens:
                dice[:, 1] = (dice[:, 0] + self.np_random.integers(5, size=len(rows))) % 6 + 1
                second = dice[:, 0] < dice[:, 1]
            self._play_on(self._blocked(rows[~second], dice[~second]))
            self._play_on(rows[second], dice[second])
            rows = rows[self._rewards[rows] != 0]
        raise ValueError("from this start, the agent never has a move to make")

    def _play_on(self, rows: Array, dice: Array | None = None) -> None:
        """From the opponent's turn, until the agent has a move or has lost."""
        while len(rows):
            theirs = np.ascontiguousarray(self._positions[rows, ::-1])
            after = self._opponent(
                theirs, self._roll(rows) if dice is None else dice, self.np_random
            )
            self._positions[rows], self._rewards[rows] = after, -self._points(after)
            rows = rows[self._rewards[rows] == 0]
            rows, dice = self._blocked(rows, self._roll(rows)), None

    def _roll(self, rows: Array) -> Array:
        return self.np_random.integers(1, 7, (len(rows), 2))

    def _blocked(self, rows: Array, dice: Array) -> Array:
        """Give the agent these dice, and return the rows in which it cannot move."""
        self._left[rows] = 0
        self._left[rows[:, None], dice - 1] = np.where(dice[:, :1] == dice[:, 1:], 4, 1)
        return self._without_a_move(rows)

    def _without_a_move(self, rows: Array) -> Array:
        movable = np.empty(len(rows), bool)
        steps.mark_moves(self._work, self._counts, self._left, rows, self._masks, movable)
        return rows[~movable]

    def _observe(self) -> Observation:
        going_on = self._rewards == 0
        seen = np.zeros((self.num_envs, _ON_ROLL + 1), np.int8)
        seen[:, : _DICE.start], seen[:, _ON_ROLL] = self._counts, going_on
        seen[:, _DICE] = self._left * going_on[:, None]
        return {"observation": seen, "action_mask": self._masks.copy()}


def _starts(start: Position | Sequence[Position]) -> Array:
    starts = start if isinstance(start, Sequence) and not isinstance(start, str) else [start]
    if not starts:
        raise ValueError("start needs at least one position")
    for position in starts:
        check_position(position)
    return batch.to_array(starts)


def _player(opponent: str | int | Opponent, stakes: Stakes, engine: Engine) -> _Player:
    if callable(opponent):
        return partial(_checked_plays, opponent)
    if opponent == "random":
        return random_plays
    if isinstance(opponent, str):
        raise ValueError(f"opponent is 'random', a level or a function, not {opponent!r}")
    checked_number("opponent", opponent, 1, TOP_SEARCH_LEVEL)  # Batches have no deep level.
    return partial(plays_of_level, Computer(opponent).level, stakes, engine)


def _checked_plays(
    opponent: Opponent, positions: Array, dice: Array, random: np.random.Generator
) -> Array:
    legal, starts = batch.plays(positions, dice)
    after = np.asarray(opponent(positions, dice))
    if after.shape != positions.shape:
        raise ValueError(f"the opponent gave the shape {after.shape}, not {positions.shape}")
    same = (np.repeat(after, np.diff(starts), axis=0) == legal).all(axis=(1, 2))
    if not (found := np.logical_or.reduceat(same, starts[:-1])).all():
        raise ValueError(f"the opponent made an illegal play in its position {found.argmin()}")
    return after
