"""Matches that begin in a set position, or from the Nackgammon start."""

from dataclasses import replace

import pytest
from app.table.stand_ins import PlainComputer

from videau.app.origins import set_up
from videau.app.root import App
from videau.app.setups import MatchSetup
from videau.app.table import Choices, Tables, dice
from videau.formats import Situation, parse_id
from videau.rules import (
    Double,
    IllegalActionError,
    Match,
    Position,
    Resign,
    Rules,
    Side,
    Take,
    TakeBack,
    VideauError,
)

pytestmark = pytest.mark.anyio

BOARD = "XGID=-a-B--E-B-a-dDB--b-bcb----"
CUBE_DECISION = f"{BOARD}:0:0:1:00:0:0:0:0:10"
NACKGAMMON = Position.from_board("-bb---D-C---dD---c-d---BB-")


@pytest.fixture
def app(store):
    return App(Tables(store, PlainComputer()))


async def sit(app, xgid, side=Side.WHITE, level=3):
    return await app.tables.get(await app.lobby.play_on("ann", parse_id(xgid), side, level), "ann")


async def resign(table, side=Side.WHITE):
    await table.act("ann", table.record.version, Resign(side))
    await table.settle()


async def again(app, table):
    return await app.tables.get(await app.lobby.rematch(table, "ann"), "ann")


@pytest.mark.parametrize(
    "fields",
    [
        "1:1:1:63:2:3:0:7:10",  # a score, a cube and dice
        "0:0:-1:00:4:2:1:5:10",  # the Crawford game
        "0:0:1:D:4:2:0:5:10",  # a double after it
        "2:-1:-1:D:3:0:3:0:10",  # a redouble for money, with Jacoby and beavers
        "1:0:1:00:0:0:0:0:6",  # classic rules
        "0:0:1:55:0:0:0:0:0",  # no cube
    ],
)
async def test_all_that_an_id_says_is_stored_and_starts_the_rematch(app, store, fields):
    table = await sit(app, f"{BOARD}:{fields}", Side.BLACK)
    for match_id in table.record.id, (await again(app, table)).record.id:
        record = store.load(match_id)
        assert Situation.of(record.match.game).xgid == f"{BOARD}:{fields}"
        assert [(seat.owner, seat.level) for seat in record.seats] == [(None, 3), ("ann", None)]
        assert record.from_position


async def test_a_double_that_the_player_chose_is_no_part_of_the_position(app):
    table = await sit(app, CUBE_DECISION)
    await table.act("ann", table.record.version, Double())
    await table.settle()
    assert table.record.match.game.cube == 2
    assert Situation.of((await again(app, table)).record.match.game).xgid == CUBE_DECISION


def test_a_double_that_came_with_the_position_cannot_be_taken_back():
    match = set_up(parse_id(f"{BOARD}:0:0:1:D:0:0:0:0:10")).apply(Take())
    assert match.apply(TakeBack(Side.BLACK)).game.cube == 1
    with pytest.raises(IllegalActionError):
        match.apply(TakeBack(Side.WHITE))


async def test_the_computer_goes_first_when_it_is_on_roll_with_dice_that_can_be_checked(app):
    table = await sit(app, CUBE_DECISION, Side.BLACK)
    with table.watch("ann"):
        await table.settle()
    record = table.record
    assert dice.rolls(record.match.game) == [dice.seeded_roll(record.seeds[1], 1)]
    assert record.match.game.turn is Side.BLACK


async def test_a_money_game_from_a_position_is_one_game(app):
    table = await sit(app, CUBE_DECISION)
    await resign(table)
    assert Choices(table.record, "ann").can == {"rematch"}
    assert [(proof.game, proof.revealed) for proof in dice.proofs(table.record)] == [(1, True)]
    with pytest.raises(IllegalActionError, match="over"):
        await table.roll("ann", table.record.version)


async def test_a_match_goes_on_past_the_crawford_game_and_only_the_set_game_is_helped(app):
    table = await sit(app, f"{BOARD}:0:0:1:00:4:2:1:5:10")
    await resign(table)
    last_of_first_game = table.record.version - 1
    await table.roll("ann", table.record.version)
    record = replace(table.record, hints=frozenset({last_of_first_game}))
    assert (record.match.game.score, record.match.game.crawford) == ((4, 3), False)
    assert [record.helped_in(1), record.helped_in(2)] == [True, False]
    assert replace(record, hints=frozenset({record.version - 1})).helped_in(2)


@pytest.mark.parametrize(
    ("xgid", "cause"),
    [
        ("-------------------bbc----:0:0:1:00:0:0:0:0:10", "game is over"),
        ("aBBBBBB------------bbbbbbA:0:0:1:00:0:0:0:0:10", "closed board"),
        (f"{BOARD}:0:0:1:00:0:0:0:99:10", "64 points at most"),
    ],
)
async def test_a_position_that_cannot_be_played_is_refused_and_leaves_nothing(
    app, store, xgid, cause
):
    with pytest.raises(VideauError, match=cause):
        await sit(app, xgid)
    assert store.count("ann") == 0


async def test_a_position_leaves_the_usual_game_alone_and_its_level_is_offered_again(app):
    assert await app.lobby.usual_level("ann") == 6
    await sit(app, f"{BOARD}:0:0:1:00:0:0:0:11:10", Side.BLACK, level=4)
    assert (await app.lobby.usual_setups("ann"))["computer"] == MatchSetup()
    assert await app.lobby.usual_level("ann") == 4


def test_every_game_of_a_nackgammon_match_opens_from_its_start():
    rules = Rules.match(3, nackgammon=True)
    match = Match.new(rules).roll(2, 1).play("23/21 23/22").resign().accept()
    assert match.games[0].history[0].before.position == match.next_game.position == NACKGAMMON
    assert NACKGAMMON.pip_counts == (194, 194)
    assert Rules.from_json(rules.to_json()) == eval(repr(rules)) == rules != Rules.match(3)


@pytest.mark.parametrize("opponent", ["computer", "friend", "link"])
@pytest.mark.parametrize("kind", ["classic", "money", "match"])
async def test_nackgammon_is_stored_for_every_opponent_and_rule_set(app, store, opponent, kind):
    setup = MatchSetup(opponent=opponent, kind=kind, nackgammon=True)
    assert store.load(await app.lobby.start("ann", setup)).match.game.position == NACKGAMMON


async def test_nackgammon_is_kept_for_the_rematch_and_offered_again(app):
    setup = MatchSetup(opponent="friend", nackgammon=True)
    table = await app.tables.get(await app.lobby.start("ann", setup), "ann")
    await table.roll("ann", 0)
    assert (await again(app, table)).record.match.game.position == NACKGAMMON
    assert (await app.lobby.usual_setups("ann"))["friend"] == setup
