"""Spreading a job over a Dask cluster."""

import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from videau.engine.jobs.job import Job
from videau.engine.kernel.layout import Array
from videau.engine.limits import EngineError
from videau.engine.net.model import shared_model
from videau.engine.net.shipped import SHIPPED, name_of
from videau.engine.search.searcher import Searcher
from videau.rules.errors import N_

if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 10
_GRAINS_A_TASK, _MOST_TASKS = 6, 2000


def on_cluster(
    address: str,
    weights: Path | None,
    job: Job,
    first: int,
    last: int,
    report: Callable[[int], None],
) -> Array:
    """Rows `first` to `last`. The scheduler gives a lost worker's pieces to the others."""
    size = max(job.grain * _GRAINS_A_TASK, (last - first) // _MOST_TASKS)
    weights = weights or SHIPPED
    digest = name_of(weights)
    with _connect(address) as client:
        sent = client.submit(_keep, job, pure=False)  # once, not with every piece
        futures = [
            client.submit(_on_worker, sent, weights, digest, start, min(start + size, last))
            for start in range(first, last, size)
        ]
        while left := [future for future in futures if not future.done()]:
            report(max(last - len(left) * size, first))
            if failed := [future for future in futures if future.status == "error"]:
                failed[0].result()
            if client.status != "running":
                raise EngineError(
                    N_("The Dask scheduler at {address} has gone away."), address=address
                )
            time.sleep(0.05)  # Dask's own wait can fail when a result comes just as it ends.
        pieces = client.gather(futures)
    report(last)
    return np.concatenate(pieces)


def _connect(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise EngineError(
            N_("A cluster needs Dask: install Videau with its “cluster” extra.")
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise EngineError(
            N_("No Dask scheduler answers at {address}: {cause}"), address=address, cause=error
        ) from error
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise EngineError(
            N_("The Dask scheduler at {address} has no workers."), address=address
        ) from None
    return client


def _keep(job: Any) -> Any:
    return job


def _on_worker(job: Job, weights: Path, digest: str, first: int, last: int) -> Array:
    searcher = _workers_searcher(weights, digest)
    with searcher.workers.scratch() as scratch:
        return job(searcher, scratch, first, last)


@cache
def _workers_searcher(weights: Path, digest: str) -> Searcher:
    for path in (SHIPPED, weights):
        if name_of(path) == digest:
            return Searcher(shared_model(path), threads=1)
    raise EngineError(N_("A worker has other weights: install the same Videau on every machine."))
