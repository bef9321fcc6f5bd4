"""The nets in floating point, with their losses and gradients. A layer's last row is its bias."""

import numpy as np

from videau.engine.inputs import INPUTS, encode
from videau.engine.kernel.layout import OUTPUTS, PRUNER_WIDTH, WIDTH_1, WIDTH_2, WIDTH_3, Array

PRUNER_TEMPERATURE = 0.03
# Prices of a gammon won and lost that the pruner is trained for; money play is the commonest.
_PRICES = np.array([(1, 1)] * 6 + [(0, 0), (0, 0), (2, 0), (0, 2), (1, 0), (0, 1)], np.float32)
_EQUITY = np.array([2, 1, 1, -1, -1], np.float32)


def random_layers(random: np.random.Generator) -> list[Array]:
    """The four layers of the net, then the two of the pruner."""

    def layer(inputs: int, outputs: int, spread: float, bias: float) -> Array:
        weights = random.normal(0, spread, (inputs + 1, outputs)).astype(np.float32)
        weights[-1] = bias
        return weights

    return [
        layer(INPUTS, WIDTH_1, 0.04, 0.05),
        layer(WIDTH_1, WIDTH_2, WIDTH_1**-0.5, 0.05),
        layer(WIDTH_2, WIDTH_3, WIDTH_2**-0.5, 0.05),
        layer(WIDTH_3, OUTPUTS, 0.01, 0),
        layer(INPUTS, PRUNER_WIDTH, 0.04, 0.05),
        layer(PRUNER_WIDTH, 3, 0.01, 0)[:-1],
    ]


def _through(inputs: Array, layer: Array) -> Array:
    sums: Array = inputs @ layer[:-1]
    sums += layer[-1]
    return sums


def _gradient(inputs: Array, errors: Array) -> Array:
    gradient = np.empty((inputs.shape[1] + 1, errors.shape[1]), np.float32)
    np.matmul(inputs.T, errors, out=gradient[:-1])
    gradient[-1] = np.ones(len(errors), np.float32) @ errors
    return gradient


def activations(layers: list[Array], boards: Array) -> list[Array]:
    """The inputs, the three hidden layers and the logits. Two are rounded, as in the kernel."""
    seen = [encode(boards)]
    for layer in layers[:2]:
        hidden = _through(seen[-1], layer * 255)
        np.rint(np.clip(hidden, 0, 255, out=hidden), out=hidden)
        hidden *= np.float32(1 / 255)
        seen.append(hidden)
    seen.append(np.maximum(_through(seen[-1], layers[2]), 0))
    return [*seen, _through(seen[-1], layers[3])]


def _shares_of(chances: Array) -> Array:
    """What each output is a share of: everything, wins, gammons won, losses, gammons lost."""
    win = chances[:, 0]
    return np.column_stack([np.ones_like(win), win, chances[:, 1], 1 - win, chances[:, 3]])


def output_errors(
    logits: Array, boards: Array, targets: Array, rivals: Array, rivalry: float
) -> tuple[Array, Array]:
    """The loss's slope in each logit, and each board's error in equity.

    The loss is the cross-entropy, plus `rivalry` times half the squared error in the difference
    of equity between rivals, which stand in neighbouring rows.
    """
    possible = np.ones_like(logits)
    possible[:, 1:3] = boards[:, -1:] == 0
    possible[:, 3:5] = boards[:, :1] == 0
    shares = possible / (1 + np.exp(-np.clip(logits, -18, 18)))
    win, gammon, backgammon, gammoned, backgammoned = shares.T
    won, lost = 1 + gammon * (1 + backgammon), 1 + gammoned * (1 + backgammoned)
    wrong = win * won - (1 - win) * lost - (targets @ _EQUITY - 1)
    slopes = shares * (1 - shares)
    slopes *= np.column_stack(
        [
            won + lost,
            win * (1 + backgammon),
            win * gammon,
            (win - 1) * (1 + backgammoned),
            (win - 1) * gammoned,
        ]
    )
    apart = (wrong[0::2] - wrong[1::2]) * rivals * np.float32(rivalry)
    pull = np.column_stack([apart, -apart]).reshape(-1, 1)
    return shares * _shares_of(targets) - targets + slopes * pull, wrong


def net_gradients(
    layers: list[Array], boards: Array, targets: Array, rivals: Array, rivalry: float
) -> tuple[list[Array], Array]:
    """The gradient of each of the net's layers, and each board's error in equity."""
    seen = activations(layers, boards)
    errors, wrong = output_errors(seen[-1], boards, targets, rivals, rivalry)
    gradients = []
    for number in (3, 2, 1, 0):
        gradients.append(_gradient(seen[number], errors))
        if number:
            errors = errors @ layers[number][:-1].T
            errors *= seen[number] > 0 if number == 3 else (seen[number] > 0) & (seen[number] < 1)
    return gradients[::-1], wrong


def pruner_gradients(
    layers: list[Array], boards: Array, chances: Array, lists: Array
) -> tuple[list[Array], float]:
    """Gradients that teach the pruner to rank as the net does, and its first choice's loss."""
    starts = np.flatnonzero(np.diff(lists, prepend=-1))
    sizes = np.diff(starts, append=len(lists))

    def softmax(equities: Array) -> Array:
        behind = equities - np.repeat(np.maximum.reduceat(equities, starts), sizes)
        odds = np.exp(np.maximum(behind / PRUNER_TEMPERATURE, -30))
        shares: Array = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        return shares

    prices = np.insert(_PRICES[lists % len(_PRICES)], 0, 1, axis=1)
    parts = [2 * chances[:, 0], chances[:, 1] + chances[:, 2], -chances[:, 3] - chances[:, 4]]
    equities = (np.column_stack(parts) * prices).sum(axis=1)
    inputs = encode(boards)
    hidden = np.maximum(_through(inputs, layers[0]), 0)
    scores = (hidden @ layers[1] * prices).sum(axis=1)
    errors = (softmax(scores) - softmax(equities))[:, None] * prices
    gradients = [_gradient(inputs, errors @ layers[1].T * (hidden > 0)), hidden.T @ errors]
    first = scores == np.repeat(np.maximum.reduceat(scores, starts), sizes)
    picked = np.maximum.reduceat(np.where(first, equities, -9), starts)
    return gradients, float((np.maximum.reduceat(equities, starts) - picked).mean())
