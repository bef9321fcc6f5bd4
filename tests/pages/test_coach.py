"""The coach through its routes: what is stored, whose it is, and when a drill comes back."""

import threading
from datetime import UTC, datetime, timedelta

import pytest
from app.histories import rated_games
from app.table.stand_ins import COMPUTER, FRIENDS, ScriptedDice, change, placed, stored_match
from coach.games import BUNGLED, CoachedComputer
from support import sparse

from videau.app import drills
from videau.app import reviews as reviewer
from videau.app.table import Tables
from videau.coach import stored as stored_form
from videau.coach.drills import reschedule
from videau.coach.progress import Performance, runs
from videau.records import LOCAL, DiceSource, Seat
from videau.rules import MakePlay, RollDice, Rules, Side, TakeBack
from videau.store import claims, reviews


@pytest.fixture
def tables(store):
    return Tables(store, CoachedComputer(), ScriptedDice())


def reviewed(client, store, *actions, **settings):
    record = stored_match(store, *actions, **settings)
    assert client.get(f"/matches/{record.id}/review/totals").status_code == 200
    return record


def is_pending(client):
    now = client.post("/api/reviews/pending").json()
    return now["done"] < now["total"]


def agenda(store, **later):
    return drills.agenda(store, LOCAL, datetime.now(UTC) + timedelta(**later))


def test_a_review_is_made_once_and_again_for_a_new_format(client, store, monkeypatch):
    made, review_game = [], reviewer.review_game
    monkeypatch.setattr(
        reviewer, "review_game", lambda *a, **k: made.append(1) or review_game(*a, **k)
    )
    path = f"/matches/{stored_match(store, *BUNGLED).id}/review"
    assert client.get(path).text == client.get(path).text
    assert len(made) == 1
    monkeypatch.setattr(stored_form, "FORMAT", stored_form.FORMAT + 1)
    assert "What mattered most" in client.get(path).text
    assert len(made) == 2


def test_a_game_in_play_has_no_review(client, store):
    path = f"/matches/{stored_match(store, *BUNGLED, *BUNGLED[:2]).id}/review"
    assert [client.get(f"{path}?game={n}").status_code for n in (1, 2, 3, 0)] == [
        200,
        422,
        404,
        404,
    ]
    assert "once it has ended" in client.get(f"{path}?game=2").text


def test_a_review_under_way_holds_up_no_game(client, store, monkeypatch):
    started, finish, review_game = threading.Event(), threading.Event(), reviewer.review_game

    def slow(*arguments, **settings):
        started.set()
        assert finish.wait(30)
        return review_game(*arguments, **settings)

    monkeypatch.setattr(reviewer, "review_game", slow)
    path = f"/api/matches/{stored_match(store, *BUNGLED).id}"
    asking = threading.Thread(target=client.post, args=[f"{path}/review/1"])
    asking.start()
    assert started.wait(30)
    assert client.post(f"{path}/actions", json={"verb": "roll", "version": 8}).status_code == 200
    assert asking.is_alive()
    finish.set()
    asking.join()


def test_names_stay_text(client, store):
    seats = Seat("<i>{x}</script>"), Seat("Bob")
    record = stored_match(store, *BUNGLED, seats=seats, dice=DiceSource.IMPORTED)
    for page in ("review", "review/totals", "dice", "dice/luck"):
        text = client.get(f"/matches/{record.id}/{page}").text
        assert "&lt;i&gt;{x}" in text
        assert "<i>" not in text


def test_only_the_claimed_side_of_an_import_feeds_drills_and_progress(client, store):
    reviewed(client, store, *BUNGLED, seats=(Seat("Ann"), Seat("Bob")), dice=DiceSource.IMPORTED)
    reviewed(client, store, *BUNGLED, seats=FRIENDS)
    assert (agenda(store).waiting, rated_games(store, LOCAL)) == (0, [])
    claims.claim(store, LOCAL, ["Bob"])
    assert len(rated_games(store, LOCAL)) == 1
    drill = drills.find(store, LOCAL, agenda(store).first)
    assert (agenda(store).waiting, drill.game.dice, drill.game.turn) == (
        1,
        None,
        Side.WHITE,
    )
    assert drills.find(store, "someone else", drill.key) is None


@pytest.mark.postgres
def test_progress_reviews_what_is_new_and_leaves_helped_games_out_of_the_pr(client, store):
    stored_match(store, *BUNGLED)
    stored_match(store, *BUNGLED[:2], TakeBack(Side.WHITE), *BUNGLED[1:])
    hinted = stored_match(store, *BUNGLED[:1])
    for action in (*BUNGLED[1:], *BUNGLED):
        store.save([step := change(hinted, action, hints=frozenset({1}))])
        hinted = step.after
    assert len(reviews.pending(store, LOCAL, stored_form.net())) == 3
    while is_pending(client):
        client.get("/progress")
    page = client.get("/progress").text
    assert "in your last 2 games" in page
    pages = (client.get(f"/matches/{hinted.id}/review?game={game}").text for game in (1, 2))
    assert ["left out of your progress" in each for each in pages] == [True, False]
    assert "what you lost in your last 4 games" in page
    assert page.index("Taking or passing") < page.index("Early game")
    assert agenda(store).waiting == 2  # The same two mistakes, four times over.


