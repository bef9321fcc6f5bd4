"""Match files in and out of the app."""

import json
import re
from collections import Counter
from contextlib import closing

import pytest
from app.histories import outcomes
from app.table.stand_ins import placed, stored_match
from pages.samples import mat

from videau.formats import read_match
from videau.locale import translator
from videau.pages.replay import view as replay
from videau.records import LOCAL
from videau.rules import Double, MakePlay, Pass, RollDice, Side
from videau.store import Store

SHORT_GAME = (RollDice((3, 1)), MakePlay([(8, 5), (6, 5)]), Double(), Pass())


def upload(client, data, name="match.mat"):
    return client.post("/api/import", params={"name": name}, content=data).json()


def frames(client, match_id, game=1):
    page = client.get(f"/matches/{match_id}/replay", params={"game": game})
    return json.loads(re.search(r'id="frames">(.*?)</script>', page.text, re.S)[1])


def test_a_match_imported_twice_is_stored_once(client, store):
    assert upload(client, mat())[0]["status"] == "added"
    assert upload(client, mat().decode().encode("utf-16"), "copy.txt")[0]["status"] == "known"
    assert len(store.summaries(LOCAL)) == 1


@pytest.mark.parametrize(
    ("name", "xgid", "dice"),
    [
        ("xgp-01.xgp", "XGID=-BBCBBB--A----b-A----abcg-:1:-1:-1:00:0:1:0:5:10", []),
        ("xgp-02.xgp", "XGID=-a----EBC---fC---b-dbA--A-:0:0:1:65:0:0:1:0:10", [6, 5]),
    ],
)
def test_a_position_file_leads_to_its_position(client, shared, name, xgid, dice):
    (line,) = upload(client, (shared / "matches" / "public" / name).read_bytes(), name)
    shown = frames(client, line["id"])
    assert all(xgid.split(":")[0] in frame["analysis"] for frame in shown)
    assert xgid in shown[-1]["analysis"]
    assert [die["value"] for die in shown[-1]["scene"]["dice"]] == dice
    review = client.get(f"/matches/{line['id']}/review", follow_redirects=False)
    assert review.headers["location"] == shown[-1]["analysis"]


def test_an_unreadable_file_is_refused_with_its_cause(client, store):
    (line,) = upload(client, b"a shopping list", "list.txt")
    assert (line["file"], line["status"]) == ("list.txt", "refused")
    assert "not a match file" in line["text"]


def test_the_user_is_asked_who_they_are_only_once(client, store):
    (first,) = upload(client, mat())
    assert first["strangers"] == ["Ann", "Bob"]
    client.post("/api/import/claim", json={"names": ["Bob"]})
    (second,) = upload(client, mat("BOB", "Cy"))
    assert second["strangers"] == []
    assert [seat.owner for seat in store.load(first["id"]).seats] == [None, LOCAL]
    assert [seat.owner for seat in store.load(second["id"]).seats] == [LOCAL, None]
    assert frames(client, first["id"])[0]["scene"]["bottom"] == "black"


@pytest.mark.postgres
def test_a_wrong_claim_is_put_right_without_importing_again(client, store):
    (line,) = upload(client, mat("Ann", "Bob"))
    client.post("/api/import/claim", json={"names": ["Bob"]})
    assert client.post("/api/import/names").json() == [["Bob", True], ["Ann", False]]
    client.post("/api/import/claim", json={"names": ["Ann"], "others": ["BOB"]})
    assert [seat.owner for seat in store.load(line["id"]).seats] == [LOCAL, None]
    client.post("/api/import/claim", json={"names": [], "others": ["Ann", "Bob"]})
    assert client.post("/api/import/names").json() == [["Ann", False], ["Bob", False]]
    assert upload(client, mat("Bob", "Cy"))[0]["strangers"] == ["Bob", "Cy"]


def test_an_illegal_recorded_play_is_marked_and_the_replay_goes_on(client):
    (line,) = upload(client, mat(play="13/9 6/5"))
    assert "1 flaw marked" in line["text"]
    start, illegal, reply, *_ = frames(client, line["id"])
    assert (start["flaws"], reply["flaws"]) == ([], [])
    assert "Illegal play" in illegal["flaws"][0]
    assert reply["scene"]["checkers"]["white"][9] == 1


def test_a_replay_speaks_to_the_player_as_the_game_did(client, store):
    said = [frame["said"] for frame in frames(client, stored_match(store, *SHORT_GAME).id)]
    assert said[1:3] == ["You play 3-1: 8/5 6/5.", "The computer doubles to 2."]


@pytest.mark.parametrize("to", ["json", "mat", "sgf"])
def test_an_exported_match_reads_back_and_is_known_as_ours(client, store, to):
    record = stored_match(store, *SHORT_GAME)
    response = client.get(f"/matches/{record.id}/export", params={"to": to})
    assert response.headers["content-disposition"].endswith(f"Player-Videau1.{to}")
    assert read_match(response.content).match.score == (0, 1)
    assert upload(client, response.content)[0]["status"] == "known"


def test_a_format_that_cannot_hold_a_match_says_so(client, store):
    record = stored_match(store, placed("-A-----------------o------"))
    assert "no classic scoring" in client.get(f"/matches/{record.id}/replay").text


def test_everything_can_be_exported_and_imported_elsewhere(client, store, tmp_path):
    played = [stored_match(store, *SHORT_GAME), stored_match(store, RollDice((6, 5)))]
    upload(client, mat())
    archive = client.get("/export?to=json").content
    assert [line["status"] for line in upload(client, archive)] == ["known"] * 3
    with closing(Store.open(tmp_path / "elsewhere")) as elsewhere:
        arrived = [elsewhere.load(each.match.id).match for each in outcomes(elsewhere, archive)]
    assert arrived == [*(record.match for record in played), read_match(mat()).match]


def test_every_real_file_imports_and_replays_to_its_last_board(client, store, shared):
    statuses = Counter()
    for path in sorted((shared / "matches" / "public").iterdir()):
        line, *notes = upload(client, path.read_bytes(), path.name)
        assert all(note["text"].startswith("Notes added") for note in notes)
        statuses[line["status"]] += 1
        if line["status"] != "added":
            continue
        record = store.load(line["id"])
        games = record.match.games
        shown = [replay.frames(translator("fr"), record, n, Side.WHITE) for n in range(len(games))]
        assert sum(len(frame["flaws"]) for game in shown for frame in game) == len(record.marks)
        last = games[-1].position_for(Side.WHITE)
        assert shown[-1][-1]["scene"]["checkers"]["white"] == last.mover
    assert statuses == {"added": 30, "known": 7}  # Seven are a match already met in another form.
