"""XGIDs and GNU Backgammon IDs, both ways.

White is the player drawn at the bottom: X in an XGID, and player 1 in a GNU Backgammon ID.
"""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass, replace

from videau.formats.errors import FormatError, at_line
from videau.rules import (
    Double,
    Game,
    Kind,
    Owner,
    Phase,
    Position,
    Roll,
    Rules,
    Side,
    Stakes,
    VideauError,
)
from videau.rules.display import Drawable
from videau.rules.errors import N_, excerpt

MAX_LENGTH = 300
MAX_PASTED = 20_000
MAX_CUBE_LOG = 15

_XGID = re.compile(
    r"(?P<board>[^:]*):(?P<cube>[0-9]{1,2}):(?P<owner>-1|0|1):(?P<turn>-?1)"
    r":(?P<dice>00|[1-6]{2}|[DBRdbr]):(?P<white>[0-9]{1,5}):(?P<black>[0-9]{1,5})"
    r":(?P<rules>[0-3]):(?P<length>[0-9]{1,5})(?::[0-9]{1,2})?"
)
_ID_LABEL = "(?:gnu ?backgammon|gnubg|gnu|position|match) ?id"
_GNU_LABEL = re.compile(rf"(?i)(?<![^\s:])(?:{_ID_LABEL}|gnu ?backgammon)(?=[\s:=])")
_AMONG_LINES = re.compile(r"(?i)xgid=\S+"), re.compile(rf"(?i)\b{_ID_LABEL} *[:=] *(\S+)")
# The fields of a Match ID with their widths, from the lowest bit up.
_MATCH_ID = {
    "cube": 4, "owner": 2, "turn": 1, "crawford": 1, "state": 3, "actor": 1, "doubled": 1,
    "resigned": 2, "first": 3, "second": 3, "length": 15, "black": 15, "white": 15, "no_jacoby": 1,
}  # fmt: skip
_GNU_CENTRED = 3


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
        dice = None if game.is_over else game.dice
        return cls(game.position, game.stakes, game.turn, dice, game.phase is Phase.DOUBLED)

    def game(self) -> Game:
        """A game that goes on from here."""
        game = Game.from_position(self.position, self.stakes, turn=self.turn, dice=self.dice)
        return game.apply(Double()) if self.doubled and game.may_double else game

    def under(self, kind: Kind | str) -> Situation:
        """The same moment under another rule set, since an ID cannot say classic."""
        if kind == self.stakes.rules.kind:
            return self
        if kind == Kind.MATCH:
            raise FormatError(N_("This ID gives no match length."))
        stakes = replace(self.stakes, rules=Rules(Kind(kind)), crawford=False)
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
        fields = (
            (self.position if self.turn is Side.WHITE else self.position.flipped()).board,
            cube,
            sign[self.cube_owner],
            sign[self.turn],
            "D" if self.doubled else "".join(map(str, self.dice or (0, 0))),
            *self.score,
            int(self.stakes.crawford) if rules.length else rules.jacoby + 2 * rules.beavers,
            rules.length,
            rules.cube_limit.bit_length() - 1 if rules.cube_limit else max(cube, 10),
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
            "owner": _GNU_CENTRED if self.cube_owner is None else self.cube_owner.other,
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
        }
        number = 0
        for name, width in reversed(_MATCH_ID.items()):
            if values[name] >> width:
                raise FormatError(N_("The cube or the score is too large for an ID."))
            number = number << width | values[name]
        return _encode(number, 9)

    @property
    def gnu_id(self) -> str:
        return f"{self.position_id}:{self.match_id}"


def parse_id(text: str) -> Situation:
    """Read an XGID or a GNU Backgammon ID as people paste it. Raises `FormatError`.

    A Position ID alone stands for money play with a centred cube, White to roll. Among several
    lines, such as a board and its analysis, the ID is found by its label.
    """
    try:
        return _read_id(text)
    except FormatError:
        if len(text) <= MAX_PASTED and len(text.strip().splitlines()) > 1:
            for pattern in _AMONG_LINES:
                if found := pattern.findall(text):
                    return _read_id(" ".join(dict.fromkeys(found)))
        raise


