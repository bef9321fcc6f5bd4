"""The analysis board, with the real engine."""

import pytest
from browser.player import PORTRAIT

from videau.app.table import Advisor

START = "-b----E-C---eE---c-e----B-"


@pytest.fixture
def computer():
    advisor = Advisor()
    advisor.start()
    return advisor


def test_choose_dice_read_the_ranking_play_on_and_share(visit):
    analyst = visit("/analysis")
    page = analyst.page
    page.select_option("[name=dice]", "31")
    analyst.sees("8/5 6/5", "#rows .best")
    analyst.drag(13, 9)
    analyst.sees("13/9", "#rows [aria-current=true]")
    page.click("#rows .best button")
    assert page.locator(".arrow").count() == 2
    analyst.press("Confirm")
    analyst.sees("Black to roll.", "#headline")
    analyst.sees("No double", "#rows .best")
    page.click("#roll-out")
    analyst.sees("Rolled out", "#kept-looks")
    analyst.press("Share")
    friend = visit(page.input_value("#link"), size=PORTRAIT, locale="fr-FR")
    friend.sees("Règles classiques", "#details")
    assert friend.label(20) == "Point 20, 2 pions blancs"
    analyst.answer("Close")
    analyst.press("Undo")
    analyst.sees("White to play 3-1.", "#headline")


def test_an_id_is_found_in_a_post_of_several_lines(visit):
    analyst = visit("/analysis")
    analyst.ready(analyst.page.locator("#pasted")).evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        f"XGID={START}:0:0:1:52:0:0:3:0:10\n\nX:Ann   O:Bob",
    )
    analyst.sees("White to play 5-2.", "#headline")


def test_lines_that_are_put_in_the_field_without_a_paste_stay_apart(visit):
    analyst = visit("/analysis")
    analyst.ready(analyst.page.locator("#pasted")).focus()
    analyst.page.keyboard.insert_text(f"XGID={START}:0:0:1:52:0:0:3:0:10\nSplit?\nOr slot?")
    analyst.page.keyboard.press("Enter")
    analyst.sees("Or slot?", ".notes")
    assert "Split?\nOr slot?" in analyst.page.inner_text(".notes")


@pytest.mark.journey
def test_paste_then_change_the_score_out_of_the_crawford_game(visit):
    analyst = visit("/analysis", size=PORTRAIT)
    page = analyst.page
    for text, seen, where in [
        ("XGID=nonsense", "is not a whole XGID", "#message"),
        (f"XGID={START}:0:0:1:00:4:2:1:5:10", "in the Crawford game", "#why"),
    ]:
        page.fill("#pasted", text)
        page.press("#pasted", "Enter")
        analyst.sees(seen, where)
    page.fill("[name=white_score]", "2")
    page.press("[name=white_score]", "Tab")
    analyst.button("Double").wait_for()
    assert not page.is_checked("[name=crawford]")
    assert page.url.endswith(":0:0:1:00:2:2:0:5:10&rules=match")
    assert page.evaluate("document.documentElement.scrollWidth") == PORTRAIT[0]


@pytest.mark.journey
def test_set_up_a_position_by_hand(visit):
    analyst = visit("/analysis?rules=money")
    page = analyst.page
    analyst.press("Set up")
    analyst.tap(5)
    analyst.sees("All fifteen are on the board")
    analyst.press("Clear the board")
    analyst.press("Done")
    analyst.sees("The board is empty.")
    analyst.tap(5, 4, 3)
    analyst.sees("Pips: White 12, Black 0", "#details")
    analyst.drag(4, 2)
    page.get_by_label("Removes a white one").check()
    analyst.tap(3)
    page.get_by_label("Adds a black checker").check()
    analyst.tap(20)
    analyst.sees("Point 20, 1 black checker", "#position")
    page.keyboard.press("Backspace")
    analyst.sees("Point 20, 1 white checker", "#position")
    page.press('[data-place="1"]', "2")
    analyst.press("Done")
    analyst.sees("Double, take", "#rows .best")
    analyst.sees("Wins 52.8%", "#chances")
    assert "id=XGID=--A--A------------------b-:" in page.url
