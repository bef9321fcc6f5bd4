"""Dropping match files on the app, and replaying them."""

import pytest
from app.histories import zipped
from pages.samples import mat

from videau.formats import read_match

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
MARKUP = "<img src=x>"


@pytest.mark.journey
def test_many_files_are_dropped_at_once_then_replayed_exported_and_deleted(visit):
    player = visit("/matches")
    page, match = player.page, mat(MARKUP, "Bob").decode()
    files = [["<b>notes.txt", "milk"], ["a.mat", match], ["b.mat", match]]
    page.evaluate(DROP, [*files, ["c.mat", mat("Cy", "Bob").decode()]])
    player.sees("Imported: 2. Already there: 1. Refused: 1.", "#imported")
    player.sees("<b>notes.txtThis is not a match file", "#report")
    assert page.locator("#names label").all_inner_texts() == ["Bob", MARKUP, "Cy"]
    page.get_by_label("Bob").check()
    player.press("Save")
    page.wait_for_selector("#claim", state="hidden")

    page.set_input_files("#files", {"name": "d.mat", "mimeType": "", "buffer": mat("Bob", "Di")})
    player.sees("Bob – Di", "#stored")
    assert not page.is_visible("#claim")
    page.click("#open-claim")
    player.sees("Di", "#names")
    assert page.locator("#names label:has(:checked)").all_inner_texts() == ["Bob"]

    page.locator("#stored li", has_text=MARKUP).get_by_role("link", name="Replay").click()
    player.sees("Bob", ".plate.near")
    player.press("Next")
    player.sees(f"{MARKUP} plays 3-1: 8/5 6/5.")
    assert page.locator("main img[src=x]").count() == 0
    page.keyboard.press("End")
    player.sees("wins 1 point")

    player.press("Export")
    page.keyboard.press("Home")  # It is the dialog's key now.
    assert "wins 1 point" in page.inner_text("#message")
    with page.expect_download() as download:
        page.get_by_role("link", name="For GNU Backgammon").click()
    assert read_match(download.value.path()).players == (MARKUP, "Bob")

    page.goto("/matches")
    player.button("Delete").first.click()
    player.answer("Cancel")
    player.button("Delete").first.click()
    with page.expect_navigation():
        player.answer("Delete")
    assert page.locator("#stored li").count() == 2


def test_an_archive_goes_out_and_comes_back_while_another_page_is_open(visit):
    player = visit("/matches")
    page, files = (
        player.page,
        {f"{n}.mat": mat(f"P{n}", ("lasse", "Lasse")[n % 2]) for n in range(27)},
    )
    page.set_input_files("#files", {"name": "a.zip", "mimeType": "", "buffer": zipped(files)})
    player.sees("Imported: 27.", "#imported")
    assert page.locator("#names label", has_text="lasse").count() == 1
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my archive").click()
    player.sees("Matches exported: 27.", "#exported")

    page.goto("/matches?page=2")
    player.button("Delete").first.click()
    with page.expect_navigation():
        player.answer("Delete")
    assert (page.url[-6:], page.locator("#stored li").count()) == ("page=2", 1)

    page.route("**/progress?report*", lambda route: None)  # This page never hears of the end.
    with page.expect_request("**/progress?report*"):
        page.set_input_files("#files", download.value.path())
    page.goto("/rules")
    page.unroute("**/progress?report*")
    page.get_by_role("link", name="The import has ended").click()
    player.sees("Imported: 1. Already there: 26.", "#imported")


def test_a_replay_keeps_its_step_in_the_other_language(visit):
    player = visit("/matches")
    page = player.page
    page.set_input_files("#files", {"name": "a.mat", "mimeType": "", "buffer": mat()})
    page.locator("#report a").click()
    player.press("Next")
    with page.expect_navigation():
        page.locator("a[hreflang=fr]").first.evaluate("link => link.click()")
    player.sees("Ann joue 3-1")
