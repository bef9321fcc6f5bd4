"""Settling an argument, on the analysis board and in a review."""

import pytest
from app.table.stand_ins import stored_match
from browser.test_accessibility import faults  # noqa: F401 - a fixture
from coach.games import BUNGLED, CoachedComputer

RACE = "/analysis?id=XGID=-AAAAAA------------aaaaaa-:0:0:1:21:0:0:0:0:10"


@pytest.fixture
def computer():
    return CoachedComputer()


@pytest.mark.journey
def test_a_rollout_is_kept_and_extended(visit):
    analyst = visit(RACE)
    page = analyst.page
    page.click("#tools summary")
    page.select_option("#look-trials", "324")
    page.click("#look-rollout")
    analyst.press("Extend to 648 trials")
    analyst.sees("Extend to 1296 trials", "#kept-looks")
    page.goto(RACE)
    analyst.sees("Rolled out 648 times", "#kept-looks")
    assert page.locator(".look tbody tr").count() == 3


def test_the_words_pasted_with_an_id_show_as_its_note(visit):
    analyst = visit("/analysis")
    analyst.page.fill("#pasted", f"{RACE.partition('id=')[2]} Fill the gaps?")
    analyst.press("Open")
    analyst.sees("Fill the gaps?", "#notes")


def test_a_look_at_any_play_corrects_the_review_in_place(site, visit, faults):  # noqa: F811
    record = stored_match(site.store, *BUNGLED)
    player = visit(f"/matches/{record.id}/review?game=1&action=5")
    page = player.page
    player.sees("8/5 6/2", "#step-title")
    assert page.is_hidden("#save-position")
    figures = page.inner_text("#this-game table"), page.inner_text("#split")
    page.click("#tools summary")
    page.select_option("#other-play", index=2)
    added = page.inner_text("#other-play :checked").partition(" ")[2]
    player.press("Add it")
    player.press("Look deeper")
    player.sees("what the review now shows", "#kept-looks")
    player.sees(added, "#ranked")
    player.sees("rollouts: 1.", "#this-game")
    assert page.inner_text("#method") == "Looked 10 rolls ahead, by short rollouts."
    assert faults(page) == []
    player.press("Delete")
    player.answer("Delete")
    player.sees("depth 2", "#method")
    assert (page.inner_text("#this-game table"), page.inner_text("#split")) == figures
