"""The figures of the reference pages."""

from itertools import product

import pytest

from videau import Engine, Position, Roll
from videau.coach import openings, scores
from videau.coach.openings import OPENING_ROLLS, SCORES, opening_book
from videau.engine.net.shipped import net_name
from videau.rules.dice import ROLLS

AWAY = range(1, scores.LONGEST + 1)


def test_the_openings_were_rolled_out_by_the_shipped_net():
    assert opening_book().net == net_name(), "run python -m training.reference"


def test_every_opening_roll_and_every_reply_has_legal_plays_best_first():
    book = opening_book()
    assert (len(OPENING_ROLLS), len(ROLLS), set(book.openings)) == (15, 21, set(SCORES))
    asked = [
        (openings.opening(roll, score), book.openings[score][roll])
        for score, roll in product(SCORES, OPENING_ROLLS)
    ]
    for first in OPENING_ROLLS:
        assert book.openings["money"][first][0].notation in book.replies[first]
        for (play, rankings), roll in product(book.replies[first].items(), ROLLS):
            asked.append((openings.reply(first, play, roll), rankings[roll]))
    for situation, ranking in asked:
        plays = {situation.position.parse_play(each.notation, situation.dice) for each in ranking}
        assert len(plays) == len(ranking) > 1
        assert list(ranking) == sorted(ranking, key=lambda each: -each.equity)
        assert all(0 < each.error < 0.01 for each in ranking)


@pytest.mark.parametrize(
    ("roll", "play"), [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7"), ("65", "24/13")]
)
def test_the_plays_that_nobody_disputes_come_first_at_every_score(roll, play):
    firsts = {rankings[Roll.of(roll)][0].notation for rankings in opening_book().openings.values()}
    assert firsts == {play}


def test_an_opening_play_is_worth_what_its_replies_leave():
    """Two rollouts with different dice and lengths, of one position."""
    book = opening_book()
    for first, plays in book.replies.items():
        for each in book.openings["money"][first][: len(plays)]:
            replies = plays[each.notation]
            mean = sum(replies[roll][0].equity * (2 - roll.is_double) for roll in ROLLS) / 36
            assert each.equity == pytest.approx(-mean, abs=0.012)


def test_each_score_is_seen_by_the_side_that_opens():
    go, save = (openings.opening(Roll(3, 1), name).stakes for name in ("gammon-go", "gammon-save"))
    assert (go.away, save.away, SCORES["dmp"].away) == ((2, 1), (1, 2), (1, 1))
    best = opening_book().openings["gammon-go"][Roll(3, 1)][0]
    ranked = Engine().rank(Position.start(), "31", go, top=1)
    assert best.equity == pytest.approx(ranked[0].equity, abs=0.03)


def test_both_sides_chances_add_up_and_the_cube_helps_the_trailer_after_crawford():
    for mine, theirs in product(AWAY, AWAY):
        total = scores.match_equity(mine, theirs) + scores.match_equity(theirs, mine)
        assert total == pytest.approx(1)
    assert all(
        scores.match_equity(n, 1, post_crawford=True) > scores.match_equity(n, 1) for n in AWAY[1:]
    )


def test_take_points_that_can_be_worked_out_by_hand():
    chance = scores.match_equity
    # To take at 2-away each is to play for the match; to pass is to trail at Crawford.
    assert scores.dead_take_point(2, 2, 2) == scores.live_take_point(2, 2, 2) == chance(2, 1)
    # At 4-away against 2-away the taker redoubles at once, and plays for the match too.
    assert scores.live_take_point(4, 2, 2) == pytest.approx(chance(4, 1))
    assert scores.dead_take_point(4, 2, 2) == pytest.approx(2 * chance(4, 1))
    assert scores.dead_take_point(4, 4, 4) == pytest.approx(chance(4, 2))


def test_a_long_match_is_like_money_and_a_live_cube_never_hurts():
    assert scores.dead_take_point(25, 25, 2) == pytest.approx(0.25, abs=0.02)
    assert scores.live_take_point(25, 25, 2) == pytest.approx(0.20, abs=0.02)
    assert scores.gammon_value(25, 25, 2) == pytest.approx(0.5, abs=0.04)
    for mine, theirs, cube in product(AWAY, AWAY[2:], (2, 4)):
        live = scores.live_take_point(mine, theirs, cube)
        assert 0 <= live <= scores.dead_take_point(mine, theirs, cube) < 1


def test_a_gammon_is_useless_when_a_win_is_enough_and_worth_a_win_at_gammon_go():
    assert scores.gammon_value(1, 2, 1) == scores.gammon_value(2, 5, 2) == 0
    assert scores.gammon_value(2, 1, 1) == pytest.approx(1)
    assert scores.gammon_value(4, 2, 2) == pytest.approx(1)
