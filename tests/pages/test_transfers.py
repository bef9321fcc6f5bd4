"""Long imports and exports: their progress, their cost and their end."""

import asyncio
import time

import pytest
import sqlalchemy as sa
from app.histories import zipped
from app.table.stand_ins import linked_match, placed, stored_match
from pages.samples import mat
from pages.visitors import Visitors, id_of

from videau.app import transfers, work
from videau.app.allowance import UNIT_SECONDS
from videau.formats import Format
from videau.records import LOCAL
from videau.rules import Double, Pass, Rules
from videau.server.limits import Limits, Rate
from videau.server.site import Site


@pytest.fixture
def database(tmp_path):
    return tmp_path


@pytest.fixture
def poor(tables, monkeypatch):
    """A guest who can pay for the request and for five steps, which cost a unit each."""

    async def dear(call):
        return await work.blocking(call), UNIT_SECONDS

    monkeypatch.setattr(work, "timed", dear)
    with Visitors(tables, Site(limits=Limits(work=Rate(0.001, 6)))) as visitors:
        yield visitors


def many(count):
    return zipped({f"{n}.mat": mat(f"P{n}") for n in range(count)})


def report(client, **options):
    while True:
        answer = client.post("/api/import/progress", params={"report": True} | options).json()
        if answer["ended"]:
            return answer


def test_a_guests_zip_may_hold_more_than_500_and_is_followed_to_its_report(visitors, store):
    guest = visitors.guest()
    assert guest.post("/api/import?name=a.zip&background=1", content=many(501)).json() == []
    assert visitors.guest().post("/api/import/progress").json() is None
    ended = report(guest)
    assert (ended["done"], len(ended["lines"]), store.count(id_of(guest))) == (501, 501, 501)


def test_a_zip_is_charged_for_each_step_while_others_go_on_and_it_can_be_stopped(poor, store):
    guest, other = poor.guest(), poor.guest()
    guest.post("/api/import?name=a.zip&background=1", content=many(20))
    while store.count(id_of(guest)) < 6:
        guest.post("/api/import/progress")
    assert other.post("/api/import?name=a", content=mat()).json()[0]["status"] == "added"
    *added, last = report(guest, stop=True)["lines"]
    assert (len(added), store.count(id_of(guest))) == (6, 6)
    assert "Stopped before the end" in last["text"]


def test_an_import_that_no_page_follows_stops(poor, store, monkeypatch):
    monkeypatch.setattr(transfers, "PATIENCE", 0.05)
    guest = poor.guest()
    guest.post("/api/import?name=a.zip&background=1", content=many(20))
    job = guest.app.state.app.transfers._uploads[id_of(guest)]
    while not job.task.done():
        time.sleep(0.01)
    assert store.count(id_of(guest)) <= 6


@pytest.mark.anyio
async def test_an_export_stops_with_its_download(store):
    for _ in range(5):
        stored_match(store, placed())
    moving = transfers.Transfers(store)
    chunks = await moving.download(LOCAL, Format.JSON, ticket="1")
    await anext(chunks)
    await asyncio.sleep(0.05)
    await chunks.aclose()
    job = await moving.follow_download(LOCAL, "1")
    assert (job.progress.done, job.ended, job.whole) == (1, True, False)


def test_on_a_full_disk_an_import_says_how_many_it_stored(client, store):
    def fill(connection):
        if store_pages[0]:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {store_pages[0]}")

    with store.transaction() as connection:
        store_pages = [connection.exec_driver_sql("PRAGMA page_count").scalar() + 6]
    sa.event.listen(store._engine, "begin", fill)
    *added, last = client.post("/api/import?name=a.zip", content=many(99)).json()
    assert 0 < len(added) == store.count(LOCAL) < 99
    assert f"(database or disk is full). Matches stored before it: {len(added)}." in last["text"]
    store_pages[0] = 10**6
    again = client.post("/api/import?name=a.zip", content=many(99)).json()
    assert sum(line["status"] == "added" for line in again) == 99 - len(added)


def test_deleting_stays_on_its_page_for_as_long_as_that_has_a_match(client, store):
    first, second, *_ = (stored_match(store, placed()) for _ in range(27))
    assert client.post(f"/matches/{first.id}/delete?page=2").url.query == b"page=2"
    assert client.post(f"/matches/{second.id}/delete?page=2").url.query == b""


def test_a_rematch_is_listed_once_both_players_want_it(visitors, store):
    ann, bob = visitors.guest(), visitors.guest()
    players = {"white": id_of(ann), "black": id_of(bob)}
    last = linked_match(store, placed(), Double(), Pass(), rules=Rules.match(1), **players)
    for person, count in ((ann, 1), (ann, 1), (bob, 2)):
        person.post(f"/matches/{last.id}/rematch").raise_for_status()
        assert [store.count(each) for each in players.values()] == [count] * 2


def test_a_cancelled_invitation_leaves_a_nameless_trace(visitors, store):
    ann = visitors.guest()
    record = linked_match(store, white=id_of(ann), black=None)
    ann.post(f"/matches/{record.id}/delete")
    left = store.load(record.id)
    assert (left.abandoned, left.seats[0].name, store.count(id_of(ann))) == (True, "", 0)
