"""Recovery links, the owner's sessions, and signing out."""

import re
import time
from contextlib import ExitStack, closing

import pytest
from app.table.stand_ins import PlainComputer, linked_match, placed, stored_match
from pages.visitors import Visitors, id_of, socket_of
from starlette.websockets import WebSocketDisconnect

from videau.app.table import Tables
from videau.records import LOCAL, Seat
from videau.rules import Double, Pass, Rules, Side
from videau.server.identity import GUEST_COOKIE, owner_cookie
from videau.server.site import Site
from videau.store import Store, schema
from videau.store.lessons import note_solved, solved


def own_match(store, visitor):
    return stored_match(store, placed(), owner=visitor, seats=(Seat(owner=visitor), Seat(level=1)))


def link_of(guest):
    return re.search(r"/recover#([\w-]+)", guest.post("/api/account/link").json()["html"])[1]


def recovered(visitors, link):
    phone = visitors.guest()
    phone.post("/recover", data={"key": link}).raise_for_status()
    return phone


def sees(browser, record):
    return record.id in browser.get("/matches").text


def with_cookie(visitors, name, value):
    browser = visitors.stranger()
    browser.cookies.set(name, value, domain="127.0.0.1")
    return browser


@pytest.mark.postgres
def test_one_link_opens_all_that_a_guest_has_played_and_will_play(visitors, store):
    ann, bob = visitors.guest(), visitors.guest()
    link, alone = link_of(ann), own_match(store, id_of(ann))
    ended = (placed(), Double(), Pass())
    first = linked_match(store, *ended, rules=Rules.match(2), white=id_of(ann), black=id_of(bob))
    phone = recovered(visitors, f" http://club.test/recover#{link}\n")
    assert [sees(each, record) for each in (ann, phone) for record in (alone, first)] == [True] * 4
    assert not sees(bob, alone)
    later = own_match(store, id_of(ann))
    assert sees(phone, later)
    request = {"verb": "double", "version": 1}
    phone.post(f"/api/matches/{later.id}/actions", json=request).raise_for_status()
    with store.transaction() as connection:
        rows = str([connection.execute(t.select()).all() for t in schema.metadata.sorted_tables])
    assert (link in rows, phone.cookies[GUEST_COOKIE] in rows) == (False, False)


def test_the_link_reaches_a_rematch(visitors, store):
    ann, bob = visitors.guest(), visitors.guest()
    link, ended = link_of(ann), (placed(cube=2, cube_owner=Side.WHITE), Double(), Pass())
    first = linked_match(store, *ended, rules=Rules.match(2), white=id_of(ann), black=id_of(bob))
    for player in (bob, ann):
        path = player.post(f"/matches/{first.id}/rematch").url.path
    assert path != f"/matches/{first.id}"
    recovered(visitors, link).post(f"/api{path}/key").raise_for_status()


def test_the_link_is_offered_once_there_is_something_to_lose(visitors, store):
    ann, offer = visitors.guest(), "Get a recovery link"
    assert offer not in ann.get("/").text
    note_solved(store, id_of(ann), "cube/1")
    own_match(store, LOCAL)
    assert (offer in ann.get("/").text, offer in visitors.owner().get("/").text) == (True, False)
    link_of(ann)
    assert offer not in ann.get("/").text


@pytest.mark.postgres
def test_what_a_browser_played_before_it_recovered_joins_the_history(visitors, store):
    ann, phone = visitors.guest(), visitors.guest()
    record = own_match(store, id_of(phone))
    note_solved(store, id_of(phone), "cube/1")
    phone.post("/recover", data={"key": link_of(ann), "apart": "on"})
    assert (sees(ann, record), sees(phone, record)) == (True, True)
    assert solved(store, id_of(ann)) == {"cube/1"}


@pytest.mark.parametrize("page", ["/recover", "/owner"])
def test_on_a_shared_device_a_history_with_its_own_link_stays_apart(visitors, store, site, page):
    ann, bob = visitors.guest(), visitors.guest()
    bobs, link = own_match(store, id_of(bob)), link_of(bob)
    form = bob.get(page).text
    assert ('name="apart" checked' in form, "data-at-once" in form) == (True, False)
    key = link_of(ann) if page == "/recover" else site.owner_key
    bob.post(page, data={"key": key, "apart": "on"}).raise_for_status()
    assert (sees(bob, bobs), sees(recovered(visitors, link), bobs)) == (False, True)


def test_a_guests_link_never_comes_to_open_the_owners_games(visitors, store, site):
    ann, record = visitors.guest(), own_match(store, LOCAL)
    phone = recovered(visitors, link := link_of(ann))
    ann.post("/owner", data={"key": site.owner_key})
    assert (sees(ann, record), sees(phone, record)) == (True, False)
    assert phone.post("/recover", data={"key": link}).status_code == 403
    assert ann.post("/api/account/link").status_code == 422


