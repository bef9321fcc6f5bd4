"""Where an engine's work is done: on this machine's threads, or on a cluster."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np

from videau.engine.jobs.cluster import on_cluster
from videau.engine.jobs.job import Job
from videau.engine.kernel.layout import Array
from videau.engine.net.model import shared_model
from videau.engine.search.searcher import Searcher
from videau.engine.search.workers import Scratch


class Runner:
    def __init__(
        self, threads: int, cluster: str | None = None, weights: Path | None = None
    ) -> None:
        self._threads, self._cluster, self._weights = threads, cluster, weights

    @classmethod
    def around(cls, searcher: Searcher) -> "Runner":
        runner = cls(searcher.workers.threads)
        runner.searcher = searcher
        return runner

    @cached_property
    def searcher(self) -> Searcher:
        return Searcher(shared_model(self._weights), self._threads)

    def run(
        self, job: Job, first: int, last: int, report: Callable[[int], None] = lambda done: None
    ) -> Array:
        """Rows `first` to `last`. `report` hears how many are done, and may raise to stop them."""
        if self._cluster is not None:
            return on_cluster(self._cluster, self._weights, job, first, last, report)
        return _on_threads(self.searcher, job, first, last, report)


def _on_threads(
    searcher: Searcher, job: Job, first: int, last: int, report: Callable[[int], None]
) -> Array:
    starts = range(first, last, job.grain)
    pieces: dict[int, Array] = {}

    def piece(scratch: Scratch, number: int) -> None:
        start = starts[number]
        pieces[number] = job(searcher, scratch, start, min(start + job.grain, last))

    def go_on() -> bool:
        report(min(first + len(pieces) * job.grain, last))
        return True

    with searcher.workers.scratch() as scratch:
        searcher.workers.share(scratch, len(starts), piece, go_on)
    report(last)
    return np.concatenate([pieces[number] for number in range(len(starts))])
