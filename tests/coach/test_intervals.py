"""The intervals hold the true PR nineteen times in twenty, for simulated players of known level."""

from datetime import UTC, date, datetime

import numpy as np
import pytest

from videau.coach.intervals import Noise, Sample
from videau.coach.progress import Performance, Yardstick, periods, pooled, trend

# Decisions in a game, the share that are errors, their mean loss, and how steady the form is.
PLAYERS = {
    "expert": ("checkers", 22, 0.2, 0.03, 3),
    "club player": ("checkers", 22, 0.35, 0.05, 3),
    "beginner": ("checkers", 22, 0.55, 0.1, 3),
    "club player's cube": ("cube", 4, 0.15, 0.12, 0.7),
    "beginner's cube": ("cube", 4, 0.3, 0.25, 0.7),
}
TRIALS = 400


def simulated(chance, count, kind, decisions, rate, mean, steadiness):
    """Losses are log-normal, and each game has a length and a rate of errors of its own."""
    made = 1 + chance.poisson((decisions - 1) * chance.gamma(4, 1 / 4, count))
    errors = chance.poisson(made * rate * chance.gamma(steadiness, 1 / steadiness, count))
    losses = chance.lognormal(np.log(mean) - 1.1**2 / 2, 1.1, errors.sum())
    lost = np.bincount(np.repeat(np.arange(count), errors), losses, count)
    return [
        Performance(None, *game, *((*game, 0, 0) if kind == "checkers" else (0, 0, *game)))
        for game in zip(made.tolist(), lost.tolist(), strict=True)
    ]


@pytest.mark.parametrize("player", PLAYERS)
def test_an_interval_holds_the_true_pr_of_a_match_a_month_and_a_season(player):
    kind, _, rate, mean, _ = PLAYERS[player]
    chance, held = np.random.default_rng(1), {}
    for _ in range(TRIALS):
        season = simulated(chance, 150, *PLAYERS[player])
        for known, counts in ((4, [4]), (30, [30]), (150, [4, 30, 150])):
            yardstick = Yardstick.of(season[:known])
            for count in counts:
                rating = getattr(yardstick.rated(pooled(season[:count])), kind)
                is_held = rating.low <= 500 * rate * mean <= rating.high
                held[known, count] = held.get((known, count), 0) + is_held / TRIALS
    assert min(held.values()) > 0.92, held  # 95%, less three standard errors of this simulation
    assert held[150, 150] < 0.985, "needlessly wide"


@pytest.mark.parametrize(("later_mean", "least", "most"), [(0.05, 0, 0.08), (0.025, 0.9, 1)])
def test_a_trend_is_told_when_there_is_one_and_seldom_otherwise(later_mean, least, most):
    chance, changes = np.random.default_rng(2), []
    for _ in range(TRIALS):
        games = simulated(chance, 100, "checkers", 22, 0.35, 0.05, 3)
        games += simulated(chance, 100, "checkers", 22, 0.35, later_mean, 3)
        changes.append(trend(games, Yardstick.of(games)).change)
    assert least <= np.mean(np.abs(changes)) <= most
    assert changes.count(-1) >= least * TRIALS


def test_no_error_in_a_few_decisions_proves_little():
    rating = Noise.of([(3, 0.0)], least=0.35).rating(Sample(3, 0.0))
    assert (rating.pr, rating.low) == (0, 0)
    assert rating.high > 20


def test_a_count_of_ten_has_the_interval_of_the_poisson_tables():
    assert Noise(1, 1.96).rating(Sample(500, 10)) == pytest.approx((10, 4.80, 18.39), abs=0.02)


def test_periods_follow_the_calendar():
    days = [(2023, 12, 30), (2024, 2, 2), (2024, 2, 28), (2024, 3, 2), (2024, 10, 2)]
    games = [Performance(datetime(*day, 12, tzinfo=UTC), 10, 0.1) for day in days]

    def found(months):
        return [(first, last, some.games) for first, last, some in periods(games, months)]

    assert found(1)[1] == (date(2024, 2, 1), date(2024, 2, 29), 2)
    assert found(3)[1:] == [
        (date(2024, 1, 1), date(2024, 3, 31), 3),
        (date(2024, 10, 1), date(2024, 12, 31), 1),
    ]
    assert found(12)[1:] == [(date(2024, 1, 1), date(2024, 12, 31), 4)]
