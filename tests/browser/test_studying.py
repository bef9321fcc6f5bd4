"""The study pages do what was asked, whatever the network and the language do meanwhile."""

import pytest
from app.table.stand_ins import stored_match
from browser.player import PORTRAIT
from coach.games import BUNGLED, CoachedComputer

from videau.coach.lessons import lessons

START = "/analysis?id=XGID=-b----E-C---eE---c-e----B-"
RACE = "/analysis?id=XGID=--A--A------------------a-"


@pytest.fixture
def computer():
    return CoachedComputer()


def delay(page):
    """Holds the page's requests back until the returned function is called."""
    page.evaluate("""() => {
      const gate = new Promise((open) => (window.release = open));
      window.ungated ??= fetch.bind(window);
      window.fetch = (...request) => gate.then(() => ungated(...request));
    }""")
    return lambda: page.evaluate("release()")


def drop_next(page, path):
    page.route(f"**{path}", lambda route: route.abort(), times=1)


def to_french(player):
    if not player.page.locator("a[hreflang=fr]").is_visible():
        player.page.click("#open-panel")
    player.page.click("a[hreflang=fr]")
    player.page.wait_for_selector("html[lang=fr]")
    player.page.wait_for_load_state()


def retype(page, name, text):
    page.fill(f"[name={name}]", "")
    page.keyboard.type(text)


def test_share_and_a_rollout_wait_for_the_score_being_typed(visit):
    analyst = visit(f"{RACE}:0:0:1:D:0:0:0:7:10", size=PORTRAIT)
    page = analyst.page
    analyst.sees("Double, take", "#rows")
    release = delay(page)
    retype(page, "white_score", "3")
    page.tap("#open-share")
    assert page.is_hidden("#share")
    release()
    page.wait_for_selector("#share")
    assert page.input_value("#xgid").endswith(":D:3:0:0:7:10")
    analyst.answer("Close")
    release = delay(page)
    retype(page, "black_score", "2")
    with page.expect_request("**/look?*:D:3:2:0:7:10*"):
        page.dispatch_event("#roll-out", "click")  # As on an iPhone, the field keeps the focus.
        release()
    analyst.sees("Rolled out", "#kept-looks")


def test_a_refused_edit_leaves_the_form_on_the_position_and_drops_the_press(visit):
    analyst = visit(f"{START}:0:0:1:00:4:2:0:7:10", size=PORTRAIT)
    page = analyst.page
    for name, text, why, kept in [
        ("white_score", "9", "already won a match to 7", "4"),
        ("black_score", "1.5", "from 0 to 63", "2"),
        ("length", "65", "from 1 to 64", "7"),
        ("length", "9", "does not answer", "7"),
    ]:
        if why == "does not answer":
            drop_next(page, "/api/analysis/set")
        retype(page, name, text)
        page.tap("#open-share")
        analyst.sees(why)
        assert (page.input_value(f"[name={name}]"), page.is_hidden("#share")) == (kept, True)
    page.tap("#open-share")
    assert page.input_value("#xgid").endswith(":4:2:0:7:10")


def test_quick_edits_all_count_and_the_play_under_way_stays(visit):
    analyst = visit(f"{START}:0:0:1:31:0:0:0:5:10")
    page = analyst.page
    analyst.tap(8, 6)
    release = delay(page)
    retype(page, "length", "9")
    retype(page, "white_score", "7")
    page.select_option("[name=cube]", "2 black")
    retype(page, "black_score", "1")
    analyst.press("Confirm")
    release()
    analyst.sees("Black to roll.", "#headline")
    assert "-b---BD-B---eE---c-e----B-:1:-1:-1:00:7:1:0:9:10" in page.url


