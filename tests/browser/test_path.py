"""From the first screen, through a lesson, to the player's own positions."""

import pytest
from app.table.stand_ins import stored_match
from browser.player import SMALL
from browser.test_accessibility import faults  # noqa: F401 - a fixture
from coach.games import BUNGLED, CoachedComputer


@pytest.fixture
def computer():
    return CoachedComputer()


def test_a_game_leads_to_its_lesson_and_back_to_its_mistake(site, visit, faults):  # noqa: F811
    stored_match(site.store, *BUNGLED)
    player = visit("/", locale="fr-FR", size=SMALL)
    page = player.page
    page.get_by_role("link", name="Faire le bilan de votre dernière partie").click()
    page.wait_for_selector('a[href="/learn/taking"]')
    page.goto("/")
    player.sees("Votre point faible", "#next-step")
    assert faults(page) == []
    page.locator("#next-step").tap()
    player.ready(page.get_by_role("button", name="Exercice 6")).click()
    player.press("Refuser")
    player.press("Dans vos parties")
    player.sees("Acceptez-vous", ".own-positions")
    assert faults(page) == []
    page.get_by_role("link", name="Travailler vos erreurs").click()
    player.press("Accepter")
    player.sees("Le meilleur choix")
    page.goto("/glossary#tempo")
    assert faults(page) == []
    page.goto("/learn/tempo")
    page.locator(".term").first.tap()
    assert faults(page) == []
