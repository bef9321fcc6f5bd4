"""The FIBS board line in which GNU Backgammon puts a question to an external player."""

import re
from typing import NamedTuple

from videau.formats import limits
from videau.formats.errors import FormatError
from videau.formats.ids import Situation
from videau.formats.transcript import position_from_signed
from videau.rules import Owner, Roll, Rules, Stakes
from videau.rules.errors import N_, excerpt
from videau.rules.stakes import crawford_possible

_NUMBERS = 50
_MONEY = (0, 9999)


class BoardLine(NamedTuple):
    """A play, a cube decision or, with `situation.doubled`, a take.

    With `beavered`, a beaver or a raccoon is on offer, and `situation` has the cube before it. The
    line is the same for both, and does not say which side is asked.
    """

    situation: Situation
    beavered: bool = False


def read_board_line(line: str, money: Rules) -> BoardLine:
    """The line does not hold the options of money play, so `money` supplies them."""
    fields = [field.strip() for field in line.split(":")]
    numbers = fields[-_NUMBERS:]
    whole = len(fields) >= _NUMBERS + 3 and all(re.fullmatch("-?[0-9]{1,6}", n) for n in numbers)
    if fields[0] != "board" or not whole:
        raise FormatError(N_("“{text}” is not a FIBS board line."), text=excerpt(line))
    # Numbered as in a line whose two names hold no colon.
    field = [0, 0, 0, *map(int, numbers)]
    limits.check_cube(field[37])

    rules = money if field[3] in _MONEY else Rules.match(field[3])
    doubled = bool(field[40])
    # The board and the cube are seen by player 1, whose score comes second except after a double.
    score = (field[4], field[5]) if doubled else (field[5], field[4])
    owners = {(True, False): Owner.MOVER, (False, True): Owner.OPPONENT}
    owner = owners.get((field[38] > 0, field[39] > 0), Owner.CENTRED)
    position = position_from_signed(field[6:32])
    if field[32] < 0:  # Player 0 is on roll.
        position, owner, score = position.flipped(), owner.flipped(), (score[1], score[0])
    crawford = crawford_possible(rules, score) and not (field[51] or field[52] or doubled)
    stakes = Stakes(rules, field[37], owner, score, crawford and field[37] == 1)
    if doubled and owner is Owner.OPPONENT:
        return BoardLine(Situation(position, stakes), beavered=True)
    dice = Roll(field[33], field[34]) if field[33] and not doubled else None
    return BoardLine(Situation(position, stakes, dice=dice, doubled=doubled))
