"""The PettingZoo environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from videau.rl.episode import ACTIONS, Episode, Observation, checked_options, observation_space
from videau.rules import Game, Rules, Side

_AGENTS = ("player_0", "player_1")


class TwoPlayerEnv(AECEnv):  # type: ignore[misc]
    """One game between `player_0`, who is White, and `player_1`. A step moves one checker."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "videau_backgammon_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, *, rules: Rules | None = None, cube: bool = False, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self._rules, self._cube = checked_options(rules, render_mode), cube
        self._dice = np.random.default_rng()
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {agent: observation_space() for agent in _AGENTS}
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in _AGENTS}

    @property
    def game(self) -> Game:
        """The game so far, without the moves of a play under way."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._dice = np.random.default_rng(seed)
        self._episode = Episode(self._rules, self._cube, self._dice)
        self.agents = list(_AGENTS)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._update()

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(Side(_AGENTS.index(agent)))

    def step(self, action: int | None) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("None is an action only once the game is over")
        if not self._episode.step(int(action)):
            self.infos[self.agent_selection] = {"illegal_action": True}
        self._update()
        self._accumulate_rewards()

    def _update(self) -> None:
        self.agent_selection = _AGENTS[self.game.actor or self.game.turn.other]
        self.rewards = {_AGENTS[side]: self._episode.reward(side) for side in Side}
        self.terminations = dict.fromkeys(_AGENTS, self.game.is_over)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def env(*, rules: Rules | None = None, cube: bool = False, render_mode: str | None = None) -> Any:
    """A `TwoPlayerEnv` inside PettingZoo's check on the order of calls."""
    return OrderEnforcingWrapper(TwoPlayerEnv(rules=rules, cube=cube, render_mode=render_mode))
