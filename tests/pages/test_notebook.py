"""Saving positions, and the notebook's page."""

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
