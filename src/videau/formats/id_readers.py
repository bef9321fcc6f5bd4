"""The four ways in which programs write down a position, each read from its exact text."""

import base64
import re
from collections import Counter
from dataclasses import replace

from videau.formats import limits
from videau.formats.errors import FormatError
from videau.formats.ids import GNU_CENTRED, MATCH_ID, Situation
from videau.formats.transcript import other_game, position_from_signed
from videau.rules import IllegalActionError, Owner, Position, Reason, Roll, Rules, Side, Stakes
from videau.rules.errors import N_, excerpt
from videau.rules.stakes import CLASSIC_CUBE_LIMIT

XGID = re.compile(
    r"(?P<board>[^:]*):(?P<cube>[0-9]{1,2}):(?P<owner>-1|0|1):(?P<turn>-?1)"
    r":(?P<dice>00|[1-6]{2}|[DBRdbr]):(?P<white>[0-9]{1,5}):(?P<black>[0-9]{1,5})"
    r":(?P<rules>[0-3]):(?P<length>[0-9]{1,5})(?::(?P<limit>[0-9]{1,2}))?"
)
OGID = re.compile(
    r"(?P<top>[0-9a-p]{0,30}):(?P<bottom>[0-9a-p]{0,30})"
    r":(?P<owner>[BWND?])(?P<cube>[0-9]{1,2})(?P<action>[NOTP])"
    r"(?::(?P<dice>[1-6]{2}|00|)(?::(?P<colour>[WB]?)(?::(?P<state>[A-Z]{0,2})"
    r"(?::(?P<top_score>[0-9]{0,5})(?::(?P<bottom_score>[0-9]{0,5})"
    r"(?::(?P<length>[0-9]{0,5})(?P<stage>[CL]|G[0-9]*|)"
    r"(?::[0-9]*(?::(?P<checkers>[0-9]{1,2}))?)?)?)?)?)?)?)?"
)
SNOWIE = re.compile(r"(?:[0-9]{1,5};){5}(?:[^;\n]{0,100};){2}(?:\s*+-?[0-9]{1,5};){32}\s*+[0-6];?")


def not_an_id(text: str) -> FormatError:
    return FormatError(
        N_("“{text}” is neither an XGID nor a GNU Backgammon ID."), text=excerpt(text.strip(), 80)
    )


def read_xgid(text: str) -> Situation:
    """`text` has no `XGID=` before it."""
    found = XGID.fullmatch(text)
    if found is None:
        raise FormatError(
            N_(
                "“{text}” is not a whole XGID: its fields are the board, the cube, its owner, "
                "the turn, the dice, two scores, the rules, the length and the cube's limit."
            ),
            text=excerpt(text, 80),
        )
    sides = {"1": Side.WHITE, "-1": Side.BLACK}
    turn, dice, cube = sides[found["turn"]], found["dice"].upper(), _cube(found["cube"])
    position = Position.from_board(found["board"])
    situation = _situation(
        position if turn is Side.WHITE else position.flipped(),
        _xgid_rules(found, cube),
        turn=turn,
        cube=cube,
        owner=sides.get(found["owner"]),
        score=(int(found["white"]), int(found["black"])),
        crawford=bool(int(found["rules"]) & 1),
        dice=Roll.of(dice) if dice.isdigit() and dice != "00" else None,
        doubled=dice == "D",
    )
    return _redoubled(situation, 4 if dice == "B" else 8) if dice in ("B", "R") else situation


def _xgid_rules(found: re.Match[str], cube: int) -> Rules:
    length, flags, limit = int(found["length"]), int(found["rules"]), found["limit"]
    unturned = cube == 1 and not found["dice"].isalpha()
    if length:
        # The limit belongs to money play, and several programs write 0 for it in any match.
        return Rules.match(length, cube=not (unturned and limit == "00"))
    highest = 1 << int(limit or 10)
    beavered = found["dice"].upper() in ("B", "R")
    if highest == CLASSIC_CUBE_LIMIT >= cube and not flags and not beavered:
        return Rules.classic()
    beavers = bool(flags & 2) or beavered
    return Rules.money(bool(flags & 1), beavers, cube=not (unturned and highest == 1))


