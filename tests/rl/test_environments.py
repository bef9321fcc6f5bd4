import random

import numpy as np
import pytest

from videau import Phase, Position, Rules, Side

gymnasium = pytest.importorskip("gymnasium")
conformance = pytest.importorskip("pettingzoo.test")
rl = pytest.importorskip("videau.rl")

OPTIONS = [{}, {"cube": True, "rules": Rules.money(beavers=True)}, {"rules": Rules.classic()}]


# PettingZoo exempts its own masked games from these two warnings by name.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for"
)
@pytest.mark.parametrize("options", OPTIONS)
def test_pettingzoo_accepts_the_environment(options):
    conformance.api_test(rl.env(**options), num_cycles=500)
    conformance.seed_test(lambda: rl.env(**options), num_cycles=200)


def test_the_masks_lead_to_exactly_the_legal_plays():
    chance, env, turns = random.Random(0), rl.TwoPlayerEnv(), 0
    for seed in range(3):
        env.reset(seed=seed)
        while not env.game.is_over:
            game, turn = env.game, env.game.position.begin(env.game.dice)
            while env.game is game:
                seen = env.observe(env.agent_selection)
                values, legal = seen["observation"], np.flatnonzero(seen["action_mask"])
                assert Position(values[:26], values[26:52]) == turn.position
                assert np.repeat(range(1, 7), values[52:58]).tolist() == sorted(turn.dice_left)
                steps = {rl.move_action(move.start, move.die): move for move in turn.steps()}
                assert set(legal) == set(steps)
                action = chance.choice(legal)
                turn = turn.step(steps[action].start, steps[action].die)
                env.step(action)
            assert turn.finish() in game.plays()
            turns += 1
        result = env.game.result
        assert env.rewards[env.possible_agents[result.winner]] == result.points
        assert sum(env.rewards.values()) == 0
    assert turns > 100


def test_a_passed_double_pays_the_doubler():
    env = rl.TwoPlayerEnv(cube=True)
    env.reset(seed=0)
    while env.game.phase is Phase.MOVE:
        env.step(env.observe(env.agent_selection)["action_mask"].argmax())
    doubler = env.agent_selection
    env.step(rl.DOUBLE)
    assert list(np.flatnonzero(env.observe(env.agent_selection)["action_mask"])) == [
        rl.TAKE,
        rl.PASS,
    ]
    assert not env.observe(doubler)["action_mask"].any()
    env.step(rl.PASS)
    assert env.rewards[doubler] == 1


def test_an_illegal_action_is_never_a_cheap_way_out():
    env = rl.SoloEnv()
    env.reset(seed=0)
    assert env.step(rl.TAKE)[1:] == (-3, True, False, {"illegal_action": True})


@pytest.mark.parametrize("cube", [False, True])
def test_gymnasium_accepts_the_solo_environment_and_the_computer_beats_chance(cube):
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make("videau/Backgammon-v0", level=3, cube=cube)
    check_env(env.unwrapped)
    env.action_space.seed(0)
    total = 0
    for seed in range(5):
        (seen, _), over = env.reset(seed=seed), False
        while not over:
            seen, reward, over, _, info = env.step(env.action_space.sample(seen["action_mask"]))
            assert info == {}
        assert (reward > 0) == (env.unwrapped.game.result.winner is Side.WHITE)
        total += reward
    assert total < 0


def test_arguments_that_make_no_sense_are_refused():
    with pytest.raises(TypeError, match="such as Rules"):
        rl.env(rules="money")
    for start, die in (0, 7), (26, 1), (6, 0):
        with pytest.raises(ValueError, match="a move starts on 1 to 25"):
            rl.move_action(start, die)
