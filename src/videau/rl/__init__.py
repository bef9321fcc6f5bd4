"""Reinforcement-learning environments. They need the `rl` extra."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401 - only to say at once what is missing
except ModuleNotFoundError as error:
    error.add_note('In the folder of Videau, run: pip install ".[rl]"')
    raise

from videau.rl.episode import ACTIONS, BEAVER, DOUBLE, PASS, ROLL, TAKE, move_action
from videau.rl.solo import SoloEnv
from videau.rl.two_player import TwoPlayerEnv, env
from videau.rl.vector import VectorEnv

__all__ = [
    "ACTIONS",
    "BEAVER",
    "DOUBLE",
    "PASS",
    "ROLL",
    "TAKE",
    "SoloEnv",
    "TwoPlayerEnv",
    "VectorEnv",
    "env",
    "move_action",
]

gymnasium.register("videau/Backgammon-v0", entry_point="videau.rl:SoloEnv")
