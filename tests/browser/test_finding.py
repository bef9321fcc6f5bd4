"""Searching by taps and by a drawn pattern, then practising and exporting what was found."""

import zipfile

import pytest
from browser.player import SMALL
from coach.games import BUNGLED, CoachedComputer

from videau.formats import Format, Record, write_match
from videau.rules import Match, Rules


@pytest.fixture
def computer():
    return CoachedComputer()


@pytest.mark.journey
def test_a_search_becomes_a_deck_and_a_set_of_drills(visit):
    match = Match.from_actions(Rules.match(2), BUNGLED)
    text = write_match(Record(match, ("Ann", "Bob")), Format.MAT).encode()
    player = visit("/matches", size=SMALL)
    page = player.page
    file = {"name": "club.mat", "mimeType": "text/plain", "buffer": text}
    player.ready(page.locator("input[type=file]").first).set_input_files(file)
    player.sees("Ann – Bob", "main")
    page.goto("/search?loss=blunder")
    player.sees("Best: Take.", "#found")

    page.locator("#drawing summary").click()
    page.locator('[data-place="8"]').scroll_into_view_if_needed()
    player.tap(8, 8, 8)
    page.locator("#stroke").get_by_label("None").check()
    page.locator('[data-place="5"]').press("Enter")
    page.locator("#drawing").get_by_role("button", name="Search").click()
    player.sees("Own checkers: 3+ on 8, 0 on 5", "#filters")
    player.follow("Checkers")
    player.sees("1 decision", "#count")

    with page.expect_download() as download:
        page.get_by_role("link", name="Anki deck").click()
    assert "collection.anki2" in zipfile.ZipFile(download.value.path()).namelist()
    page.get_by_role("link", name="Practise").click()
    player.sees("1 of 1")
    player.tap(13, 8)
    player.press("Confirm")
    page.get_by_role("link", name="Next").click()
    player.sees("Solved at the first try: 1 of 1.", "main")
