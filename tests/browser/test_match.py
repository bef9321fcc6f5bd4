"""The cube, help, options, real dice, and coming back to a match."""

from app.table.stand_ins import FRIENDS, placed

from videau.records import DiceSource
from videau.rules import Double, Resign, RollDice, Rules, Side, Take


def test_one_click_starts_a_game_and_shows_one_die_each(site, visit):
    site.dice.script = ["44", "52"]
    player = visit("/")
    player.press("Play the computer")
    player.settle(2)
    player.sees("4 all, so they are rolled again", "#announcer")
    player.sees("You start, with 5 against 2")
    assert player.page.locator(".die.white .pip").count() == 5
    assert player.page.locator(".die.black .pip").count() == 2


def test_the_cube_is_explained_the_first_time_only(sit):
    player = sit(placed(), options={"cubeExplained": False})
    assert player.page.is_visible("#cube-tip")
    player.press("Got it")
    player.page.reload()
    player.settle()
    assert not player.page.is_visible("#cube-tip")


def test_a_double_takes_two_deliberate_steps(sit):
    player = sit(placed())
    player.press("Double")
    player.page.keyboard.press("Enter")
    assert player.stored().version == 1
    player.page.locator(".cube").click()
    player.answer("Double")
    player.sees("The computer takes, and owns the cube at 2", "#announcer")


def test_the_computers_double_waits_for_a_confirmed_answer(sit):
    player = sit(placed(turn=Side.BLACK), Double(), match={"rules": Rules.money(beavers=True)})
    player.sees("Take and play on for 2 points, or pass and lose 1 point")
    assert player.button("Beaver").is_visible()
    player.press("Pass")
    player.answer("Not now")
    player.press("Take")
    assert player.stored().version == 2
    player.answer("Take")
    player.settle(5)
    assert player.stored().match.actions[2] == Take()


def test_a_hint_draws_arrows_and_a_take_back_returns_the_same_dice(sit):
    player = sit(RollDice((3, 1)))
    assert player.button("Take back").is_disabled()
    player.press("Hint")
    player.sees("Hint: play")
    assert player.page.locator(".arrow").count() == 2
    player.tap(24)
    assert player.page.locator(".arrow").count() == 1
    player.type("24/20")
    player.settle(4)
    player.press("Take back")
    player.settle(5)
    assert (player.moves(), player.label(24)) == ([], "Point 24, 2 white checkers")
    assert player.page.locator(".die .pip").count() == 4


def test_a_resignation_then_a_rematch_keeps_the_running_score(sit):
    player = sit(placed(), match={"rules": Rules.money()}, rolls=["21"])
    player.press("Resign")
    player.answer("Gammon (2 points)")
    player.sees("The computer wins 2 points", "#result")
    player.press("Rematch")
    player.settle(4)
    assert player.page.inner_text(".plate.black .score b") == "2"
    assert not player.page.is_visible("#result")


def test_space_rolls_after_a_click_but_presses_what_the_keyboard_reached(sit):
    player = sit(placed(cube=2, cube_owner=Side.BLACK), rolls=["21"])
    tutor = player.ready(player.page.get_by_label("Tutor"))
    tutor.check()
    player.page.keyboard.press("Space")
    player.sees("You roll 2-1")
    assert tutor.is_checked()
    player.page.keyboard.press("Tab")
    tutor.press("Space")
    assert not tutor.is_checked()


def test_a_double_that_a_rule_forbids_is_refused_with_that_rule(sit):
    player = sit(placed(), Double(), Take())
    player.type("double")
    player.sees("Rule")
    assert player.stored().version == 3


def test_the_computers_resignation_can_be_declined(sit):
    player = sit(placed(), Resign(Side.BLACK))
    player.press("Play on")
    player.sees("Roll the dice, or double")


