import hashlib

import pytest
from app.table.stand_ins import FRIENDS, placed, stored_match
from fastapi.testclient import TestClient
from pages.visitors import socket_of
from starlette.websockets import WebSocketDisconnect

from videau.app.root import App
from videau.records import LOCAL, DiceSource, Seat
from videau.rules import Double, Pass, RollDice, Rules, Side
from videau.server.assembly import create_app
from videau.server.site import Site


def started(client, store, **fields):
    response = client.post("/matches", data=fields)
    assert response.status_code == 200
    return store.load(response.url.path.rpartition("/")[2])


def test_one_click_starts_a_classic_game_against_the_weakest_level(client, store):
    record = started(client, store)
    assert record.match.rules == Rules.classic()
    assert (record.seats, record.dice) == ((Seat(owner=LOCAL), Seat(level=1)), DiceSource.SEEDED)


def test_the_form_sets_every_option(client, store):
    fields = {"opponent": "friend", "white": " Zoé ", "black": "", "real_dice": "on"}
    record = started(client, store, kind="money", jacoby="on", length="7", **fields)
    assert record.match.rules == Rules.money(jacoby=True)
    assert record.seats == (Seat("Zoé", LOCAL), Seat("", LOCAL))
    assert (record.dice, record.seeds) == (DiceSource.REAL, {})


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ({"level": 7}, "must be 6 at most"),
        ({"length": 0}, "must be 1 at least"),
        ({"kind": "x"}, "is not valid"),
        ({"white": "x" * 101}, "is too long: the limit is 100 characters"),
    ],
)
def test_a_bad_option_is_named_with_its_limit(client, field, cause):
    response = client.post("/matches", data=field)
    assert response.status_code == 422
    assert f"“{next(iter(field))}” {cause}" in response.text


def test_the_first_screen_offers_unfinished_matches_and_the_last_settings(client, store):
    seats = (Seat(owner=LOCAL), Seat(level=4))
    record = stored_match(store, RollDice((3, 1)), rules=Rules.match(7), seats=seats)
    page = client.get("/").text
    assert f'href="/matches/{record.id}"' in page
    assert 'name="level" value="4"' in page
    assert 'name="length" value="7"' in page


def test_a_rematch_keeps_the_settings_and_draws_a_new_seed(client, store):
    last = stored_match(store, placed(), Double(), Pass(), rules=Rules.match(1), seats=FRIENDS)
    new = store.load(client.post(f"/matches/{last.id}/rematch").url.path.rpartition("/")[2])
    assert (new.version, new.seats, new.match.rules) == (0, FRIENDS, Rules.match(1))
    assert len(new.seeds[1]) == 32


@pytest.mark.parametrize(
    ("request_", "status", "code", "rule"),
    [
        ({"verb": "play", "text": "24/19 6/5"}, 422, "point_closed", "R6"),
        ({"verb": "play", "text": "13/8"}, 422, "die_unplayed", "R8"),
        ({"verb": "play", "text": "hello"}, 422, "invalid", None),
        ({"verb": "play"}, 422, "die_unplayed", "R8"),
        ({"verb": "double"}, 422, "double_after_roll", "R12"),
        ({"verb": "roll"}, 422, "already_rolled", "R4"),
        ({"verb": "roll", "dice": [6, 6]}, 422, "dice_not_yours", None),
        ({"verb": "resign", "value": 2}, 422, "single_only", None),
        ({"verb": "set_result"}, 422, "invalid", None),
        ({"verb": "play", "text": "13/8 6/5", "version": 0}, 409, "stale", None),
    ],
)
def test_a_refused_action_has_a_code_and_its_rule(client, store, request_, status, code, rule):
    record = stored_match(store, RollDice((5, 1)))
    response = client.post(f"/api/matches/{record.id}/actions", json={"version": 1} | request_)
    assert response.status_code == status
    assert (response.json()["code"], response.json()["rule"]) == (code, rule)
    assert store.load(record.id).version == 1


