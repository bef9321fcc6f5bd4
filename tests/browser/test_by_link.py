"""Two people, each with a browser of their own."""

import random
import re

import pytest
from browser.line import BadLine
from browser.player import PORTRAIT

from videau.app.table import Advisor
from videau.rules import Phase, Side
from videau.store import schema


@pytest.fixture(scope="module")
def computer():
    advisor = Advisor()
    advisor.start()
    return advisor


def invited(site, visit, *, clock=False, length="1", **friend):
    """The owner invites, and a guest accepts."""
    ann = visit("/")
    ann.ready(ann.page.get_by_role("link", name="Invite a friend")).click()
    ann.page.fill("[name=name]", "Ann")
    ann.page.check("[name=kind][value=match]")
    ann.page.select_option("[name=length]", length)
    ann.page.set_checked("[name=clocked]", clock)
    ann.press("Get the link")
    path = ann.ready(ann.page.locator("#link")).input_value().removeprefix(site.url[:-1])
    bob = visit(path, guest=True, **friend)
    bob.page.fill("[name=name]", "Bob")
    bob.press("Accept and play")
    for player in (ann, bob):
        player.page.wait_for_selector(".match")
    return ann, bob, lambda: site.store.load(path.rpartition("/")[2])


def test_a_match_over_a_slow_line_that_drops(site, visit):
    site.dice.seeded, chance = True, random.Random(1)
    with BadLine(site.port, delay=0.04) as line:
        ann, bob, stored = invited(site, visit, url=line.url, size=PORTRAIT)
        chosen, drops = [], 0
        while not (game := (record := stored()).match.game).is_over:
            if game.phase is Phase.OPENING or (game.phase is Phase.MOVE and not game.plays()):
                ann.page.wait_for_timeout(20)
                continue
            player = (ann, bob)[game.actor]
            player.settle(record.version)
            if record.version > 14 and player is ann:
                ann.press("Resign")
                ann.answer("Single game (1 point)")
                bob.press("Accept")
                bob.settle(record.version + 2)
                continue
            if game.phase is Phase.MOVE:
                chosen.append(chance.choice(game.plays()))
                for move in chosen[-1].moves:
                    player.drag(move.start, move.end)
            player.page.click("#main-action")
            if len(chosen) % 3 == 1:  # On the way there, on the way back, or just after.
                bob.page.wait_for_timeout(chance.choice([0, 50, 120]))
                line.cut()
                drops += 1
            if record.version == 10:
                site.restart()
            player.page.wait_for_selector(f'.match:not([data-version="{record.version}"])')
            player.settle()

        assert drops >= 4
        assert [event.play for event in game.history if event.play and event.play.moves] == chosen
        bob.sees("You win the match", "#result")
        ann.sees("wins the match", "#result")
        assert ann.moves() == bob.moves()

        match = f"/matches/{record.id}"
        for player in (ann, bob):
            player.page.set_default_timeout(120_000)  # The engine may have to be compiled first.
            player.page.get_by_role("link", name="See the review").click()
            player.sees("luck", "main")
            player.page.goto(f"{match}/dice")
            player.press("Check")
            player.sees("its own part was used", "output")
            player.page.goto(match)
        ann.press("Rematch")
        bob.sees("A rematch is waiting")
        bob.press("Go to the rematch")
        for player in (ann, bob):
            player.page.wait_for_url(f"**/{stored().rematch}")
            player.sees("One die each")


def test_a_closed_tab_is_seen_and_the_link_restores_the_board_and_the_dice(site, visit):
    site.dice.script = [(1, 3)]
    ann, bob, _ = invited(site, visit)
    bob.settle(1)
    assert (bob.page.title().startswith("● Your turn"), "●" in ann.page.title()) == (True, False)
    bob.tap(8)
    link = bob.page.url
    bob.page.goto("about:blank")
    ann.sees("Bob is not connected", "#announcer")
    assert ann.page.locator(".plate.black .absence").is_visible()
    bob.page.goto(link)
    ann.sees("Bob is back", "#announcer")
    bob.tap(8, 6)
    bob.press("Confirm")
    ann.sees("Bob plays 3-1: 8/5 6/5")
    assert ann.page.title().startswith("● Your turn")
    assert ann.button("Hint").count() + ann.button("Take back").count() == 0


