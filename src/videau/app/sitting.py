"""A table of one's own against the computer, away from any server."""

import random
from dataclasses import replace
from datetime import date

from videau.app import work
from videau.app.setups import computer_match
from videau.app.table import Advisor, Table, Tables
from videau.engine import Computer, Engine
from videau.records import LOCAL, DiceSource, Mode
from videau.rules import Action, Game, Match, Roll, Side
from videau.store import Store


class _OneComputer(Advisor):
    """The same player throughout, so that a seed makes its slips repeatable too."""

    def __init__(self, computer: Computer) -> None:
        super().__init__()
        self._computer = computer

    async def act(self, level: int, game: Game) -> Action | None:
        return await work.blocking(self._computer.act, game)


async def sit_down(
    store: Store, engine: Engine, match: Match, side: Side, level: int, seed: int | None
) -> Table:
    """The owner plays `side` of a match that is new or set up, and can go on in the app.

    Dice that a `seed` makes repeatable are no secret, so the app can only replay and review those.
    """
    computer = _OneComputer(Computer(level, engine=engine, seed=seed))
    record = computer_match(LOCAL, match, side, level)
    if seed is None:
        tables = Tables(store, computer)
        return Table(await tables.create(record), tables.services)
    record, repeatable = replace(record, dice=DiceSource.IMPORTED), random.Random(seed)
    tables = Tables(store, computer, lambda _secret, _number: Roll.random(repeatable))
    details = {"date": date.today().isoformat(), "event": "", "round": "", "site": "Videau"}
    stored = await tables.create(replace(record, mode=Mode.IMPORTED, details=details))
    return Table(replace(record, version=stored.version), tables.services)
