"""Between float layers and the weights that the kernel runs."""

import numpy as np

from training.layers import SPAN
from training.nets import BLOCKS, LATER, Pass
from videau.engine.kernel.layout import Array
from videau.engine.net.weights import WORD_LIMIT, Weights, heaviest_word, reach, word_of

_SLACK = 3  # left free in the fullest word, for what rounding adds to it


def to_layers(weights: Weights) -> list[Array]:
    blocks = weights["first"].reshape(len(weights["first"]), 2, -1, SPAN).transpose(2, 0, 1, 3)
    layers = [block.reshape(-1, 2 * SPAN) for block in blocks]
    for number in weights.shape.dense:
        scale, bias = weights[f"scale_{number}"]
        layers.append(np.vstack([weights[f"weights_{number}"] * scale, bias]))
    layers += [weights["output"], weights["pruner"], weights["pruner_heads"]]
    return [layer.astype(np.float32) for layer in layers]


def to_weights(layers: list[Array], boards: Array | None = None) -> Weights:
    """Round the layers. Given sample boards, later weights make up for earlier ones' rounding."""
    seen = [None] * len(layers[LATER]) if boards is None else Pass(layers, boards).seen
    blocks = np.stack(layers[BLOCKS])
    halves = blocks.reshape(len(blocks), -1, 2, SPAN).transpose(1, 2, 0, 3)
    first, pruner = (
        halves.reshape(len(halves), -1).astype(np.float16),
        layers[-2].astype(np.float16),
    )
    weights = Weights(first=first, pruner=pruner, reach=np.array([reach(first), reach(pruner)]))
    weights |= {"output": layers[-3].copy(), "pruner_heads": layers[-1].copy()}
    for number, layer, inputs in zip(weights.shape.dense, layers[LATER], seen, strict=False):
        weights[f"weights_{number}"], weights[f"scale_{number}"] = _to_bytes(layer, inputs)
    return weights


def _to_bytes(layer: Array, inputs: Array | None) -> tuple[Array, Array]:
    """int8 weights, and the scale and bias of each sum.

    This is GPTQ (Frantar et al., 2022): a row's rounding error is passed on to the rows after it.
    """
    scale = np.maximum(heaviest_word(layer[:-1]), 1e-6) / (WORD_LIMIT - _SLACK)
    wanted, spread = layer / scale, np.eye(len(layer)) if inputs is None else _spread(inputs)
    words = word_of(len(layer) - 1)
    above = np.full((words.max() + 1, layer.shape[1]), WORD_LIMIT - 1.0)  # room left in each word
    below = -above
    for row, word in enumerate(words):
        whole = np.clip(np.rint(wanted[row]), below[word], above[word])
        above[word] -= np.maximum(whole, 0)
        below[word] -= np.minimum(whole, 0)
        error = (wanted[row] - whole) / spread[row, row]
        wanted[row + 1 :] -= np.outer(spread[row, row + 1 :], error)
        wanted[row] = whole
    return wanted[:-1].astype(np.int8), np.stack([scale, wanted[-1] * scale]).astype(np.float32)


def _spread(inputs: Array) -> Array:
    inputs = np.column_stack([inputs, np.ones(len(inputs))])
    covariance = inputs.T @ inputs
    covariance += np.eye(len(covariance)) * 0.01 * np.median(np.diag(covariance)) + 1e-6
    return np.linalg.cholesky(np.linalg.inv(covariance)).T