def test_the_browser_checks_a_revealed_seed(sit, site):
    player = sit(placed(), match={"seats": FRIENDS})
    site.dice.seeded = True
    for command in ("roll", "resign"):
        player.type(command)
        player.settle(2)
    player.answer("Resign and lose 1 point")
    player.press("Accept")
    player.settle(4)
    player.page.get_by_role("link", name="Check the dice").click()
    player.page.wait_for_selector("[data-part]:not(:has(progress))")  # The page has settled.
    player.press("Check")
    player.sees("Checked", "output")
    player.page.evaluate(
        """() => {
          const { dataset } = document.querySelector(".seed");
          dataset.game = JSON.stringify({ ...JSON.parse(dataset.game), rolls: [[7, 7]] });
        }"""
    )
    player.press("Check")
    player.sees("does not give", "output")


def test_auto_roll_never_passes_a_chance_to_double(sit):
    rolling = sit(placed(cube=2, cube_owner=Side.BLACK), rolls=["31"], options={"autoRoll": True})
    waiting = sit(placed(), options={"autoRoll": True})
    rolling.settle(2)
    waiting.press("Double")
    waiting.answer("Double")
    waiting.sees("You double", "#announcer")


def test_forced_moves_play_themselves_but_a_quick_bear_off_waits_to_be_confirmed(sit):
    options = {"forced": True, "quickBearOff": True}
    forced = sit(placed("-N-----------b-----m----A-", (6, 5)), options=options)
    forced.sees("24/18", "#log")
    quick = sit(placed("-BBBBBB------------o------", (6, 1)), options=options)
    quick.sees("Confirm your play")
    assert (quick.label(0), quick.stored().version) == ("Borne off, 5 white checkers", 1)


def test_options_theme_and_language_last(sit):
    player = sit(RollDice((3, 1)))
    assert player.spot(1)[0] > player.spot(12)[0]
    player.press("Options")
    player.page.get_by_label("Home board on the left").check()
    player.page.get_by_label("Sound").check()
    player.answer("Close")
    player.tap(8)
    player.press("Light or dark")
    player.page.get_by_role("link", name="Français").click()
    player.sees("Un dé chacun")
    assert player.spot(1)[0] < player.spot(12)[0]
    assert player.page.get_attribute("html", "data-theme") == "dark"


def test_real_dice_are_entered_for_both_sides(sit):
    player = sit(match={"dice": DiceSource.REAL})
    player.press("Enter the dice")
    player.page.get_by_role("group", name="You").get_by_label("3").check()
    player.page.get_by_role("group", name="The computer").get_by_label("1").check()
    player.answer("Confirm")
    player.settle(1)
    player.type("8/5 6/5")
    player.settle(2)
    player.sees("Roll the dice for the computer")
    player.type("64")
    player.sees("The computer plays 6-4")


def test_a_second_tab_follows_and_the_first_screen_offers_the_match_again(sit, visit):
    first = sit(RollDice((3, 1)), match={"seats": FRIENDS})
    second = visit("/")
    second.page.get_by_role("link", name="Resume").click()
    second.settle(1)
    second.tap(24)
    first.type("8/5 6/5")
    second.settle(2)
    assert second.moves() == ["8/5 6/5"]
    assert second.label(1) == "Point 1, 2 white checkers"


def test_a_dropped_connection_is_shown_and_the_page_catches_up(sit, visit):
    mover = sit(RollDice((3, 1)), match={"seats": FRIENDS})
    watcher, line_is_up = visit("/rules"), []
    watcher.page.route_web_socket(
        "**/socket", lambda line: line.connect_to_server() if line_is_up else line.close(code=4000)
    )
    watcher.page.goto(mover.page.url)
    watcher.page.wait_for_selector("#offline")
    mover.type("8/5 6/5")
    mover.settle(2)
    line_is_up.append(True)
    watcher.settle(2)
    assert (watcher.moves(), watcher.page.is_visible("#offline")) == (["8/5 6/5"], False)
