"""What the engine refuses, and why."""

from videau.rules import Position, Rules, Stakes, VideauError
from videau.rules.errors import N_

TOP_DEPTH = 2  # the depth of hints and reviews, used when none is given
MAX_DEPTH = 3  # of a full search
DEEP = 10
"""The depth of the deep level, which samples its rolls where a search tries them all."""

MAX_DEEP_PLAYS = 5
MAX_TRIALS = 1_000_000
MAX_RANKED = 4096  # more than the plays of any roll
MAX_ROLLED_PLAYS = 64
MAX_AWAY = 64
MAX_THREADS = 256


class EngineError(VideauError):
    """A question that the engine cannot answer."""


class SearchCancelledError(Exception):
    """The `cancel` event was set before the answer was ready."""


def checked_number(name: str, number: object, lowest: int, highest: int) -> int:
    if not (hasattr(number, "__index__") and lowest <= number.__index__() <= highest):
        raise EngineError(
            N_("{name} must be a whole number from {lowest} to {highest}, not {number}."),
            name=name,
            lowest=lowest,
            highest=highest,
            number=repr(number) if isinstance(number, str) else number,
        )
    return int(number.__index__())


def checked_depth(depth: int | None) -> int:
    return TOP_DEPTH if depth is None else checked_number("depth", depth, 0, MAX_DEPTH)


def checked_level(depth: int | None) -> int:
    """A depth of search, or else `DEEP`."""
    if depth == DEEP:
        return DEEP
    try:
        return checked_depth(depth)
    except EngineError as error:
        sentence = N_("{cause} The deep level is videau.engine.DEEP.")
        raise EngineError(sentence, cause=error) from None


def checked_stakes(stakes: Stakes | None) -> Stakes:
    if stakes is None:
        return _MONEY
    if not isinstance(stakes, Stakes):
        raise TypeError(f"stakes must be a Stakes, such as Stakes(Rules.classic()), not {stakes!r}")
    if stakes.away is not None and max(stakes.away) > MAX_AWAY:
        raise EngineError(
            N_("The engine plays matches in which each side needs {limit} points at most."),
            limit=MAX_AWAY,
        )
    return stakes


def checked_game_rules(rules: Rules | None) -> Rules:
    """The rules of games that stand alone; money play if none are given."""
    if not isinstance(rules, Rules | None):
        raise TypeError(f"rules must be a Rules, such as Rules.classic(), not {rules!r}")
    if rules is not None and rules.length:
        raise EngineError(
            N_("This plays one game at a time, not a match: choose classic or money.")
        )
    return rules or Rules.money()


def check_position(position: Position) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"position must be a Position, not {position!r}")
    if position.is_over:
        raise EngineError(N_("The game is over: a side has borne off all its checkers."))


_MONEY = Stakes()
