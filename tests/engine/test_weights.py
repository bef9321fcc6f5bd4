"""The weights file."""

import numpy as np
import pytest

from videau import Engine, Position
from videau.engine import EngineError
from videau.engine.net.file import read_nets
from videau.engine.net.shipped import SHIPPED
from videau.engine.net.weights import WORD_LIMIT, heaviest_word


def test_the_shipped_weights_cannot_overflow_a_word():
    for weights in read_nets(SHIPPED):
        for layer in (weights[f"weights_{number}"] for number in weights.shape.dense):
            assert heaviest_word(layer).max() <= WORD_LIMIT
    assert SHIPPED.stat().st_size < 3_000_000


def test_a_word_holds_the_same_half_of_four_quads():
    weights = np.zeros((32, 3), np.int8)
    weights[[0, 1, 4, 13], 0] = 100, 100, -7, 100
    weights[[0, 2, 16], 1] = 100
    weights[[18, 31], 2] = -128
    assert heaviest_word(weights).tolist() == [300, 100, 256]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99}, "version is 99"),
        ({"rare_pruner": [1]}, r"rare_pruner is \(1,\)"),
        ({"ordinary_first": np.zeros((3, 600))}, r"first is \(3, 600\) instead of \(\d+, 512\)"),
        ({"rare_weights_3": np.full((128, 256), 99, np.int8)}, r"weights_3\) is 792"),
    ],
)
def test_weights_of_another_kind_are_refused(tmp_path, change, cause):
    with np.load(SHIPPED) as file:
        np.savez(tmp_path / "other.npz", **(dict(file) | change))
    with pytest.raises(EngineError, match=cause):
        read_nets(tmp_path / "other.npz")


def test_play_takes_half_of_each_efficiencys_departure_from_the_steady_one():
    net = read_nets(SHIPPED)[0]
    net["output"][:, 5] = 0.4
    net["output"][-1, 5] = np.log(0.68 / 0.32) + 1
    played = net.for_play()["output"]
    assert played[-2:, 5] == pytest.approx([0.2, np.log(0.68 / 0.32) + 0.5])
    assert (played[:, :5] == net["output"][:, :5]).all()
    assert net["output"][0, 5] == pytest.approx(0.4), "the trainer's weights are left alone"


def test_the_one_net_of_a_version_3_file_judges_every_position(tmp_path):
    ordinary = read_nets(SHIPPED)[0]
    np.savez(tmp_path / "old.npz", version=3, **ordinary)
    for net in read_nets(tmp_path / "old.npz"):
        assert net.keys() == ordinary.keys()
        assert all((net[name] == ordinary[name]).all() for name in net)
    old, start = Engine(weights=tmp_path / "old.npz"), Position.start()
    assert old.evaluate(start, depth=0) == Engine().evaluate(start, depth=0)


def test_cut_weights_are_refused(tmp_path):
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:50_000])
    with pytest.raises(EngineError, match="Cannot read"):
        read_nets(tmp_path / "cut.npz")
