import asyncio

import pytest
from app.table.stand_ins import (
    FRIENDS,
    PlainComputer,
    placed,
    refusal,
    revealed_seeds,
    stored_match,
)

from videau.app.table import Advisor, Refusal, Tables
from videau.app.table.dice import rolls, seeded_roll
from videau.engine import Engine
from videau.records import LOCAL, DiceSource, Seat
from videau.rules import (
    Double,
    IllegalPlayError,
    MakePlay,
    Pass,
    Phase,
    Resign,
    Roll,
    RollDice,
    Side,
    Take,
    TakeBack,
    VideauError,
)
from videau.store import StoreError

pytestmark = pytest.mark.anyio

FIVE_POINT = MakePlay([(8, 5), (6, 5)])


@pytest.fixture
def sit(tables):
    async def table_after(*actions, **settings):
        record = stored_match(tables.store, *actions, **settings)
        return await tables.get(record.id, record.owner)

    return table_after


async def test_the_computer_answers_and_every_action_is_stored(tables, sit):
    table = await sit(RollDice((3, 1)))
    answer = await table.act(LOCAL, 1, FIVE_POINT)
    assert tables.store.load(answer.id).match.actions[1] == FIVE_POINT
    await table.settle()
    assert (table.record.version, table.record.match.game.actor) == (4, Side.WHITE)
    assert tables.store.load(answer.id) == table.record


async def test_a_request_sent_twice_plays_once(sit):
    table = await sit(placed(), seats=FRIENDS)
    twice = [table.roll(LOCAL, 1), table.roll(LOCAL, 1)]
    first, second = await asyncio.gather(*twice, return_exceptions=True)
    assert (first.version, second.refusal) == (2, Refusal.STALE)


async def test_an_illegal_play_changes_nothing(tables, sit):
    table = await sit(RollDice((5, 1)))
    with pytest.raises(IllegalPlayError):
        await table.act(LOCAL, 1, MakePlay([(24, 19), (6, 5)]))
    assert tables.store.load(table.record.id).version == table.record.version == 1


async def test_nobody_acts_for_a_seat_that_is_not_theirs(tables, sit):
    table = await sit(placed(turn=Side.BLACK), seats=(Seat(owner=LOCAL), Seat(owner="bob")))
    assert await refusal(table.roll(LOCAL, 1)) is Refusal.NOT_YOUR_TURN
    assert await refusal(table.act(LOCAL, 1, Double())) is Refusal.NOT_YOUR_TURN
    assert await refusal(table.act(LOCAL, 1, Resign(Side.BLACK))) is Refusal.NOT_YOUR_TURN
    assert await refusal(table.hint(LOCAL, 1)) is Refusal.NOT_YOUR_TURN
    assert await refusal(tables.get(table.record.id, "eve")) is Refusal.NOT_FOUND
    assert (await table.act("bob", 1, Double())).version == 2


async def test_an_imported_match_cannot_be_played_on(sit):
    table = await sit(placed(), dice=DiceSource.IMPORTED, seats=FRIENDS)
    assert await refusal(table.roll(LOCAL, 1)) is Refusal.NOT_SEATED
    assert await refusal(table.act(LOCAL, 1, Double())) is Refusal.NOT_YOUR_TURN


async def test_r8_a_blocked_turn_passes_by_itself(sit):
    table = await sit(placed("-N-----------------cccbbbA"), seats=FRIENDS)
    await table.roll(LOCAL, 1)
    await table.settle()
    assert table.record.match.actions[-1] == MakePlay()
    assert table.record.match.game.turn is Side.BLACK


async def test_after_a_take_back_the_rolls_are_new_ones(sit):
    table = await sit(RollDice((3, 1)))
    await table.act(LOCAL, 1, FIVE_POINT)
    await table.settle()
    back = await table.act(LOCAL, 4, TakeBack(Side.WHITE))
    assert (back.match.game.phase, back.match.game.dice) == (Phase.MOVE, (3, 1))
    await table.act(LOCAL, 5, FIVE_POINT)
    await table.settle()
    seed = table.record.seeds[1]
    assert rolls(table.record.match.game)[1:] == [seeded_roll(seed, 2), seeded_roll(seed, 3)]


