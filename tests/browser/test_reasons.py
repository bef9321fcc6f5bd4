"""A reason lights the board, and "Why?" opens the rolls behind it."""

import pytest
from app.table.stand_ins import stored_match
from browser.test_accessibility import faults  # noqa: F401 - a fixture
from coach.games import BUNGLED, CoachedComputer

from videau.app.table import Advisor

PHONE = (360, 740)
OPENING = "/analysis?id=XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:0:10"


class Hinting(CoachedComputer):
    advise = Advisor.advise


@pytest.fixture
def computer():
    return Hinting()


def lit(page, board="videau-board"):
    glows = page.locator(f"{board} .spotlight")
    return [int(each.get_attribute("data-point")) for each in glows.all()]


@pytest.mark.journey
def test_why_opens_the_replies_to_both_plays(visit):
    player = visit(OPENING)
    page = player.page
    player.sees("makes the bar point", "#why")
    assert (lit(page), page.locator(".halo").count()) == ([1, 7], 2)
    player.press("Why?")
    player.sees("After 13/7 8/7", "#replies")
    assert page.locator("#replies .rolls button").count() == 72


def test_each_sentence_lights_its_own_points_by_keyboard(site, visit, faults):  # noqa: F811
    record = stored_match(site.store, *BUNGLED)
    player = visit(f"/matches/{record.id}/review#0", size=PHONE, locale="fr-FR")
    page = player.page
    player.sees("fait le bar", "#why")
    assert lit(page, "#board") == [1, 7]
    page.locator("#why .reason").last.focus()
    assert 7 not in lit(page, "#board")
    page.locator("#why .why").press("Enter")
    player.sees("Les 36 réponses", "#replies")
    good, bad = (each.bounding_box() for each in page.locator(".rolls").all())
    assert good["y"] == bad["y"]
    assert 0 < good["x"] < good["x"] + good["width"] < bad["x"] < bad["x"] + bad["width"] < 360
    page.locator(".rolls button").first.click()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    player.sees("3-2", "#replies-detail")
    assert faults(page) == []
    page.keyboard.press("Escape")
    assert "8/2 6/5" in page.inner_text("#step-title")
    assert page.locator("#why .why:focus").count() == 1


def test_a_hints_light_goes_out_with_its_sentence(sit):
    player = sit(BUNGLED[0])
    player.press("Hint")
    player.sees("makes the bar point", "#said")
    player.tap(24)
    player.sees("Now play the 1")
    assert lit(player.page) == []


def test_a_hints_light_goes_out_with_the_turn(sit):
    player = sit(BUNGLED[0], rolls=[(6, 5)])
    player.press("Hint")
    player.sees("makes the bar point", "#said")
    assert lit(player.page) == [1, 7]
    player.type("13/7 8/7")
    player.sees("13/7 8/7", "#log")
    player.page.wait_for_selector(".spotlight", state="detached")
