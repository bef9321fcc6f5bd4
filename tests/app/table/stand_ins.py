"""Scripted dice and a computer without an engine, for the table, web and browser tests."""

from dataclasses import replace

import pytest

from videau.app.table import Advisor, CubeAdvice, PlayAdvice, TableError
from videau.app.table.dice import missing_seeds, proofs, seeded_roll
from videau.records import LOCAL, NOBODY, Change, DiceSource, Mode, Seat, StoredMatch
from videau.rules import (
    AcceptResignation,
    MakePlay,
    Match,
    Phase,
    Position,
    Roll,
    Rules,
    SetPosition,
    Side,
    Take,
)

COMPUTER = (Seat(owner=LOCAL), Seat(level=1))
FRIENDS = (Seat("Ann", LOCAL), Seat("Bob", LOCAL))


class ScriptedDice:
    """Gives the rolls in `script`, then rolls that are the same on every run, unless `seeded`."""

    def __init__(self):
        self.script = []
        self.count = 0
        self.seeded = False

    def __call__(self, secret, number):
        if self.seeded:
            return seeded_roll(secret, number)
        self.count += 1
        return Roll.of(self.script.pop(0)) if self.script else seeded_roll(b"tests", self.count)


class PlainComputer(Advisor):
    """Does what `script` says; otherwise takes, accepts, never doubles and plays the first play."""

    def __init__(self):
        super().__init__()
        self.script = []
        self._engine.set_result(None)

    async def act(self, level, game):
        if self.script:
            return self.script.pop(0)
        if game.phase is Phase.MOVE:
            return MakePlay(game.plays()[0])
        return {Phase.DOUBLED: Take(), Phase.RESIGNING: AcceptResignation()}.get(game.phase)

    async def advise(self, game):
        if game.dice:
            return PlayAdvice(game.plays()[0], 0.5)
        return CubeAdvice(double=False, accept=True, too_good=False, win=0.7)


def stored_match(store, *actions, rules=None, **fields):
    """A match that has already seen these actions."""
    match = Match.from_actions(rules or Rules.classic(), actions)
    fields = {"owner": LOCAL, "seats": COMPUTER, "dice": DiceSource.SEEDED} | fields
    seated = Mode.COMPUTER if any(seat.level for seat in fields["seats"]) else Mode.ONE_SCREEN
    modes = {DiceSource.JOINT: Mode.LINK, DiceSource.IMPORTED: Mode.IMPORTED}
    fields.setdefault("mode", modes.get(fields["dice"], seated))
    record = StoredMatch(match=match, version=len(actions), **fields)
    record = replace(record, seeds=missing_seeds(record))
    store.add(record)
    return record


def linked_match(store, *actions, white="ann", black="bob", **fields):
    """A match by link between two visitors, who have added to its first game if that has begun."""
    fields["contributions"] = {(1, side): bytes([side]) * 16 for side in Side if actions}
    seats = Seat("Ann", white), Seat("Bob" if black else "", black)
    return stored_match(store, *actions, owner=NOBODY, seats=seats, dice=DiceSource.JOINT, **fields)


def change(record, action, **fields):
    """What `Store.save` takes for one more action."""
    fields |= {"version": record.version + 1, "revision": record.revision + 1}
    return Change(record, replace(record, match=record.match.apply(action), **fields), action)


async def refusal(request):
    with pytest.raises(TableError) as raised:
        await request
    return raised.value.refusal


def placed(board=None, dice=None, turn=Side.WHITE, **cube):
    """The action that sets up an XGID board, or the starting position."""
    position = Position.from_board(board) if board else Position.start()
    return SetPosition(position, turn, dice and Roll.of(dice), **cube)


def revealed_seeds(record):
    """The secrets that the dice check gives away, by game."""
    return {each.game: each.seeds[0].secret for each in proofs(record) if each.seeds[0].secret}
