"""Rollouts and batches on a real Dask scheduler, with worker processes on loopback."""

import socket
import subprocess
import sys

import pytest
from coach.games import BUNGLED

from videau import Engine, Match, Position, Rules
from videau.cli import main
from videau.engine import EngineError, batch
from videau.engine.jobs import cluster as on_dask
from videau.formats import write_match

distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")

START = Position.start()


@pytest.fixture(scope="module")
def scheduler():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=0, processes=False, **options) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def workers(scheduler, engine, tmp_path):
    engine.rollout(START, trials=2)  # so that they find the kernel compiled
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler, "--no-nanny"]
    command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-dashboard"]
    started = [subprocess.Popen([*command, "--local-directory", tmp_path]) for _ in range(2)]
    with distributed.Client(scheduler) as client:
        client.wait_for_workers(2, timeout=120)
    yield started
    for worker in started:
        worker.kill()
        worker.wait()


def test_losing_a_worker_midway_changes_nothing(scheduler, workers, engine, tmp_path, capsys):
    killed_at = []

    def kill_one(done):
        if done and not killed_at:
            workers[0].kill()
            killed_at.append(done)

    remote, question = Engine(cluster=scheduler), {"plays": 2, "trials": 720, "seed": 3}
    rollout = remote.rollout(START, (6, 4), progress=kill_one, **question)
    assert 0 < killed_at[0] < 720
    assert rollout == engine.rollout(START, (6, 4), **question)

    rows, dice = batch.to_array([START] * 30), [(1 + n % 6, 1 + n // 6) for n in range(30)]
    there, here = (batch.best_plays(rows, dice, depth=2, engine=each) for each in (remote, engine))
    assert all((a == b).all() for a, b in zip(there, here, strict=True))
    assert batch.apply(Engine.cube, [START] * 5, engine=remote) == [engine.cube(START)] * 5

    (tmp_path / "short.mat").write_text(
        write_match(Match.from_actions(Rules.match(5), BUNGLED), "mat")
    )
    printed = []
    for where in ([], ["--cluster", scheduler]):
        with pytest.raises(SystemExit, match="0"):
            main(["review", *[str(tmp_path / "short.mat")] * 2, *where])
        printed.append(capsys.readouterr().out.splitlines())
    assert printed[0] == printed[1]
    assert len(printed[1]) == 2


def test_a_scheduler_without_workers_is_named(monkeypatch):
    monkeypatch.setattr(on_dask, "CONNECT_SECONDS", 2)
    with (
        distributed.LocalCluster(
            n_workers=0,
            processes=False,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            protocol="tcp",
        ) as empty,
        pytest.raises(EngineError, match="no workers"),
    ):
        Engine(cluster=empty.scheduler_address).rollout(START, trials=2)


def test_an_address_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(on_dask, "CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(EngineError, match=f"No Dask scheduler answers at {address}"):
            Engine(cluster=address).rollout(START, trials=2)
