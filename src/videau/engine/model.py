"""Assembling what the kernel reads: the nets and the bear-off tables."""

import pickle

from videau.engine import cache
from videau.engine.kernel import bearoff
from videau.engine.kernel.layout import MODEL, WORKSPACE, Record, allocate
from videau.engine.weights import Weights

_TABLES = ("finish", "first_off", "two_sided", "short_plays")


def build_model(weights: Weights) -> Record:
    model = allocate(MODEL)
    weights.install(model)
    if kept := cache.recall("bearoff"):
        for name, table in pickle.loads(kept).items():
            model[name] = table
    else:
        bearoff.build_tables(model, allocate(WORKSPACE))
        cache.keep("bearoff", pickle.dumps({name: model[name] for name in _TABLES}))
    return model
