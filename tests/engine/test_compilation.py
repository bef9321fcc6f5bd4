"""The kernel in other processes: on a warm cache, and compiled for lesser processors."""

import json
import os
import platform
import shutil
import subprocess
import sys

import pytest

from benchmarks.engine.paths import PATHS
from videau.engine.signature import bench

EVERY_ENTRY = """
from numba.core import event
from videau import Engine, Position
from videau.engine import batch
from videau.engine.kernel import bearoff, layout

start, engine = Position.start(), Engine()
rows, model = batch.to_array([start]), layout.model_layout(layout.Shape(512, 128))
with event.install_recorder("numba:compile") as compiled:
    bearoff.build_tables(layout.allocate(model), layout.allocate(layout.WORKSPACE))
    print(engine.rank(start, (3, 1), depth=3)[0])
    print(engine.rollout(start, trials=2, depth=2, truncate=3))
    print(batch.best_plays(rows, [(3, 1)]), batch.evaluate(rows))
    print(batch.plays(rows, [(3, 1)]).starts)
print(len(compiled.buffer))
"""
SIGNATURE = """
import json
from videau.engine.kernel.backends import BACKEND
from videau.engine.signature import bench
print(json.dumps([BACKEND.name, bench(4, 1, 0).signature]))
"""


def python(script, **environment):
    command = [sys.executable, "-W", "error", "-c", script]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_a_second_process_runs_every_entry_without_compiling():
    *first, _ = python(EVERY_ENTRY)
    *second, compiled = python(EVERY_ENTRY)
    assert (second, compiled) == (first, "0")


def test_the_warm_up_leaves_nothing_for_a_first_rollout_to_compile():
    script = (
        "from videau import Engine; from videau.engine.kernel.rollout import run_trials;"
        "Engine().warm_up(); print(len(run_trials.signatures))"
    )
    assert python(script) == ["1"]


def test_a_disabled_compiler_gets_one_sentence():
    command = [sys.executable, "-m", "videau", "--lang", "en", "hint", "4HPwATDgc/ABMA"]
    done = subprocess.run(
        command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True
    )
    assert done.stderr == "videau: The engine has to be compiled: unset NUMBA_DISABLE_JIT.\n"


@pytest.mark.parametrize("path", PATHS if platform.machine() == "x86_64" else ["portable"])
def test_every_vector_path_plays_the_same_games(path, tmp_path):
    # The portable path also runs with a cache folder that cannot be made.
    (tmp_path / "file").touch()
    cache = {"VIDEAU_CACHE": str(tmp_path / "file" / "cache")} if path == "portable" else {}
    (line,) = python(SIGNATURE, **PATHS[path], **cache)
    assert json.loads(line) == [path, bench(4, 1, 0).signature]


@pytest.mark.skipif(
    not all(map(shutil.which, ("qemu-aarch64", "aarch64-linux-gnu-ld"))),
    reason="it needs qemu-user and binutils-aarch64-linux-gnu",
)
def test_arm_plays_the_same_games():
    (line,) = python("from benchmarks.engine import arm; arm.main('neon-dot')")
    assert json.loads(line)[:2] == ["neon-dot", bench(4, 1, 0).signature]


def test_the_engine_plays_as_it_did():
    """A change that is meant to alter play, such as a new net, puts its signature here."""
    assert bench(8, 2, 0).signature == "504b02dc60e33b7f"


def test_the_signature_follows_the_play():
    assert len({bench(1, 0, 0).signature, bench(1, 0, 1).signature, bench(1, 1, 0).signature}) == 3
