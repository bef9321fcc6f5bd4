"""Saving positions, and the notebook's page."""

from dataclasses import replace

from app.histories import imported, stored

from videau.formats import Situation, read_match
from videau.pages.shared.analysis_link import link
from videau.rules import Roll

OPENING = "/analysis?id=XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10&rules=match"


def save(client, **fields):
    return client.post("/api/notes/save", json={"link": OPENING, "text": "", "tags": ""} | fields)


def notes_at(client, link=OPENING):
    return client.post("/api/notes/at", json={"link": link}).json()["notes"]


def test_a_note_is_saved_edited_and_removed_by_its_owner_alone(visitors):
    ann, bob = visitors.guest(), visitors.guest()
    note = save(ann, text="Point 5", tags="Ouverture, #ouverture, à revoir").json()
    assert (note["text"], note["tags"]) == ("Point 5", ["à revoir", "Ouverture"])
    edit = {"id": note["id"], "version": note["version"]}
    assert notes_at(bob) == bob.post("/api/notes/tags").json() == []
    save(bob, text="mine now", **edit)
    bob.post(f"/api/notes/{note['id']}/remove")
    assert notes_at(ann) == [note]
    save(ann, text="Always", **edit)
    assert [(each["text"], each["tags"]) for each in notes_at(ann)] == [("Always", [])]
    ann.post(f"/api/notes/{note['id']}/remove")
    assert notes_at(ann) == []


def test_the_notebook_lists_searches_and_escapes(client):
    assert "Nothing is saved yet" in client.get("/notebook").text
    save(client, text="<script>x</script>' onclick='y", tags="a&b <i>")
    page = client.get("/notebook", params={"tag": "A&B <I>", "q": "SCRIPT"}).text
    assert ("<script>x" in page, "<i>" in page, "' onclick" in page) == (False,) * 3
    assert "White to play 3" in page
    assert "/play?id=XGID=-b----E-C" in page
    assert "/drills/set?tag=a%26b+%3Ci%3E" in page
    assert "No note matches" in client.get("/notebook?q=absent%00").text
    assert client.get("/notebook?page=9").url.query == b""


def test_the_text_pasted_with_an_id_is_kept_once(client, shared):
    text = (shared / "cases" / "id-with-comment.txt").read_text("utf-8")
    xgid = text.split()[0]
    assert client.post("/api/notes/pasted", json={"text": xgid}).json() is False
    client.post("/api/notes/pasted", json={"text": text})
    (note,) = notes_at(client, xgid)
    assert note["text"].endswith("A revoir avant le tournoi.")
    save(client, link=xgid, id=note["id"], version=note["version"], text="Seen")
    client.post("/api/notes/pasted", json={"text": text})
    assert [each["text"] for each in notes_at(client, xgid)] == ["Seen"]


def test_a_comment_opens_on_its_decision_for_its_owner_alone(visitors, client, store, shared):
    imported(store, (shared / "matches" / "public" / "xg-04.xg").read_bytes())
    (record,) = stored(store)
    decisions = client.post(f"/api/matches/{record.id}/notes/1").json()["decisions"]
    action, found = min(decisions.items(), key=lambda each: int(each[0]))
    (note,) = found["notes"]
    assert note["text"] == "coup assez difficile"
    opened = client.get(f"/notebook/{note['id']}", follow_redirects=False)
    assert opened.headers["location"] == f"/matches/{record.id}/review?game=1&action={action}"
    guest = visitors.guest()
    assert guest.get(f"/notebook/{note['id']}").status_code == 404
    assert guest.post(f"/api/matches/{record.id}/notes/1").status_code == 404


def test_a_rollout_is_credited_to_its_program_with_its_trials(client, store, shared):
    data = (shared / "matches" / "public" / "xgp-01.xgp").read_bytes()
    imported(store, data)
    position = Situation.of(read_match(data).match.game)
    for each in (position, replace(position, doubled=True), replace(position, dice=Roll(2, 1))):
        (rollout,) = client.post("/api/notes/at", json={"link": link(each)}).json()["rollouts"]
        assert rollout["title"] == "Rollout of the cube by eXtreme Gammon 2.10"
    take = {name: " ".join(text.split()) for name, text in rollout["rows"][1].items()}
    assert (take["name"], take["equity"]) == ("Double, take", "+1.092 ± 0.002")
    assert take["details"].startswith("1296 trials · wins 75.8%")