@pytest.mark.parametrize("arrives", [False, True])
def test_a_play_confirmed_during_a_short_drop_is_made_once_with_no_second_press(
    site, visit, arrives
):
    site.dice.script = [(1, 3)]
    with BadLine(site.port, delay=0) as line:
        ann, bob, stored = invited(site, visit, url=line.url)
        bob.settle(1)
        bob.tap(8, 6)
        line.down = True
        line.cut()
        bob.sees("Connection lost", "#offline:visible")

        def lose(route):
            if arrives:
                direct = route.request.url.replace(line.url, site.url)
                route.fetch(url=direct, headers={"content-type": "application/json"})
            route.abort()

        bob.page.route("**/actions", lose, times=1)
        with bob.page.expect_event("requestfailed"):
            bob.press("Confirm")
        assert stored().version == 1 + arrives
        line.down = False
        for player in (ann, bob):
            player.settle(2)
        assert (bob.moves(), bob.page.locator(".refusal").count()) == (["8/5 6/5"], 0)


def test_a_line_that_falls_silent_is_noticed_and_the_play_is_not_lost(site, visit):
    site.dice.script = [(1, 3)]
    with BadLine(site.port, delay=0) as line:
        ann, bob, stored = invited(site, visit, url=line.url)
        bob.page.clock.install()
        bob.page.reload()
        bob.settle(1)
        bob.tap(8, 6)
        line.silent = line.down = True
        bob.press("Confirm")
        bob.page.clock.run_for(12_000)  # Three pings go unanswered.
        bob.sees("Connection lost", "#offline:visible")
        bob.page.clock.run_for(6_000)
        bob.sees("does not answer")
        line.silent = line.down = False
        bob.page.wait_for_selector("#offline", state="hidden")
        assert stored().version == 1
        bob.press("Confirm")
        ann.sees("Bob plays 3-1: 8/5 6/5")


def test_a_private_link_moves_the_seat_and_later_visitors_watch(site, visit):
    site.dice.script = [(1, 3)]
    _, bob, _ = invited(site, visit)
    match = bob.page.url
    bob.press("Move to another device")
    private = bob.ready(bob.page.locator("#link")).input_value()
    bob.answer("Close")
    phone = visit(match, guest=True, size=PORTRAIT)
    phone.sees("You are watching", ".actions")
    phone.page.goto(private)
    phone.press("Play on this device")
    bob.sees("You are watching", ".actions")
    phone.settle(1)
    phone.tap(8, 6)
    phone.press("Confirm")
    bob.sees("Bob plays 3-1")


def test_a_page_that_is_ahead_of_a_restored_server_goes_back_with_it(site, visit):
    site.dice.script = [(1, 3)]
    ann, bob, _ = invited(site, visit)
    bob.settle(1)
    bob.type("8/5 6/5")
    ann.settle(2)
    with site.store.transaction() as connection:
        connection.execute(schema.actions.delete().filter_by(number=2))
        connection.execute(schema.matches.update().values(version=1))
    site.restart()
    for player in (ann, bob):
        player.settle(1)


def test_with_a_clock_the_game_waits_for_both_and_then_time_runs(site, visit):
    site.dice.script = [(1, 3)]
    ann, bob, stored = invited(site, visit, clock=True)
    ann.press("I am ready")
    bob.sees("Ann is ready")
    assert stored().version == 0
    bob.press("I am ready")
    ann.sees(re.compile(r"\+\d$"), ".plate.black .clock.running")
    assert ann.page.inner_text(".plate.white .clock") == "10:00"


def test_the_dice_check_notices_a_part_that_is_not_this_browsers(site, visit):
    site.dice.seeded = True
    ann, bob, stored = invited(site, visit, length="3")
    ann.sees("One die each")
    while (record := stored()).match.game.phase is Phase.OPENING:
        ann.page.wait_for_timeout(20)
    quitter, winner = (ann, bob) if record.match.game.actor is Side.WHITE else (bob, ann)
    quitter.settle(record.version)
    quitter.press("Resign")
    quitter.answer("Single game (1 point)")
    winner.press("Accept")
    winner.sees("You win 1 point", "#result")
    assert not winner.page.locator("#result-review").is_visible()
    winner.page.goto(f"/matches/{record.id}/dice")
    shares = [each for each in winner.page.evaluate("Object.keys(localStorage)") if ".dice" in each]
    forge = "(key) => { localStorage[key + '0'] = localStorage[key]; delete localStorage[key]; }"
    winner.page.evaluate(forge, *shares)
    winner.press("Check")
    winner.sees("not the hash and the part", "output.bad")


def test_the_owners_link_opens_their_games_and_leaves_no_key_in_the_address(site, visit):
    player = visit(f"/owner#{site.settings.owner_key}", guest=True)
    player.page.wait_for_url(site.url)
    player.page.goto("/matches")
    assert "Is this server yours" not in player.page.inner_text("main")
