"""The weights file, and how its numbers are laid out for the kernel."""

import zlib
from dataclasses import dataclass, fields
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from videau.engine.inputs import INPUTS, rows_by_count
from videau.engine.kernel.layout import (
    BAR,
    BOARD,
    OUTPUTS,
    PRUNER_WIDTH,
    WIDTH_1,
    WIDTH_2,
    WIDTH_3,
    Array,
    Record,
)
from videau.engine.kernel.target import TILE
from videau.engine.limits import EngineError
from videau.rules.errors import N_

SHIPPED = Path(__file__).parent / "data" / "net.npz"
VERSION = 1

# Two neighbouring weights of one sign may add up to this: times 255 it still fits an int16.
PAIR_LIMIT = 128
_MAX_PRUNER_PRICES = np.array([1, 2, 2], np.float32)

_SHAPES = {
    "first": (INPUTS + 1, WIDTH_1),
    "second": (WIDTH_1, WIDTH_2),
    "second_scale": (WIDTH_2,),
    "second_bias": (WIDTH_2,),
    "third": (WIDTH_2, WIDTH_3),
    "third_scale": (WIDTH_3,),
    "third_bias": (WIDTH_3,),
    "output": (WIDTH_3 + 1, OUTPUTS),
    "pruner": (INPUTS + 1, PRUNER_WIDTH),
    "pruner_heads": (PRUNER_WIDTH, 3),
    "reach": (2,),
}


@dataclass(frozen=True)
class Weights:
    """Both nets. The first two hidden layers are clipped to 0..1 and the others are plain ReLU.

    A float layer has its bias as its last row. An int8 layer has a scale and a bias per output.
    `reach` bounds the first-layer sums of the net and of the pruner over all boards.
    """

    first: Array
    second: Array
    second_scale: Array
    second_bias: Array
    third: Array
    third_scale: Array
    third_bias: Array
    output: Array
    pruner: Array
    pruner_heads: Array
    reach: Array

    @classmethod
    def read(cls, path: Path) -> "Weights":
        try:
            with np.load(path) as file:
                arrays = dict(file)
        except (OSError, ValueError, TypeError, EOFError, BadZipFile, zlib.error) as error:
            raise EngineError(
                N_("Cannot read the weights in {path}: {cause}"), path=path, cause=error
            ) from error
        found = {name: np.shape(arrays.get(name, ())) for name in _SHAPES}
        found["version"] = np.asarray(arrays.get("version")).tolist()
        for name, wanted in {"version": VERSION, **_SHAPES}.items():
            if found[name] != wanted:
                raise EngineError(
                    N_("The weights in {path} do not fit: {name} is {found} instead of {wanted}."),
                    path=path,
                    name=name,
                    found=found[name],
                    wanted=wanted,
                )
        return cls(**{name: arrays[name] for name in _SHAPES})

    def write(self, path: Path) -> None:
        draft = path.with_suffix(".draft.npz")
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        np.savez_compressed(draft, version=VERSION, **arrays)
        draft.replace(path)

    def install(self, model: Record) -> None:
        """Put both nets into a model."""
        shift = min(int(np.log2(32000 / 255 / self.reach[0])), 6)
        model["shift"] = shift
        model["rows"], bias = _whole_numbers(self.first, 255 << shift)
        model["bias_1"] = bias + (1 << shift) // 2
        model["weights_2"] = _tiled(self.second)
        model["scale_2"] = self.second_scale
        model["bias_2"] = self.second_bias * 255 + 0.5
        model["weights_3"] = _tiled(self.third)
        model["scale_3"] = self.third_scale / 255
        model["bias_3"] = self.third_bias
        model["weights_out"] = self.output[:-1].T
        model["bias_out"][:OUTPUTS] = self.output[-1]

        scale = 32000 / self.reach[1]
        model["pruner_rows"], model["pruner_bias"] = _whole_numbers(self.pruner, scale)
        # Whatever the gammon prices, a score stays within half of what an int32 holds.
        head_scale = 32000 / (np.abs(self.pruner_heads) @ _MAX_PRUNER_PRICES).sum()
        model["pruner_heads"] = self.pruner_heads.T * head_scale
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


def _whole_numbers(layer: Array, scale: float) -> tuple[Array, Array]:
    # A single row may wrap round in an int16; the sums that they make do not.
    scaled = layer.astype(np.float32) * np.float32(scale)
    rows, bias = np.rint(rows_by_count(scaled[:-1])), np.rint(scaled[-1])
    return rows.astype(np.int32).astype(np.int16), bias.astype(np.int32).astype(np.int16)


def _tiled(weights: Array) -> Array:
    """By tile of outputs, then by four inputs, then by output."""
    inputs, outputs = weights.shape
    quads = weights.reshape(inputs // 4, 4, outputs // TILE, TILE)
    return quads.transpose(2, 0, 3, 1).reshape(outputs // TILE, inputs // 4, 4 * TILE)
