"""The Learn routes: verdicts, refusals and kept progress."""

import html
import re
from contextlib import closing

import pytest

from videau.coach.lessons import courses, glossary, lessons
from videau.locale import translator
from videau.pages.learn.view import exercise_view
from videau.records import LOCAL
from videau.store import Store
from videau.store.lessons import note_solved, solved


def moves(*pairs):
    return {"moves": [{"from": start, "to": end} for start, end in pairs]}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_lesson_has_its_page(client, language):
    for name, lesson in lessons().items():
        page = client.get(f"/learn/{name}", headers={"accept-language": language})
        assert f"<h1>{getattr(lesson.title, language)}</h1>" in page.text


def test_only_a_right_answer_is_kept_and_it_is_kept_once(client, store, database):
    route = "/api/learn/opening-rolls/3-1"
    assert client.post(route, json=moves((13, 10), (24, 23))).json()["right"] is False
    assert solved(store, LOCAL) == set()
    for _ in range(2):
        assert client.post(route, json=moves((6, 5), (8, 5))).json()["right"] is True
    with closing(Store.open(database)) as reopened:
        assert solved(reopened, LOCAL) == {"opening-rolls/3-1"}
    assert "Exercises solved: 1 of" in client.get("/learn").text


def test_progress_belongs_to_its_visitor_and_outlives_a_withdrawn_exercise(client, store):
    note_solved(store, "someone else", "goal/last-two")
    note_solved(store, LOCAL, "goal/withdrawn")
    assert client.get("/learn").text.count("Exercises solved: 0 of") == 2


def test_an_illegal_move_is_answered_with_its_rule(client):
    why = client.post("/api/learn/both-dice/both/why", json={"moves": [], "from": 9, "to": 7})
    assert (why.json()["code"], why.json()["rule"]) == ("strands_die", "R8")
    sent = client.post("/api/learn/both-dice/higher", json=moves((24, 19)))
    assert (sent.status_code, sent.json()["code"]) == (422, "higher_die")


def test_what_does_not_exist_is_refused(client):
    assert client.get("/learn/chess").status_code == 404
    assert client.post("/api/learn/goal/nothing", json={}).status_code == 404
    assert client.post("/api/learn/cube/offer", json={"option": "beaver"}).status_code == 422
    assert client.post("/api/learn/board/home", json={"places": [26]}).status_code == 422


def test_each_rule_on_the_sheet_leads_to_its_lesson(client):
    sections = client.get("/rules").text.split('id="R')[1:]
    taught = [name for name, lesson in lessons().items() if lesson.rule]
    assert all(f'"/learn/{name}"' in text for name, text in zip(taught, sections, strict=True))


def test_each_lesson_on_playing_well_ends_with_a_position_to_play_out(client):
    for lesson in courses()[1].lessons:
        assert f'href="/learn/{lesson.id}/yours"' in client.get(f"/learn/{lesson.id}").text
        (address,) = re.findall(
            r'href="(/play\?.*?)"', client.get(f"/learn/{lesson.id}/yours").text
        )
        assert client.get(html.unescape(address)).status_code == 200
    assert client.get("/learn/goal/yours").status_code == 404


def test_the_first_screen_leads_a_newcomer_to_the_rules_and_then_to_a_game(client, store):
    assert '<a href="/learn/goal">Lesson: The goal</a>' in client.get("/").text
    for exercise in courses()[0].exercises:
        note_solved(store, LOCAL, exercise.id)
    assert ">Play a game at level 1, beginner</button>" in client.get("/").text


def test_the_glossary_is_in_the_order_of_its_language(client):
    page = client.get("/glossary", headers={"accept-language": "fr"}).text
    order = re.findall(r'<div id="([\w-]+)">', page)
    assert len(order) == len(glossary())
    assert order.index("bury") < order.index("equity") < order.index("hit") < order.index("cube")
    assert 'lang="en">Builder<' in page


def test_a_screen_reader_is_told_who_owns_the_cube():
    exercises = [each for course in courses() for each in course.exercises]
    told = [
        (each.game, exercise_view(translator("en"), each, solved=False)["position"])
        for each in exercises
    ]
    assert {"White owns the cube" in words for game, words in told if game.cube > 1} == {True}
    assert {"cube" in words for game, words in told if game.crawford} == {False}
