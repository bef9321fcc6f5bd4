"""Between float layers and the weights that the kernel runs."""

import numpy as np

from training.nets import activations
from videau.engine.kernel.layout import Array
from videau.engine.weights import PAIR_LIMIT, Weights, reach


def to_layers(weights: Weights) -> list[Array]:
    second = np.vstack([weights.second * weights.second_scale, weights.second_bias])
    third = np.vstack([weights.third * weights.third_scale, weights.third_bias])
    layers = weights.first, second, third, weights.output, weights.pruner, weights.pruner_heads
    return [layer.astype(np.float32) for layer in layers]


def to_weights(layers: list[Array], boards: Array | None = None) -> Weights:
    """Round the layers. Given sample boards, later weights make up for earlier ones' rounding."""
    seen = [None] * 3 if boards is None else activations(layers, boards)
    first, pruner = layers[0].astype(np.float16), layers[4].astype(np.float16)
    return Weights(
        first,
        *_to_bytes(layers[1], seen[1]),
        *_to_bytes(layers[2], seen[2]),
        layers[3].copy(),
        pruner,
        layers[5].copy(),
        np.array([reach(first), reach(pruner)]),
    )


def _to_bytes(layer: Array, inputs: Array | None) -> tuple[Array, Array, Array]:
    """int8 weights, their scale by output, and the bias."""
    weights = layer[:-1]
    pair_sums = np.abs(weights[0::2] + weights[1::2]).max(axis=0)
    scale = np.maximum(np.maximum(pair_sums, np.abs(weights).max(axis=0)), 1e-6) / (PAIR_LIMIT - 2)
    wanted = layer / scale
    if inputs is not None:
        _round_in_turn(wanted, inputs)
    return np.rint(wanted[:-1]).astype(np.int8), scale, wanted[-1] * scale


def _round_in_turn(wanted: Array, inputs: Array) -> None:
    """GPTQ (Frantar et al., 2022): pass each row's rounding error on to the rows after it."""
    inputs = np.column_stack([inputs, np.ones(len(inputs))])
    covariance = inputs.T @ inputs
    covariance += np.eye(len(covariance)) * 0.01 * np.median(np.diag(covariance)) + 1e-6
    spread = np.linalg.cholesky(np.linalg.inv(covariance)).T
    for row in range(len(wanted) - 1):
        before = wanted[row - 1] if row % 2 else 0
        lowest, highest = -PAIR_LIMIT - np.minimum(before, -1), PAIR_LIMIT - np.maximum(before, 1)
        whole = np.clip(np.rint(wanted[row]), lowest, highest)
        error = (wanted[row] - whole) / spread[row, row]
        wanted[row + 1 :] -= np.outer(spread[row, row + 1 :], error)
        wanted[row] = whole
