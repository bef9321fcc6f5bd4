"""Real dice, a tutor that fails, the keys, the language switch, and small screens."""

import pytest
from app.table.stand_ins import FRIENDS, linked_match, placed, stored_match
from browser.player import LOW, PORTRAIT, SMALL
from browser.test_accessibility import faults  # noqa: F401 - a fixture

from videau.records import LOCAL, DiceSource
from videau.rules import Double, Pass, RollDice, Rules, SetScore, Side

REAL = {"dice": DiceSource.REAL, "seats": FRIENDS}
ROLLED = RollDice((3, 1))


def focused_place(page):
    return page.evaluate("document.activeElement.dataset.place")


def switch_language(player):
    with player.page.expect_navigation():
        player.ready(player.page.locator("a[hreflang]")).click()


def test_real_dice_are_typed_then_corrected_by_word_by_key_and_by_button(sit, faults):  # noqa: F811
    player = sit(match=REAL)
    keys = player.page.keyboard
    player.type("3-1")
    player.sees("Ann starts, with 3 against 1")
    player.type("correct 2 5")
    player.sees("Bob starts, with 5 against 2")
    player.settle(3)
    for key in ("Escape", "C"):
        keys.press(key)
    player.sees("The opening roll was entered as 2-5.", "#real-dice")
    assert faults(player.page) == []
    keys.type("6-4\n")
    player.sees("Ann starts, with 6 against 4")
    player.settle(5)
    player.press("Correct the roll")
    player.answer("Erase it")
    player.sees("The roll is erased.")
    assert player.stored().match.game.history == ()


def test_the_computers_winning_roll_is_asked_twice(sit):
    last = placed("-C----------------------c-", turn=Side.BLACK)
    player = sit(last, match={"dice": DiceSource.REAL})
    player.type("66")
    player.sees("Is this the right roll?", "#question")
    assert player.stored().version == 1
    player.answer("Confirm")
    player.sees("The computer wins", "#result")


def test_a_play_that_the_tutor_could_not_check_waits_for_the_player(sit):
    player = sit(ROLLED, match={"seats": FRIENDS}, options={"tutor": True})
    answers = [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=500, body="Internal Server Error"),
        lambda route: route.fulfill(status=429, json={"code": "limit", "message": "Wait 9 s."}),
        lambda route: route.fulfill(status=200, body='{"verd'),
    ]
    player.page.route("**/tutor", lambda route: answers.pop(0)(route))
    player.tap(8, 6)
    player.press("Confirm")
    for cause in ("does not answer", "went wrong", "Wait 9 s."):
        player.sees(cause, "#tutor-silent:visible")
        player.press("Ask again")
    player.sees("does not answer", "#tutor-silent:visible")
    assert (answers, player.stored().version) == ([], 1)
    player.press("Play it unchecked")
    player.sees("8/5 6/5", "#log")


def test_arrows_capitals_and_escape_work_from_the_moment_a_page_opens(sit):
    player = sit(ROLLED)
    page = player.page
    page.keyboard.press("ArrowLeft")
    assert focused_place(page) == "24"
    page.keyboard.press("Shift+H")
    player.sees("Hint:")
    for key in ("/", "Escape", "ArrowUp"):
        page.keyboard.press(key)
    assert focused_place(page) == "24"
    for path in ("/learn/moving", "/analysis"):
        page.goto(path)
        page.keyboard.press("ArrowRight")
        assert focused_place(page)
    page.goto("/new?opponent=friend")
    page.press("[name=white]", "Escape")
    assert page.evaluate("document.activeElement === document.body")


def test_the_language_switch_keeps_a_play_a_field_and_a_step(sit):
    player = sit(ROLLED)
    page = player.page
    player.tap(8)
    page.fill("#typed", "6/")
    switch_language(player)
    player.sees("Jouez")
    assert (player.label(5), page.input_value("#typed")) == ("Point 5, 1 pion blanc", "6/")
    page.goto(f"/matches/{player.stored().id}/replay")
    page.keyboard.press("End")
    step = page.evaluate("location.hash")
    switch_language(player)
    assert (page.get_attribute("html", "lang"), page.evaluate("location.hash")) == ("en", step)


