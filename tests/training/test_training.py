"""The trainer: its gradients, its agreement with the kernel, and resuming."""

import numba
import numpy as np
import pytest
from engine.test_families import family as family_of

from training import cube, nets, optimizer, train
from training.products import product
from training.rounding import to_layers, to_weights
from training.selfplay import SelfPlay
from training.starts import set_up
from videau import Engine, Position
from videau.engine import batch
from videau.engine.engine import runner_of
from videau.engine.kernel.layout import (
    BOARD,
    CENTRED,
    CHANCES,
    NOT_OWNED,
    ORDINARY,
    OUTPUTS,
    RARE,
    WORKSPACE,
    Shape,
    allocate,
)
from videau.engine.kernel.net import run_net
from videau.engine.net.file import read_nets, write_nets
from videau.engine.net.model import build_model, shared_model
from videau.engine.net.shipped import SHIPPED
from videau.engine.search.searcher import UNFILTERED


@pytest.fixture(scope="module")
def lessons():
    return SelfPlay(shared_model(), keep=0, window=0).lessons(200, seed=1)


@pytest.fixture(scope="module")
def unpruned():
    """An engine that judges every reply, as those lessons do."""
    engine = Engine(threads=1)
    runner_of(engine).searcher.filters = UNFILTERED
    return engine


def position_of(board):
    return Position(board[:26], board[:-27:-1])


def test_a_target_is_the_value_one_roll_ahead(lessons, unpruned):
    for board, target in zip(lessons.pairs[::20, 1], lessons.targets[::20, 1], strict=True):
        ahead = unpruned.evaluate(position_of(board), depth=1, cubeless=True)
        assert ahead.chances == pytest.approx(target, abs=1e-5)


def test_a_cube_target_is_the_cube_decision_one_roll_ahead(lessons, unpruned):
    kinds = set()
    for board, target in zip(lessons.pairs[::5, 1], lessons.cube_targets[::5, 1], strict=True):
        stakes = cube.STAKES[int(target[-1])]
        ahead = unpruned.cube(position_of(board), stakes, depth=1)
        assert (ahead.no_double, ahead.take) == pytest.approx(
            target[[CENTRED, NOT_OWNED + 2]], abs=1e-5
        )
        kinds.add(stakes.rules.kind)
    assert len(kinds) == 3


def test_the_cubes_errors_are_the_slope_of_their_loss(lessons, monkeypatch):
    monkeypatch.setattr(cube, "LARGEST_PULL", 9)
    targets = lessons.cube_targets.reshape(-1, cube.CUBE_TARGET)
    logits = np.zeros((len(targets), OUTPUTS - CHANCES), np.float32)

    def errors(logits):
        return cube.cube_errors(shared_model(), logits, targets, lessons.rivals, 3)

    def loss(logits):
        wrong = errors(logits)[1].astype(float)
        return ((wrong**2).sum() + 3 * ((wrong[0::2] - wrong[1::2])[lessons.rivals] ** 2).sum()) / 2

    for step, slope in zip(np.eye(8, dtype=np.float32) / 50, errors(logits)[0].sum(0), strict=True):
        assert (loss(logits + step) - loss(logits - step)) * 25 == pytest.approx(slope, rel=0.05)


def test_every_start_is_a_position():
    board, starts = np.zeros(BOARD, np.int8), set()
    numba.njit(lambda: np.random.seed(0))()
    for _ in range(2000):
        set_up(board, ORDINARY)
        starts.add(position_of(board))
    assert len(starts) > 200
    races = [start for start in starts if start.is_race]
    assert 100 < len(races) < 300
    assert all(any(start.mover[7:]) for start in races), "the tables know the others"


def test_looking_further_moves_both_rivals_alike(lessons):
    further = SelfPlay(shared_model(), keep=0, window=0, fade=0.75).lessons(200, seed=1)
    change = (further.targets - lessons.targets)[lessons.rivals]
    assert change[:, 0] == pytest.approx(change[:, 1], abs=1e-6)
    assert 0.001 < np.abs(change[:, 0, 0]).mean() < 0.02


@pytest.mark.parametrize("family", [ORDINARY, RARE])
def test_the_kernel_computes_the_net_that_each_family_trains(family):
    boards = SelfPlay(shared_model(), 1, 0, family=family).lessons(200, seed=1).pairs[:, 0].copy()
    assert set(map(family_of, boards)) == {family}
    contact = [not position_of(board).is_race for board in boards]
    logits = nets.Pass(to_layers(read_nets(SHIPPED)[family]), boards).logits
    played = batch.evaluate(batch.to_array(map(position_of, boards))).chances
    assert np.abs(played[:, 0] - 1 / (1 + np.exp(-logits[:, 0])))[contact].mean() < 0.002


