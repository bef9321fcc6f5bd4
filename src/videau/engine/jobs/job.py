"""A piece of work that can be cut up."""

from typing import Protocol

from videau.engine.kernel.layout import Array
from videau.engine.search.searcher import Searcher
from videau.engine.search.workers import Scratch


class Job(Protocol):
    """Work whose row n comes out the same whoever computes it."""

    @property
    def grain(self) -> int: ...

    def __call__(self, searcher: Searcher, scratch: Scratch, first: int, last: int) -> Array: ...
