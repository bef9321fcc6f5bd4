"""Sharing the processor among long jobs, so that nobody's short work waits behind them.

Each visitor's jobs form a queue, of which one runs at a time. The system shares the cores among
the queues, and serves the games in play first. In a queue, a job's first second goes before what
is left of the older jobs.
"""

from __future__ import annotations

import asyncio
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

SHORT_SECONDS = 1.0
_THREADS = 128  # more than the jobs that the limits let in


def _stand_back() -> None:
    """Lower this thread's priority. Other systems could only lower the whole process's."""
    if sys.platform == "linux":
        os.nice(10)


class _Turn(threading.Event):
    """The `cancel` event of a job. The engine asks it every few milliseconds, and waits there."""

    def __init__(self, changed: threading.Condition) -> None:
        super().__init__()
        self.queue: list[_Turn] = []
        self.is_long = False
        self._changed, self._started = changed, 0.0

    def start(self, queue: list[_Turn]) -> None:
        self.queue, self._started = queue, time.thread_time()
        queue.append(self)

    def is_set(self) -> bool:
        if len(self.queue) > 1:  # Alone, it takes no lock: every core would queue for this one.
            with self._changed:
                if not self.is_long and time.thread_time() - self._started > SHORT_SECONDS:
                    self.is_long = True
                    self._changed.notify_all()
                self._changed.wait_for(self._may_go_on)
        return super().is_set()

    def set(self) -> None:
        with self._changed:
            super().set()
            self._changed.notify_all()

    def _may_go_on(self) -> bool:
        return super().is_set() or min(self.queue, key=lambda turn: turn.is_long) is self


class Turns:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, "videau-job", _stand_back)
        self._changed = threading.Condition()
        self._queues: dict[Hashable, list[_Turn]] = {}

    async def run(self, queue: Hashable, job: Callable[[threading.Event], T]) -> T:
        """Do a job in its turn. It is given an event that is set once nobody waits for it."""
        turn = _Turn(self._changed)
        try:
            return await asyncio.wrap_future(self._pool.submit(self._take, queue, turn, job))
        finally:
            turn.set()

    def _take(self, name: Hashable, turn: _Turn, job: Callable[[threading.Event], T]) -> T:
        with self._changed:
            turn.start(self._queues.setdefault(name, []))
        try:
            return job(turn)
        finally:
            with self._changed:
                turn.queue.remove(turn)
                if not turn.queue:
                    del self._queues[name]
                self._changed.notify_all()
