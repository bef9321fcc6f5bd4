"""A season is imported, reviewed, searched and put right."""

import pytest
from browser.player import PORTRAIT
from coach.games import CoachedComputer
from pages.samples import mat


@pytest.fixture
def computer():
    return CoachedComputer()


@pytest.mark.journey
def test_a_season_gets_its_figures_and_is_searched_and_edited(visit):
    player = visit("/matches", size=PORTRAIT)
    page, names = player.page, ("Zoé", "Bob", "Cy", "Di", "Ed", "Flo")
    files = [{"name": f"{name}.mat", "mimeType": "", "buffer": mat("Ann", name)} for name in names]
    page.set_input_files("#files", files)
    player.sees("Imported: 6.", "#imported")
    player.sees("Zoé: ", "#stored")
    assert page.is_visible("#report")

    page.get_by_role("searchbox").fill("ZOE")
    page.keyboard.press("Enter")
    player.sees("Matches found: 1 of 6.", "#stored")
    assert page.url.partition("#")[0].endswith("/matches?q=ZOE&sort=recent")
    player.follow("Edit")
    page.get_by_label("Event").fill("Spring Open")
    page.get_by_role("radio", name="White").check()
    player.press("Save")
    player.sees("Spring Open", "#stored")

    player.follow("Progress")
    player.follow("By event")
    player.follow("Spring Open")
    player.sees("Matches found: 1 of 6.", "#stored")
