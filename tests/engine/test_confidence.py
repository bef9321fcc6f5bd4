"""A stated confidence is true, in simulated rollouts whose right answer is known."""

import numpy as np
import pytest

from videau import Position
from videau.engine.jobs.confidence import confidence_in

NOISES = {
    "normal": lambda chance, shape: chance.normal(0, 0.3, shape),
    "heavy tails": lambda chance, shape: 0.2 * chance.standard_t(3, shape),
    # As when one line now and then loses a game that it seemed to have won.
    "rare swings": lambda chance, shape: (
        0.04 - 2 * (chance.random(shape) < 0.02) + chance.normal(0, 0.01, shape)
    ),
}
LOOKS = (2, 3, 5, 10, 20, 36, 72, 144, *range(216, 2161, 216))


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("plays", [2, 4])
def test_a_wrong_choice_is_seldom_called_sure_however_often_it_is_looked_at(noise, plays):
    """The last play is the best by a hair, the hardest case: choosing any other is wrong."""
    chance, runs, sure = np.random.default_rng(0), 300, []
    for _ in range(runs):
        results = NOISES[noise](chance, (plays, LOOKS[-1]))
        results[-1] = chance.normal(0, 0.01, LOOKS[-1]) if noise == "rare swings" else results[-1]
        claims = [0]
        for trials in LOOKS:
            seen = results[:, :trials]
            if (best := seen.mean(axis=1).argmax()) != plays - 1:
                claims.append(confidence_in(seen[best] - np.delete(seen, best, axis=0)))
        sure.append(max(claims))
    for level in (0.8, 0.95, 0.99):
        allowed = (1 - level) + 2 * (level * (1 - level) / runs) ** 0.5
        assert np.mean(np.array(sure) >= level) <= allowed, level


def test_a_real_gap_is_found():
    gaps = np.random.default_rng(1).normal(0.03, 0.2, (100, 1296))
    assert np.median([confidence_in([gap]) for gap in gaps]) > 0.99


def test_two_trials_prove_nothing(engine):
    assert engine.rollout(Position.start(), (3, 1), plays=2, trials=2).confidence < 0.6
