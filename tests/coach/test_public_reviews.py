import pickle

import pytest
from coach.games import BUNGLED

from videau import Game, Match, Rules, Side, VideauError
from videau.coach import Grade, Theme, review_decision, review_match
from videau.formats import write_match

MATCH = Match.from_actions(Rules.match(5), BUNGLED)


def test_a_review_has_every_decision_that_its_figures_count():
    review = review_match(write_match(MATCH, "sgf").encode())
    assert review.totals == review_match(MATCH).totals == review.games[0].totals
    for side, totals in zip(Side, review.totals, strict=True):
        losses = [each.loss for each in review.decisions if each.side is side]
        assert totals.pr == pytest.approx(500 * sum(losses) / len(losses))
    for each in review.decisions:
        assert each.best == each.choices[0]
        assert each.played in each.choices
        assert each.loss == pytest.approx(each.best.equity - each.played.equity, abs=1e-6)
        assert review_decision(each.xgid, each.played.name).loss == each.loss
    assert pickle.loads(pickle.dumps(review)).decisions == review.decisions


def test_a_taker_sees_their_own_chances():
    double, answer = review_match(MATCH).decisions[-2:]
    assert (double.kind, answer.kind, answer.theme) == ("double", "take", Theme.TAKING)
    assert answer.played.chances == double.played.chances.flipped()


def test_one_choice_is_explained_in_either_language():
    decision = review_decision(Game.new().roll(6, 1), "24/23 8/2")
    assert (decision.grade, decision.best.name) == (Grade.BLUNDER, "13/7 8/7")
    english, french = decision.explain(), decision.explain("fr")
    assert english.text != french.text
    assert [each.kind for each in english.reasons] == [each.kind for each in french.reasons] != []


@pytest.mark.parametrize("choice", ["take", "24/1", "nonsense"])
def test_a_choice_that_cannot_be_made_is_refused(choice):
    with pytest.raises(VideauError):
        review_decision(Game.new().roll(6, 1), choice)
