"""Real server processes that die or cannot write, in smaller doses than the benchmark gives."""

import asyncio
import sys
from contextlib import closing

import psutil
import pytest
from app.table.stand_ins import linked_match
from websockets import ConnectionClosedError
from websockets.sync.client import connect

from benchmarks.server import failures
from benchmarks.server.players import advance, playing
from benchmarks.server.process import Server
from videau.store import Store

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def _few_pairs(monkeypatch):
    monkeypatch.setattr(failures, "PAIRS", 3)


def faults(found):
    assert found["actions"] > 10
    return found["lost"], found["unasked"]


async def test_kill_9_in_mid_play_loses_and_repeats_nothing(database, tmp_path):
    with Server(tmp_path, database if isinstance(database, str) else None) as server:
        assert faults(await failures.kill_and_restart(server, 2)) == (0, 0)


async def test_play_goes_on_when_one_of_two_servers_is_killed(cluster, tmp_path):
    database = cluster.new_database()
    with Server(tmp_path, database) as doomed, Server(tmp_path, database) as other:
        assert faults(await failures.kill_one_of_two(doomed, other)) == (0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
async def test_when_no_file_can_grow_actions_are_refused_until_one_can(tmp_path):
    with Server(tmp_path) as server:
        async with playing([server.url], 3, until=0) as pairs:
            await advance(pairs, [4] * 3)
            server.process.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
            for pair in pairs:
                pair.go_on(failures.BRISK)
            async with asyncio.timeout(60):
                while not all(pair.refusals["storage"] for pair in pairs):
                    await asyncio.sleep(0.05)
            server.process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
            await advance(pairs, [4] * 3)
        assert faults(failures.audit(server, pairs)) == (0, 0)

        # The audit itself must notice an action that is missing, and one that nobody sent.
        pairs[0].seen[10_000] = b""
        pairs[0].sent.clear()
        assert 0 not in faults(failures.audit(server, pairs))


def test_an_oversized_message_closes_its_socket(tmp_path):
    with Server(tmp_path) as server, closing(Store.open(tmp_path)) as store:
        address = f"ws://127.0.0.1:{server.port}/api/matches/{linked_match(store).id}/socket"
        with connect(address, proxy=None) as socket:
            socket.recv()
            socket.send("x" * 3000)
            with pytest.raises(ConnectionClosedError, match="1009"):
                socket.recv()
