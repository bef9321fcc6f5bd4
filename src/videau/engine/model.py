"""Assembling what the kernel reads: the nets and the bear-off tables."""

import contextlib
import tempfile
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from videau.engine.cache import cache_folder
from videau.engine.kernel import bearoff
from videau.engine.kernel.layout import MODEL, WORKSPACE, Record, allocate
from videau.engine.weights import Weights

_TABLES = ("finish", "first_off", "two_sided")


def build_model(weights: Weights) -> Record:
    model = allocate(MODEL)
    weights.install(model)
    folder = cache_folder("bearoff", [Path(bearoff.__file__)])
    if folder is None or not _read_tables(model, folder / "tables.npz"):
        bearoff.build_tables(model, allocate(WORKSPACE))
        if folder is not None:
            _write_tables(model, folder / "tables.npz")
    return model


def _read_tables(model: Record, path: Path) -> bool:
    """Whether the file was there and whole: the archive checks each table against its CRC."""
    try:
        with np.load(path) as file:
            for name in _TABLES:
                model[name] = file[name]
    except (OSError, ValueError, KeyError, EOFError, BadZipFile):
        for name in _TABLES:
            model[name] = 0
        return False
    return True


def _write_tables(model: Record, path: Path) -> None:
    # On a full disk the tables are simply built again next time.
    with contextlib.suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        np.savez(draft, **{name: model[name] for name in _TABLES})
        draft.replace(path)
