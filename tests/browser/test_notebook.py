"""Saving a position, and finding it again."""

import pytest
from app.histories import imported, stored
from app.table.stand_ins import linked_match
from browser.player import SMALL

from videau.records import LOCAL
from videau.rules import RollDice

ID = "XGID=-a-Aa-C-C---eE---b-e--a-BA:0:0:-1:21:1:0:0:11:10"
PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


@pytest.mark.journey
def test_a_saved_position_is_found_edited_and_removed_in_the_notebook(visit):
    player = visit(f"/analysis?id={ID}", size=SMALL)
    page = player.page
    player.press("Save this position")
    page.fill("#note-text", "Équité")
    page.fill("#note-tags", "prime, later")
    player.answer("Save")
    page.locator("#notes").get_by_role("link", name="prime").click()
    player.sees("1 note", "#notebook")
    player.press("Edit")
    page.fill("#note-text", "Hit twice")
    player.answer("Save")
    player.sees("Hit twice", ".saved")
    page.get_by_label("Search your notes").fill("absent")
    player.press("Search")
    player.sees("No note matches", "#notebook")
    page.goto("/notebook?q=TWICE")
    player.press("Delete")
    player.answer("Delete it for good?")
    player.sees("No note matches", "#notebook")


def copies_of(text, page):
    kept = page.context.storage_state()["origins"]
    return sum(text in item["value"] for origin in kept for item in origin["localStorage"])


def test_a_typed_note_outlasts_a_closed_dialog_a_failed_request_and_its_page(visit):
    player = visit(f"/analysis?id={ID}")
    page = player.page
    player.press("Save this position")
    page.keyboard.type("Not to be lost")
    page.keyboard.press("Escape")
    page.route("**/api/notes/save", lambda route: route.abort())
    player.press("Finish your note")
    player.answer("Save")
    player.sees("does not answer", "#note-status")
    page.unroute("**/api/notes/save")
    page.goto("/notebook")
    player.press("Finish your note")
    page.keyboard.press("Control+Enter")
    player.sees("Not to be lost", ".saved")
    assert page.locator("#drafts").is_hidden()


@pytest.mark.parametrize(
    ("address", "buttons", "left"),
    [
        ("/account", ["Sign out this browser"], 0),
        ("/account", ["Sign out all other browsers"], 1),
        ("/matches", ["Delete all my data", "Delete everything"], 0),
        ("/matches", ["Delete all my data", "Cancel"], 1),
    ],
)
def test_an_unsaved_note_goes_with_its_history(visit, site, shared, address, buttons, left):
    imported(site.store, (shared / "matches" / "public" / "xgp-01.xgp").read_bytes())
    player = visit(f"/analysis?id={ID}")
    page = player.page
    player.press("Save this position")
    page.keyboard.type("Private")
    page.goto(address)
    for name in buttons:
        player.press(name)
    assert copies_of("Private", page) == left


def test_an_unsaved_note_follows_a_sign_in_and_goes_with_a_sign_out_from_elsewhere(visit, site):
    player = visit(f"/analysis?id={ID}", guest=True)
    page = player.page
    player.press("Save this position")
    page.keyboard.type("Private")
    page.goto(f"/owner#{site.settings.owner_key}", wait_until="commit")
    page.wait_for_url(f"{site.url.rstrip('/')}/")
    page.goto("/notebook")
    player.sees("Private", "#drafts")
    elsewhere = visit("/account")
    with elsewhere.page.expect_navigation():
        elsewhere.press("Sign out all other browsers")
    page.reload()
    assert copies_of("Private", page) == 0


def test_a_pasted_remark_and_a_file_s_comment_show_with_their_position(visit, site, shared):
    player = visit("/analysis")
    page, text = player.page, (shared / "cases" / "id-with-comment.txt").read_text("utf-8")
    player.ready(page.locator("#pasted")).evaluate(PASTE, text)
    player.sees("A revoir avant le tournoi.", "#notes")
    imported(site.store, (shared / "matches" / "public" / "xg-04.xg").read_bytes())
    page.goto(f"/matches/{stored(site.store)[0].id}/replay")
    page.locator("#frames-list .noted").first.click()
    player.sees("coup assez difficile", "#notes")
    player.press("Edit")
    step = page.url
    page.keyboard.press("Home")
    assert page.url == step


def test_the_replay_of_a_match_by_link_that_is_going_on_saves_no_position(visit, site):
    record = linked_match(site.store, RollDice((3, 1)), white=LOCAL)
    player = visit(f"/matches/{record.id}/replay#1")
    player.sees("Ann")
    assert player.page.locator("#frames-list [aria-current=true]").count() == 1
    assert player.page.locator("#notes").get_attribute("hidden") is not None
