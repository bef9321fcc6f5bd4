"""A term opens its definition where it stands."""

import pytest
from browser.player import SMALL


@pytest.mark.journey
def test_a_term_opens_in_place_by_touch_and_by_keyboard(visit):
    learner = visit("/learn/primes", locale="fr-FR", size=SMALL)
    page = learner.page
    term, card = page.locator("#teach .term").first, page.locator("#definition")
    assert learner.ready(term).inner_text() == "prime"
    term.tap()
    learner.sees("Un mur de portes qui se suivent", "#definition[open]")
    word, box = term.bounding_box(), card.bounding_box()
    assert 0 < box["y"] - word["y"] - word["height"] < 20
    assert 0 < box["x"] < box["x"] + box["width"] < SMALL[0]
    learner.tap(6)
    card.wait_for(state="hidden")
    assert learner.label(6).endswith(", 3 pions blancs")
    term.press("Enter")
    card.wait_for()
    page.keyboard.press("Escape")
    card.wait_for(state="hidden")
    assert term.evaluate("word => word === document.activeElement")
    term.press("Enter")
    card.get_by_role("link", name="Glossaire").click()
    learner.sees("Leçon\u202f: Les primes", "#prime:target")
