"""The weights file: the arrays of the net for each family of positions."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from videau.engine.kernel.layout import SMALLEST
from videau.engine.limits import EngineError
from videau.engine.net.weights import Weights, nearest_shape
from videau.rules.errors import N_

VERSION = 4
# By version, what the names of each family's arrays begin with. In version 3 one net judges both.
_PREFIXES = {3: ("", ""), VERSION: ("ordinary_", "rare_")}


def read_nets(path: Path) -> list[Weights]:
    try:
        with np.load(path) as file:
            arrays = dict(file)
    except (OSError, ValueError, TypeError, EOFError, BadZipFile, zlib.error) as error:
        raise EngineError(
            N_("Cannot read the weights in {path}: {cause}"), path=path, cause=error
        ) from error
    if (version := np.asarray(arrays.pop("version", None)).tolist()) not in tuple(_PREFIXES):
        raise _misfit(path, "version", version, VERSION)
    nets = [
        Weights(
            {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}
        )
        for prefix in _PREFIXES[version]
    ]
    known = all(np.ndim(nets[0].get(name, ())) == 2 for name in ("first", "output"))
    for prefix, net in zip(_PREFIXES[version], nets, strict=True):
        if misfit := net.misfit(nearest_shape(nets[0].shape if known else SMALLEST)):
            raise _misfit(path, prefix + misfit[0], *misfit[1:])
    return nets


def _misfit(path: Path, name: str, found: object, wanted: object) -> EngineError:
    message = N_("The weights in {path} do not fit: {name} is {found} instead of {wanted}.")
    return EngineError(message, path=path, name=name, found=found, wanted=wanted)


def write_nets(path: Path, nets: Sequence[Weights]) -> None:
    arrays = {
        prefix + name: array
        for prefix, net in zip(_PREFIXES[VERSION], nets, strict=True)
        for name, array in net.items()
    }
    draft = path.with_suffix(".draft.npz")
    np.savez_compressed(draft, allow_pickle=False, version=VERSION, **arrays)
    draft.replace(path)