def test_a_weights_file_carries_its_own_shape(lessons, tmp_path):
    layers = nets.random_layers(np.random.default_rng(0), Shape(768, 64))
    layers[-3] *= 60
    write_nets(tmp_path / "other.npz", [to_weights(layers)] * 2)
    weights, boards = read_nets(tmp_path / "other.npz")[0], lessons.pairs[:16].reshape(-1, BOARD)
    assert weights.shape == (768, 64)
    work = allocate(WORKSPACE)
    work["boards"][:32], work["waiting"] = boards, range(32)
    numba.njit(lambda model, work: run_net(model.nets[0], work, 32))(
        build_model([weights] * 2), work
    )
    wanted = 1 / (1 + np.exp(-nets.Pass(to_layers(weights), boards).logits))
    assert work["outputs"][:, :OUTPUTS] == pytest.approx(wanted, abs=0.01)
    assert wanted.std(axis=0).mean() > 0.015


def test_rounding_keeps_rounded_weights():
    weights = read_nets(SHIPPED)[0]
    again = to_layers(to_weights(to_layers(weights)))
    for before, after in zip(to_layers(weights), again, strict=True):
        assert np.abs(before - after).max() < 0.01 * np.abs(before).max()


def test_each_layers_gradient_is_the_slope_of_the_loss(lessons):
    layers = nets.random_layers(np.random.default_rng(0), Shape(256, 64))
    boards = lessons.pairs.reshape(-1, BOARD)
    pull = np.tile(np.resize(np.float32([1, -1, 0.5, 2, 0]), OUTPUTS), (len(boards), 1))
    for number, gradient in enumerate(nets.Pass(layers, boards).gradients(pull)):
        size, losses = np.linalg.norm(gradient), []
        for step in 0.02, -0.02:
            moved = [
                *layers[:number],
                layers[number] + step * gradient / size,
                *layers[number + 1 :],
            ]
            losses.append((nets.Pass(moved, boards).logits * pull).sum())
        assert (losses[0] - losses[1]) / 0.04 == pytest.approx(size, rel=0.1), number


def test_the_errors_vanish_at_the_targets():
    boards, logits = np.zeros((8, BOARD), np.int8), np.zeros((8, CHANCES), np.float32)
    halves = np.tile(np.float32([1 / 2, 1 / 4, 1 / 8, 1 / 4, 1 / 8]), (8, 1))
    errors, wrong = nets.output_errors(logits, boards, halves, np.ones(4, bool), 4)
    assert not errors.any()
    assert not wrong.any()


@pytest.mark.parametrize("transposed", [False, True])
def test_products_of_awkward_shapes(transposed):
    random = np.random.default_rng(0)
    left, right = (
        random.normal(size=shape).astype(np.float32) for shape in ((331, 301), (301, 70))
    )
    left = np.asfortranarray(left) if transposed else left
    assert product(left, right) == pytest.approx(left @ right, abs=0.3)


def test_training_learns_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "PAIRS_A_ROUND", 256)
    monkeypatch.setattr(optimizer, "WARM_UP", 10)
    arguments = [
        "--out",
        str(tmp_path / "net.npz"),
        "--batch",
        "128",
        "--threads",
        "2",
        "--seed",
        "1",
    ]
    trainer = train.Trainer(train.options([*arguments, "--fresh"]))
    lessons = SelfPlay(shared_model(), keep=3, window=0.06).lessons(512, seed=2)
    before = trainer.errors_on(lessons)[0]
    trainer.replay.add(lessons)
    for _ in range(70):
        trainer.learn(trainer.replay.sample(64, 512, trainer.random), 2e-3)
    trainer.save(trainer.train_round())
    assert trainer.errors_on(lessons)[0] < 0.7 * before

    resumed = train.Trainer(train.options([*arguments, "--start", str(tmp_path / "net.npz")]))
    assert resumed.progress.positions == 512
    assert resumed.errors_on(lessons) == pytest.approx(trainer.errors_on(lessons), abs=0.003)

    full = resumed.rate
    resumed.options.hours = 10
    for left, share in (10, 1), (7, 1), (3.5, 0.5), (-1, 0):
        resumed.last_hour = resumed.progress.core_hours + left
        assert resumed.rate == pytest.approx(share * full)
    assert Engine(weights=tmp_path / "net.npz").rank(Position.start(), (3, 1), depth=1)


def test_training_one_net_leaves_the_other_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "PAIRS_A_ROUND", 64)
    out = tmp_path / "net.npz"
    # At the usual pace, the first steps can be too small to change a float32.
    brisk = ["--batch", "32", "--rate", "0.1", "--average", "1", "--seed", "1"]
    trainer = train.Trainer(train.options(["--out", str(out), "--rare", *brisk]))
    trainer.save(trainer.train_round())
    pairs = zip(read_nets(SHIPPED), read_nets(out), strict=True)
    ordinary, rare = ((old["output"] != new["output"]).mean() for old, new in pairs)
    assert (ordinary, rare > 0.5) == (0, True)


def test_a_second_run_overwrites_no_earlier_one(tmp_path):
    out = tmp_path / "net.npz"
    assert train.set_aside(out) is None
    for run in "ab":
        out.write_text(run)
        out.with_suffix(".json").write_text(run.upper())
        train.set_aside(out)
    kept = {path.name: path.read_text() for path in tmp_path.glob("net-*")}
    assert kept == {"net-1.npz": "a", "net-1.json": "A", "net-2.npz": "b", "net-2.json": "B"}
