"""A newcomer's way from the first screen to the end of a match, against the real engine."""

import random
from dataclasses import replace

import pytest
from app.table.stand_ins import placed
from browser.player import DESKTOP, PORTRAIT

from videau.app.setups import MatchSetup
from videau.app.table import Advisor
from videau.rules import Phase, Side

WORDS = {
    "en-GB": ("Change", "Start the game", "Confirm", "Roll", "Accept", "the match", "Rematch"),
    "fr-FR": (
        "Changer",
        "Commencer la partie",
        "Valider",
        "Lancer",
        "Accepter",
        "le match",
        "Revanche",
    ),
}


@pytest.fixture(scope="module")
def computer():
    advisor = Advisor()
    advisor.start()
    return advisor


@pytest.fixture(autouse=True)
def late_start(monkeypatch):
    """Each side has two checkers to bring home, and all fifteen to bear off."""
    record = MatchSetup.record

    def placed_late(setup, visitor):
        new = record(setup, visitor)
        return replace(new, match=new.match.apply(placed("-CCCBB-AA--------aa-bbccc-")), version=1)

    monkeypatch.setattr(MatchSetup, "record", placed_late)


@pytest.mark.parametrize(("locale", "size"), [("en-GB", DESKTOP), ("fr-FR", PORTRAIT)])
def test_a_match_to_one_point(site, visit, locale, size):
    change, start, confirm, roll, accept, the_match, rematch = WORDS[locale]
    chance, player = random.Random(1), visit("/", locale=locale, size=size)
    page = player.page
    page.set_default_timeout(120_000)  # The engine may have to be compiled first.
    page.get_by_role("link", name=change).click()
    page.check("[name=kind][value=match]")
    page.select_option("[name=length]", "1")
    player.press(start)
    page.wait_for_url("**/matches/*")
    match_id = page.url.rpartition("/")[2]

    turns = 0
    while True:
        page.wait_for_selector(".movable, .actions .button:not(.tool)[aria-disabled=false]")
        record = site.store.load(match_id)
        game = record.match.game
        if game.is_over:
            break
        blocked = game.phase is Phase.MOVE and not game.plays()
        if game.actor is not Side.WHITE or game.phase is Phase.OPENING or blocked:
            continue
        player.settle(record.version)
        if game.phase is Phase.MOVE:
            for move in chance.choice(game.plays()).moves:
                player.drag(move.start, move.end)
            turns += 1
        player.press({Phase.MOVE: confirm, Phase.ROLL: roll, Phase.RESIGNING: accept}[game.phase])
        page.wait_for_selector(f'.match:not([data-version="{record.version}"], [data-version=""])')

    assert record.match.is_over
    assert turns >= 5
    player.sees(the_match, "#result")
    assert page.locator("#log li").count() >= sum(event.play is not None for event in game.history)
    player.press(rematch)
    page.wait_for_url(lambda url: match_id not in url)
    assert page.inner_text(".plate.white .score b") == "0"
