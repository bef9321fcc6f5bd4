"""Saving a position, and finding it again."""

import pytest
from app.histories import imported, stored
from browser.player import SMALL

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
    player.press("Remove")
    player.answer("Remove it for good?")
    player.sees("No note matches", "#notebook")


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
