"""The kernel in other processes: on a warm cache, and compiled for lesser processors."""

import json
import os
import platform
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.engine.paths import PATHS
from videau import Engine, Position
from videau.engine import EngineError
from videau.engine.kernel.layout import DENSE
from videau.engine.signature import bench
from videau.engine.weights import SHIPPED, WORD_LIMIT, Weights, heaviest_word

EVERY_ENTRY = """
from numba.core import event
from videau import Engine, Position
from videau.engine import batch
from videau.engine.kernel import bearoff, layout

start, engine = Position.start(), Engine()
rows = batch.to_array([start])
with event.install_recorder("numba:compile") as compiled:
    bearoff.build_tables(layout.allocate(layout.MODEL), layout.allocate(layout.WORKSPACE))
    print(engine.rank(start, (3, 1), depth=3)[0])
    print(engine.rollout(start, trials=2, depth=2, truncate=3))
    print(batch.best_plays(rows, [(3, 1)]), batch.evaluate(rows))
    print(batch.plays(rows, [(3, 1)]).starts)
print(len(compiled.buffer))
"""
SIGNATURE = """
import json
from videau.engine.kernel.target import PATH
from videau.engine.signature import bench
print(json.dumps([PATH, bench(4, 1, 0).signature]))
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


def test_the_engine_plays_as_it_did():
    """A change that is meant to alter play, such as a new net, puts its signature here."""
    assert bench(8, 2, 0).signature == "6fce8f245f804d70"


def test_the_signature_follows_the_play():
    assert len({bench(1, 0, 0).signature, bench(1, 0, 1).signature, bench(1, 1, 0).signature}) == 3


def test_the_shipped_weights_cannot_overflow_a_word():
    weights = Weights.read(SHIPPED)
    for layer in (weights[f"weights_{number}"] for number in DENSE):
        assert heaviest_word(layer).max() <= WORD_LIMIT
    assert SHIPPED.stat().st_size < 3_000_000


def test_a_word_holds_the_same_half_of_four_quads():
    weights = np.zeros((32, 3), np.int8)
    weights[[0, 1, 4, 13], 0] = 100, 100, -7, 100
    weights[[0, 2, 16], 1] = 100
    weights[[18, 31], 2] = -128
    assert heaviest_word(weights).tolist() == [300, 100, 256]


def test_weights_that_would_overflow_a_word_are_scaled_down(tmp_path):
    weights = Weights.read(SHIPPED)
    for number in DENSE:
        small = np.abs(weights[f"weights_{number}"]).max(axis=0) < 64
        weights[f"weights_{number}"][:, small] *= 2
        weights[f"scale_{number}"][0, small] /= 2
    weights.write(tmp_path / "heavy.npz")
    heavy, usual = Engine(weights=tmp_path / "heavy.npz"), Engine()
    for number in DENSE:
        assert heaviest_word(weights[f"weights_{number}"]).max() > WORD_LIMIT
        installed = heavy._searcher.model[f"weights_{number}"]
        tiles, quads, _ = installed.shape
        rows = installed.reshape(tiles, quads, -1, 4).transpose(1, 3, 0, 2).reshape(4 * quads, -1)
        assert heaviest_word(rows).max() <= WORD_LIMIT
    equities = [engine.evaluate(Position.start(), depth=1).equity for engine in (heavy, usual)]
    assert equities[0] == pytest.approx(equities[1], abs=0.02)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 99}, "version is 99"), ({"output": [1]}, r"output is \(1,\)")],
)
def test_weights_of_another_kind_are_refused(tmp_path, change, cause):
    with np.load(SHIPPED) as file:
        np.savez(tmp_path / "other.npz", **(dict(file) | change))
    with pytest.raises(EngineError, match=cause):
        Weights.read(tmp_path / "other.npz")


@pytest.mark.parametrize(("version", "outputs"), [(1, 5), (2, 13)])
def test_older_weights_play_as_they_did(tmp_path, version, outputs):
    # A net that uses nothing that the older file lacks: no fourth layer, and steady efficiencies.
    net = Weights.read(SHIPPED)
    net["weights_5"][:128] = net["weights_5"][256:] = net["output"][:, outputs:] = 0
    steady = np.array([0.68, 0.75, 0.75, 0.56, 0.68, 0.8, 0.8, 0.56])[outputs - 5 :]
    net["output"][-1, outputs:] = np.log(steady / (1 - steady))
    net.write(tmp_path / "new.npz")
    net["weights_4"], net["scale_4"] = net.pop("weights_5")[128:256], net.pop("scale_5")
    np.savez(tmp_path / "old.npz", version=version, **net | {"output": net["output"][:, :outputs]})
    old, new = (Engine(weights=tmp_path / name) for name in ("old.npz", "new.npz"))
    ahead = Position.start().parse_play("8/5 6/5", (3, 1)).result
    assert old.cube(ahead, depth=1) == new.cube(ahead, depth=1)
    assert Weights.read(tmp_path / "old.npz")["weights_4"].any(), "a layer of zeros cannot learn"


def test_play_takes_half_of_each_efficiencys_departure_from_the_steady_one():
    net = Weights.read(SHIPPED)
    net["output"][:, 5] = 0.4
    net["output"][-1, 5] = np.log(0.68 / 0.32) + 1
    played = net.for_play()["output"]
    assert played[-2:, 5] == pytest.approx([0.2, np.log(0.68 / 0.32) + 0.5])
    assert (played[:, :5] == net["output"][:, :5]).all()
    assert net["output"][0, 5] == pytest.approx(0.4), "the trainer's weights are left alone"


def test_cut_weights_are_refused(tmp_path):
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:50_000])
    with pytest.raises(EngineError, match="Cannot read"):
        Weights.read(tmp_path / "cut.npz")
