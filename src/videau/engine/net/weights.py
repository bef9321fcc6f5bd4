"""One net's weights, and how they are laid out for the kernel."""

import numpy as np

from videau.engine.kernel.backends import BACKEND
from videau.engine.kernel.layout import (
    BAR,
    BOARD,
    CHANCES,
    LARGEST,
    OUTPUTS,
    PRUNER_WIDTH,
    RUN,
    SMALLEST,
    Array,
    Record,
    Shape,
)
from videau.engine.net.inputs import INPUTS, rows_by_count

# One set of the cube's efficiencies that does fairly well on all boards.
_STEADY_EFFICIENCIES = np.array([0.68, 0.75, 0.75, 0.56, 0.68, 0.8, 0.8, 0.56])
_STEADY_LOGITS = np.log(_STEADY_EFFICIENCIES / (1 - _STEADY_EFFICIENCIES))

# The weights of one sign that share an int16 may add up to this: times 255 it still fits.
WORD_LIMIT = 128
_MAX_PRUNER_PRICES = np.array([1, 2, 2], np.float32)


def nearest_shape(shape: Shape) -> Shape:
    """The same shape, if the kernel can run it."""
    widths = zip(shape, SMALLEST, LARGEST, strict=True)
    return Shape(*(min(max(width - width % step, step), most) for width, step, most in widths))


def _arrays(shape: Shape) -> dict[str, tuple[int, ...]]:
    return {
        "first": (INPUTS + 1, 2 * shape.wide),
        "output": (shape.narrow + 1, OUTPUTS),
        **{f"weights_{number}": sizes for number, sizes in shape.dense.items()},
        **{f"scale_{number}": (2, sums) for number, (_, sums) in shape.dense.items()},
        "pruner": (INPUTS + 1, PRUNER_WIDTH),
        "pruner_heads": (PRUNER_WIDTH, 3),
        "reach": (2,),
    }


class Weights(dict[str, Array]):
    """A net and its pruner, as named arrays, whose sizes give the net's shape.

    A float layer has its bias as its last row. An int8 layer has a scale and a bias for each sum.
    `reach` bounds the first-layer sums of the net and of the pruner over all boards.
    """

    @property
    def shape(self) -> Shape:
        return Shape(self["first"].shape[1] // 2, len(self["output"]) - 1)

    def misfit(self, shape: Shape) -> tuple[str, object, object] | None:
        """The first thing that the kernel could not run as that shape, and what it should be."""
        for name, wanted in _arrays(shape).items():
            if (found := np.shape(self.get(name, ()))) != wanted:
                return name, found, wanted
        for name in (f"weights_{number}" for number in shape.dense):
            if (heaviest := heaviest_word(self[name]).max()) > WORD_LIMIT:
                return f"max({name})", int(heaviest), f"≤ {WORD_LIMIT}"
        return None

    def for_play(self) -> "Weights":
        """With the cube's efficiencies moved halfway to the steady ones.

        Each is learned from the next, so their errors add up along a game, and at full strength
        they value owning the cube above what rollouts get from it.
        """
        output = self["output"].copy()
        output[-1, CHANCES:] += _STEADY_LOGITS
        output[:, CHANCES:] /= 2
        return Weights(self, output=output)

    def install(self, net: Record) -> None:
        """Put the weights into one of a model's nets."""
        bits = min(int(np.log2(32000 / self["reach"][0])), 12)
        net["one"], net["lift"] = 1 << bits, 24 - 2 * bits
        net["rows"], net["bias_1"] = _whole_numbers(self["first"], 1 << bits)
        for number in self.shape.dense:
            scale, bias = self[f"scale_{number}"]
            weights = self[f"weights_{number}"]
            net[f"weights_{number}"] = _tiled(weights)
            net[f"start_{number}"] = BACKEND.lowered_by * weights.sum(axis=0, dtype=np.int32)
            net[f"scale_{number}"] = scale / 256, bias  # inputs are bytes
        net["weights_out"][:, :OUTPUTS] = self["output"][:-1]
        net["bias_out"][:OUTPUTS] = self["output"][-1]

        scale = 32000 / self["reach"][1]
        net["pruner_rows"], net["pruner_bias"] = _whole_numbers(self["pruner"], scale)
        # Whatever the gammon prices, a score stays within half of what an int32 holds.
        head_scale = 32000 / (np.abs(self["pruner_heads"]) @ _MAX_PRUNER_PRICES).sum()
        net["pruner_heads"] = self["pruner_heads"].T * head_scale
        net["pruner_unit"] = scale * head_scale


def reach(layer: Array) -> float:
    """A bound on the size of a first layer's sums: the worst placing of 15 checkers a side."""
    rows = rows_by_count(layer[:-1].astype(np.float32))
    rows = np.concatenate([rows, -rows], axis=2)
    highest = np.concatenate([layer[-1], -layer[-1]]).astype(np.float32)
    for side in (rows[:, : BAR + 1], rows[:, BOARD - 1 - BAR :]):
        best = side[:, 0]  # by the number of checkers placed so far
        for slot in range(1, BAR + 1):
            best = np.stack([(best[n::-1] + side[: n + 1, slot]).max(axis=0) for n in range(16)])
        highest += best[15]
    return float(highest.max())


def word_of(inputs: int) -> Array:
    """For each input of an int8 layer, the number of the int16 in which its product is added."""
    places = np.arange(inputs)
    return places // (4 * RUN) * 2 + places // 2 % 2


def heaviest_word(weights: Array) -> Array:
    """For each sum of an int8 layer, the largest total of weights of one sign in one int16."""
    by_word = weights[np.argsort(word_of(len(weights)))].reshape(-1, 2 * RUN, weights.shape[1])
    heaviest: Array = (np.abs(by_word.astype(float)).sum(1) + np.abs(by_word.sum(1))).max(0) / 2
    return heaviest


def _whole_numbers(layer: Array, scale: float) -> tuple[Array, Array]:
    # A single row may wrap round in an int16; the sums that they make do not.
    scaled = layer.astype(np.float32) * np.float32(scale)
    rows, bias = np.rint(rows_by_count(scaled[:-1])), np.rint(scaled[-1])
    return rows.astype(np.int32).astype(np.int16), bias.astype(np.int32).astype(np.int16)


def _tiled(weights: Array) -> Array:
    """By tile of outputs, then by four inputs, then by output."""
    (inputs, outputs), tile = weights.shape, BACKEND.tile
    quads = weights.reshape(inputs // 4, 4, outputs // tile, tile)
    return quads.transpose(2, 0, 3, 1).reshape(outputs // tile, inputs // 4, 4 * tile)
