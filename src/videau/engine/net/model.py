"""Assembling what the kernel reads: the nets and the bear-off tables."""

import pickle
import threading
from collections.abc import Sequence
from pathlib import Path

from videau.engine.kernel import bearoff, cache
from videau.engine.kernel.layout import WORKSPACE, Record, allocate, model_layout
from videau.engine.net.file import read_nets
from videau.engine.net.shipped import SHIPPED
from videau.engine.net.weights import Weights

_TABLES = ("finish", "first_off", "two_sided", "short_plays")


def build_model(nets: Sequence[Weights]) -> Record:
    model = allocate(model_layout(nets[0].shape))
    for weights, net in zip(nets, model["nets"], strict=True):
        weights.install(net)
    if kept := cache.recall("bearoff"):
        for name, table in pickle.loads(kept).items():
            model[name] = table
    else:
        bearoff.build_tables(model, allocate(WORKSPACE))
        cache.keep("bearoff", pickle.dumps({name: model[name] for name in _TABLES}))
    return model


_loading = threading.Lock()
_models: dict[tuple[Path, int], Record] = {}


def shared_model(weights: Path | None = None) -> Record:
    """One model for all the engines that use the same weights."""
    weights = weights or SHIPPED
    with _loading:
        key = weights, weights.stat().st_mtime_ns if weights.exists() else 0
        if key not in _models:
            _models[key] = build_model([net.for_play() for net in read_nets(weights)])
        return _models[key]
