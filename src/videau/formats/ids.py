"""A moment of a game, and its XGID and GNU Backgammon ID.

White is the player drawn at the bottom: X in an XGID, and player 1 in a GNU Backgammon ID.
"""

from __future__ import annotations

import base64
from dataclasses import dataclass, replace

from videau.formats import limits
from videau.formats.errors import FormatError
from videau.rules import Double, Game, Kind, Owner, Phase, Position, Roll, Rules, Side, Stakes
from videau.rules.display import Drawable
from videau.rules.errors import N_, wrong_type

# The fields of a Match ID with their widths, from the lowest bit up. The last two are Videau's,
# in bits that GNU Backgammon leaves at zero and does not read.
MATCH_ID = {
    "cube": 4, "owner": 2, "turn": 1, "crawford": 1, "state": 3, "actor": 1, "doubled": 1,
    "resigned": 2, "first": 3, "second": 3, "length": 15, "black": 15, "white": 15, "no_jacoby": 1,
    "classic": 1, "no_cube": 1,
}  # fmt: skip
GNU_CENTRED = 3


@dataclass(frozen=True, slots=True)
class Situation(Drawable):
    """All that an ID says. `position` and `stakes` are seen by `turn`, who may have `doubled`."""

    position: Position
    stakes: Stakes = Stakes()  # noqa: RUF009 - frozen
    turn: Side = Side.WHITE
    dice: Roll | None = None
    doubled: bool = False

    @classmethod
    def of(cls, game: Game) -> Situation:
        """The moment at which a game stands."""
        if not isinstance(game, Game):
            raise wrong_type("game", "a Game", game)
        dice = None if game.is_over else game.dice
        return cls(game.position, game.stakes, game.turn, dice, game.phase is Phase.DOUBLED)

    def game(self) -> Game:
        """A game that goes on from here."""
        game = Game.from_position(self.position, self.stakes, turn=self.turn, dice=self.dice)
        return game.apply(Double()) if self.doubled and game.may_double else game

    def under(self, kind: Kind | str) -> Situation:
        """The same moment under another rule set."""
        if kind == self.stakes.rules.kind:
            return self
        if kind == Kind.MATCH:
            raise FormatError(N_("This ID gives no match length."))
        rules = Rules(Kind(kind), cube=self.stakes.rules.cube)
        stakes = replace(self.stakes, rules=rules, crawford=False)
        return replace(self, stakes=stakes, doubled=self.doubled and stakes.may_double)

    @property
    def cube_owner(self) -> Side | None:
        return {Owner.MOVER: self.turn, Owner.OPPONENT: self.turn.other}.get(self.stakes.owner)

    @property
    def score(self) -> tuple[int, int]:
        """White's points, then Black's."""
        mover, opponent = self.stakes.score
        return (mover, opponent) if self.turn is Side.WHITE else (opponent, mover)

    @property
    def xgid(self) -> str:
        rules, cube = self.stakes.rules, self.stakes.cube.bit_length() - 1
        sign = {Side.WHITE: 1, Side.BLACK: -1, None: 0}
        limit = rules.cube_limit.bit_length() - 1 if rules.cube_limit else max(cube, 10)
        fields = (
            (self.position if self.turn is Side.WHITE else self.position.flipped()).board,
            cube,
            sign[self.cube_owner],
            sign[self.turn],
            "D" if self.doubled else "".join(map(str, self.dice or (0, 0))),
            *self.score,
            int(self.stakes.crawford) if rules.length else rules.jacoby + 2 * rules.beavers,
            rules.length,
            # Other programs write a plain 0 for matches that do have a cube.
            "00" if rules.length and not rules.cube else limit,
        )
        return "XGID=" + ":".join(map(str, fields))

    @property
    def position_id(self) -> str:
        """GNU Backgammon's Position ID."""
        counts = self.position.opponent[1:] + self.position.mover[1:]
        bits = "".join("1" * count + "0" for count in counts)
        return _encode(int(bits[::-1], 2), 10)

    @property
    def match_id(self) -> str:
        """GNU Backgammon's Match ID, which cannot say whether beavers are allowed."""
        first, second = self.dice or (0, 0)
        values = {
            "cube": self.stakes.cube.bit_length() - 1,
            "owner": GNU_CENTRED if self.cube_owner is None else self.cube_owner.other,
            "turn": self.turn.other,
            "crawford": self.stakes.crawford,
            "state": 1,
            "actor": self.turn if self.doubled else self.turn.other,
            "doubled": self.doubled,
            "resigned": 0,
            "first": first,
            "second": second,
            "length": self.stakes.rules.length,
            "black": self.score[Side.BLACK],
            "white": self.score[Side.WHITE],
            "no_jacoby": not self.stakes.rules.jacoby,
            "classic": self.stakes.rules.kind is Kind.CLASSIC,
            "no_cube": not self.stakes.rules.cube,
        }
        number = 0
        for name, width in reversed(MATCH_ID.items()):
            if values[name] >> width:
                highest = limits.MAX_CUBE if name == "cube" else (1 << width) - 1
                raise FormatError(limits.NUMBER_TOO_LARGE, limit=highest)
            number = number << width | values[name]
        return _encode(number, 9)

    @property
    def gnu_id(self) -> str:
        return f"{self.position_id}:{self.match_id}"


def _encode(number: int, size: int) -> str:
    return base64.b64encode(number.to_bytes(size, "little")).decode().rstrip("=")
