"""Every count, against a recount that lists all the legal plays of all 36 rolls."""

import itertools

import pytest
from hypothesis import given, settings
from support import positions, sparse

from videau.coach import facts
from videau.rules import Position

ROLLS = [
    (roll, 1 + (roll[0] != roll[1]))
    for roll in itertools.combinations_with_replacement(range(1, 7), 2)
]


@pytest.mark.parametrize(
    ("distance", "shots"),
    {
        1: 11,
        2: 12,
        3: 14,
        4: 15,
        5: 15,
        6: 17,
        7: 6,
        8: 6,
        9: 5,
        10: 3,
        11: 2,
        12: 3,
        13: 0,
        16: 1,
    }.items(),
)
def test_a_lone_blot_gives_the_textbook_shots(distance, shots):
    assert facts.shots(sparse({1 + distance: 1}, {24: 1})) == shots


def test_a_second_checker_on_the_bar_must_enter_before_any_hit_further_on():
    assert facts.shots(sparse({8: 1}, {25: 2})) == 1  # 4-4; with 2-2 only two moves are left


@settings(max_examples=60)
@given(positions())
def test_shots_are_those_of_the_legal_replies(position):
    theirs = position.flipped()
    shots = 0
    reached = set()
    for roll, ways in ROLLS:
        # Two orders of the dice can hit different blots only by reaching different positions.
        results = [play.result for play in theirs.plays(roll)]
        hits = [(p, r) for r in results for p in range(1, 25) if r.opponent[p] < position.mover[p]]
        reached |= {point for point, _ in hits if point < 19}
        shots += ways * bool(hits)
    assert facts.shots(position) == shots
    assert facts.exposed(position) == sorted(reached)


def test_a_prime_counts_only_ahead_of_an_opposing_checker():
    points = dict.fromkeys([2, 3, 4, 5, 8, 9, 10], 2)
    assert facts.prime(sparse(points, {24: 1})) == range(2, 6)
    assert facts.prime(sparse(points, {19: 1})) == range(8, 11)
    assert not facts.prime(sparse(points, {12: 1}))


def test_rolls_that_force_a_blot_against_an_ace_point():
    position = sparse({6: 2, 5: 2}, {24: 2})
    forced = sum(
        ways
        for roll, ways in ROLLS
        if (plays := position.plays(roll)) and all(1 in play.result.mover[1:] for play in plays)
    )
    assert facts.blotting_rolls(position) == forced > 0


def test_the_starting_position():
    start = Position.start()
    assert facts.made_points(start) == {24, 13, 8, 6}
    assert (facts.back_checkers(start), facts.outside(start), facts.crossovers(start)) == (
        2,
        10,
        19,
    )
    assert (facts.lead(start), facts.shots(start), facts.builders(start, 5)) == (0, 0, {6, 8})
