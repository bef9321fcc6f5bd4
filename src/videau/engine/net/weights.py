"""The weights file, and how its numbers are laid out for the kernel."""

import zlib
from pathlib import Path
from zipfile import BadZipFile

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
from videau.engine.limits import EngineError
from videau.engine.net.inputs import INPUTS, rows_by_count
from videau.rules.errors import N_

VERSION = 3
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
    """Both nets, as named arrays, whose sizes give the main net's shape.

    A float layer has its bias as its last row. An int8 layer has a scale and a bias for each sum.
    `reach` bounds the first-layer sums of the net and of the pruner over all boards.
    """

    @classmethod
    def read(cls, path: Path) -> "Weights":
        try:
            with np.load(path) as file:
                arrays = dict(file)
        except (OSError, ValueError, TypeError, EOFError, BadZipFile, zlib.error) as error:
            raise EngineError(
                N_("Cannot read the weights in {path}: {cause}"), path=path, cause=error
            ) from error
        weights = cls(arrays)
        if misfit := weights._misfit():
            name, found, wanted = misfit
            raise EngineError(
                N_("The weights in {path} do not fit: {name} is {found} instead of {wanted}."),
                path=path,
                name=name,
                found=found,
                wanted=wanted,
            )
        return cls({name: arrays[name] for name in _arrays(weights.shape)})

    @property
    def shape(self) -> Shape:
        return Shape(self["first"].shape[1] // 2, len(self["output"]) - 1)

    def _misfit(self) -> tuple[str, object, object] | None:
        """The first thing in a file that the kernel could not run, and what it should be."""
        if (version := np.asarray(self.get("version")).tolist()) != VERSION:
            return "version", version, VERSION
        known = all(np.ndim(self.get(name, ())) == 2 for name in ("first", "output"))
        for name, wanted in _arrays(nearest_shape(self.shape if known else SMALLEST)).items():
            if (found := np.shape(self.get(name, ()))) != wanted:
                return name, found, wanted
        for name in (f"weights_{number}" for number in self.shape.dense):
            if (heaviest := heaviest_word(self[name]).max()) > WORD_LIMIT:
                return f"max({name})", int(heaviest), f"≤ {WORD_LIMIT}"
        return None

    def write(self, path: Path) -> None:
        draft = path.with_suffix(".draft.npz")
        np.savez_compressed(draft, allow_pickle=False, version=VERSION, **self)
        draft.replace(path)

    def for_play(self) -> "Weights":
        """With the cube's efficiencies moved halfway to the steady ones.

        Each is learned from the next, so their errors add up along a game, and at full strength
        they value owning the cube above what rollouts get from it.
        """
        output = self["output"].copy()
        output[-1, CHANCES:] += _STEADY_LOGITS
        output[:, CHANCES:] /= 2
        return Weights(self, output=output)

    def install(self, model: Record) -> None:
        """Put both nets into a model."""
        model["cache"] = 0
        bits = min(int(np.log2(32000 / self["reach"][0])), 12)
        model["one"], model["lift"] = 1 << bits, 24 - 2 * bits
        model["rows"], model["bias_1"] = _whole_numbers(self["first"], 1 << bits)
        for number in self.shape.dense:
            scale, bias = self[f"scale_{number}"]
            weights = self[f"weights_{number}"]
            model[f"weights_{number}"] = _tiled(weights)
            model[f"start_{number}"] = BACKEND.lowered_by * weights.sum(axis=0, dtype=np.int32)
            model[f"scale_{number}"] = scale / 256, bias  # inputs are bytes
        model["weights_out"] = self["output"][:-1].T
        model["bias_out"][:OUTPUTS] = self["output"][-1]

        scale = 32000 / self["reach"][1]
        model["pruner_rows"], model["pruner_bias"] = _whole_numbers(self["pruner"], scale)
        # Whatever the gammon prices, a score stays within half of what an int32 holds.
        head_scale = 32000 / (np.abs(self["pruner_heads"]) @ _MAX_PRUNER_PRICES).sum()
        model["pruner_heads"] = self["pruner_heads"].T * head_scale
        model["pruner_unit"] = scale * head_scale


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
