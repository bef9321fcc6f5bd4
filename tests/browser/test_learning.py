"""The lessons and the rule sheet, as a newcomer meets them."""

import re

import pytest
from browser.player import PORTRAIT

from videau.coach.lessons import ChoiceExercise, PlayExercise, courses
from videau.records import LOCAL
from videau.store.lessons import solved


def wait(learner, phase):
    learner.page.wait_for_selector(f'.lesson[data-phase="{phase}"]')


def solve(learner, exercise):
    learner.sees(exercise.teach.fr, "#teach")
    solution = exercise.solution
    if getattr(exercise, "rolls", False):
        wait(learner, "rolling")
        learner.press("Lancer")
    wait(learner, "trying")
    if isinstance(exercise, PlayExercise):
        for move in exercise.plays[0].moves:
            learner.drag(move.start, move.end)
        learner.press("Valider")
    elif isinstance(exercise, ChoiceExercise):
        learner.press(exercise.options[solution.option].fr)
    learner.tap(*solution.places)
    learner.sees(exercise.done.fr)


def test_from_the_first_screen_to_a_won_game_in_french_on_a_phone(site, visit):
    learner, course = visit("/", locale="fr-FR", size=PORTRAIT), courses()[0]
    learner.page.get_by_role("main").get_by_role("link", name="Apprendre").click()
    learner.page.get_by_role("link", name="Commencer le cours").first.click()
    for exercise in course.exercises:
        solve(learner, exercise)
        assert learner.page.evaluate("document.documentElement.scrollHeight") == PORTRAIT[1]
        learner.page.click("#main")
    learner.page.wait_for_url("**/matches/*")
    assert solved(site.store, LOCAL) == {exercise.id for exercise in course.exercises}


@pytest.mark.journey
def test_wrong_tries_are_answered_and_the_lesson_resumes_where_it_was_left(visit):
    learner = visit("/learn/moving")
    learner.drag(24, 19)
    learner.sees("Point 19 is closed")
    assert learner.page.get_attribute("#message a", "href") == "/rules#R6"
    learner.tap(8, 8)
    learner.press("Confirm")
    learner.sees("both checkers should leave from 13")
    learner.press("Try again")
    learner.press("Show me")
    assert learner.page.locator(".arrow").count() == 2
    learner.tap(13, 13)
    learner.press("Confirm")
    wait(learner, "right")
    learner.page.goto("/learn/moving")
    learner.sees("Take a checker from 24", "#ask")


@pytest.mark.parametrize(("size", "fits"), [(PORTRAIT, True), ((568, 260), False)])
def test_what_was_taught_stays_beside_a_refusal_where_both_fit(visit, size, fits):
    learner = visit("/learn/setting-up", size=size)
    learner.tap(24, 24, 24)
    learner.sees("Point 24 has its 2 checkers.")
    assert learner.label(24) == "Point 24, 2 white checkers"
    assert learner.page.is_visible("#teach") is fits
    learner.tap(13)
    assert learner.page.is_visible("#teach")


def test_each_kind_of_exercise_by_keyboard_alone(visit):
    learner = visit("/learn/who-starts")
    keys = learner.page.keyboard
    for key, phase in [("Space", "trying"), ("Enter", "trying"), ("Enter", "trying")]:
        keys.press(key)
        wait(learner, phase)
    for phase in ("right", "trying"):
        keys.press("Enter")
        wait(learner, phase)
    keys.press("Enter")
    learner.sees("neither is higher")
    keys.press("Enter")
    learner.sees("you roll again")
    keys.press("Enter")
    learner.sees("Move one checker from 13", "#ask")
    learner.page.goto("/learn/closed-points")
    for key in ["Enter", *["ArrowLeft"] * 5, "Enter"]:
        keys.press(key)
    learner.sees("Yes, point 19")


@pytest.mark.parametrize(("locale", "paper"), [("fr-FR", "Letter"), ("en-GB", "A4")])
def test_the_rule_sheet_prints_on_one_page(visit, locale, paper):
    page = visit("/rules", locale=locale, scheme="dark").page
    page.wait_for_selector(".checker")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