@pytest.mark.parametrize(
    ("board", "dice", "attempt", "code"),
    [
        ("-M-b---------Ab---bi----A-", (6, 4), {"from": 13, "to": 9}, "strands_die"),
        ("-N-----------b------m---A-", (6, 5), {"from": 24, "die": 5}, "higher_die"),
        (None, (3, 1), {"from": 8, "to": 11}, "wrong_direction"),
        (None, (6, 1), {"from": 6, "to": 0}, "not_all_home"),
        (None, (3, 1), {"from": 19, "die": 3}, "no_checker"),
        ("-b----E-C---eD---c-e----BA", (3, 1), {"from": 8, "die": 3}, "enter_first"),
        ("-N-----------------o------", (3, 1), {"from": 0, "die": 3}, "invalid"),
    ],
)
def test_the_board_can_ask_why_a_move_is_refused(client, store, board, dice, attempt, code):
    record = stored_match(store, placed(board, dice))
    body = {"version": 1, "moves": []} | attempt
    assert client.post(f"/api/matches/{record.id}/why", json=body).json()["code"] == code


def test_the_socket_sends_the_state_then_each_action(client, store):
    record = stored_match(store, placed(turn=Side.BLACK))
    with socket_of(client, record.id) as socket:
        views = [socket.receive_json()["view"] for _ in range(3)]
    assert [view["last"]["kind"] for view in views] == ["set_position", "roll", "play"]


def test_what_does_not_exist_is_said_plainly(client):
    assert "There is no such match" in client.get("/matches/gone").text
    assert client.get("/matches/gone").status_code == client.get("/nowhere").status_code == 404
    with socket_of(client, "gone") as socket:
        assert socket.receive_json() == {"trouble": "There is no such match."}


def test_the_dice_page_shows_a_hash_until_the_game_ends_then_the_seed(client, store):
    record = stored_match(store, placed(), Double(), seats=FRIENDS)
    seed, path = record.seeds[1], f"/matches/{record.id}/dice"
    assert hashlib.sha256(seed).hexdigest() in client.get(path).text
    assert seed.hex() not in client.get(path).text
    client.post(f"/api/matches/{record.id}/actions", json={"version": 2, "verb": "pass"})
    assert seed.hex() in client.get(path).text
    assert store.load(record.id).seeds[2].hex() not in client.get(path).text


def test_the_language_is_the_switchs_then_the_options_then_the_browsers(tables, client):
    french = {"accept-language": "fr-FR,fr;q=0.9"}
    assert '<html lang="fr"' in client.get("/", headers=french).text
    forced = TestClient(create_app(App(tables), Site(language="en")), base_url="http://localhost")
    assert '<html lang="en"' in forced.get("/", headers=french).text
    switched = forced.get("/language/fr?back=/rules")
    assert (switched.url.path, "Les règles du" in switched.text) == ("/rules", True)


@pytest.mark.parametrize("back", ["//other.test", "https://other.test", "/\\other.test", "/\t/x"])
def test_the_language_switch_only_leads_back_to_our_pages(client, back):
    response = client.get("/language/fr", params={"back": back}, follow_redirects=False)
    assert response.headers["location"] == "/"


@pytest.mark.parametrize(
    ("listening", "host", "status"),
    [
        ("127.0.0.1", "localhost:2415", 200),
        ("127.0.0.1", "[::1]:2415", 200),
        ("127.0.0.1", "other.test:2415", 403),
        ("127.0.0.1", "localhost.other.test", 403),
        ("127.0.0.1", "192.0.2.7:2415", 403),
        ("127.0.0.1", "[", 403),
        ("0.0.0.0", "192.0.2.7:2415", 200),
        ("0.0.0.0", "other.test", 403),
        ("club.test", "club.test:2415", 200),
    ],
)
def test_the_host_header_is_checked(tables, listening, host, status):
    client = TestClient(create_app(App(tables), Site(host=listening)))
    assert client.get("/rules", headers={"host": host}).status_code == status


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:9999", "null"])
def test_another_sites_page_can_neither_act_nor_listen(client, store, origin):
    record, headers = stored_match(store, placed()), {"origin": origin}
    assert client.post(f"/matches/{record.id}/delete", headers=headers).status_code == 403
    assert store.load(record.id) is not None
    with (
        pytest.raises(WebSocketDisconnect),
        socket_of(client, record.id, headers=headers),
    ):
        pass


def test_pages_forbid_foreign_and_inline_code(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_an_oversized_message_is_refused(client):
    assert client.post("/matches", content=b"x" * 70_000).status_code == 413