def test_a_match_that_cannot_be_reviewed_is_set_aside(client, store):
    record = stored_match(store, *BUNGLED, rules=Rules.match(99), dice=DiceSource.IMPORTED)
    while is_pending(client):
        client.get("/progress")
    assert reviews.pending(store, LOCAL, stored_form.net()) == {}
    assert "64 points" in client.get(f"/matches/{record.id}/review").text


@pytest.mark.postgres
def test_a_drill_comes_back_soon_when_missed_and_late_when_solved(client, store):
    record = reviewed(client, store, *BUNGLED)

    def answer(key, **request):
        return client.post(f"/api/drills/{key}/answer", json={"version": 0, **request})

    cube = agenda(store).first
    assert answer(cube, verb="double").status_code == 422
    assert answer(cube, verb="resign").status_code == 422
    assert answer(cube, verb="pass").json()["title"] == "Not this time."
    assert answer(cube, verb="take").json()["note"].endswith("comes back in 10 minutes.")
    play = agenda(store).first
    assert answer(play, verb="play", text="13/7 8/7").json()["title"] == "Well played."
    assert [agenda(store, **wait).waiting for wait in ({}, {"hours": 1}, {"days": 5})] == [
        0,
        1,
        2,
    ]
    assert "Nothing to practise" in client.get("/drills").text
    store.delete(record.id)
    assert agenda(store, days=5) == (0, None, None, 0)
    assert answer(play, verb="play", text="13/7 8/7").status_code == 404


def test_new_drills_are_rationed(client, store, monkeypatch):
    monkeypatch.setattr(drills, "NEW_A_DAY", 1)
    reviewed(client, store, *BUNGLED)
    client.post(f"/api/drills/{agenda(store).first}/answer", json={"version": 0, "verb": "take"})
    assert [agenda(store, hours=hours).waiting for hours in (1, 24)] == [0, 1]


def test_each_success_lengthens_the_wait_and_a_clue_less_so():
    card, now, waits = None, datetime(2030, 1, 1, tzinfo=UTC), []
    for _ in range(4):
        clued = reschedule(card, 0, now, clued=True)[1]
        card, due = reschedule(card, 0, now)
        assert now < clued < due
        waits.append(due - now)
        now = due
    assert waits == sorted(set(waits))


def test_ten_thousand_games_plot_as_a_few_points_that_lose_nothing():
    start = datetime(2030, 1, 1, tzinfo=UTC)
    found = runs([Performance(start + timedelta(hours=n), 20, 0.4) for n in range(10_000)])
    assert (len(found), sum(run.games for run in found)) == (12, 10_000)
    assert [run.loss / run.decisions for run in found] == pytest.approx([0.02] * 12)


def test_the_tutor_speaks_only_of_a_real_mistake_and_that_counts_as_help(client, store):
    record = stored_match(store, BUNGLED[0], seats=COMPUTER)

    def ask(text, version=1):
        request = {"verb": "play", "text": text, "version": version}
        return client.post(f"/api/matches/{record.id}/tutor", json=request)

    assert ask("13/7 8/7").json() is None
    assert [ask("24/10").status_code, ask("13/6", version=0).status_code] == [422, 409]
    assert (store.load(record.id).hints, agenda(store).waiting) == (set(), 0)
    assert ask("8/2 6/5").json()["verdict"]["text"].startswith("13/7 8/7 makes the bar point")
    after = store.load(record.id)
    assert (after.hints, after.version, agenda(store).waiting) == ({1}, 1, 1)


def test_the_tutor_notices_a_missed_double(client, store):
    record = stored_match(store, placed(sparse({4: 1, 1: 1}).board))
    request = {"verb": "roll", "version": 1}
    verdict = client.post(f"/api/matches/{record.id}/tutor", json=request).json()["verdict"]
    assert verdict["text"].startswith("A double, and a pass. Rolls matter here")


def test_the_dice_page_says_when_a_figure_is_unusual(client, store):
    start = placed(sparse({25: 1}, {25: 1} | dict.fromkeys(range(1, 7), 2)).board)
    ordinary = stored_match(store, *BUNGLED)
    loaded = stored_match(store, *[start, RollDice("66"), MakePlay()] * 6)
    assert "Nothing here is out of the ordinary" in client.get(f"/matches/{ordinary.id}/dice").text
    page = client.get(f"/matches/{loaded.id}/dice").text
    assert "is unusual" in page
    assert "6 in 6" in page