def _redoubled(situation: Situation, times: int) -> Situation:
    """After a beaver or a raccoon the doubler is to roll, and the other side has the cube."""
    stakes = situation.stakes
    if refusal := stakes.double_refusal if stakes.rules.beavers else Reason.NO_BEAVERS:
        raise IllegalActionError(refusal)
    limits.check_cube(stakes.cube * times)
    return replace(
        situation, stakes=replace(stakes, cube=stakes.cube * times, owner=Owner.OPPONENT)
    )


def read_gnu_id(position_id: str, match_id: str | None = None) -> Situation:
    """Both are Base64, of 14 and 12 characters."""
    counts = [len(run) for run in f"{_number(position_id):080b}"[::-1].split("0")]
    if len(counts) <= 50 or any(counts[50:]):
        raise not_an_id(position_id)
    position = Position.from_points(
        dict(enumerate(counts[25:50], 1)), dict(enumerate(counts[:25], 1))
    )
    if match_id is None:
        return Situation(position)

    number, field = _number(match_id), {}
    for name, width in MATCH_ID.items():
        number, field[name] = divmod(number, 1 << width)
    if field["owner"] == 2:
        raise not_an_id(f"{position_id}:{match_id}")
    has_cube = not field["no_cube"]
    if field["length"]:
        rules = Rules.match(field["length"], cube=has_cube)
    elif field["classic"]:
        rules = Rules.classic(cube=has_cube)
    else:
        rules = Rules.money(jacoby=not field["no_jacoby"], cube=has_cube)
    return _situation(
        position,
        rules,
        turn=Side(field["turn"]).other,
        cube=1 << field["cube"],
        owner=None if field["owner"] == GNU_CENTRED else Side(field["owner"]).other,
        score=(field["white"], field["black"]),
        crawford=bool(field["crawford"]),
        dice=Roll(field["first"], field["second"]) if field["first"] or field["second"] else None,
        doubled=bool(field["doubled"]),
    )


def read_ogid(found: re.Match[str]) -> Situation:
    """OpenGammon's Black moves from 24 to 1, as the bottom player of an XGID does."""
    if found["checkers"] not in (None, "15"):
        raise other_game("Hypergammon")
    sides = {"B": Side.WHITE, "W": Side.BLACK}
    turn, doubled = sides.get(found["colour"], Side.WHITE), found["action"] == "O"
    # OpenGammon gives the state of the game and the side that acted last. Programs that give no
    # state name the side on roll.
    if found["state"] and not doubled:
        turn = turn.other
    position = Position.from_points(
        Counter(int(point, 26) for point in found["bottom"]),
        Counter(25 - int(point, 26) for point in found["top"]),
    )
    length, cube = int(found["length"] or 0), _cube(found["cube"])
    dead = found["owner"] == "D" and cube == 1
    return _situation(
        position if turn is Side.WHITE else position.flipped(),
        Rules.match(length) if length else Rules.money(cube=not dead),
        turn=turn,
        cube=cube,
        owner=sides.get(found["owner"]),
        score=(int(found["bottom_score"] or 0), int(found["top_score"] or 0)),
        crawford=found["stage"] == "C",
        dice=Roll.of(found["dice"]) if found["dice"] not in (None, "", "00") else None,
        doubled=doubled,
    )


def read_snowie(found: re.Match[str]) -> Situation:
    """Forty fields, all seen by the side on roll. Sides are numbered as in GNU Backgammon."""
    texts = found[0].split(";")[:40]
    field = [0 if index in (5, 6) else int(text) for index, text in enumerate(texts)]
    turn = Side.WHITE if field[4] else Side.BLACK
    limits.check_cube(field[10])
    return _situation(
        position_from_signed([*field[12:37], abs(field[37])]),
        Rules.match(field[0]) if field[0] else Rules.money(jacoby=bool(field[1])),
        turn=turn,
        cube=field[10],
        owner={1: turn, -1: turn.other}.get(field[11]),
        score=(field[8], field[9]) if turn is Side.WHITE else (field[9], field[8]),
        crawford=bool(field[7]),
        dice=Roll(field[38], field[39]) if field[38] or field[39] else None,
        doubled=False,
    )


def _cube(exponent: str) -> int:
    cube = 1 << int(exponent)
    limits.check_cube(cube)
    return cube


def _number(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=" * (-len(text) % 4)), "little")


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
