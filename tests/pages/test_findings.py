"""What reviews leave behind survives damage and a new engine, and says no more than it knows."""

import random
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from app.histories import rated_games
from app.table.stand_ins import ScriptedDice, change, linked_match, stored_match
from coach.games import BUNGLED, CoachedComputer

from videau.app import drills
from videau.app.decisions import mistake_row
from videau.app.reviews import keep
from videau.app.table import Tables
from videau.coach.drills import exercise, is_solved, reschedule
from videau.coach.review import review_game
from videau.engine import Engine
from videau.records import LOCAL, DiceSource, Seat, drill_key
from videau.rules import AcceptResignation, Match, Resign, Rules, Side
from videau.store import practice


@pytest.fixture
def tables(store):
    return Tables(store, CoachedComputer(), ScriptedDice())


def settled(client, path="/progress"):
    """The page, once it no longer waits for a review."""
    while 'id="pending"' in (page := client.get(path)).text:
        time.sleep(0.02)
    assert page.status_code == 200
    return page.text


def agenda(store, **later):
    return drills.agenda(store, LOCAL, datetime.now(UTC) + timedelta(**later))


def answer(client, key, **request):
    answered = client.post(f"/api/drills/{key}/answer", json={"version": 0, **request})
    assert answered.status_code == 200
    return answered.json()


def imported(store, **details):
    seats = Seat("Ann", LOCAL), Seat("Bob")
    return stored_match(store, *BUNGLED, seats=seats, dice=DiceSource.IMPORTED, details=details)


def garble(store, table, column, chance):
    """Changes one byte of that column, in one of the visitor's rows."""
    own = "WHERE side = 0" if table in ("performances", "mistakes") else ""
    with store.transaction() as connection:
        run = connection.exec_driver_sql
        found = run(f'SELECT rowid, CAST("{column}" AS BLOB) FROM {table} {own}').all()
        row, text = chance.choice(found)
        at = chance.randrange(len(text))
        byte = chance.choice([each for each in b'\xff\x007x"' if each != text[at]])
        changed = text[:at] + bytes([byte]) + text[at + 1 :]
        run(f'UPDATE {table} SET "{column}" = CAST(? AS TEXT) WHERE rowid = ?', (changed, row))


def test_a_garbled_review_is_made_again(client, store):
    path, chance = f"/matches/{stored_match(store, *BUNGLED).id}/review", random.Random(1)
    whole = client.get(path).text
    for column in ["format", *["body"] * 15]:
        garble(store, "reviews", column, chance)
        assert client.get(path).text == whole


def test_garbled_figures_and_mistakes_come_back(client, store):
    stored_match(store, *BUNGLED)
    chance = random.Random(2)

    def seen():
        settled(client)
        asked = []
        for theme in ("opening", "taking"):
            assert "<videau-board" in settled(client, f"/drills?theme={theme}")
            settled(client)  # A damaged mistake is asked from its decision while it is mended.
            asked.append(drills.upcoming(store, LOCAL, datetime.now(UTC), theme)[1].game)
        games = [(game.decisions, round(game.loss, 3)) for game in rated_games(store, LOCAL)]
        return games, asked, agenda(store).waiting

    whole = seen()
    assert whole[2] == 2
    for table, columns in {
        "performances": ["played", "decisions", "loss", "themes"],
        "mistakes": ["key", "played", "xgid", "rules", "action", "loss"],
        "reviewed": ["version"],
    }.items():
        for column in columns * 2:
            garble(store, table, column, chance)
            assert seen() == whole, (table, column)


def test_a_garbled_card_costs_at_most_its_own_schedule(client, store):
    stored_match(store, *BUNGLED)
    settled(client)
    key, chance = agenda(store).first, random.Random(3)
    for column in ["due", "started", *["card"] * 8] * 2:
        answer(client, key, verb="take")
        garble(store, "drills", column, chance)
        settled(client)
        assert "<videau-board" in settled(client, "/drills")
        drill = drills.find(store, LOCAL, key)
        assert drill.due < datetime.now(UTC) + timedelta(days=30)
        now = datetime.now(UTC)
        assert reschedule(drill.card, 0, now)[1] > now
        practice.save_card(store, LOCAL, key, *reschedule(None, 0, now), now)


