"""What the nets see of a board. Training and play both take it from here."""

import numpy as np

from videau.engine.kernel.layout import BAR, BOARD, OFF, Array

_STEPS = 5


def _inputs() -> list[tuple[int, int, int, float]]:
    """Each input is `weight * clip(board[byte] - floor, 0, height)`."""
    inputs = []
    for slot in range(BAR + 1):
        steps = 14 if slot == OFF else _STEPS
        for byte in (slot, BOARD - 1 - slot):
            inputs += [(byte, floor, 1, 1.0) for floor in range(steps)]  # n > 0, n > 1, ...
            inputs.append((byte, steps, 15, 0.5))  # half of the checkers beyond those
    return inputs


_BYTE, _FLOOR, _HEIGHT, _WEIGHT = zip(*_inputs(), strict=True)
BYTES = np.array(_BYTE)
INPUTS = len(BYTES)


# Row n: what every input is when its byte holds n checkers.
BY_COUNT = (np.clip(np.arange(16)[:, None] - _FLOOR, 0, _HEIGHT) * _WEIGHT).astype(np.float32)


def rows_by_count(weights: Array) -> Array:
    """A first layer as the kernel wants it: what each count in each byte adds to the sums."""
    rows = np.zeros((16, BOARD, weights.shape[1]), np.float32)
    for byte in set(_BYTE):
        own = byte == BYTES
        rows[:, byte] = BY_COUNT[:, own] @ weights[own]
    return rows
