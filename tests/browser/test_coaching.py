"""The tutor, the review, drills and progress, as a player meets them."""

import pytest
from app.table.stand_ins import placed, stored_match
from browser.player import PORTRAIT
from browser.test_accessibility import faults  # noqa: F401 - a fixture
from coach.games import BUNGLED, CoachedComputer
from support import sparse

from videau.rules import Double, MakePlay, RollDice, Side


@pytest.fixture
def computer():
    return CoachedComputer()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= screen.width")


def test_the_tutor_stops_a_mistake_then_gives_a_clue_then_the_play(sit, faults):  # noqa: F811
    player = sit(BUNGLED[0])
    page = player.page
    page.get_by_label("Tutor").check()
    player.tap(8, 6)
    player.press("Confirm")
    player.sees("There is a much better play.", "#tutor")
    player.press("Give me a clue")
    assert player.label(8) == "Point 8, 2 white checkers", "the clue is about the play on the board"
    player.press("Try again")
    assert player.label(8) == "Point 8, 3 white checkers"
    player.type("8/2 6/5")
    player.press("Give me a clue")
    assert "13/7" not in page.inner_text("#tutor")
    player.press("Show me")
    player.sees("13/7 8/7 makes the bar point", "#tutor")
    assert (page.locator(".arrow").count(), faults(page), player.stored().version) == (2, [], 1)
    page.keyboard.press("Enter")
    player.sees("13/7 8/7", "#log")
    assert page.is_hidden("#tutor")


def test_on_a_phone_the_player_may_overrule_the_tutor_about_the_cube(sit):
    doubled = placed(sparse({1: 2}, {6: 2}).board, turn=Side.BLACK), Double()
    player = sit(*doubled, size=PORTRAIT, locale="fr-FR", options={"tutor": True})
    player.press("Accepter")
    player.answer("Accepter")
    player.page.click("#tutor-show")
    player.sees("Il faut refuser.", "#tutor")
    player.press("Garder mon choix")
    player.page.wait_for_selector("#result:visible")
    assert player.stored().match.score == (0, 2)


def test_from_the_end_of_a_game_through_its_review(sit, faults):  # noqa: F811
    player = sit(*BUNGLED)
    page = player.page
    player.sees("mistakes", "#result-story")
    page.get_by_role("link", name="See the review").click()
    player.sees("This is a take.", "#worst li")
    assert page.locator("#split b").last.inner_text() == "-1.00"
    page.get_by_role("link", name="Compare the choices").first.click()
    player.sees("Pass", "#step-title")
    box = page.locator("#moment").bounding_box()
    page.mouse.click(box["x"] + 4, box["y"] + 10)
    player.sees("8/2 6/5", "#step-title")
    place = "(button) => button.offsetTop"
    before = page.eval_on_selector("#next-mistake", place)
    page.eval_on_selector("#why", "(why) => (why.style.paddingBottom = '40rem')")
    assert page.eval_on_selector("#next-mistake", place) == before
    assert page.inner_text("#ranked [aria-current=true]").startswith("1. 13/7 8/7")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    player.sees("This is not a double.", "#why")
    page.click("#tools summary")
    player.press("Look deeper")
    player.sees("10 rolls ahead", "#method")
    assert faults(page) == []
    page.get_by_role("link", name="Is it rigged?").click()
    player.sees("Total luck", "#fairness")
    assert faults(page) == []


def test_a_rollout_on_demand(site, visit):
    start = placed(sparse({6: 1, 1: 3}, {1: 4}).board, "61")
    record = stored_match(
        site.store, start, MakePlay([(6, 5), (5, 0)]), RollDice("11"), MakePlay([(1, 0)] * 4)
    )
    player = visit(f"/matches/{record.id}/review")
    player.page.click("#tools summary")
    player.press("Roll it out")
    player.sees("Rolled out 1296 times", "#method")
    player.sees("6/off 1/off", "#ranked [aria-current=true]")


def test_progress_and_drills_on_a_phone_in_french(site, visit, faults):  # noqa: F811
    record = stored_match(site.store, *BUNGLED, *BUNGLED)
    player = visit(f"/matches/{record.id}/review", size=PORTRAIT, locale="fr-FR", scheme="dark")
    page = player.page
    player.sees("Décisions", "#match-totals")
    assert fits(page)
    page.get_by_role("link", name="Progrès").click()
    player.sees("Accepter ou refuser", "#costs")
    assert (page.locator("#rating circle").count(), fits(page), faults(page)) == (2, True, [])
    page.get_by_role("link", name="Travailler vos erreurs").click()
    player.press("Refuser")
    player.sees("Pas cette fois.")
    page.get_by_role("link", name="Suivant").click()
    player.sees("Comment jouez-vous 6-1")
    player.drag(13, 12)
    page.wait_for_selector(".refusal a")
    player.tap(13, 8)
    player.press("Valider")
    player.sees("Bien joué.")
    assert faults(page) == []
    page.get_by_role("link", name="Suivant").click()
    player.sees("dans 10 minutes", "main")


def test_the_menu_fits_one_line_of_a_narrow_phone(visit):
    page = visit("/progress", size=(360, 740), locale="fr-FR").page
    assert (fits(page), page.locator("header nav").bounding_box()["height"] < 50) == (True, True)


def test_a_drill_by_keyboard(site, visit):
    record = stored_match(site.store, *BUNGLED)
    player = visit(f"/matches/{record.id}/review")
    page = player.page
    page.goto("/drills?theme=opening")
    page.focus("#clue")
    page.keyboard.press("Enter")
    player.sees("6-1", "#said")
    for place in (13, 8):
        page.focus(f'[data-place="{place}"]')
        page.keyboard.press("Enter")
    page.keyboard.press("Space")
    player.sees("Well played.")
    page.keyboard.press("Enter")
    player.sees("Nothing to practise now", "h1")
