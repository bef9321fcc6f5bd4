"""My games and Progress with a season in them."""

import html
import re
from dataclasses import replace
from functools import cache

import pytest
from app.table.stand_ins import FRIENDS, ScriptedDice, linked_match, stored_match
from coach.games import BUNGLED, CoachedComputer
from pages.test_findings import settled

from videau import formats
from videau.app.reviews import keep, mark_reviewed
from videau.app.table import Tables
from videau.coach.review import Totals, review_game
from videau.engine import Engine
from videau.records import LOCAL, DiceSource, Seat
from videau.rules import AcceptResignation, Match, Resign, RollDice, Rules, Side
from videau.store import schema

ME = Seat("Ann", LOCAL)


@pytest.fixture
def tables(store):
    return Tables(store, CoachedComputer(), ScriptedDice())


@cache
def bungled():
    return review_game(Engine(threads=1), Match.from_actions(Rules.classic(), BUNGLED).game)


def imported(store, white, black, *, luck=0.0, **details):
    """White plays far worse, and loses. Each side has that `luck`."""
    seats = tuple(Seat(each) if isinstance(each, str) else each for each in (white, black))
    record = stored_match(store, *BUNGLED, seats=seats, dice=DiceSource.IMPORTED, details=details)
    rolls = tuple(roll._replace(equity=luck) for roll in bungled().rolls[:2])
    keep(store, record, 1, replace(bungled(), rolls=rolls))
    mark_reviewed(store, record)
    return record.id


@pytest.fixture
def season(store):
    open_, cup = {"event": "Open d’Orléans", "site": "Loiret"}, {"event": "100% Cup"}
    return {
        imported(store, ME, "Zoé", date="2024-03-31", luck=0.3, round="Final", **open_): "a",
        imported(store, "ZOE", ME, date="2024-04-01", luck=-0.5, event="open d'orleans"): "b",
        imported(store, ME, "Søren", date="2023-12-31", luck=0.1, **cup): "c",
        imported(store, "Zoé", "Bob", date="2022-01-01", luck=0.9): "d",
        imported(store, ME, "Bob", date="????"): "e",
        stored_match(store, BUNGLED[0]).id: "f",
    }


def listed(client, names, address):
    page = client.get(address).raise_for_status().text
    return "".join(names[found] for found in re.findall(r'id="match-(\w+)"', page))


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def rows_of(client, by):
    """The heading of each row of Progress, below that of all the games, with its links."""
    found = re.findall(r'<th scope="rowgroup".*?</th>', settled(client, f"/progress?by={by}"), re.S)
    return [(text_of(row), re.findall(r'href="(.*?)"', html.unescape(row))) for row in found[1:]]


@pytest.mark.postgres
def test_matches_are_searched_filtered_and_sorted(client, season):
    wanted = {
        "": "fedcba",
        "q=&opponent=&from=&kind=&sort=": "fedcba",
        "q=zoé": "dba",
        "q=ORLEANS+zoe": "ba",
        "q=d'orl": "ba",
        "q=final+loiret": "a",
        "q=soren": "c",
        "q=%25": "c",
        "q=_": "",
        "q=computer": "f",
        "opponent=zoe": "dba",
        "opponent=Ann": "",
        "opponent=Videau+1": "f",
        "event=Open+d’Orléans": "ba",
        "from=2024-03-31&to=2024-03-31": "a",
        "to=2023-12-31": "dc",
        "from=0001-01-01&to=9999-12-31": "fdcba",
        "kind=computer": "f",
        "kind=unclaimed": "d",
        "kind=imported&result=lost": "eca",
        "result=won": "b",
        "result=unfinished": "f",
        "sort=newest": "fbacde",
        "sort=oldest": "dcabfe",
        "sort=best&kind=imported&from=2024-01-01": "ba",
        "sort=worst": "acebfd",
        "sort=lucky": "acebfd",
        "sort=unlucky": "becafd",
        "sort=opponent": "decfba",
        "sort=event": "cbafde",
    }
    assert {query: listed(client, season, f"/matches?{query}") for query in wanted} == wanted


def test_a_bad_address_names_its_fault(client):
    for query in ("sort=x", "from=2024-02-30", "page=0", f"q={'x' * 101}"):
        answer = client.get(f"/matches?{query}")
        assert (answer.status_code, f"“{query.partition('=')[0]}”" in answer.text) == (422, True)


def test_paging_and_deleting_keep_the_search(client, store):
    for _ in range(26):
        stored_match(store, BUNGLED[0], seats=FRIENDS)
    assert 'href="/matches?q=bob&amp;page=2#stored"' in client.get("/matches?q=bob").text
    (last,) = re.findall(r'id="match-(\w+)"', client.get("/matches?q=bob&page=2").text)
    assert client.post(f"/matches/{last}/delete?q=bob&page=2").url.query == b"q=bob"