@pytest.mark.postgres
def test_a_link_ends_when_it_is_replaced_or_its_history_is_deleted(visitors):
    ann = visitors.guest()
    first, second = link_of(ann), link_of(ann)
    assert visitors.guest().post("/recover", data={"key": first}).status_code == 403
    recovered(visitors, second).post("/forget")
    assert visitors.guest().post("/recover", data={"key": second}).status_code == 403


@pytest.mark.parametrize("page", ["/recover", "/owner"])
@pytest.mark.parametrize("key", ["", "x" * 43, "é" * 5000])
def test_a_wrong_key_leaves_the_field_to_try_again(visitors, page, key):
    answer = visitors.guest().post(page, data={"key": key})
    assert answer.status_code == 403
    assert 'name="key"' in answer.text
    assert 'role="alert"' in answer.text


def test_a_guest_signs_out_only_with_a_way_back_and_the_cookie_is_then_dead(visitors, store):
    ann = visitors.guest()
    record = own_match(store, id_of(ann))
    assert (ann.post("/sign-out").status_code, sees(ann, record)) == (422, True)
    phone = recovered(visitors, link := link_of(ann))
    for browser in (ann, phone):
        copy = with_cookie(visitors, GUEST_COOKIE, browser.cookies[GUEST_COOKIE])
        assert sees(copy, record)
        browser.post("/sign-out").raise_for_status()
        assert (sees(browser, record), sees(copy, record)) == (False, False)
    assert sees(recovered(visitors, link), record)


@pytest.mark.postgres
def test_a_lost_phone_is_signed_out_from_another_device(visitors, store):
    first = visitors.guest()
    record, link = own_match(store, id_of(first)), link_of(first)
    second, third = recovered(visitors, link), recovered(visitors, link)
    third.post("/sign-out/others").raise_for_status()
    assert [sees(each, record) for each in (first, second, third)] == [False, False, True]


def test_the_owners_cookie_is_not_the_key_and_dies_at_sign_out(visitors, store, site):
    record, laptop, phone = own_match(store, LOCAL), visitors.owner(), visitors.owner()
    token = phone.cookies[owner_cookie(site)]
    assert token not in (site.owner_key, laptop.cookies[owner_cookie(site)])
    assert visitors.guest().post("/owner", data={"key": token}).status_code == 403
    copy = with_cookie(visitors, owner_cookie(site), token)
    phone.post("/sign-out").raise_for_status()
    assert [sees(each, record) for each in (laptop, phone, copy)] == [True, False, False]


def test_a_cookie_of_the_first_release_is_swapped_for_a_session(visitors, store, site):
    record, name = own_match(store, LOCAL), owner_cookie(site)
    laptop, away = (with_cookie(visitors, name, site.owner_key) for _ in range(2))
    assert sees(laptop, record)
    assert laptop.cookies[name] != site.owner_key
    laptop.post("/sign-out/others").raise_for_status()
    assert (sees(laptop, record), sees(away, record)) == (True, False)


def test_a_new_key_ends_the_sessions_of_the_old(visitors, tables, store, site):
    record, token = own_match(store, LOCAL), visitors.owner().cookies[owner_cookie(site)]
    with Visitors(tables, rekeyed := Site()) as later:
        for name in (owner_cookie(rekeyed), GUEST_COOKIE):
            assert not sees(with_cookie(later, name, token), record)


def test_an_open_board_is_no_longer_obeyed_once_its_browser_is_signed_out(visitors, store):
    record, laptop, phone = own_match(store, LOCAL), visitors.owner(), visitors.owner()
    with socket_of(phone, record.id) as lost, socket_of(laptop, record.id) as kept:
        assert all("view" in each.receive_json() for each in (lost, kept))
        laptop.post("/sign-out/others")
        lost.send_json({"verb": "double", "version": 1})
        with pytest.raises(WebSocketDisconnect):
            lost.receive_json()
        kept.send_json({})
        assert kept.receive_json() == {}
    assert store.load(record.id).version == 1


def test_a_sign_out_reaches_the_boards_of_another_server(cluster):
    address, site = cluster.new_database(), Site()
    with ExitStack() as stack:
        stores = [stack.enter_context(closing(Store.open(address))) for _ in range(2)]
        one, other = (Tables(store, PlainComputer()) for store in stores)
        laptop, phone = (stack.enter_context(Visitors(each, site)).owner() for each in (one, other))
        while min(one.peers.sign_outs, other.peers.sign_outs) < 2:  # Each line is being opened.
            time.sleep(0.01)
        socket = stack.enter_context(socket_of(phone, own_match(stores[0], LOCAL).id))
        socket.receive_json()
        heard = other.peers.sign_outs
        laptop.post("/sign-out/others")
        while other.peers.sign_outs == heard:
            time.sleep(0.01)
        socket.send_json({})
        with pytest.raises(WebSocketDisconnect):
            socket.receive_json()
