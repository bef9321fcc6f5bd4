"""Moving checkers by mouse, touch and keyboard, and by typing."""

import pytest
from app.table.stand_ins import FRIENDS, placed
from browser.player import DESKTOP, LANDSCAPE, PORTRAIT

from videau.rules import MakePlay, RollDice, Side

AT_ONE_SCREEN = {"seats": FRIENDS}


@pytest.mark.parametrize("size", [DESKTOP, PORTRAIT, LANDSCAPE])
def test_a_tap_plays_the_left_die_and_a_drag_any_and_nothing_counts_until_confirmed(sit, size):
    player = sit(RollDice((3, 1)), size=size, match=AT_ONE_SCREEN)
    player.drag(24, 20)
    assert player.label(20) == "Point 20, 1 white checker"
    player.press("Undo")
    assert player.label(24) == "Point 24, 2 white checkers"
    player.tap(8)
    assert player.button("Confirm").is_disabled()
    player.drag(6, 5)
    assert player.stored().version == 1
    player.press("Confirm")
    player.settle(2)
    assert player.moves() == ["8/5 6/5"]


def test_targets_light_up_and_the_dice_can_be_swapped(sit):
    player = sit(RollDice((5, 1)))
    player.page.mouse.move(*player.spot(24))
    lit = player.page.locator(".target").evaluate_all("all => all.map((t) => t.dataset.target)")
    assert sorted(lit) == ["18", "23"]
    player.page.locator(".die").first.click()
    player.tap(8)
    assert player.label(7) == "Point 7, 1 white checker"
    player.sees("166 pips", ".plate.white")


def test_r9_a_hit_is_shown_at_once_and_undone_with_its_move(sit):
    player = sit(placed("---B-aA------------n------", (6, 1)))
    player.drag(6, 5)
    assert player.label(25) == "Bar, 1 black checker"
    player.page.keyboard.press("Backspace")
    assert (player.label(25), player.label(5)) == ("Bar, empty", "Point 5, 1 black checker")


def test_a_refusal_says_why_and_leads_to_its_rule(sit):
    player = sit(placed("-M-b---------Ab---bi----A-", (6, 4)), locale="fr-FR")
    player.drag(13, 9)
    player.sees("le 6")
    player.sees("le 6", "#announcer")
    assert player.label(13) == "Point 13, 1 pion blanc"
    with player.page.context.expect_page() as opened:
        player.page.get_by_role("link", name="Règle 8").click()
    assert "Jouer tout" in opened.value.locator(".rule:target h2").inner_text()


def test_moving_needs_no_server_so_a_quick_second_tap_cannot_overtake_the_first(sit):
    player = sit(RollDice((3, 1)), match=AT_ONE_SCREEN)
    held = []
    player.page.route("**/api/**", lambda route: held.append(route))
    player.tap(8, 6)
    assert (player.label(5), held) == ("Point 5, 2 white checkers", [])
    player.page.unroute("**/api/**")
    player.press("Confirm")
    player.settle(2)
    assert player.moves() == ["8/5 6/5"]


def test_a_double_click_on_confirm_does_not_also_roll_for_the_opponent(sit):
    player = sit(RollDice((3, 1)), match=AT_ONE_SCREEN, options={"pace": 1})
    player.tap(8, 6)
    player.button("Confirm").dblclick(delay=120)
    player.settle()
    player.sees("Your turn, Bob")
    assert player.stored().version == 2


@pytest.mark.parametrize("taps", [[4], [4, 2]])
def test_the_last_checker_ends_the_game_by_either_order(sit, taps):
    player = sit(placed("----A--------------o------", (6, 2)))
    if len(taps) == 2:
        player.page.keyboard.press("x")
    player.tap(*taps)
    player.press("Confirm")
    player.sees("You win 1 point", "#result")


def test_a_turn_by_keyboard_alone(sit):
    player = sit(placed(), rolls=["31"], match=AT_ONE_SCREEN)
    keys = player.page.keyboard
    keys.press("Space")
    player.settle(2)
    focused = player.page.locator(":focus")
    assert focused.get_attribute("aria-label") == "Point 24, 2 white checkers"
    for key in ["ArrowDown", *["ArrowLeft"] * 5, "1"]:
        keys.press(key)
    player.sees("6 to 5. Now play the 3.", "#announcer")
    for key in [*["ArrowLeft"] * 2, "Enter"]:
        keys.press(key)
    assert focused.inner_text() == "Confirm"
    keys.press("Enter")
    player.sees("Ann plays 3-1: 8/5 6/5.", "#announcer")
    keys.press("p")
    player.sees("Bob: 2 on 24, 5 on 13, 3 on 8, 5 on 6.", "#announcer")


def test_a_turn_by_typing_alone_in_french(sit):
    start = placed("-b----E-C---eD---c-e----BA")
    player = sit(start, rolls=["53"], match=AT_ONE_SCREEN, locale="fr-FR")
    player.type("Lancer")
    player.settle(2)
    player.type("13-8 13-10")
    player.sees("rentrer vos pions de la barre")
    player.type("accepter")
    player.sees("pas possible")
    player.type("barre/22 13-8")
    player.settle(3)
    assert (player.moves()[-1], player.page.input_value("#typed")) == ("barre/22 13/8", "")


def test_the_numbers_drawn_are_those_of_the_move_list(sit):
    player = sit(placed(dice=(3, 1), turn=Side.BLACK), match=AT_ONE_SCREEN)
    for number in ("8", "6"):
        label = player.page.locator(".number").get_by_text(number, exact=True).bounding_box()
        assert label["y"] < 150
        player.page.mouse.click(label["x"] + label["width"] / 2, label["y"] + 60)
    player.press("Confirm")
    player.settle(2)
    assert player.moves()[-1] == "8/5 6/5"


def test_the_computers_moves_come_one_by_one_and_stay_marked(sit, computer):
    computer.script = [None, MakePlay([(13, 8), (24, 21)])]
    player = sit(RollDice((3, 1)), rolls=["53"], options={"pace": 1})
    player.type("8/5 6/5")
    player.page.wait_for_selector('[data-place="8"][aria-label$="4 black checkers"]')
    assert player.label(24) == "Point 24, 2 black checkers"
    player.settle(4)
    assert player.page.locator(".vacated").count() == player.page.locator(".arrived").count() == 2