def test_a_line_has_each_sides_figures_with_the_visitors_first(client, store):
    imported(store, "Bob", ME, luck=0.25)
    white, black = (Totals.of([bungled()], side).pr for side in Side)
    line = f"Ann: PR {black:.1f} · Luck +0.25 Bob: PR {white:.1f} · Luck +0.25"
    assert line in text_of(client.get("/matches").text)


def test_a_beginner_sees_none_of_it_until_they_ask(client, store):
    for _ in range(3):
        stored_match(store, *BUNGLED)
    progress, games = settled(client), client.get("/matches").text
    assert [
        each for each in ("<select", "PR\u00a0", "/edit", "<table") if each in games + progress
    ] == []
    for page in (games, progress):
        assert re.search(r'<details class="club">.*/transcribe.*</details>', page, re.S)
    assert all(each in client.get("/matches?sort=recent").text for each in ("PR\u00a0", "/edit"))


@pytest.mark.postgres
def test_progress_is_broken_down_and_each_row_leads_to_its_matches(client, season):
    wanted = {
        "opponent": {"2 matches · 2 games": "bad", "Søren": "c", "Bob": "de"},
        "event": {"2 matches · 2 games": "ba", "100% Cup": "c", "No event": None},
        "month": {"April 2024": "b", "March 2024": "a", "December 2023": "c"},
        "quarter": {"Q2 2024": "b", "Q1 2024": "a", "Q4 2023": "c"},
        "year": {"2024": "ba", "2023": "c"},
    }
    for by, rows in wanted.items():
        for (heading, links), (name, matches) in zip(
            rows_of(client, by), rows.items(), strict=True
        ):
            assert name in heading
            assert (listed(client, season, links[0]) if links else None) == matches
            assert all(client.get(link).is_success for link in links)
    assert [season[links[0].split("/")[2]] for _, links in rows_of(client, "match")] == list("bace")
    assert "So is 1 imported match" in settled(client)


def test_a_game_with_no_decision_is_counted_nowhere_in_progress(client, store):
    imported(store, ME, "Zoé", date="2024-03-31")
    forfeit = RollDice((3, 1)), Resign(Side.WHITE), AcceptResignation()
    seats = ME, Seat("Bob")
    stored_match(store, *forfeit, seats=seats, dice=DiceSource.IMPORTED)
    settled(client)
    assert "what you lost in your last game." in client.get("/progress").text


def test_the_checkers_and_the_cube_are_rated_apart(client, store):
    imported(store, ME, "Bob")
    totals = Totals.of([bungled()], Side.WHITE)
    figures = re.findall(r"<td>\s*<b>(.*?)</b>", settled(client))
    assert figures == [f"{pr:.1f}" for pr in (totals.pr, totals.checker_pr, totals.cube_pr)] * 2


def test_older_figures_count_in_the_whole_pr_alone(client, store):
    imported(store, ME, "Bob")
    figures = schema.performances.c
    older = dict.fromkeys(("cube_decisions", "cube_loss", "luck"))
    store.write(
        schema.performances.update().values(checksum=figures.decisions + figures.loss, **older)
    )
    assert len(re.findall(r"<td>\s*<b>", settled(client))) == 2
    line = text_of(client.get("/matches").text)
    assert re.search(r"Ann: PR [\d.]+ Bob", line)


@pytest.mark.parametrize(
    "damage", ["helped = 7", "decisions = x'00ff'", "cube_loss = 9e999", "checksum = NULL"]
)
def test_a_damaged_figure_is_never_shown_and_comes_back(client, store, damage):
    record = stored_match(store, *BUNGLED, seats=(ME, Seat("Bob")), dice=DiceSource.IMPORTED)
    whole = settled(client), settled(client, "/matches")
    with store.transaction() as connection:
        connection.exec_driver_sql(f"UPDATE performances SET {damage} WHERE side = 0")
    assert "Ann: PR" not in client.get("/matches").text
    assert (settled(client), settled(client, "/matches")) == whole
    assert record.id in whole[0]


def test_a_new_season_is_reviewed_before_its_player_is_known(client, store):
    for other in ("Bob", "Cy"):
        stored_match(store, *BUNGLED, seats=(Seat(other), Seat("Ann")), dice=DiceSource.IMPORTED)
    assert "Cy: PR" in settled(client, "/matches")
    page = settled(client)
    assert re.findall(r'name="name" value="(\w+)"', page) == ["Ann", "Bob"]
    assert "over all" not in page
    page = client.post("/progress/claim", data={"name": "Ann"}).text
    assert ("over all 2 games" in page, "/progress/claim" in page) == (True, False)


