"""From a mistake to its lesson, and from a lesson to the mistakes of its kind."""

from itertools import product

import pytest

from videau.coach.explanation import ReasonKind
from videau.coach.lessons import courses, lesson_for
from videau.coach.lessons.subjects import SUBJECTS, Slip
from videau.coach.themes import theme

LESSONS = {lesson.id for lesson in courses()[1].lessons}
EXERCISES = {exercise.id: exercise for exercise in courses()[1].exercises}


def test_every_mistake_has_a_lesson_and_every_lesson_is_reached():
    games = [exercise.game for exercise in EXERCISES.values()]
    reached = {lesson_for(game, kind).id for game, kind in product(games, [None, *ReasonKind])}
    assert reached == LESSONS == set(SUBJECTS)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("opening-rolls/6-5", "escape"),
        ("opening-splits/4-3", None),
        ("opening-aces/5-1", "builders"),
        ("opening-replies/under-the-gun", "back_checkers"),
        ("tempo/half-a-roll", "tempo"),
        ("blitz/two-up", "hit"),
        ("attacking/hit-or-point", "hit"),
        ("bold-or-safe/pay-now", "pay_now"),
        ("back-games/build-in-order", None),
        ("race-cube/short-race", "market"),
        ("doubling/too-early", "not_yet"),
        ("taking/primed", "pass"),
        ("gammons/too-good", "too_good"),
        ("double-match-point/no-fear", "score"),
        ("gammons-at-the-score/go-hit", "score"),
        ("gammons-at-the-score/save-anchor", "save_gammon"),
        ("two-away/any-edge", "score"),
        ("two-away-four-away/leader-passes", "score"),
        ("crawford/free-drop", "score"),
    ],
)
def test_a_mistake_in_a_lessons_own_position_leads_back_to_it(name, reason):
    lesson = lesson_for(EXERCISES[name].game, reason and ReasonKind(reason))
    assert lesson.id == name.partition("/")[0]


@pytest.mark.parametrize(
    ("name", "wrong", "not_about"),
    [
        ("opening-aces/2-1", "8/6 8/7", "opening-rolls"),
        ("opening-replies/point-first", "8/4*", "opening-rolls"),
        ("making-points/before-running", "24/13", "attacking"),
        ("attacking/hit-or-point", "8/3 6/3", "tempo"),
        ("counting-shots/come-close", "18/12 6/4", "duplication"),
        ("anchors/anchor-or-point", "8/3 6/3", "making-points"),
        ("race/run-when-ahead", "13/4", "anchors"),
        ("gammons/no-waste", "12/6 4/1", "timing"),
        ("tempo/half-a-roll", "13/8", "blitz"),
        ("duplication/same-distance", "18/9", "attacking"),
        ("bold-or-safe/bold", "13/6", "counting-shots"),
        ("timing/free-the-spare", "7/5 7/2", "race"),
        ("race-cube/wastage", None, "two-away"),
        ("two-away/any-edge", None, "two-away-four-away"),
        ("double-match-point/no-fear", "24/18", "gammons-at-the-score"),
    ],
)
def test_a_wrong_answer_to_an_exercise_is_of_its_lessons_kind(name, wrong, not_about):
    exercise = EXERCISES[name]
    game = exercise.game
    ends = (
        (game.parse_play(wrong).result, exercise.plays[0].result) if wrong else [game.position] * 2
    )
    kinds = {
        lesson
        for lesson, subject in SUBJECTS.items()
        if theme(game) in subject.themes and subject.fits(Slip(game, *ends))
    }
    assert name.partition("/")[0] in kinds
    assert not_about not in kinds
