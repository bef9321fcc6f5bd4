import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from support import positions

from videau import Position, Rules
from videau.engine import batch

gymnasium = pytest.importorskip("gymnasium")
rl = pytest.importorskip("videau.rl")


def any_legal(seen, random):
    return (random.random(seen["action_mask"].shape) * seen["action_mask"]).argmax(axis=1)


def results(env, games, seed=0):
    """Of each game's first `games`, so that short ones do not weigh more."""
    random, found = np.random.default_rng(seed), [[] for _ in range(env.num_envs)]
    seen, _ = env.reset(seed=seed)
    while min(map(len, found)) < games:
        seen, rewards, ended, _, info = env.step(any_legal(seen, random))
        assert not info
        for row in np.flatnonzero(ended):
            found[row].append(rewards[row])
    return np.array([each[:games] for each in found])


def turn_of(values):
    dice = np.repeat(range(1, 7), values[52:58]).tolist()
    return Position(values[:26], values[26:52]).begin((dice[0], dice[-1]))


def check_steps(env, steps):
    random, turns = np.random.default_rng(0), [None] * env.num_envs
    seen, _ = env.reset(seed=0)
    for _ in range(steps):
        assert seen in env.observation_space
        actions = any_legal(seen, random)
        for row, (values, mask) in enumerate(
            zip(*map(seen.get, ("observation", "action_mask")), strict=True)
        ):
            if not mask.any():
                continue
            turn = turns[row] or turn_of(values)
            assert Position(values[:26], values[26:52]) == turn.position
            legal = {rl.move_action(move.start, move.die) for move in turn.steps()}
            assert set(np.flatnonzero(mask)) == legal
            turn = turn.step(int(actions[row]) // 6 + 1, int(actions[row]) % 6 + 1)
            turns[row] = None if turn.is_complete else turn
        seen, *_ = env.step(actions)


def test_the_masks_are_the_steps_of_the_rules():
    check_steps(rl.VectorEnv(8), 300)


@settings(max_examples=100)
@given(positions())
def test_so_they_are_in_awkward_positions(position):
    if not position.is_over and any(position.plays((die, die)) for die in range(1, 7)):
        check_steps(rl.VectorEnv(12, start=position), 3)


def test_random_play_is_even_and_a_seed_repeats_it():
    found = results(rl.VectorEnv(500), 2)
    assert set(found.flat) == {-3, -2, -1, 1, 2, 3}
    assert abs((found > 0).mean() - 0.5) < 0.06
    assert (found == results(rl.VectorEnv(500), 2)).all()
    assert set(results(rl.VectorEnv(100, rules=Rules.classic()), 1).flat) == {-1, 1}


def test_the_opening_roll_is_no_double_and_either_side_may_win_it():
    seen = rl.VectorEnv(2000).reset(seed=0)[0]["observation"]
    first = (seen[:, :52] == batch.to_array([Position.start()]).ravel()).all(axis=1)
    assert 0.45 < first.mean() < 0.55
    assert set(seen[first, 52:58].sum(axis=1)) == {2}


@pytest.mark.parametrize("opponent", [1, 4, lambda *asked: batch.best_plays(*asked).positions])
def test_a_chosen_opponent_beats_random_play(opponent):
    assert results(rl.VectorEnv(100, opponent=opponent), 1).mean() < -1.5


def test_the_levels_lose_about_what_they_do_in_the_app():
    from videau.engine import LEVELS, Computer, Engine
    from videau.engine.players.many import plays_of_level
    from videau.rules import Stakes

    random, asked = np.random.default_rng(0), batch.to_array([Position.start()] * 400)
    for _ in range(8):
        asked = batch.best_plays(asked, random.integers(1, 7, (400, 2))).positions
    dice, engine = random.integers(1, 7, (400, 2)), Engine(threads=1)
    best = batch.best_plays(asked, dice, cubeless=True).equities

    def loss(after):
        return (best + batch.evaluate(after, cubeless=True).equities).mean()

    for level in LEVELS[0], LEVELS[3]:
        computer, after = Computer(level.number, seed=0), []
        for row, roll in zip(asked, dice.tolist(), strict=True):
            choice = computer._choose(Position(*row), roll, Stakes())
            after.append((choice.result if choice else Position(*row)).flipped())
        many = plays_of_level(level, Stakes(), engine, asked, dice, random)
        assert loss(many) == pytest.approx(loss(batch.to_array(after)), rel=0.35)


def test_a_start_is_played_with_the_agent_on_roll():
    last_roll = Position.from_points({5: 1, 2: 1}, {1: 1})
    found = results(rl.VectorEnv(50, start=last_roll, opponent=5), 1)
    assert set(found.flat) == {-1, 1}
    starts = [last_roll, Position.start()]
    seen = rl.VectorEnv(50, start=starts).reset(seed=0)[0]["observation"]
    assert {Position(row[:26], row[26:52]) for row in seen} == set(starts)


def test_an_illegal_action_loses_its_game_alone_and_the_next_step_begins_another():
    env = rl.VectorEnv(4)
    actions = env.reset(seed=0)[0]["action_mask"].argmax(axis=1)
    actions[1:] = rl.ROLL, -1, actions[3] + rl.ACTIONS
    seen, rewards, ended, _, info = env.step(actions)
    assert rewards.tolist() == [0, -3, -3, -3]
    assert ended.tolist() == info["illegal_action"].tolist() == [False, True, True, True]
    seen, rewards, ended, _, info = env.step(seen["action_mask"].argmax(axis=1))
    assert (rewards.any(), ended.any(), info) == (False, False, {})
    assert env.action_masks().any(axis=1).all()


def test_gymnasium_wraps_it():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(rl.VectorEnv(2))
    env.reset(seed=0)
    assert env.step(np.full(2, rl.ROLL))[4]["episode"]["r"].tolist() == [-3, -3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponent": "strong"}, "'random', a level or a function"),
        ({"opponent": 6}, "from 1 to 5"),
        ({"opponent": lambda positions, dice: positions}, "illegal play"),
        ({"opponent": lambda positions, dice: dice}, "shape"),
        ({"start": []}, "at least one"),
        ({"start": Position.from_points({}, {1: 1})}, "over"),
        ({"rules": Rules.match(3)}, "not a match"),
    ],
)
def test_bad_options_say_why(options, cause):
    with pytest.raises(ValueError, match=cause):
        rl.VectorEnv(20, **options).reset(seed=0)


def test_the_example_learns_to_beat_random_play(capsys):
    runpy.run_path(Path(__file__).parents[2] / "examples" / "beat_random.py", run_name="__main__")
    before, after = map(int, re.findall(r"(\d+)%", capsys.readouterr().out))
    assert before < 60
    assert after > 90
