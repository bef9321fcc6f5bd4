"""Past each limit a guest is refused at once, and the others go on."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from app.table.stand_ins import linked_match, placed, stored_match
from pages.samples import mat
from pages.visitors import Visitors, id_of, socket_of

from videau.server.limits import Limits, Rate
from videau.server.site import Site
from videau.store import StoreError

NEVER = 0.001  # a second, so that nothing comes back during a test


@pytest.fixture
def limited(tables):
    with ExitStack() as stack:
        yield lambda **limits: stack.enter_context(Visitors(tables, Site(limits=Limits(**limits))))


def statuses(client, count, path="/api/engine"):
    return [client.get(path).status_code for _ in range(count)]


def test_requests(limited):
    visitors = limited(requests=Rate(NEVER, 3))
    greedy = visitors.stranger()
    assert statuses(greedy, 4) == [200, 200, 200, 429]
    refused = greedy.get("/api/engine")
    assert int(refused.headers["retry-after"]) == refused.json()["wait"] > 0
    assert "Too many requests" in greedy.get("/").text
    assert statuses(visitors.stranger(), 3) + statuses(visitors.owner(), 5) == [200] * 8


def test_throwing_cookies_away_gains_only_the_share_of_one_address(limited):
    visitors = limited(requests=Rate(NEVER, 2), crowd=2)
    answers = [statuses(visitors.stranger("192.0.2.1"), 1)[0] for _ in range(5)]
    assert answers + statuses(visitors.stranger("192.0.2.2"), 1) == [200] * 4 + [429, 200]


def test_messages_on_a_socket_count_as_requests(limited, store):
    guest = limited(requests=Rate(NEVER, 3)).guest()
    with socket_of(guest, linked_match(store, placed()).id) as socket:
        socket.receive_json()
        socket.send_text("{}")
        assert socket.receive_text() == "{}"
        socket.send_text("{}")
        assert "Too many requests" in socket.receive_json()["trouble"]


def test_engine_work_does_not_stop_play(limited, store):
    guest = limited(work=Rate(NEVER, 1)).guest()
    path = guest.post("/matches", data={"opponent": "friend"}).url.path
    assert "share of the engine" in guest.post(f"/api{path}/hint", json={"version": 0}).text
    assert guest.post(f"/api{path}/actions", json={"verb": "roll", "version": 0}).is_success


@pytest.mark.postgres
def test_open_tables(limited):
    guest = limited(unfinished=2).guest()
    pages = [guest.post("/matches", data={"opponent": "link"}) for _ in range(3)]
    assert [page.status_code for page in pages] == [200, 200, 429]
    assert "You have 2 unfinished matches" in pages[2].text
    guest.post(f"{pages[0].url.path}/delete")
    assert guest.post("/matches").is_success


@pytest.mark.postgres
def test_matches_never_begun_do_not_fill_a_guests_room(limited, store):
    guest = limited(matches=1).guest()
    yesterday = datetime.now(UTC) - timedelta(days=1)
    stored_match(store, owner=id_of(guest), created=yesterday)
    assert [guest.post("/matches").status_code for _ in range(2)] == [200, 429]


def test_sockets_and_spectators_who_never_keep_a_player_out(limited, store):
    visitors = limited(sockets=1, spectators=1)
    ann, first, second = (visitors.guest() for _ in range(3))
    match_id, other = (linked_match(store, placed(), white=id_of(ann)).id for _ in range(2))
    with socket_of(first, match_id) as watching:
        watching.receive_json()
        for person, at, word in ((first, other, "boards"), (second, match_id, "spectators")):
            with socket_of(person, at) as socket:
                assert word in socket.receive_json()["trouble"]
        with socket_of(ann, match_id) as socket:
            assert socket.receive_json()["view"]["you"] == "white"


def test_uploads(limited):
    def upload(client, content):
        return client.post("/api/import?name=a.mat", content=content)

    visitors = limited(upload_bytes=2**20, matches=1)
    guest = visitors.guest()
    for content in (bytes(2**20 + 1), iter([bytes(2**20), b"x"])):
        assert "1 MB" in upload(guest, content).json()["message"].replace("\u00a0", " ")
    assert upload(guest, mat()).json()[0]["status"] == "added"
    assert "its limit" in upload(guest, mat(play="13/9")).json()[0]["text"]


def test_health_says_whether_the_database_answers(visitors, store, monkeypatch):
    def fail():
        raise StoreError("gone")

    monitor = visitors.stranger()
    answer = monitor.get("/health")
    assert (answer.json()["status"], "set-cookie" in answer.headers) == ("ok", False)
    assert monitor.head("/health").is_success
    monkeypatch.setattr(store, "check", fail)
    assert monitor.get("/health").status_code == 503