def test_the_new_match_form_recalls_each_opponent_and_outlasts_the_language_switch(site, visit):
    stored_match(site.store, ROLLED, rules=Rules.match(7), **REAL)
    player = visit("/new?opponent=computer")
    page = player.page
    page.check("[value=friend]")
    page.fill("[name=black]", "Zoé")
    page.select_option("[name=length]", "9")
    form = "Object.fromEntries(new FormData(document.querySelector('.setup')))"
    wanted = {"kind": "match", "length": "9", "real_dice": "on", "white": "Ann", "black": "Zoé"}
    filled = page.evaluate(form)
    assert filled.items() >= wanted.items()
    for _ in range(2):
        switch_language(player)
        assert page.evaluate(form) == filled


def test_the_menu_of_a_phone_says_why_a_typed_play_was_refused(sit, faults):  # noqa: F811
    player = sit(ROLLED, size=PORTRAIT)
    page = player.page
    player.press("Menu and move list")
    player.type("13/7")
    player.sees("do not make that distance", "#panel .refusal:visible")
    assert faults(page) == []
    page.touchscreen.tap(10, 400)
    assert page.is_hidden("#panel")


@pytest.mark.parametrize("size", [SMALL, LOW, (667, 320)])
def test_a_double_is_read_whole_on_a_small_screen(sit, size):
    doubled = placed(turn=Side.BLACK), Double()
    player = sit(*doubled, match={"rules": Rules.money(True, True)}, size=size, locale="fr-FR")
    cut = """() => [...document.querySelectorAll("html, #message, .actions > *")]
      .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
      .map((e) => e.id || e.textContent)"""
    assert player.page.evaluate(cut) == []


def test_a_phone_names_the_crawford_game(sit):
    player = sit(SetScore((4, 2), True), ROLLED, match={"rules": Rules.match(5)}, size=PORTRAIT)
    assert player.page.is_visible("#crawford")
    player.page.goto(f"/matches/{player.stored().id}/replay")
    assert player.page.is_visible("#crawford")


@pytest.mark.parametrize("size", [SMALL, LOW])
def test_point_numbers_can_be_read_on_a_phone(visit, size):
    page = visit(size=size).page
    smallest = """() => Math.min(...[...document.querySelectorAll("text.number")].map(
      (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""
    for path in ("/learn/board", "/analysis", "/rules"):
        page.goto(path)
        page.wait_for_selector("text.number")
        assert page.evaluate(smallest) >= 11, path


def test_the_first_start_strip_covers_nothing(sit, computer, monkeypatch):
    monkeypatch.setattr(type(computer), "done", False)
    player = sit(ROLLED, size=SMALL)
    page = player.page
    for path, top in ((page.url, ".plate"), ("/", "nav"), ("/learn/board", "nav")):
        page.goto(path)
        strip = page.locator("#warm-up").bounding_box()
        assert page.locator(top).first.bounding_box()["y"] >= strip["y"] + strip["height"]


def test_only_an_old_browser_is_told_that_it_is(visit):
    page = visit("/").page
    assert page.is_hidden("#old-browser")
    page.add_init_script("delete String.prototype.isWellFormed")
    page.reload()
    assert "Safari 16.4" in page.locator("#old-browser:visible").inner_text()


def test_a_spectator_follows_to_the_rematch_and_a_late_one_is_shown_the_way(site, visit):
    bob = visit("/", guest=True)
    over = placed(), Double(), Pass()
    seats = {"white": LOCAL, "black": bob.visitor()}
    path = f"/matches/{linked_match(site.store, *over, rules=Rules.match(1), **seats).id}"
    ann, eve = visit(path), visit(path, guest=True)
    bob.page.goto(path)
    ann.press("Rematch")
    bob.button("Go to the rematch").wait_for()
    assert eve.page.url.endswith(path)
    bob.press("Go to the rematch")
    eve.page.wait_for_url(lambda url: not url.endswith(path))
    assert eve.page.url == ann.page.url
    eve.page.goto(path)
    eve.page.get_by_role("link", name="Watch the rematch").click()
    eve.page.wait_for_url(ann.page.url)
