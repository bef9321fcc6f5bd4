"""What a beginner must be able to see on a small phone, in French, where words are longer."""

import pytest
from browser.player import SMALL
from coach.games import BUNGLED, CoachedComputer

from videau.rules import Rules

PHONE = {"size": SMALL, "locale": "fr-FR"}


@pytest.fixture
def computer():
    return CoachedComputer()


def is_in_sight(locator):
    """Whether its top and its bottom can be tapped, with no scrolling."""
    return locator.evaluate(
        """(element) => {
          const { x, width, top, bottom } = element.getBoundingClientRect();
          const at = (y) => document.elementFromPoint(x + width / 2, y);
          return element.contains(at(top + 1)) && element.contains(at(bottom - 1));
        }"""
    )


def lines_of(locator):
    return locator.evaluate(
        """(element) => {
          const text = new Range();
          text.selectNodeContents(element);
          return text.getClientRects().length;
        }"""
    )


def test_the_game_that_was_left_is_on_the_first_screen(sit):
    page = sit(BUNGLED[0], **PHONE).page
    page.goto("/")
    assert is_in_sight(page.locator(".unfinished li"))


def test_help_keeps_the_keys_folded_and_a_long_dialog_its_button_in_sight(sit):
    player = sit(BUNGLED[0], **PHONE)
    player.page.tap("#open-panel")
    player.press("Comment jouer")
    assert not player.page.locator("#help dl").is_visible()
    player.page.tap("#keys summary")
    assert player.page.evaluate("help.scrollHeight > help.clientHeight")
    assert is_in_sight(player.page.locator("#help .primary"))


def test_gammons_keep_to_one_line(sit):
    player = sit(*BUNGLED, match={"rules": Rules.money()}, **PHONE)
    player.page.goto(f"{player.page.url}/review")
    cells = player.page.locator("#ranked td:nth-child(4)")
    cells.first.wait_for()
    assert {lines_of(cell) for cell in cells.all()} == {1}
    assert player.page.evaluate("document.documentElement.scrollWidth") == SMALL[0]


@pytest.mark.parametrize(("screen", "card"), [("review", "#this-game"), ("dice", "#fairness")])
def test_the_computers_name_is_not_cut_in_two(sit, screen, card):
    player = sit(*BUNGLED, **PHONE)
    player.page.goto(f"{player.page.url}/{screen}")
    name = player.page.locator(f"{card} thead th").get_by_text("ordinateur")
    assert lines_of(name) == 1
    assert player.page.evaluate("document.documentElement.scrollWidth") == SMALL[0]


def test_every_kind_of_field_is_as_easy_to_tap(visit):
    page = visit("/new", **PHONE).page
    heights = page.evaluate(
        """["text", "number", "search", "date"].map((type) => {
          const field = Object.assign(document.createElement("input"), { type });
          return document.body.appendChild(field).offsetHeight;
        })"""
    )
    assert heights == [44] * 4


def test_the_result_keeps_its_buttons_still_when_the_story_comes(sit):
    player = sit(*BUNGLED, **PHONE)
    player.sees("vous", "#result-story")
    review, places = player.page.locator("#result-review"), []
    for story in ("", "Les dés étaient pour vous, mais vos erreurs vous ont coûté la partie."):
        player.page.locator("#result-story").evaluate("(p, story) => p.innerText = story", story)
        places.append(review.bounding_box())
    assert places[0] == places[1]
