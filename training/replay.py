"""The latest lessons, from which each step of learning draws its batch."""

from typing import NamedTuple

import numpy as np

from training.cube import CUBE_TARGET
from training.selfplay import Lessons
from videau.engine.kernel.layout import BOARD, CHANCES, Array

REPLAY_PAIRS = 1 << 20  # with more, targets grow old and news travels slowly up a game


class Batch(NamedTuple):
    """Pairs in neighbouring rows; `rivals` has one entry a pair."""

    boards: Array
    targets: Array
    cube_targets: Array
    rivals: Array

    @classmethod
    def of(
        cls, rows: Array | slice, pairs: Array, targets: Array, cube_targets: Array, rivals: Array
    ) -> "Batch":
        return cls(
            pairs[rows].reshape(-1, BOARD),
            targets[rows].reshape(-1, CHANCES),
            cube_targets[rows].reshape(-1, CUBE_TARGET),
            rivals[rows],
        )


class Replay:
    """The most recent pairs."""

    def __init__(self) -> None:
        self._pairs = np.zeros((REPLAY_PAIRS, 2, BOARD), np.int8)
        self._targets = np.zeros((REPLAY_PAIRS, 2, CHANCES), np.float32)
        self._cube_targets = np.zeros((REPLAY_PAIRS, 2, CUBE_TARGET), np.float32)
        self._rivals = np.zeros(REPLAY_PAIRS, bool)
        self._added = 0

    def add(self, lessons: Lessons) -> None:
        rows = (self._added + np.arange(len(lessons.pairs))) % REPLAY_PAIRS
        self._pairs[rows], self._targets[rows] = lessons.pairs, lessons.targets
        self._cube_targets[rows], self._rivals[rows] = lessons.cube_targets, lessons.rivals
        self._added += len(rows)

    def sample(self, count: int, newest: int, random: np.random.Generator) -> Batch:
        """`count` pairs drawn from the `newest`."""
        ages = random.integers(min(newest, self._added, REPLAY_PAIRS), size=count)
        rows = (self._added - 1 - ages) % REPLAY_PAIRS
        return Batch.of(rows, self._pairs, self._targets, self._cube_targets, self._rivals)