async def test_take_backs_are_for_games_against_the_computer(sit):
    table = await sit(RollDice((3, 1)), FIVE_POINT, seats=FRIENDS)
    assert await refusal(table.act(LOCAL, 2, TakeBack(Side.WHITE))) is Refusal.NO_HELP


async def test_a_seed_is_revealed_when_its_game_ends_and_the_next_is_already_drawn(tables, sit):
    table = await sit(placed(), Double(), seats=FRIENDS)
    assert revealed_seeds(table.record) == {}
    await table.act(LOCAL, 2, Pass())
    stored = tables.store.load(table.record.id)
    assert (list(revealed_seeds(stored)), list(stored.seeds)) == ([1], [1, 2])
    assert (await table.roll(LOCAL, 3)).match.actions[-1].dice == seeded_roll(stored.seeds[2], 1)


async def test_players_choose_their_dice_only_in_a_match_with_real_ones(sit):
    seeded, real = await sit(placed()), await sit(placed(), dice=DiceSource.REAL)
    assert await refusal(seeded.roll(LOCAL, 1, Roll(6, 6))) is Refusal.DICE_NOT_YOURS
    assert await refusal(real.roll(LOCAL, 1)) is Refusal.DICE_NEEDED
    assert (await real.roll(LOCAL, 1, Roll(6, 6))).match.game.dice == (6, 6)


async def test_the_computer_may_double_before_its_real_dice_are_entered(tables, sit):
    tables.advisor.script = [Double()]
    table = await sit(placed(turn=Side.BLACK), dice=DiceSource.REAL)
    assert await refusal(table.roll(LOCAL, 1, Roll(2, 1))) is Refusal.STALE
    await table.act(LOCAL, 2, Take())
    await table.roll(LOCAL, 3, Roll(2, 1))
    await table.settle()
    assert table.record.match.game.turn is Side.WHITE


async def test_a_hint_is_remembered(tables, sit):
    table = await sit(RollDice((3, 1)))
    await table.hint(LOCAL, 1)
    assert tables.store.load(table.record.id).hints == table.record.hints == {1}


async def test_a_match_left_on_the_computers_turn_goes_on_when_watched(sit):
    table = await sit(RollDice((1, 3)))
    with table.watch(LOCAL) as news:
        assert [(await news.get()).version for _ in range(2)] == [1, 2]


async def test_a_second_process_cannot_fork_a_match(tables, sit):
    table = await sit(placed(), seats=FRIENDS)
    rival = await Tables(tables.store, PlainComputer()).get(table.record.id, LOCAL)
    await table.act(LOCAL, 1, Double())
    assert await refusal(rival.roll(LOCAL, 1)) is Refusal.STALE
    assert rival.record == table.record


async def test_an_action_that_cannot_be_stored_did_not_happen(tables, sit, monkeypatch):
    def fail(*_):
        raise StoreError("disk full")

    table = await sit(placed(), seats=FRIENDS)
    monkeypatch.setattr(tables.store, "save", fail)
    with table.watch(LOCAL) as news:
        with pytest.raises(StoreError):
            await table.act(LOCAL, 1, Double())
        monkeypatch.undo()
        await table.roll(LOCAL, 1)
        phases = [(await news.get()).match.game.phase for _ in range(2)]
    assert phases == [Phase.ROLL, Phase.MOVE]


async def test_an_engine_that_cannot_start_is_reported_to_the_player(tables, monkeypatch):
    monkeypatch.setattr(Engine, "warm_up", lambda *_: 1 / 0)
    advisor = Advisor()
    advisor.start()
    record = stored_match(tables.store, RollDice((1, 3)))
    table = await Tables(tables.store, advisor).get(record.id, LOCAL)
    with table.watch(LOCAL) as news:
        await news.get()
        trouble = await news.get()
    assert isinstance(trouble, VideauError)
    assert "could not start" in str(trouble)
