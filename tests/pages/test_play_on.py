import html
import re

import pytest

from videau.formats import Situation, parse_id
from videau.pages.shared.analysis_link import read_pasted
from videau.pages.shared.play_link import play_link

DOUBLED = parse_id("XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:1:D:2:3:0:7:10")


def test_the_form_offers_the_side_that_decides_and_starts_the_match(client, store):
    page = client.get(play_link(DOUBLED)).text
    assert "White doubles to 2." in page
    assert re.search('name="side" value="black" required checked', page)
    action = html.unescape(re.search('action="(/play[^"]+)"', page)[1])
    started = client.post(action, data={"side": "black", "level": 4})
    record = store.load(started.url.path.split("/")[-1])
    assert (Situation.of(record.match.game), record.seats[0].level) == (DOUBLED, 4)
    assert "Start again from the position" in started.text
    for screen in "dice", "replay":
        assert client.get(f"{started.url.path}/{screen}").status_code == 200


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("id=XGID=-------------------bbc----:0:0:1:00:0:0:0:0:10", "The game is over"),
        ("id=XGID=-OO----------------bbc----:0:0:1:00:0:0:0:0:10", "30 checkers"),
        ("id=nonsense", "neither an XGID"),
    ],
)
def test_a_position_that_cannot_be_played_is_explained(client, query, cause):
    form = {"side": "white", "level": 1}
    for answer in client.get(f"/play?{query}"), client.post(f"/play?{query}", data=form):
        assert (answer.status_code, cause in answer.text) == (422, True)


def test_nackgammon_is_folded_away_until_it_has_been_chosen(client):
    assert '<details id="variant" >' in client.get("/new").text
    invitation = client.post("/matches", data={"opponent": "link", "nackgammon": "on"})
    assert "Nackgammon" in invitation.text
    assert '<details id="variant" open>' in client.get("/new").text


def test_the_position_at_a_table_can_be_saved_but_not_in_a_match_by_link(client):
    path = client.post(play_link(DOUBLED), data={"side": "black", "level": 1}).url.path
    spot = client.post(f"/api{path}/spot", json={"version": 3}).json()
    assert (read_pasted(spot["link"]), spot["game"], spot["action"]) == (DOUBLED, 1, 2)
    client.post("/api/notes/save", json=spot | {"text": "", "tags": ""})
    assert f'href="{html.escape(play_link(DOUBLED))}"' in client.get("/notebook").text
    path = client.post("/matches", data={"opponent": "link"}).url.path
    assert client.post(f"/api{path}/spot", json={"version": 0}).status_code == 403
