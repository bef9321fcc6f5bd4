"""Playing by link, through the routes: seats, secrets and spectators."""

import re

import pytest
from app.table.stand_ins import linked_match, placed
from pages.visitors import Visitors, id_of, socket_of

from videau.app.table import seats
from videau.rules import Double, Pass, Rules, Side
from videau.server.identity import GUEST_COOKIE
from videau.server.site import Site


@pytest.fixture
def people(visitors):
    return visitors.guest(), visitors.guest(), visitors.guest()


def between(store, ann, bob, *actions, **settings):
    return linked_match(store, *actions, white=id_of(ann), black=id_of(bob), **settings).id


def invite(host, **fields):
    return host.post("/matches", data={"opponent": "link"} | fields).url.path


def test_looking_at_an_invitation_takes_nothing_and_the_first_to_accept_plays(
    visitors, store, people
):
    ann, bob, eve = people
    link = invite(ann, name="Ann", kind="match", length="3", clocked="on", minutes="6")
    preview = visitors.stranger().get(link).text
    assert "Ann invites you" in preview
    assert "Match to 3 points\u00a0· 6 min each, 12 s delay" in preview
    assert "needs a cookie" in visitors.stranger().post(f"{link}/accept").text
    assert '"you": "black"' in bob.post(f"{link}/accept", data={"name": "Bob"}).text
    assert eve.post(f"{link}/accept").status_code == 409
    assert "You are watching" in eve.get(link).text
    assert [seat.name for seat in store.load(link.rpartition("/")[2]).seats] == ["Ann", "Bob"]


@pytest.mark.parametrize("origin", [None, "http://192.0.2.7:2415"])
def test_the_link_uses_the_networks_address_or_else_the_page_says_how_to_get_one(tables, origin):
    with Visitors(tables, Site(origin=origin)) as visitors:
        host = visitors.owner()
        page = host.get(link := invite(host)).text
    assert f'value="{origin or "http://127.0.0.1:2415"}{link}"' in page
    assert ("videau --lan" in page, "<svg viewBox" in page) == (origin is None, True)


@pytest.mark.parametrize(
    ("who", "action", "code"),
    [
        (1, {"verb": "roll", "version": 1}, "not_your_turn"),
        (1, {"verb": "double", "version": 1}, "not_your_turn"),
        (1, {"verb": "play", "text": "8/5 6/5", "version": 1}, "not_your_turn"),
        (2, {"verb": "roll", "version": 1}, "not_seated"),
        (0, {"verb": "roll", "version": 0}, "stale"),
        (0, {"verb": "roll", "version": 2}, "stale"),
        (0, {"verb": "roll", "version": 1, "dice": [6, 6]}, "dice_not_yours"),
        (0, {"verb": "nonsense"}, "invalid"),
    ],
)
def test_the_socket_and_the_route_refuse_alike(store, people, who, action, code):
    match_id = between(store, *people[:2], placed())
    assert people[who].post(f"/api/matches/{match_id}/actions", json=action).json()["code"] == code
    with socket_of(people[who], match_id) as socket:
        socket.receive_json()
        socket.send_json(action)
        assert socket.receive_json()["refusal"]["code"] == code
    assert store.load(match_id).version == 1


def test_an_action_reaches_the_opponent_with_only_the_new_lines_of_the_move_list(store, people):
    ann, bob, _ = people
    match_id = between(store, ann, bob, placed(dice=(3, 1)))
    with socket_of(bob, match_id) as bobs:
        assert bobs.receive_json()["live"] == {"away": ["white"]}
        with socket_of(ann, match_id) as anns:
            assert bobs.receive_json() == {"live": {"away": []}}
            anns.send_json({"verb": "play", "text": "8/5 6/5", "version": 1})
            message = bobs.receive_json()
        assert bobs.receive_json() == {"live": {"away": ["white"]}}
    assert (message["kept"], [line["text"] for line in message["view"]["log"]]) == (1, ["8/5 6/5"])
    assert message["view"]["can"] == ["double", "resign", "roll"]


def test_a_private_link_moves_the_seat_until_a_newer_one_replaces_it(store, people, visitors):
    ann, bob, phone = people
    link = f"/matches/{between(store, ann, bob, placed())}"
    old, new = (re.search(r"/seat#([\w-]{43})", ann.post(f"/api{link}/key").text)[1] for _ in "12")
    assert phone.post(f"/api{link}/key").status_code == 403
    assert phone.post(f"{link}/seat", data={"key": old}).status_code == 403
    assert "already holds the other" in bob.post(f"{link}/seat", data={"key": new}).text
    assert '"you": "white"' in phone.post(f"{link}/seat", data={"key": new}).text
    roll = {"verb": "roll", "version": 1}
    assert [each.post(f"/api{link}/actions", json=roll).status_code for each in (ann, phone)] == [
        403,
        200,
    ]
    stored = repr(store.load(link.rpartition("/")[2]).seats[0].key)
    assert (new in stored, seats.hashed(new) in stored) == (False, True)


def test_no_page_or_message_holds_a_secret_of_the_game_in_play(store, people):
    ann, bob, _ = people
    match_id = between(store, ann, bob, placed(), rules=Rules.match(3))
    ann.post(f"/api/matches/{match_id}/key")
    record = store.load(match_id)
    secrets = [
        record.seeds[1].hex(),
        record.contributions[1, Side.BLACK].hex(),
        record.seats[0].key,
        *(text for each in (ann, bob) for text in (id_of(each), each.cookies[GUEST_COOKIE])),
    ]
    for person in people:
        paths = ("", "/dice", "/replay", "/export?to=json")
        shown = [person.get(f"/matches/{match_id}{path}").raise_for_status().text for path in paths]
        with socket_of(person, match_id) as socket:
            shown.append(socket.receive_text())
        assert [secret for secret in secrets if secret in "".join(shown)] == []


def test_the_review_is_for_the_players_and_waits_for_the_end_of_the_match(store, people):
    ann, bob, eve = people
    match_id = between(store, ann, bob, placed(), Double(), Pass(), placed(), rules=Rules.match(3))
    for path in ("review", "review/totals", "dice/luck"):
        assert "waits for the end" in ann.get(f"/matches/{match_id}/{path}").text
        assert "Only the players" in eve.get(f"/matches/{match_id}/{path}").text
    api, question = f"/api/matches/{match_id}", {"verb": "double", "version": 4}
    assert ann.post(f"{api}/hint", json=question).json()["code"] == "unaided"
    assert ann.post(f"{api}/tutor", json=question).json() is None


def test_names_stay_text(people):
    ann, bob, _ = people
    name = '</script><img src=x onerror="alert(1)">'
    link = invite(ann, name=name)
    pages = [bob.get(link), bob.post(f"{link}/accept", data={"name": name})]
    pages += [ann.get(path) for path in ("/", "/matches", "/new", f"{link}/dice", f"{link}/replay")]
    assert [page.url.path for page in pages if "<img src=x" in page.text] == []
    assert "&lt;img src=x" in pages[0].text
