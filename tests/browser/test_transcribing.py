"""A match typed in by keys, by taps and on the board."""

import pytest
from app.typist import deeds
from browser.player import SMALL

from videau import formats
from videau.app.table import Advisor
from videau.records import LOCAL
from videau.rules import Side


@pytest.fixture(scope="module")
def computer():
    advisor = Advisor()
    advisor.start()
    return advisor


def started(visit, length=7, **settings):
    player = visit("/transcribe", **settings)
    player.ready(player.page.locator("[name=length]")).select_option(str(length))
    player.press("Start typing")
    player.sees("Opening roll")
    return player


def keys(player, *pressed):
    for key in pressed:
        player.page.keyboard.press(key)


def lines(player):
    """The game's turns, once every key has been acted on."""
    player.page.wait_for_selector("main[aria-busy=false]")
    return player.page.locator("#lines .roll + span").all_text_contents()[:-1]


@pytest.mark.journey
def test_a_game_is_typed_in_and_reviewed(visit):
    player = started(visit, length=1)
    keys(player, *"31", "Enter", *"421", *"r1")
    player.sees("wins the match")
    keys(player, "f")
    player.page.wait_for_url("**/review")


def test_a_real_match_takes_three_keys_a_turn(visit, site, shared):
    file = formats.read_match((shared / "matches/public/studio-04.txt").read_bytes())
    player, counts = started(visit, length=3), []
    for game in file.match.games:
        for verb, fields in deeds(game):
            if verb == "roll":
                pressed = list(map(str, fields["dice"]))
                counts.append(0)
            elif verb == "play":
                lines(player)
                rank = player.page.locator("#plays span").all_text_contents().index(fields["text"])
                pressed = [str(rank + 1)] if rank < 9 else ["n", *fields["text"], "Enter"]
            elif verb == "resign":
                keys(player, "r")
                side = player.ready(player.page.locator("#resigning[open] :checked")).input_value()
                wrong = Side[side.upper()] is not fields["side"]
                pressed = ["ArrowRight"] * wrong + [str(fields["value"])]
            else:
                pressed = [verb[0]]
            keys(player, *pressed)
            counts[-1] += len(pressed) * (verb in ("roll", "play"))
    keys(player, "f")
    player.page.wait_for_url("**/review", wait_until="commit")
    (stored,) = site.store.summaries(LOCAL)
    assert site.store.load(stored.id).as_file().fingerprint == file.fingerprint
    print("keys a turn:", sorted((count, counts.count(count)) for count in set(counts)))
    assert sum(count <= 3 for count in counts) >= 0.95 * len(counts)


def test_no_key_is_lost_to_a_slow_or_broken_line(visit):
    player, waiting = started(visit), []
    player.page.route("**/type", lambda route: waiting.append(route), times=1)
    keys(player, "Numpad3", "Numpad1", "NumpadEnter")
    for key, code in (("'", "Digit4"), ("é", "Digit2"), ("&", "Digit1")):
        player.page.dispatch_event("body", "keydown", {"key": key, "code": code})
    keys(player, *"61n", *"24/18 24/23", "Enter", "d", "t")
    waiting[0].fetch()
    waiting[0].abort()  # The command is stored, and its answer lost.
    assert lines(player) == ["8/5 6/5", "8/4 6/4", "24/23 24/18", "doubles to 2", "takes"]


def test_a_turn_is_corrected_and_an_illegal_play_recorded_by_keys(visit):
    player = started(visit)
    keys(player, *"311", *"64n24/14", "Enter", *"42n8/4 6/4", "Enter", *"21n14/11", "Enter")
    keys(player, *["ArrowLeft"] * 3, *"n13/3", "Enter")
    player.sees("not legal here")
    assert lines(player) == ["8/5 6/5", "13/3", "8/4 6/4", "14/11"]
    keys(player, *"n13/9", "Enter", *"611")
    player.sees("6 1 1")
    keys(player, "Enter")
    assert (lines(player)[3], len(lines(player))) == ("13/9 (illegal)", 5)
    keys(player, "Backspace", "Control+z")
    assert len(lines(player)) == 4


def test_a_second_tab_catches_up_and_overwrites_nothing(visit):
    player = started(visit)
    other = visit(player.page.url)
    other.sees("Opening roll")
    keys(player, *"311")
    lines(player)
    keys(other, *"42")
    other.sees("another tab")
    assert lines(other) == ["8/5 6/5"]


def test_on_a_phone_a_turn_is_three_taps_or_moves_on_the_board(visit):
    player = started(visit, size=SMALL, options={"pace": 1})
    for target in ("[data-die='3']", "[data-die='1']", "#plays button >> nth=0"):
        player.page.tap(target)
    assert (lines(player), player.page.evaluate("scrollY")) == (["8/5 6/5"], 0)
    player.page.tap("[data-die='6']")
    player.page.tap("[data-die='4']")
    player.sees("choose the play")
    player.drag(24, 14)
    player.sees("White is on roll")
    keys(player, *"21")
    player.press("Illegal play")
    player.sees("Drag any checker")
    player.page.evaluate("scrollTo(0, 0)")
    player.drag(13, 9)
    player.tap(11, 25)
    player.press("Record this board")
    assert lines(player) == ["8/5 6/5", "24/14", "board as it stood (illegal)"]
    assert player.label(25).startswith("Bar, 1 black checker")