EDIT = {
    "white": "Anne",
    "black": "<b>Zoé</b>",
    "own": "white",
    "date": "2021-05-06",
    "event": "Nîmes",
}


@pytest.mark.postgres
def test_an_edit_reaches_everything_and_both_files_stay_known(client, store, visitors):
    def sent(content, to=client):
        return to.post("/api/import?name=a.mat", content=content).json()[0]

    file = formats.Record(Match.from_actions(Rules.money(), BUNGLED), ("A", "B"), date="2020-01-01")
    original = formats.write_match(file, formats.Format.MAT)
    match_id = sent(original)["id"]
    settled(client)
    updated = store.summaries(LOCAL)[0].updated
    page = client.post(f"/matches/{match_id}/edit?q=nimes+zoe", data=EDIT).text
    assert "Anne – &lt;b&gt;Zoé&lt;/b&gt;" in page
    assert store.summaries(LOCAL)[0].updated == updated
    for by, name in {"opponent": "<b>Zoé</b>", "event": "Nîmes", "month": "May 2021"}.items():
        ((heading, links),) = rows_of(client, by)
        assert name in heading
        assert all(match_id in client.get(link).text for link in links)
    assert "May 6, 2021" in settled(client, "/drills")
    exported = client.get(f"/matches/{match_id}/export?to=mat").content
    read = formats.read_match(exported)
    assert (read.players, read.date, read.event) == (("Anne", "<b>Zoé</b>"), "2021-05-06", "Nîmes")
    guest = visitors.guest()
    assert sent(client.get("/export").content, guest)["status"] == "added"
    assert "Nîmes" in guest.get("/matches?q=anne").text
    for owner in (client, guest):
        assert [sent(each, owner)["status"] for each in (original, exported)] == ["known"] * 2


def test_a_fuller_copy_keeps_the_edits(client, store):
    def sent(actions):
        file = formats.Record(Match.from_actions(Rules.money(), actions), ("A", "B"), site="Bar")
        content = formats.write_match(file, formats.Format.MAT)
        return client.post("/api/import?name=a.mat", content=content).json()[0]["id"]

    client.post(f"/matches/{sent(BUNGLED[:6])}/edit", data=EDIT | {"site": "Bar"})
    record = store.load(sent(BUNGLED))
    assert (store.count(LOCAL), record.match.game.is_over) == (1, True)
    assert record.seats == (Seat("Anne", LOCAL), Seat("<b>Zoé</b>"))
    assert (record.details["event"], record.details["site"]) == ("Nîmes", "Bar")


def test_a_match_in_play_is_edited_and_goes_on(client, store):
    record = stored_match(store, BUNGLED[0])
    archive = client.get("/export").content
    client.post(f"/matches/{record.id}/edit", data=EDIT).raise_for_status()
    assert client.post("/api/import?name=a", content=archive).json()[0]["status"] == "known"
    play = {"verb": "play", "text": "13/7 8/7", "version": 1}
    client.post(f"/api/matches/{record.id}/actions", json=play).raise_for_status()
    assert store.load(record.id).seats == (Seat("Anne", LOCAL), Seat(level=1))
    assert record.id in client.get("/matches?to=2021-05-06&q=anne").text


def test_a_day_that_never_was_is_refused_and_nothing_typed_is_lost(client, store):
    match_id = imported(store, ME, "Bob", date="2024")
    for date in ("2024-02-30", "2999-01-01", "1900-01-01", "06/05/2021"):
        answer = client.post(f"/matches/{match_id}/edit", data=EDIT | {"date": date})
        assert (answer.status_code, 'value="Nîmes"' in answer.text) == (422, True)
    assert store.load(match_id).seats[0] == ME
    client.post(f"/matches/{match_id}/edit", data=EDIT | {"date": ""})
    assert store.load(match_id).details["date"] == "2024"


def test_nobody_edits_or_lists_what_is_anothers_too(client, store, visitors, season):
    guest, link = visitors.guest(), linked_match(store, *BUNGLED, white=LOCAL)
    assert client.post(f"/matches/{link.id}/edit", data=EDIT).status_code == 422
    assert guest.post(f"/matches/{next(iter(season))}/edit", data=EDIT).status_code == 404
    pages = guest.get("/matches?sort=best").text + guest.get("/progress?by=event").text
    assert [each for each in ("Søren", "Cup", *season) if each in pages] == []


def test_a_lone_position_has_no_luck(client, store, shared):
    body = (shared / "matches" / "public" / "xgp-01.xgp").read_bytes()
    (added, *_) = client.post("/api/import?name=a.xgp", content=body).json()
    assert added["status"] == "added"
    assert "Luck\u00a0" not in settled(client, "/matches")
