"""Everything that can happen in a match, as values, and their stored form."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

from videau.rules.dice import Roll, RollLike
from videau.rules.errors import N_, InvalidValueError, VideauError, excerpt
from videau.rules.position import Play, Position, checked_hops
from videau.rules.side import Side
from videau.rules.stakes import Win, check_cube, checked_score


@dataclass(frozen=True, slots=True, init=False)
class RollDice:
    """Roll. To open a game the first die is White's, and after a tie the game stays unopened."""

    dice: Roll

    def __init__(self, dice: RollLike) -> None:
        object.__setattr__(self, "dice", Roll.of(dice))


@dataclass(frozen=True, slots=True, init=False)
class MakePlay:
    """Play the dice: a `Play`, or `(start, end)` pairs. With no move it ends a blocked turn."""

    moves: tuple[tuple[int, int], ...]

    def __init__(self, moves: Play | Iterable[Sequence[int]] = ()) -> None:
        pairs = moves.moves if isinstance(moves, Play) else moves
        object.__setattr__(self, "moves", checked_hops(pairs))


@dataclass(frozen=True, slots=True)
class Double:
    """Offer the cube."""


@dataclass(frozen=True, slots=True)
class Take:
    """Accept a double."""


@dataclass(frozen=True, slots=True)
class Pass:
    """Refuse a double and lose the present stake."""


@dataclass(frozen=True, slots=True)
class Beaver:
    """Accept a double, double again at once, and keep the cube."""


@dataclass(frozen=True, slots=True)
class _Concession:
    side: Side
    value: Win = Win.SINGLE

    def __post_init__(self) -> None:
        object.__setattr__(self, "side", Side(self.side))
        object.__setattr__(self, "value", Win(self.value))


@dataclass(frozen=True, slots=True)
class Resign(_Concession):
    """`side` offers to lose for `value`, on its turn or not."""


@dataclass(frozen=True, slots=True)
class AcceptResignation:
    """Win the game for the value offered."""


@dataclass(frozen=True, slots=True)
class DeclineResignation:
    """Play on from where the offer was made."""


@dataclass(frozen=True, slots=True)
class TakeBack:
    """Return to just before `side` last moved a checker, doubled, or answered a double."""

    side: Side

    def __post_init__(self) -> None:
        object.__setattr__(self, "side", Side(self.side))


@dataclass(frozen=True, slots=True)
class TakeBackRoll:
    """Return to just before the latest roll, which was entered wrongly."""


@dataclass(frozen=True, slots=True)
class TimeOut(_Concession):
    """`side` has run out of time: it loses the match, or outside one the game for `value`."""


@dataclass(frozen=True, slots=True)
class SetPosition:
    """Place the checkers, seen by `turn`, who is to roll or has rolled `dice`.

    With `cube` left out, the cube stays as it is; otherwise `cube_owner` None centres it.
    """

    position: Position
    turn: Side = Side.WHITE
    dice: Roll | None = None
    cube: int | None = None
    cube_owner: Side | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "turn", Side(self.turn))
        if self.dice is not None:
            object.__setattr__(self, "dice", Roll.of(self.dice))
        if self.cube is not None:
            object.__setattr__(self, "cube", operator.index(self.cube))
            check_cube(self.cube)
        if self.cube_owner is not None:
            object.__setattr__(self, "cube_owner", Side(self.cube_owner))


@dataclass(frozen=True, slots=True)
class SetDouble(Double):
    """A double that came with the position just set. Nobody chose it, or can take it back."""


@dataclass(frozen=True, slots=True)
class SetResult:
    """End the game with a result that its play does not give."""

    winner: Side
    points: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "winner", Side(self.winner))
        object.__setattr__(self, "points", operator.index(self.points))
        if self.points < 1:
            raise InvalidValueError(N_("A game is won by one point or more."))


@dataclass(frozen=True, slots=True)
class SetScore:
    """Begin the next game at White's and Black's `score`; one under way is left unfinished."""

    score: tuple[int, int]
    crawford: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "score", checked_score(self.score))


Action: TypeAlias = (
    RollDice
    | MakePlay
    | Double
    | Take
    | Pass
    | Beaver
    | Resign
    | AcceptResignation
    | DeclineResignation
    | TakeBack
    | TakeBackRoll
    | TimeOut
    | SetPosition
    | SetResult
    | SetScore
)

# These names and the fields below are in people's databases: add to them, never change them.
_TYPES: dict[str, type[Action]] = {
    "roll": RollDice,
    "play": MakePlay,
    "double": Double,
    "take": Take,
    "pass": Pass,
    "beaver": Beaver,
    "resign": Resign,
    "accept": AcceptResignation,
    "decline": DeclineResignation,
    "take_back": TakeBack,
    "take_back_roll": TakeBackRoll,
    "time_out": TimeOut,
    "set_position": SetPosition,
    "set_double": SetDouble,
    "set_result": SetResult,
    "set_score": SetScore,
}
_NAMES = {kind: name for name, kind in _TYPES.items()}


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _whole(value: Any) -> int:
    return int(_exactly(int, value))


def _pair(value: Any) -> tuple[int, int]:
    first, second = value
    return _whole(first), _whole(second)


_SIDES = {"white": Side.WHITE, "black": Side.BLACK}
_READERS: dict[str, Callable[[Any], object]] = {
    "dice": _pair,
    "score": _pair,
    "moves": lambda moves: [_pair(move) for move in moves],
    "position": lambda board: Position.from_board(_exactly(str, board)),
    "crawford": lambda flag: _exactly(bool, flag),
    **dict.fromkeys(("side", "turn", "winner", "cube_owner"), _SIDES.__getitem__),
    **dict.fromkeys(("value", "points", "cube"), _whole),
}


def _plain(value: object) -> object:
    match value:
        case Side():
            return value.name.lower()
        case Win():
            return int(value)
        case Position():
            return value.board
        case tuple():
            return [_plain(item) for item in value]
    return value


def action_name(action: Action) -> str:
    return _NAMES[type(action)]


def action_to_json(action: Action) -> dict[str, Any]:
    """A plain dict that `action_from_json` will always read: `{"type": "roll", "dice": [3, 1]}`."""
    values = {field.name: getattr(action, field.name) for field in fields(action)}
    return {"type": action_name(action)} | {
        name: _plain(value) for name, value in values.items() if value is not None
    }


def action_from_json(data: Mapping[str, Any]) -> Action:
    """Rebuild an action, ignoring unknown keys. Raises `InvalidValueError` for anything else."""
    try:
        kind = _TYPES[data["type"]]
        names = [field.name for field in fields(kind) if data.get(field.name) is not None]
        values: dict[str, Any] = {name: _READERS[name](data[name]) for name in names}
        return kind(**values)
    except VideauError:
        raise
    except (KeyError, TypeError, ValueError):
        raise InvalidValueError(N_("“{text}” is not an action."), text=excerpt(data)) from None
