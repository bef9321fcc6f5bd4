"""The routes of the transcription screen."""

import pytest

from videau.app.table import Advisor, Tables


@pytest.fixture(scope="module")
def advisor():
    advisor = Advisor()
    advisor.start()
    return advisor


@pytest.fixture
def tables(store, advisor):
    return Tables(store, advisor)


class Screen:
    def __init__(self, client, **setup):
        self.client, self.page = client, client.post("/transcribe", data=setup)
        self.path = self.page.url.path
        self.api = self.path.replace("/transcribe", "/api/transcripts")
        self.view = client.post(f"{self.api}/show", json={}).json()

    def send(self, verb, **fields):
        asked = {"verb": verb, "at": self.view["at"], "revision": self.view["revision"]} | fields
        answer = self.client.post(f"{self.api}/type", json=asked)
        self.view = answer.json() if answer.is_success else self.view
        return answer.json()


def test_a_match_is_set_up_typed_saved_and_opened_again(client):
    screen = Screen(client, white="<b>Ann", black="Bob", length=1, event="Open", bottom="black")
    assert "<b>Ann" not in screen.page.text + client.get("/transcribe").text
    assert screen.path in client.get("/transcribe").text
    view = screen.send("roll", dice=[3, 1])
    assert (view["choosing"], view["plays"][0]["text"]) == (True, "8/5 6/5")
    assert (len(view["plays"]), view["scene"]["bottom"]) == (16, "black")
    screen.send("play", text="8/5 6/5")
    assert screen.send("resign", side=1)["won"]
    saved = client.post(f"{screen.api}/finish", json={"revision": 3}).json()["address"]
    assert client.get(saved).status_code == 200
    again = client.post(saved.replace("review", "correct"))
    assert "8/5 6/5" in again.text
    assert client.post(f"{again.url.path}/delete").url.path == "/transcribe"
    assert client.get(again.url.path).status_code == 404


def test_a_draft_is_listed_with_its_round_and_day_in_words(client):
    Screen(client, round="3", date="2025-03-14")
    listed = client.get("/transcribe").text
    assert ("round 3" in listed, "March 14, 2025" in listed) == (True, True)


def test_the_refusals_that_the_script_acts_on_have_their_codes(client):
    screen = Screen(client)
    screen.send("roll", dice=[3, 1])
    assert screen.send("play", text="8/4 6/5")["code"] == "recordable"
    assert screen.send("play", text="8/5 6/5", revision=0)["code"] == "stale"
    assert "is not a play" in screen.send("play", text="hello")["message"]
    assert "15" in screen.send("board", checkers=[[1] * 26, [0] * 26])["message"]
    tried = {"at": [0, 0], "moves": [], "from": 13, "to": 12}
    assert client.post(f"{screen.api}/why", json=tried).json()["code"] == "point_closed"


def test_every_spot_of_a_draft_full_of_misfits_can_be_shown(client):
    screen = Screen(client, length=2)
    for text in ("31 8/5 6/5", "64 24/14", "double", "pass", "13 8/5 6/5", "42 8/4 6/4"):
        screen.send(text) if text.isalpha() else screen.send("play", text=text)
    screen.send("resign", at=[0, 1], side=1, value=2)
    assert screen.view["misfits"] == "4 turns to check"
    seen, at = [], [0, 0]
    while not seen or at != seen[-1]["at"]:
        seen.append(client.post(f"{screen.api}/show", json={"at": at}).json())
        at = seen[-1]["next"]
    assert [bool(view["misfit"]) for view in seen] == [0, 0, 1, 1, 1, 0, 1, 0, 0]
    assert [view["previous"] for view in seen[1:]] == [view["at"] for view in seen[:-1]]


def test_the_set_up_can_be_changed_but_not_from_a_stale_page(client):
    screen = Screen(client, white="Ann")
    assert 'value="Ann"' in client.get(f"{screen.path}/setup").text
    assert "Eve" in client.post(f"{screen.path}/setup", data={"white": "Eve", "revision": 0}).text
    assert "another tab" in client.post(f"{screen.path}/setup", data={"revision": 0}).text


def test_a_guest_sees_no_draft_of_the_owner(client, visitors):
    screen, guest = Screen(client), visitors.guest()
    assert screen.path not in guest.get("/transcribe").text
    assert guest.get(screen.path).status_code == 404
    assert guest.post(f"{screen.api}/show", json={}).status_code == 404
