"""Running the kernel on several threads, each with scratch space of its own."""

import itertools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from videau.engine.kernel.layout import DECISION, WORKSPACE, allocate


class Scratch:
    """Only one thread uses it at a time."""

    def __init__(self) -> None:
        self.work = allocate(WORKSPACE)
        self.decision = allocate(DECISION)


class Workers:
    def __init__(self, threads: int) -> None:
        self.threads = threads
        self.idle: list[Scratch] = []
        self._pool = ThreadPoolExecutor(max(threads - 1, 1), "videau-engine")

    @contextmanager
    def scratch(self) -> Iterator[Scratch]:
        try:
            scratch = self.idle.pop()
        except IndexError:
            scratch = Scratch()
        try:
            yield scratch
        finally:
            self.idle.append(scratch)

    def share(
        self,
        scratch: Scratch,
        count: int,
        job: Callable[[Scratch, int], None],
        go_on: Callable[[], bool],
    ) -> bool:
        """Do `job` for each number below `count`, and say whether all were done.

        The calling thread takes part, and asks `go_on` before each of its jobs. It never waits for
        a thread that is busy with another caller's work.
        """
        numbers, stop = itertools.count(), threading.Event()

        def assist() -> None:
            with self.scratch() as own:
                while not stop.is_set() and (number := next(numbers)) < count:
                    job(own, number)

        assistants = [self._pool.submit(assist) for _ in range(min(self.threads, count) - 1)]
        try:
            while (number := next(numbers)) < count:
                if not go_on():
                    return False
                job(scratch, number)
            return True
        finally:
            if assistants:
                stop.set()
            for assistant in assistants:
                if not assistant.cancel():
                    assistant.result()
