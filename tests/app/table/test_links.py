"""A table whose seats are held from two places: its dice, its limits on help, its leavers."""

import asyncio
import hashlib

import pytest
from app.table.stand_ins import linked_match, placed, refusal, revealed_seeds

from videau.app.library import Library
from videau.app.table import Refusal, seats
from videau.app.table.dice import commitment, rolls, seeded_roll
from videau.records import NOBODY, Seat
from videau.rules import DeclineResignation, Double, Pass, Resign, Rules, Side, TakeBack, Win

pytestmark = pytest.mark.anyio


@pytest.fixture
def sit(tables):
    async def table_after(*actions, **settings):
        return await tables.get(linked_match(tables.store, *actions, **settings).id, "ann")

    return table_after


async def get_ready(table, visitor, part, game=1, seen=None):
    seen = seen or commitment(table.record.seeds[game])
    await table.get_ready(visitor, seen, part)
    await table.settle()


async def test_of_two_who_accept_at_once_one_takes_the_seat(tables, sit):
    table = await sit(black=None)
    accepting = [table.amend(lambda r, who=who: seats.joined(r, who, who)) for who in "xy"]
    first, second = await asyncio.gather(*accepting, return_exceptions=True)
    assert second.refusal is Refusal.SEAT_TAKEN
    assert tables.store.load(first.id).seats == (Seat("Ann", "ann"), Seat("x", "x"))


async def test_the_host_cannot_accept_their_own_invitation(sit):
    table = await sit(black=None)
    assert (await table.amend(lambda r: seats.joined(r, "ann", ""))).free_side is Side.BLACK


async def test_nothing_is_rolled_until_both_have_added_to_the_seed(sit):
    table = await sit()
    await get_ready(table, "ann", b"a" * 16)
    await get_ready(table, "ann", b"c" * 16)  # Too late to change it.
    assert await refusal(table.roll("ann", 0)) is Refusal.NOT_READY
    await get_ready(table, "bob", b"b" * 16)
    key = hashlib.sha256(table.record.seeds[1] + b"a" * 16 + b"b" * 16).digest()
    thrown = rolls(table.record.match.game)
    assert thrown == [seeded_roll(key, number + 1) for number in range(len(thrown))] != []


async def test_a_part_counts_only_from_a_player_who_saw_the_commitment(sit):
    table = await sit()
    assert await refusal(get_ready(table, "ann", b"a" * 16, seen="0" * 64)) is Refusal.STALE
    assert await refusal(get_ready(table, "eve", b"e" * 16)) is Refusal.NOT_SEATED
    assert table.record.contributions == {}


async def test_each_game_has_a_new_commitment_and_waits_for_new_parts(sit):
    table = await sit(placed(), Double(), rules=Rules.match(3))
    await table.act("bob", 2, Pass())
    await get_ready(table, "ann", b"a" * 16, game=2)
    assert (table.record.version, list(revealed_seeds(table.record))) == (3, [1])
    await get_ready(table, "bob", b"b" * 16, game=2)
    assert len(table.record.match.games) == 2


async def test_there_is_no_help_and_no_acting_out_of_turn(sit):
    table = await sit(placed(dice=(3, 1)))
    assert await refusal(table.hint("ann", 1)) is Refusal.UNAIDED
    assert await refusal(table.act("ann", 1, TakeBack(Side.WHITE))) is Refusal.NO_HELP
    assert await refusal(table.act("bob", 1, Resign(Side.BLACK))) is Refusal.NOT_YOUR_TURN
    assert await refusal(table.act("bob", 1, Resign(Side.WHITE))) is Refusal.NOT_YOUR_TURN


async def test_a_declined_resignation_may_only_be_raised(sit):
    table = await sit(placed(), Resign(Side.WHITE), DeclineResignation(), rules=Rules.money())
    assert await refusal(table.act("ann", 3, Resign(Side.WHITE))) is Refusal.OFFER_REPEATED
    assert (await table.act("ann", 3, Resign(Side.WHITE, Win.GAMMON))).version == 4


async def test_each_side_sees_the_other_come_and_go(sit):
    table = await sit(placed())
    with table.watch("ann") as news:
        await news.get()
        with table.watch("bob"), table.watch("eve"):
            with table.watch("bob"):
                await news.get()
            assert table.presence.sides == set(Side)
        await news.get()
        assert table.presence.sides == {Side.WHITE}


async def test_both_players_are_led_to_the_same_rematch(tables, sit):
    table = await sit(placed(), Double(), rules=Rules.match(1))
    assert await refusal(tables.rematch(table, "ann")) is Refusal.NOT_OVER
    await table.act("bob", 2, Pass())
    assert await refusal(tables.rematch(table, "eve")) is Refusal.NOT_SEATED
    first, second = await asyncio.gather(*(tables.rematch(table, who) for who in ("ann", "bob")))
    assert first == second
    assert [each.id for each in tables.store.summaries("bob", unfinished=True)] == [first]


async def test_a_rematch_follows_a_moved_seat_and_is_offered_anew_once_left(tables, sit):
    table = await sit(placed(), Double(), Pass(), rules=Rules.match(1))
    await table.amend(lambda record: seats.keyed(record, "bob", "key"))
    first = await tables.rematch(table, "ann")
    await table.amend(lambda record: seats.moved(record, "phone", "key"))
    assert await tables.rematch(table, "phone") == first
    assert tables.store.load(first).seats == (Seat("Ann", "ann"), Seat("Bob", "phone", key=None))
    await Library(tables).delete("ann", first)
    assert await tables.rematch(table, "phone") == await tables.rematch(table, "ann") != first


async def test_a_match_is_kept_without_the_leavers_name_until_both_have_left(tables, sit):
    table = await sit(placed())
    match_id = table.record.id
    assert await refusal(Library(tables).delete("eve", match_id)) is Refusal.NOT_SEATED
    await Library(tables).delete("bob", match_id)
    assert tables.store.load(match_id).seats == (Seat("Ann", "ann"), Seat("", NOBODY))
    assert await refusal(table.roll("ann", 1)) is Refusal.ABANDONED
    assert list(revealed_seeds(table.record)) == [1]
    await Library(tables).delete("ann", match_id)
    assert await refusal(tables.get(match_id, "ann")) is Refusal.NOT_FOUND