@pytest.mark.postgres
def test_a_new_review_keeps_schedules_and_stops_and_doubles_nothing(client, store):
    record = stored_match(store, *BUNGLED)
    settled(client)
    practised = agenda(store).first
    answer(client, practised, verb="take")
    stop = mistake_row(Match.from_actions(record.rules, BUNGLED[:5]).game, BUNGLED[5], 0.1)
    practice.add_mistake(store, stop | {"match_id": record.id, "game": 1, "stopped": True})
    before = drills.find(store, LOCAL, practised), agenda(store, days=9).waiting
    review = review_game(Engine(threads=1), record.match.games[0])
    keep(store, record, 1, review)
    assert (drills.find(store, LOCAL, practised), agenda(store, days=9).waiting) == before
    assert len(rated_games(store, LOCAL)) == 1
    keep(store, record, 1, replace(review, steps=()))  # An engine that sees nothing wrong.
    assert drills.find(store, LOCAL, practised) == before[0]
    assert drills.find(store, LOCAL, agenda(store).first).stopped
    assert agenda(store, days=9).waiting == 2


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        (Rules.classic(), "976fe910023a3b6d66b391b6e0dbc1c8 dd9964f8515d9cf4f4448d33212d4a7a"),
        (
            Rules.money(True, True),
            "580dda6f7862b9197fd651ea799b17ad 98aa2a554cfe4f348e31141a9be477c7",
        ),
        (Rules.match(7), "1ef58106fba089d11c1a4fd18990e230 a4b1c9be5a81aff2b9eb01b75b7684f4"),
    ],
)
def test_a_drill_has_the_key_under_which_the_first_release_stored_it(rules, keys):
    games = (Match.new(rules).game.apply_all(BUNGLED[:count]) for count in (1, 7))
    assert [drill_key(exercise(game).xgid, rules.kind) for game in games] == keys.split()


@pytest.mark.parametrize("date", [None, "", "????.??.??", "2024", "2024-13-01", "2999-01-01"])
def test_an_undated_match_is_not_passed_off_as_recent(client, store, date):
    imported(store, **({} if date is None else {"date": date}))
    page = settled(client)
    assert ("in your one game" in page, "your last game." in page) == (True, False)
    assert "From an undated match" in settled(client, "/drills")
    imported(store, date="2020.03.01")
    imported(store, date="2020-04-01")
    page = settled(client)
    assert ("in your last 2 games" in page, "over all 3 games" in page) == (True, True)
    assert (page.count("<g>"), "1 imported game has no date" in page) == (2, True)
    assert "From your game of Apr" in settled(client, "/drills")


def test_the_daily_ration_is_told(client, store, monkeypatch):
    monkeypatch.setattr(drills, "NEW_A_DAY", 1)
    stored_match(store, *BUNGLED * 3)
    page = settled(client)
    assert ("1 of your mistakes is waiting" in page, "1 more is kept" in page) == (True, True)
    answer(client, agenda(store).first, verb="take")
    assert "1 more is kept" in settled(client, "/drills")


def test_a_play_that_the_tutor_stopped_is_in_the_game_only_once_it_is_made(client, store):
    record = stored_match(store, BUNGLED[0])
    stop = {"verb": "play", "text": "8/2 6/5", "version": 1}
    client.post(f"/api/matches/{record.id}/tutor", json=stop)
    key, record = agenda(store).first, store.load(record.id)
    assert answer(client, key, **stop)["note"].startswith("The tutor stopped this choice: 8/2 6/5.")
    for action in BUNGLED[1:]:
        store.save([step := change(record, action)])
        record = step.after
    settled(client)
    assert answer(client, key, **stop)["note"].startswith("In the game: 8/2 6/5.")


@pytest.mark.parametrize(("loss", "stops"), [(0.05, False), (0.079, False), (0.08, True)])
def test_the_tutor_and_drills_start_at_a_blunder(client, store, monkeypatch, loss, stops):
    monkeypatch.setattr("videau.coach.decisions.PlayVerdict.loss", loss)
    monkeypatch.setattr("videau.coach.decisions.CubeVerdict.loss", 0.0)
    monkeypatch.setattr("videau.coach.doubts._disputes", lambda *_: [])
    stored_match(store, *BUNGLED)
    settled(client)
    assert bool(agenda(store).waiting) is stops
    path = f"/api/matches/{stored_match(store, BUNGLED[0]).id}/tutor"
    said = client.post(path, json={"verb": "play", "text": "8/2 6/5", "version": 1}).json()
    assert bool(said) is stops


def test_a_doubtful_answer_passes_but_comes_back_sooner():
    now = datetime(2030, 1, 1, tzinfo=UTC)
    good, doubtful, wrong = (reschedule(None, loss, now)[1] for loss in (0.019, 0.039, 0.04))
    assert good > doubtful > wrong == now + timedelta(minutes=10)
    assert (is_solved(0.039), is_solved(0.04)) == (True, False)


def test_the_review_of_a_match_by_link_leads_to_the_rematch(client, store):
    record = linked_match(
        store,
        *BUNGLED[:6],
        Resign(Side.WHITE),
        AcceptResignation(),
        white=LOCAL,
        rules=Rules.match(1),
    )
    assert f'action="/matches/{record.id}/rematch"' in settled(
        client, f"/matches/{record.id}/review"
    )
