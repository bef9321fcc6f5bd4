"""The nets in floating point, with their losses and gradients. A layer's last row is its bias."""

import numpy as np

from training import layers as steps
from training.products import product
from videau.engine.kernel.layout import OUTPUTS, PRUNER_WIDTH, Array, Shape
from videau.engine.net.inputs import INPUTS

# In a list of layers, the first is held as several blocks, which the optimizer rotates at far less
# cost. The four int8 layers and the output follow, and then the pruner's two.
BLOCKS, LATER, PRUNER = slice(-7), slice(-7, -2), slice(-2, None)
PRUNER_TEMPERATURE = 0.03
# Prices of a gammon won and lost that the pruner is trained for; money play is the commonest.
_PRICES = np.array([(1, 1)] * 6 + [(0, 0), (0, 0), (2, 0), (0, 2), (1, 0), (0, 1)], np.float32)
_CHAIN = 64
_EQUITY = np.array([2, 1, 1, -1, -1], np.float32)


def random_layers(random: np.random.Generator, shape: Shape) -> list[Array]:
    """The layers of the net, then the two of the pruner."""

    def layer(inputs: int, outputs: int, spread: float, bias: float) -> Array:
        weights = random.normal(0, spread, (inputs + 1, outputs)).astype(np.float32)
        weights[-1] = bias
        return weights

    return [
        *(layer(INPUTS, 2 * steps.SPAN, 0.04, 0.3) for _ in range(shape.wide // steps.SPAN)),
        *(layer(inputs, sums, inputs**-0.5, 0.3) for inputs, sums in shape.dense.values()),
        layer(shape.narrow, OUTPUTS, 0.01, 0),
        layer(INPUTS, PRUNER_WIDTH, 0.04, 0.05),
        layer(PRUNER_WIDTH, 3, 0.01, 0)[:-1],
    ]


def _through(inputs: Array, layer: Array) -> Array:
    sums: Array = product(inputs, layer[:-1])
    sums += layer[-1]
    return sums


def _gradient(inputs: Array, errors: Array) -> Array:
    gradient = np.empty((inputs.shape[1] + 1, errors.shape[1]), np.float32)
    gradient[:-1] = product(inputs.T, errors)
    gradient[-1] = np.ones(len(errors), np.float32) @ errors
    return gradient


class Pass:
    """The net's forward pass on pairs of boards. `seen` holds what each later layer takes in."""

    def __init__(self, layers: list[Array], boards: Array) -> None:
        self._layers, self._rows = layers[LATER], steps.sparse_inputs(boards, 2)
        self._shape = shape = Shape(len(layers[BLOCKS]) * steps.SPAN, len(self._layers[-1]) - 1)
        self._first = np.empty((len(layers[BLOCKS]), len(boards), 2 * steps.SPAN), np.float32)
        wide, narrow = (np.empty((len(boards), shape.dense[n][0]), np.float32) for n in (2, 5))
        for block, sums in enumerate(self._first):
            steps.sparse_forward(self._rows, 2, layers[block], sums)
            steps.gate(sums, wide, block * steps.SPAN)
        steps.features(boards, wide, shape.wide)
        self.seen, self._sums = [wide], []
        for number, layer in enumerate(self._layers[:-2]):
            self._sums.append(_through(self.seen[-1], layer))
            steps.gate(self._sums[-1], narrow, number * shape.narrow)
            self.seen.append(narrow[:, : (number + 1) * shape.narrow])
        self.seen.append(np.maximum(_through(narrow, self._layers[-2]), 0))
        self.logits = _through(self.seen[-1], self._layers[-1])

    def gradients(self, errors: Array) -> list[Array]:
        """Each layer's gradient, from the loss's slope in the logits. It uses up the pass."""
        plain = product(errors, self._layers[-1][:-1].T) * (self.seen[-1] > 0)
        narrow = product(plain, self._layers[-2][:-1].T)
        for number, sums in reversed(list(enumerate(self._sums))):
            earlier = number * self._shape.narrow
            steps.gate_errors(sums, narrow, earlier)
            if earlier:
                narrow[:, :earlier] += product(sums, self._layers[number][:-1].T)
        later = list(map(_gradient, self.seen, [*self._sums, plain, errors]))
        wide = product(self._sums[0], self._layers[0][: self._shape.wide].T)
        first = np.empty((len(self._first), INPUTS + 1, 2 * steps.SPAN), np.float32)
        for block, sums in enumerate(self._first):
            steps.gate_errors(sums, wide, block * steps.SPAN)
            steps.sparse_gradient(self._rows, 2, sums, first[block])
        return [*first, *later]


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
    rows = steps.sparse_inputs(boards, _CHAIN)
    hidden = np.empty((len(boards), PRUNER_WIDTH), np.float32)
    steps.sparse_forward(rows, _CHAIN, layers[0], hidden)
    np.maximum(hidden, 0, out=hidden)
    scores = (hidden @ layers[1] * prices).sum(axis=1)
    errors = (softmax(scores) - softmax(equities))[:, None] * prices
    gradients = [np.empty_like(layers[0]), hidden.T @ errors]
    steps.sparse_gradient(rows, _CHAIN, errors @ layers[1].T * (hidden > 0), gradients[0])
    first = scores == np.repeat(np.maximum.reduceat(scores, starts), sizes)
    picked = np.maximum.reduceat(np.where(first, equities, -9), starts)
    return gradients, float((np.maximum.reduceat(equities, starts) - picked).mean())