def _read_id(text: str) -> Situation:
    if len(text) > MAX_LENGTH:
        raise _not_an_id(text)
    # Word processors turn runs of hyphens into dashes, and chats add quotes and invisible marks.
    plain = re.sub("[\ufeff\u200b-\u200f\u2060]", "", text).strip().strip("\"'`“”«»").strip()
    plain = plain.replace("\u2212", "-").replace("\u2011", "-")
    try:
        if (plain[:4].lower() == "xgid" and plain.count(":") != 1) or plain.count(":") > 5:
            return _read_xgid(re.sub(r"(?i)^xgid[=:]?", "", "".join(plain.split())))
        return _read_gnu_id(plain)
    except FormatError:
        raise
    except VideauError as error:
        raise at_line(None, error) from None


def _not_an_id(text: str) -> FormatError:
    return FormatError(
        N_("“{text}” is neither an XGID nor a GNU Backgammon ID."), text=excerpt(text.strip(), 80)
    )


def _read_xgid(text: str) -> Situation:
    found = _XGID.fullmatch(text)
    if found is None:
        raise FormatError(
            N_(
                "“{text}” is not a whole XGID: its fields are the board, the cube, its owner, "
                "the turn, the dice, two scores, the rules, the length and the cube's limit."
            ),
            text=excerpt(text, 80),
        )
    if int(found["cube"]) > MAX_CUBE_LOG:
        raise FormatError(N_("The cube or the score is too large for an ID."))
    sides = {"1": Side.WHITE, "-1": Side.BLACK}
    turn, length, flags = sides[found["turn"]], int(found["length"]), int(found["rules"])
    position = Position.from_board(found["board"])
    dice = found["dice"]
    return _situation(
        position if turn is Side.WHITE else position.flipped(),
        Rules.match(length) if length else Rules.money(bool(flags & 1), bool(flags & 2)),
        turn=turn,
        cube=1 << int(found["cube"]),
        owner=sides.get(found["owner"]),
        score=(int(found["white"]), int(found["black"])),
        crawford=bool(flags & 1),
        dice=Roll.of(dice) if dice.isdigit() and dice != "00" else None,
        doubled=dice.isalpha(),
    )


def _read_gnu_id(text: str) -> Situation:
    parts = re.findall(r"[^\s:=]+", _GNU_LABEL.sub(" ", text))
    parts.sort(key=len, reverse=True)
    if [len(part) for part in parts] not in ([14], [14, 12]) or not all(
        re.fullmatch("[A-Za-z0-9+/]+", part) for part in parts
    ):
        raise _not_an_id(text)
    counts = [len(run) for run in f"{_decode(parts[0]):080b}"[::-1].split("0")]
    if len(counts) <= 50 or any(counts[50:]):
        raise _not_an_id(text)
    position = Position.from_points(
        dict(enumerate(counts[25:50], 1)), dict(enumerate(counts[:25], 1))
    )
    if len(parts) == 1:
        return Situation(position)

    number, field = _decode(parts[1]), {}
    for name, width in _MATCH_ID.items():
        number, field[name] = divmod(number, 1 << width)
    if field["owner"] == 2:
        raise _not_an_id(text)
    length = field["length"]
    return _situation(
        position,
        Rules.match(length) if length else Rules.money(jacoby=not field["no_jacoby"]),
        turn=Side(field["turn"]).other,
        cube=1 << field["cube"],
        owner=None if field["owner"] == _GNU_CENTRED else Side(field["owner"]).other,
        score=(field["white"], field["black"]),
        crawford=bool(field["crawford"]),
        dice=Roll(field["first"], field["second"]) if field["first"] or field["second"] else None,
        doubled=bool(field["doubled"]),
    )


def _situation(
    position: Position,
    rules: Rules,
    *,
    turn: Side,
    cube: int,
    owner: Side | None,
    score: tuple[int, int],
    crawford: bool,
    dice: Roll | None,
    doubled: bool,
) -> Situation:
    seen = Owner.CENTRED if owner is None else Owner.MOVER if owner is turn else Owner.OPPONENT
    # Editors leave the flag set when the score changes.
    crawford = crawford and max(score) == rules.length - 1
    stakes = Stakes(rules, cube, seen, (score[turn], score[turn.other]), crawford)
    return Situation(position, stakes, turn, dice, doubled and dice is None and stakes.may_double)


def _encode(number: int, size: int) -> str:
    return base64.b64encode(number.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=" * (-len(text) % 4)), "little")
