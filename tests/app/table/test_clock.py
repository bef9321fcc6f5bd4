import time
from types import SimpleNamespace

import pytest
from app.table.stand_ins import PlainComputer, linked_match, placed

from videau.app.table import Tables
from videau.app.table import table as table_module
from videau.app.table.clock import new_clock
from videau.app.table.dice import commitment
from videau.records import Clock
from videau.rules import Double, Ending, MakePlay, Pass, Rules, Side, Win
from videau.store import StoreError

pytestmark = pytest.mark.anyio


@pytest.fixture
def now(monkeypatch):
    moment = SimpleNamespace(seconds=1000.0)
    monkeypatch.setattr(table_module, "time", SimpleNamespace(time=lambda: moment.seconds))
    return moment


async def clocked(tables, *actions, clock=None, **settings):
    record = linked_match(tables.store, *actions, clock=clock or new_clock(60, 12), **settings)
    return await tables.get(record.id, "ann")


async def test_a_roll_and_its_play_share_one_delay_and_the_rest_comes_off_the_bank(tables, now):
    table = await clocked(tables, placed())
    with table.watch("ann"):
        now.seconds += 10
        assert table.read_clock() == ((60, 60), Side.WHITE, 2)
        game = (await table.roll("ann", 1)).match.game
        now.seconds += 7
        await table.act("ann", 2, MakePlay(game.plays()[0]))
        assert table.read_clock() == ((55, 60), Side.BLACK, 12)
    assert tables.store.load(table.record.id).clock.left == (55, 60)


async def test_leaving_does_not_stop_ones_clock_while_the_other_waits(tables, now):
    table = await clocked(tables, placed())
    with table.watch("bob"):
        now.seconds += 42
        assert table.read_clock().left == (30, 60)


async def test_time_during_which_the_server_was_down_costs_nobody(tables, now):
    record = (await clocked(tables, placed(), clock=Clock(60, 12, (40, 50), now.seconds))).record
    now.seconds += 3 * 24 * 3600
    table = await Tables(tables.store, PlainComputer()).get(record.id, "ann")
    with table.watch("bob"):
        await table.settle()
        assert table.read_clock() == ((40, 50), Side.WHITE, 12)


async def test_in_a_session_each_game_has_its_own_time_and_waits_for_both_to_be_there(tables, now):
    table = await clocked(tables, placed(), Double(), clock=Clock(60, 12, (5, 6)))
    await table.act("bob", 2, Pass())
    seen = commitment(table.record.seeds[2])
    for who in ("ann", "bob"):
        await table.get_ready(who, seen, bytes(16))
    with table.watch("ann"):
        await table.settle()
        assert table.record.version == 3
        with table.watch("bob"):
            await table.settle()
    assert table.record.clock.left == (60, 60)


async def test_time_spent_stays_spent_when_the_last_player_reloads(tables, now):
    table = await clocked(tables, placed())
    with table.watch("bob"):
        now.seconds += 42
    now.seconds += 500
    with table.watch("bob") as news:
        while (await news.get()).revision == 0:
            pass
        assert table.read_clock().left == (30, 60)


async def test_nobody_loses_time_while_the_database_refuses_to_write(tables, now, monkeypatch):
    def fail(_):
        raise StoreError("disk full")

    table = await clocked(tables, placed())
    with table.watch("ann"):
        await table.settle()
        monkeypatch.setattr(tables.store, "save", fail)
        now.seconds += 100
        with pytest.raises(StoreError):
            await table.roll("ann", 1)
        assert table.read_clock() == ((60, 60), Side.WHITE, 12)


@pytest.mark.parametrize(
    ("rules", "board", "win", "over"),
    [
        (Rules.money(), None, Win.GAMMON, False),
        (Rules.money(), "-N-----------------o------", Win.SINGLE, False),
        (Rules.classic(), None, Win.SINGLE, False),
        (Rules.match(7), None, None, True),
    ],
)
async def test_whoever_runs_out_of_time_loses_with_nobody_asking(tables, rules, board, win, over):
    clock = Clock(60, 0.01, (0.01, 60), time.time())
    table = await clocked(tables, placed(board), clock=clock, rules=rules)
    with table.watch("bob") as news:
        while not (match := (await news.get()).match).game.is_over:
            pass
    result = match.game.result
    assert (result.winner, result.ending, match.is_over) == (Side.BLACK, Ending.TIMED_OUT, over)
    assert over or result.win is win
