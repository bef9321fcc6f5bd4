"""Between float layers and the weights that the kernel runs."""

import numpy as np

from training.layers import SPAN
from training.nets import BLOCKS, Pass
from videau.engine.kernel.layout import DENSE, Array
from videau.engine.weights import PAIR_LIMIT, Weights, reach


def to_layers(weights: Weights) -> list[Array]:
    blocks = weights["first"].reshape(-1, 2, BLOCKS, SPAN).transpose(2, 0, 1, 3)
    layers = [block.reshape(-1, 2 * SPAN) for block in blocks]
    for number in DENSE:
        scale, bias = weights[f"scale_{number}"]
        layers.append(np.vstack([weights[f"weights_{number}"] * scale, bias]))
    layers += [weights["output"], weights["pruner"], weights["pruner_heads"]]
    return [layer.astype(np.float32) for layer in layers]


def to_weights(layers: list[Array], boards: Array | None = None) -> Weights:
    """Round the layers. Given sample boards, later weights make up for earlier ones' rounding."""
    seen = [None] * len(DENSE) if boards is None else Pass(layers, boards).seen
    halves = np.stack(layers[:BLOCKS]).reshape(BLOCKS, -1, 2, SPAN).transpose(1, 2, 0, 3)
    first, pruner = (
        halves.reshape(len(halves), -1).astype(np.float16),
        layers[-2].astype(np.float16),
    )
    weights = Weights(first=first, pruner=pruner, reach=np.array([reach(first), reach(pruner)]))
    weights |= {"output": layers[-3].copy(), "pruner_heads": layers[-1].copy()}
    for number, layer, inputs in zip(DENSE, layers[BLOCKS:], seen, strict=False):
        weights[f"weights_{number}"], weights[f"scale_{number}"] = _to_bytes(layer, inputs)
    return weights


def _to_bytes(layer: Array, inputs: Array | None) -> tuple[Array, Array]:
    """int8 weights, and the scale and bias of each sum."""
    weights = layer[:-1]
    pair_sums = np.abs(weights[0::2] + weights[1::2]).max(axis=0)
    scale = np.maximum(np.maximum(pair_sums, np.abs(weights).max(axis=0)), 1e-6) / (PAIR_LIMIT - 2)
    wanted = layer / scale
    if inputs is not None:
        _round_in_turn(wanted, inputs)
    return np.rint(wanted[:-1]).astype(np.int8), np.stack([scale, wanted[-1] * scale])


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
