"""Long work shares the processor: nobody's short work waits behind it."""

import asyncio
import threading
import time
from types import SimpleNamespace

import pytest
from fastapi import HTTPException

from videau.app import turns
from videau.pages.shared.quotas import unless_abandoned


class Endless:
    """A job that goes on until it is cancelled."""

    def __init__(self):
        self.steps, self.started, self.stopped = 0, threading.Event(), threading.Event()

    def __call__(self, cancel):
        self.started.set()
        while not cancel.is_set():
            self.steps += 1
            time.sleep(0.001)
        self.stopped.set()


def short(cancel):
    return "cancelled" if cancel.is_set() else "done"


async def begun(shared, visitor, job):
    task = asyncio.create_task(shared.run(visitor, job))
    assert await asyncio.to_thread(job.started.wait, 60)
    return task


def test_a_visitors_many_jobs_take_one_turn_and_hold_up_nobody_else(monkeypatch):
    monkeypatch.setattr(turns, "SHORT_SECONDS", 1e9)

    async def scene():
        shared, jobs = turns.Turns(), [Endless() for _ in range(4)]
        tasks = [await begun(shared, "guest", job) for job in jobs]
        assert await shared.run("owner", short) == "done"
        assert [job.steps for job in jobs[1:]] == [0, 0, 0]
        for task in reversed(tasks):
            task.cancel()
        for job in jobs:
            assert await asyncio.to_thread(job.stopped.wait, 60)

    asyncio.run(scene())


def test_short_work_overtakes_the_same_visitors_long_work(monkeypatch):
    monkeypatch.setattr(turns, "SHORT_SECONDS", 0.005)

    async def scene():
        shared, long = turns.Turns(), Endless()
        await begun(shared, "guest", long)
        assert await shared.run("guest", short) == "done"
        assert not long.stopped.is_set()

    asyncio.run(scene())


def test_work_stops_when_its_visitor_leaves():
    async def scene():
        job, messages = Endless(), asyncio.Queue()
        request = SimpleNamespace(receive=messages.get)
        asking = asyncio.create_task(unless_abandoned(request, turns.Turns().run("guest", job)))
        assert await asyncio.to_thread(job.started.wait, 60)
        messages.put_nowait({"type": "http.request"})
        messages.put_nowait({"type": "http.disconnect"})
        with pytest.raises(HTTPException):
            await asking
        assert await asyncio.to_thread(job.stopped.wait, 60)

    asyncio.run(scene())
