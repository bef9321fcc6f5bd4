"""A guest's recovery link, and the dice of a restored game, on a phone."""

from dataclasses import replace

from browser.player import PORTRAIT

from videau.app.table import dice
from videau.records import LOCAL, DiceSource, Mode, Seat, StoredMatch
from videau.rules import AcceptResignation, MakePlay, Match, Resign, RollDice, Rules, Side


def test_a_guest_takes_their_games_to_another_phone_and_signs_the_first_out(visit):
    first = visit(guest=True, size=PORTRAIT)
    first.page.goto("/new?opponent=link")
    first.page.locator("form.setup button.primary:visible").click()
    first.sees("Waiting for your friend", "main")
    first.page.goto("/")
    first.page.get_by_role("link", name="Get a recovery link").click()
    first.press("Make my recovery link")
    link = first.page.input_value("#link")

    second = visit(link[:-1], guest=True, size=PORTRAIT)
    second.press("Open my games")
    second.sees("is incomplete", "[role=alert]")
    second.page.fill("[name=key]", link)
    second.press("Open my games")
    second.sees("Invitation", ".listing")
    second.page.goto("/account")
    second.press("Sign out all other browsers")
    second.sees("has been signed out", "main")
    first.page.goto("/matches")
    first.sees("Nothing here yet", "main")


def played_on(record, turns):
    for _ in range(turns):
        number = len(dice.rolls(record.match.game)) + 1
        match = record.match.apply(RollDice(dice.seeded_roll(dice.next_seed(record), number)))
        if match.game.dice:
            match = match.apply(MakePlay(next(iter(match.game.plays()), ())))
        record = replace(record, match=match)
    return record


def test_the_check_is_on_the_first_screen_and_follows_a_fresh_seed(site, visit):
    seats, match = (Seat("אבי", LOCAL), Seat("Bob", LOCAL)), Match.new(Rules.match(1))
    new = StoredMatch(
        owner=LOCAL,
        seats=seats,
        mode=Mode.COMPUTER,
        dice=DiceSource.SEEDED,
        match=match,
        seeds={1: b"1"},
    )
    record = played_on(dice.restored(played_on(new, 4)), 6)
    match = record.match.apply_all([Resign(Side.WHITE), AcceptResignation()])
    record = replace(record, match=match, version=len(match.actions))
    forged = replace(record, id="forged", reseeds={(1, 5): b"another"})
    for each, verdict in ((record, "Checked: each seed"), (forged, "does not give")):
        site.store.add(each)
        player = visit(f"/matches/{each.id}/dice", size=PORTRAIT)
        player.sees("a fresh seed took over from roll 5", "main")
        assert player.button("Check").bounding_box()["y"] < PORTRAIT[1] / 2
        player.press("Check")
        player.sees(verdict, "output")
