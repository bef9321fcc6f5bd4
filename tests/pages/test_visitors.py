"""Whose data is whose: the owner's, and each guest's."""

import io
import zipfile

import pytest
from app.table.stand_ins import linked_match, placed, stored_match
from pages.visitors import Visitors, id_of, socket_of

from videau.app.archive import PROGRESS_FILE, read_progress
from videau.records import LOCAL, Seat
from videau.rules import VideauError
from videau.server.identity import KEY_FILE, owner_key
from videau.server.site import Site, origin_of
from videau.store import schema
from videau.store.lessons import note_solved, solved


def own_match(store, visitor):
    return stored_match(store, placed(), owner=visitor, seats=(Seat(owner=visitor), Seat(level=1)))


@pytest.mark.parametrize("headers", [{}, {"x-forwarded-for": "127.0.0.1", "host": "localhost"}])
def test_coming_from_loopback_as_through_a_proxy_shows_nothing_of_the_owners(
    visitors, store, headers
):
    record, guest = own_match(store, LOCAL), visitors.guest()
    guest.headers.update(headers)
    assert record.id in visitors.owner().get("/matches").text
    assert record.id not in guest.get("/").text + guest.get("/matches").text
    assert zipfile.ZipFile(io.BytesIO(guest.get("/export?to=json").content)).namelist() == []
    for path in ("", "/dice", "/replay", "/review", "/export?to=mat", "/seat"):
        assert guest.get(f"/matches/{record.id}{path}").status_code == 404
    for path in ("delete", "rematch", "accept", "seat"):
        assert guest.post(f"/matches/{record.id}/{path}").status_code == 404
    with socket_of(guest, record.id) as socket:
        assert socket.receive_json() == {"trouble": "There is no such match."}


def test_only_the_key_makes_an_owner_who_then_keeps_what_they_did_as_a_guest(visitors, store, site):
    guest = visitors.guest()
    record = own_match(store, id_of(guest))
    note_solved(store, id_of(guest), "cube/1")
    assert guest.post("/owner", data={"key": "x" * 43}).status_code == 403
    assert store.summaries(LOCAL) == []
    assert record.id in guest.post("/owner", data={"key": f" {site.owner_key}\n"}).text
    assert store.load(record.id).seats[0].owner == LOCAL
    assert solved(store, LOCAL) == {"cube/1"}


def test_the_key_is_kept_for_its_owner_alone_and_survives_an_editor(tmp_path):
    key, path = owner_key(tmp_path), tmp_path / KEY_FILE
    assert path.stat().st_mode & 0o077 == 0
    path.write_text(f"\ufeff{key}\r\n", encoding="utf-8")
    assert owner_key(tmp_path) == key
    path.write_text("")
    assert len(owner_key(tmp_path)) == 43


@pytest.mark.postgres
def test_a_guest_exports_and_erases_their_own_data_and_nobody_elses(visitors, store):
    ann, bob = visitors.guest(), visitors.guest()
    shared = linked_match(store, placed(), white=id_of(ann), black=id_of(bob))
    for person, exercise in ((ann, "cube/1"), (bob, "cube/2")):
        own_match(store, id_of(person))
        note_solved(store, id_of(person), exercise)
    exported = zipfile.ZipFile(io.BytesIO(ann.get("/export?to=json").content))
    assert list(read_progress(exported.read(PROGRESS_FILE)).lessons) == ["cube/1"]
    assert len(exported.namelist()) == 3
    ann.post("/forget").raise_for_status()
    with store.transaction() as connection:
        rows = str([connection.execute(t.select()).all() for t in schema.metadata.sorted_tables])
    assert (id_of(ann) in rows, "Ann" in rows, "Bob" in rows) == (False, False, True)
    assert len(store.summaries(id_of(bob))) == 2
    assert "has left this match" in bob.get(f"/matches/{shared.id}").text


@pytest.mark.parametrize("url", ["club.test", "https://club test", "https://club.test/videau"])
def test_a_public_address_must_be_that_of_a_whole_site(url):
    assert origin_of(" HTTPS://Club.test:443/ ") == "https://club.test"
    with pytest.raises(VideauError, match="address of a whole site"):
        origin_of(url)


def test_behind_tls_the_cookie_is_secure_and_the_public_name_is_accepted(tables):
    with Visitors(tables, Site(origin="https://club.test")) as visitors:
        headers = {"host": "club.test", "origin": "https://club.test"}
        answer = visitors.stranger().post("/matches", headers=headers, follow_redirects=False)
    assert answer.status_code == 303
    assert answer.headers["set-cookie"].endswith("HttpOnly; SameSite=Lax; Secure")
