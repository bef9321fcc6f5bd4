"""Short games whose mistakes no net could miss, and a computer that has the real engine."""

from concurrent.futures import Future

from app.table.stand_ins import PlainComputer

from videau.engine import Engine
from videau.rules import Double, MakePlay, Pass, RollDice

# White throws away a 6-1, two plain plays follow, Black doubles far too early, and White passes.
BUNGLED = (
    RollDice((6, 1)),
    MakePlay([(8, 2), (6, 5)]),
    RollDice((6, 5)),
    MakePlay([(24, 18), (18, 13)]),
    RollDice((4, 3)),
    MakePlay([(8, 5), (6, 2)]),
    Double(),
    Pass(),
)


class CoachedComputer(PlainComputer):
    """Plays by script, but lends the real engine to the coach."""

    def __init__(self):
        super().__init__()
        self._engine = Future()
        self._engine.set_result(Engine(threads=1))
