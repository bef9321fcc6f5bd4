"""The second half of a double tap never presses what has replaced the first half's button."""

import pytest
from app.table.stand_ins import FRIENDS, stored_match
from browser.player import PORTRAIT
from coach.games import BUNGLED, CoachedComputer

from videau.rules import RollDice

AT_A_PERSONS_PACE = {"size": PORTRAIT, "options": {"pace": 1}}
# A busy machine must not stretch the gap, so every tap is dated 200 ms after the one before.
STEADY_FINGER = """
Object.defineProperty(Event.prototype, "timeStamp", { get() {
  return Number(sessionStorage.now ?? 0) - Date.now() + performance.now();
} });
"""


def steady(player):
    player.page.context.add_init_script(STEADY_FINGER)
    player.page.evaluate(STEADY_FINGER)
    return player


def later(player, milliseconds):
    player.page.evaluate(f"sessionStorage.now = Number(sessionStorage.now ?? 0) + {milliseconds}")


def twice(player, locator, meanwhile):
    later(player, 1000)
    box = player.ready(locator).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    player.page.touchscreen.tap(*spot)
    meanwhile()
    later(player, 200)
    player.page.touchscreen.tap(*spot)
    return spot


@pytest.fixture
def player(sit):
    return steady(sit(RollDice((3, 1)), match={"seats": FRIENDS}, **AT_A_PERSONS_PACE))


def test_a_button_with_a_new_label_waits_for_a_tap_of_its_own(player):
    player.tap(8, 6)
    spot = twice(player, player.button("Confirm"), lambda: player.settle(2))
    player.settle(2)
    later(player, 400)
    player.page.touchscreen.tap(*spot)
    player.settle(3)


def test_a_key_pressed_twice_does_not_press_the_next_button(player):
    player.tap(8, 6)
    player.page.keyboard.press(" ")
    player.settle(2)
    later(player, 200)
    player.page.keyboard.press(" ")
    player.settle(2)


def test_quick_taps_on_the_board_and_on_an_unchanged_button_all_count(player):
    player.tap(8, 8)
    assert player.label(8) == "Point 8, 1 white checker"
    twice(player, player.button("Undo"), lambda: None)
    assert player.label(8) == "Point 8, 3 white checkers"


def test_a_lessons_verdict_outlasts_a_double_tap(visit):
    learner = steady(visit("/learn/moving", **AT_A_PERSONS_PACE))
    learner.tap(13, 13)
    right = learner.page.locator('.lesson[data-phase="right"]')
    twice(learner, learner.button("Confirm"), right.wait_for)
    assert right.count() == 1


@pytest.mark.parametrize("path", ["/learn/cube#1", "/learn/cube#2"])
def test_the_verdict_on_a_choice_outlasts_a_double_tap(visit, path):
    learner = steady(visit(path, **AT_A_PERSONS_PACE))
    right = learner.page.locator('.lesson[data-phase="right"]')
    answer = learner.page.locator("#options [value=double], #options [value=pass]")
    twice(learner, answer, right.wait_for)
    assert (right.count(), learner.page.url.endswith(path)) == (1, True)


@pytest.mark.parametrize("computer", [CoachedComputer()])
def test_a_drills_verdict_outlasts_a_double_tap(site, visit):
    learner = visit(f"/matches/{stored_match(site.store, *BUNGLED).id}/review", **AT_A_PERSONS_PACE)
    page = learner.page
    page.goto("/drills?theme=opening")
    steady(learner).tap(13, 8)
    page.evaluate(
        "() => (next.onclick = (event) => (event.preventDefault(), (window.left = true)))"
    )
    spot = twice(learner, learner.button("Confirm"), lambda: learner.sees("Well played."))
    assert page.evaluate("window.left") is None
    later(learner, 400)
    page.touchscreen.tap(*spot)
    page.wait_for_function("() => window.left")


def test_the_second_tap_does_not_follow_into_the_next_page(visit):
    player = steady(visit("/", **AT_A_PERSONS_PACE))
    page = player.page

    def put_a_button_under_the_finger():
        page.wait_for_url("**/learn")
        page.evaluate("""() => {
          const button = document.body.appendChild(document.createElement("button"));
          Object.assign(button.style, { position: "fixed", inset: 0, width: "100%", zIndex: 9 });
          button.onclick = () => (window.presses = (window.presses ?? 0) + 1);
        }""")

    spot = twice(player, page.locator("nav a[href='/learn']"), put_a_button_under_the_finger)
    later(player, 400)
    page.touchscreen.tap(*spot)
    page.wait_for_function("() => window.presses")
    assert page.evaluate("presses") == 1
