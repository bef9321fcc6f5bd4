"""The engine: plays, cube actions, rollouts, and the computer as an opponent."""

from videau.engine.engine import Engine
from videau.engine.limits import DEEP, EngineError, SearchCancelledError
from videau.engine.players.computer import LEVELS, Computer, Level
from videau.engine.players.duels import Duel, duel
from videau.engine.results import Candidate, Chances, CubeDecision, Estimate, Evaluation, Rollout

__all__ = [
    "DEEP",
    "LEVELS",
    "Candidate",
    "Chances",
    "Computer",
    "CubeDecision",
    "Duel",
    "Engine",
    "EngineError",
    "Estimate",
    "Evaluation",
    "Level",
    "Rollout",
    "SearchCancelledError",
    "duel",
]
