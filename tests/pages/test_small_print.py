"""What the pages remember, and what they say of names, counts, scores and invitations."""

import json
import re

import pytest
from app.table.stand_ins import linked_match, placed, stored_match
from pages.visitors import id_of

from videau.app.names import isolated
from videau.locale import translator
from videau.pages.match.view import match_view
from videau.pages.review.view import way_on
from videau.records import LOCAL, DiceSource, Seat
from videau.rules import Double, Pass, RollDice, Rules, SetScore, Side

_ = translator("en")
ROLL = RollDice((3, 1))
WON = Double(), Pass()


def words(page):
    return " ".join(re.sub(r"<script.*?</script>|<[^>]*>", "", page.text, flags=re.S).split())


def pressed(client, opponent):
    """Starts a match as that button of the first screen would."""
    form = re.search(f'id="against-{opponent}".*?</form>', client.get("/").text, re.S)[0]
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
    return client.post("/matches", data=fields).url.path.rpartition("/")[2]


def test_each_opponent_is_offered_what_was_last_played_against_them(client, store):
    stored_match(store, ROLL, rules=Rules.match(7), seats=(Seat(owner=LOCAL), Seat(level=3)))
    friends = Seat("Ann", LOCAL), Seat("Bob", LOCAL)
    rules = Rules.money(jacoby=True, beavers=False)
    stored_match(store, ROLL, rules=rules, seats=friends, dice=DiceSource.REAL)
    again = store.load(pressed(client, "friend"))
    assert (again.rules, again.dice, again.seats) == (rules, DiceSource.REAL, friends)
    again = store.load(pressed(client, "computer"))
    assert (again.rules.length, again.dice, again.seats[1].level) == (7, DiceSource.SEEDED, 3)
    assert "Two players: Money play, Jacoby · Real dice" in words(client.get("/"))
    ticked = re.findall(
        r'name="(\w+)"(?: value="(\w+)" required)? checked', client.get("/new").text
    )
    expected = {"opponent": "friend", "level": "1", "kind": "money", "jacoby": "", "real_dice": ""}
    assert dict(ticked) == expected


def test_a_dead_cube_gives_its_reason(store):
    record = stored_match(store, SetScore((4, 2), False), placed(), rules=Rules.match(5))
    view = match_view(_, record, LOCAL)
    assert "double" not in view["can"]
    assert "already wins you the match" in view["noDouble"]["message"]


def test_the_plate_shows_no_length_that_a_score_has_reached(client, store):
    page = client.get(f"/matches/{stored_match(store, rules=Rules.match(3)).id}")
    assert "Score 0 of 3" in words(page)
    won = stored_match(store, placed(cube=2, cube_owner=Side.WHITE), *WON, rules=Rules.match(1))
    goals = re.findall(r'data-length="1" (hidden)?', client.get(f"/matches/{won.id}").text)
    assert goals == ["hidden", ""]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_one_pip_is_singular(client, store, language):
    record = stored_match(store, placed("-A---------------------a--"))
    page = words(client.get(f"/matches/{record.id}", headers={"accept-language": language}))
    assert re.findall(r"\d pips?", page) == ["1 pip", "2 pips"]


@pytest.mark.parametrize("name", ["דוד", "ليلى 2", "Bob ش"])
def test_a_right_to_left_name_is_isolated_wherever_it_stands(visitors, store, name):
    ann, bob = visitors.guest(), visitors.guest()
    link = ann.post("/matches", data={"opponent": "link", "name": name}).url.path
    pages = [bob.get(link)]
    bob.post(f"{link}/accept")
    pages += [bob.get(path) for path in (link, f"{link}/replay", f"{link}/dice", "/", "/matches")]
    for page in pages:
        assert name not in words(page).replace(f"\u2068{name}\u2069", "")
    assert all(name in words(page) for page in pages[:3])
    record = stored_match(store, ROLL, seats=(Seat(name, LOCAL), Seat("Bob", LOCAL)))
    view = match_view(_, record, LOCAL)
    assert f"\u2068{name}\u2069 starts" in view["said"]
    assert name not in json.dumps(view, ensure_ascii=False).replace(f"\u2068{name}\u2069", "")


def test_other_names_are_left_as_they_are():
    assert [isolated(name) for name in ("Hélène", "李")] == ["Hélène", "李"]


def test_a_cancelled_invitation_says_so(visitors):
    ann, bob = visitors.guest(), visitors.guest()
    link = ann.post("/matches", data={"opponent": "link", "name": "Annabel"}).url.path
    ann.post(f"{link}/delete")
    for page in (bob.get(link), bob.post(f"{link}/accept"), ann.get(link)):
        assert page.status_code == 410
        assert "This invitation was cancelled" in page.text
        assert "Annabel" not in page.text


def test_the_way_on_from_a_review_is_the_rematch_for_players_alone(visitors, store):
    ann, bob = visitors.guest(), visitors.guest()
    seats = {"white": id_of(ann), "black": id_of(bob)}
    over = linked_match(store, placed(), *WON, rules=Rules.match(1), **seats)
    way = way_on(_, over, id_of(ann))
    assert (way["label"], way_on(_, over, "a spectator")) == ("Rematch", None)
    rematch = ann.post(way["post"]).url
    assert not any(rematch.path in each.get("/matches").text for each in (ann, bob))
    way = way_on(_, store.load(over.id), id_of(bob))
    assert (way["label"], bob.post(way["post"]).url) == ("Go to the rematch", rematch)
    assert all(rematch.path in each.get("/matches").text for each in (ann, bob))
    session = linked_match(store, placed(), *WON, **seats)
    assert way_on(_, session, id_of(ann))["href"] == f"/matches/{session.id}"


def test_a_request_that_is_too_large_is_told_the_limit(client):
    form = {"content-type": "application/x-www-form-urlencoded"}
    answer = client.post("/matches", content=iter([b"x" * 40_000] * 2), headers=form)
    assert (answer.status_code, "the limit is 64 kB" in answer.text) == (413, True)
