"""The Gymnasium environment: the same game, against one of the computer's levels."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from videau.engine import Computer
from videau.rl.episode import ACTIONS, Episode, Observation, checked_options, observation_space
from videau.rules import Game, Resign, Rules, Side

_AGENT = Side.WHITE


class SoloEnv(gymnasium.Env[Observation, np.int64]):
    """The agent is White. Actions, observations and rewards are those of `TwoPlayerEnv`."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012 - Gymnasium's

    def __init__(
        self,
        *,
        level: int = 1,
        rules: Rules | None = None,
        cube: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._rules, self._cube = checked_options(rules, render_mode), cube
        self._computer = Computer(level)
        self.render_mode = render_mode
        self.observation_space = observation_space()
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)

    @property
    def game(self) -> Game:
        """The game so far, without the moves of a play under way."""
        return self._episode.game

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners look for."""
        return np.asarray(self._episode.observe(_AGENT)["action_mask"], bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        mood = int(self.np_random.integers(1 << 62))
        self._computer = Computer(self._computer.level.number, seed=mood, cubeless=not self._cube)
        self._episode = Episode(self._rules, self._cube, self.np_random)
        return self._after_the_computer(), {}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        info = {} if self._episode.step(int(action)) else {"illegal_action": True}
        observation = self._after_the_computer()
        return observation, self._episode.reward(_AGENT), self.game.is_over, False, info

    def _after_the_computer(self) -> Observation:
        while self.game.actor is _AGENT.other:
            action = self._computer.act(self.game)
            # The agent has no answer to a resignation, so a lost game is rolled out.
            self._episode.apply(None if isinstance(action, Resign) else action)
        if self.render_mode == "human":
            self.render()
        return self._episode.observe(_AGENT)

    def render(self) -> Any:
        return self._episode.render(self.render_mode)
