"""A whole game and what follows it, on the server and on the site, by what is on screen alone."""

from pathlib import Path

import pytest
from browser.player import PORTRAIT

from videau.app.table import Advisor

pytestmark = pytest.mark.journey
AUTOPLAY = Path(__file__).with_name("autoplay.js").read_text().strip().rstrip(";")
BLUNDERED = """ 1 point match

 Game 1
 Ann : 0                             Bob : 0
  1) 31: 24/20                       42: 8/4 6/4
  2) 61: 8/2 2/1
      Wins 1 point
"""


@pytest.fixture
def computer():
    advisor = Advisor()
    advisor.start()
    return advisor


def test_a_game_is_played_to_its_end_and_reviewed(visit):
    player = visit("/", locale="fr-FR", size=PORTRAIT)
    page = player.page
    player.press("Jouer contre l’ordinateur")
    player.settle()
    page.wait_for_function(AUTOPLAY, polling=30, timeout=200_000)
    page.get_by_role("link", name="Voir le bilan").click()
    page.wait_for_url("**/review*", timeout=120_000)
    player.sees("PR", "main")


def test_a_mistake_in_an_imported_match_comes_back_as_a_drill(visit):
    player = visit("/matches", size=PORTRAIT)
    page, file = player.page, {"name": "a.mat", "mimeType": "", "buffer": BLUNDERED.encode()}
    player.ready(page.locator("#files")).set_input_files(file)
    page.get_by_label("Ann").check()
    player.press("Save")
    page.wait_for_selector("#claim", state="hidden")
    page.get_by_role("link", name="Progress").click()
    page.locator("main a[href^='/drills']").first.click()
    page.wait_for_selector(".movable")
    assert "/drills" in page.url
    assert player.button("Confirm").is_visible()


def test_the_tutor_stops_a_blunder_a_hint_mends_it_and_the_top_level_answers(visit):
    player = visit("/new?opponent=computer")
    page = player.page
    player.ready(page.locator("[name=level][value='5']")).check()
    page.check("[name=real_dice]")
    player.press("Start the game")
    player.settle(0)
    player.ready(page.get_by_label("Tutor")).check()
    player.type("3-1")
    player.settle(1)
    player.type("24/20")
    player.sees("better play", "body")
    player.press("Try again")
    player.type("hint")
    player.sees("8/5 6/5")
    player.type("8/5 6/5")
    player.settle(2)
    player.type("4-2")
    player.sees("8/4 6/4", "#log")
