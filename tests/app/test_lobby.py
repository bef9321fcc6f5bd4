"""Getting to a table, with no HTTP."""

import pytest
from app.table.stand_ins import PlainComputer, refusal, stored_match

from videau.app.root import App
from videau.app.setups import MatchSetup
from videau.app.table import Choices, Refusal, Tables
from videau.records import LOCAL, DiceSource, Mode

pytestmark = pytest.mark.anyio


@pytest.fixture
def app(store):
    return App(Tables(store, PlainComputer()))


@pytest.mark.parametrize(
    ("opponent", "mode", "dice"),
    [
        ("computer", Mode.COMPUTER, DiceSource.REAL),
        ("friend", Mode.ONE_SCREEN, DiceSource.REAL),
        ("link", Mode.LINK, DiceSource.JOINT),
    ],
)
async def test_the_mode_is_kept_apart_from_the_dice(app, store, opponent, mode, dice):
    record = store.load(await app.lobby.start("ann", MatchSetup(opponent=opponent, real_dice=True)))
    assert (record.mode, record.dice) == (mode, dice)


async def test_an_invitation_is_accepted_and_its_seat_moved(app):
    match_id = await app.lobby.start("ann", MatchSetup(opponent="link", name="Ann"))
    table = await app.tables.get(match_id, "bob")
    await app.lobby.accept(table, "bob", "Bob")
    assert await refusal(app.lobby.accept(table, "eve", "Eve")) is Refusal.SEAT_TAKEN
    assert await refusal(app.lobby.new_seat_key(table, "eve")) is Refusal.NOT_SEATED
    await app.lobby.move_seat(table, "phone", await app.lobby.new_seat_key(table, "bob"))
    assert [Choices(table.record, who).can for who in ("phone", "bob")] == [{"ready"}, set()]
    assert (await app.lobby.usual_setups("phone"))["link"].name == "Bob"


async def test_an_imported_match_has_no_rematch(app, store):
    table = await app.tables.get(stored_match(store, dice=DiceSource.IMPORTED).id, LOCAL)
    assert await refusal(app.lobby.rematch(table, LOCAL)) is Refusal.NOT_SEATED