def test_a_verdict_and_an_undo_that_fail_can_be_tried_again(visit):
    analyst = visit(f"{START}:0:0:1:00:0:0:0:0:10")
    page = analyst.page
    analyst.sees("No double", "#rows")
    drop_next(page, "/judge?*")
    page.select_option("[name=dice]", "22")
    analyst.press("Try again")
    last = page.locator("#rows button").last
    name = last.inner_text().strip()
    last.click()
    page.locator("#rows [aria-current=true]").filter(has_text=name).filter(
        has_text="-0."
    ).wait_for()
    drop_next(page, "/api/analysis/paste")
    analyst.press("Undo")
    analyst.sees("does not answer")
    assert ":22:" in page.url
    analyst.press("Undo")
    analyst.sees("White to roll.", "#headline")


def test_a_set_up_takes_drags_of_either_colour_and_outlasts_a_switch_of_language(visit):
    analyst = visit("/analysis", size=PORTRAIT)
    page = analyst.page
    analyst.press("Set up")
    analyst.drag(1, 3)
    analyst.sees("Point 3, 1 black checker", "#position")
    analyst.drag(24, 0)
    analyst.tap(1)
    analyst.sees("Point 1, 1 white checker", "#position")
    page.select_option("[name=turn]", "black")
    to_french(analyst)
    analyst.sees("Point 1, 1 pion blanc", "#position")
    page.click("#edit")
    page.wait_for_url("**/analysis?id=XGID=-A-a--E-C---eE---c-e----A-:0:0:-1:*")


def test_setting_up_goes_on_after_a_switch_of_language_and_a_dropped_request(visit):
    learner = visit("/learn/setting-up", size=PORTRAIT)
    *first, last = lessons()["setting-up"].exercises[0].solution.places
    learner.drag(12, 13)
    learner.sees("Black’s checkers are already in place")
    learner.tap(*first)
    to_french(learner)
    drop_next(learner.page, "/api/learn/setting-up/place")
    learner.tap(last)
    learner.sees("ne répond pas")
    learner.tap(last)
    learner.sees("le plateau est prêt")


@pytest.mark.journey
def test_a_lesson_keeps_its_exercise_and_play_in_the_other_language_and_takes_any_keys(visit):
    learner = visit("/learn/moving#2")
    page = learner.page
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    checkers = (
        "() => [...document.querySelectorAll('.checker')].map((c) => c.style.transform).sort()"
    )
    moved = page.evaluate(checkers)
    to_french(learner)
    learner.sees(lessons()["moving"].exercises[1].teach.fr, "#teach")
    assert (page.evaluate(checkers), page.get_attribute("#undo", "aria-disabled")) == (
        moved,
        "false",
    )
    page.keyboard.press("Shift+P")
    learner.sees(page.text_content("#position"), "#announcer")


def test_a_review_keeps_its_step_and_fetches_its_totals_again(site, visit):
    reader = visit("/learn", size=PORTRAIT)
    page = reader.page
    drop_next(page, "/review/totals")
    page.goto(f"/matches/{stored_match(site.store, *BUNGLED * 2).id}/review")
    reader.press("Try again")
    reader.sees("Decisions", "#match-totals")
    page.keyboard.press("ArrowRight")
    reader.sees("24/13", "#step-title")
    to_french(reader)
    reader.sees("24/13", "#step-title")


def test_a_missed_drill_is_tried_again_at_once_in_either_language(site, visit):
    player = visit(f"/matches/{stored_match(site.store, *BUNGLED).id}/review", size=PORTRAIT)
    page = player.page
    page.goto("/drills?theme=opening")
    player.tap(8, 6)
    drop_next(page, "/answer")
    player.press("Confirm")
    player.sees("does not answer")
    player.press("Confirm")
    player.sees("Not this time.")
    to_french(player)
    player.sees("Pas cette fois.")
    player.press("Réessayer")
    assert page.locator(".arrow").count() == 0
    player.tap(13, 8)
    player.press("Valider")
    player.sees("Bien joué.")
    assert "dans 10 minutes" in page.text_content("#note")
