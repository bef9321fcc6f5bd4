"""Why an input or an action is refused.

An error keeps its English sentence and the values that fill it apart, so that an interface can
word it in another language.
"""

import reprlib
from enum import StrEnum
from typing import Any, Self


def N_(message: str) -> str:  # noqa: N802 - gettext's customary name
    """Mark a sentence for the catalogues without translating it yet."""
    return message


class Reason(StrEnum):
    """The stable code of a refusal, with the number of its rule and an English sentence."""

    rule: int | None
    text: str

    def __new__(cls, code: str, rule: int | None = None, text: str = "") -> Self:
        member = str.__new__(cls, code)
        member._value_ = code
        member.rule = rule
        member.text = text
        return member

    NO_CHECKER = "no_checker", 5, N_("You have no checker on point {point}.")
    BAR_EMPTY = "bar_empty", 9, N_("You have no checker on the bar.")
    WRONG_DIRECTION = "wrong_direction", 2, N_("Checkers only move forward, from 24 towards 1.")
    WRONG_DISTANCE = "wrong_distance", 5, N_("The dice left to play do not make that distance.")
    NO_DIE_LEFT = "no_die_left", 5, N_("There is no die left for that move.")
    POINT_CLOSED = (
        "point_closed",
        6,
        N_("Point {point} is closed: your opponent has two or more checkers on it."),
    )
    PATH_CLOSED = (
        "path_closed",
        5,
        N_("The checker must touch down after each die, and point {point} is closed."),
    )
    ENTER_FIRST = "enter_first", 9, N_("You must enter from the bar before any other move.")
    NOT_ALL_HOME = "not_all_home", 10, N_("Bring all your checkers home before bearing off.")
    COME_HOME_AGAIN = (
        "come_home_again",
        11,
        N_("The checker that was hit must come home before you go on bearing off."),
    )
    HIGHER_CHECKER = (
        "higher_checker",
        10,
        N_("The {die} cannot bear off that checker while you have one on a higher point."),
    )
    HIGHER_DIE = "higher_die", 8, N_("Only one die can be played, so it must be the {die}.")
    STRANDS_DIE = (
        "strands_die",
        8,
        N_("That move leaves the {die} unplayable, and another order plays both dice."),
    )
    DIE_UNPLAYED = "die_unplayed", 8, N_("You still have a {die} to play.")
    NO_SUCH_PLAY = "no_such_play", 5, N_("No legal play reaches that position.")

    GAME_OVER = "game_over", 1, N_("The game is over.")
    MATCH_OVER = "match_over", 1, N_("The match is over.")
    NEEDS_MATCH = "needs_match", None, N_("The score is set on a match, not on one game.")
    ROLL_FIRST = "roll_first", 4, N_("Roll the dice first.")
    ALREADY_ROLLED = "already_rolled", 4, N_("The dice are already rolled.")

    OPENING_DOUBLE = "opening_double", 4, N_("Nobody may double before the opening roll.")
    DOUBLE_AFTER_ROLL = "double_after_roll", 12, N_("You may only double before you roll.")
    NOT_YOUR_CUBE = "not_your_cube", 12, N_("Your opponent owns the cube: only they may double.")
    CUBE_AT_LIMIT = "cube_at_limit", 12, N_("The cube stops at {limit}.")
    NO_CUBE = "no_cube", None, N_("This game is played without a cube.")
    CRAWFORD_GAME = "crawford_game", 12, N_("Nobody may double in the Crawford game.")
    ANSWER_DOUBLE = "answer_double", 12, N_("The double must first be taken or passed.")
    NO_DOUBLE = "no_double", 12, N_("No double has been offered.")
    NO_BEAVERS = "no_beavers", 12, N_("Beavers are not allowed in this game.")

    ANSWER_RESIGNATION = (
        "answer_resignation",
        None,
        N_("The resignation must first be accepted or declined."),
    )
    NO_RESIGNATION = "no_resignation", None, N_("No resignation has been offered.")
    SINGLE_ONLY = "single_only", None, N_("Gammons do not count here: only a single game is lost.")
    NOTHING_TO_TAKE_BACK = "nothing_to_take_back", None, N_("There is nothing to take back.")


class VideauError(ValueError):
    """Base of every error that bad input can cause: `template` filled with `values`."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses take other arguments than `args` holds, so unpickling skips `__init__`.
        return _blank_error, (type(self), self.args), self.__dict__


def _blank_error(kind: type[VideauError], args: tuple[object, ...]) -> VideauError:
    return kind.__new__(kind, *args)


class InvalidValueError(VideauError):
    """A position, roll, cube, score or stored action that cannot exist."""


class NotationError(VideauError):
    """Text that is not a play."""


class AmbiguousPlayError(VideauError):
    """Text that fits several legal plays."""


class RuleError(VideauError):
    """Something that the rules forbid. `reason` is its stable code and `rule` its number."""

    def __init__(self, reason: Reason, /, **values: object) -> None:
        super().__init__(reason.text, **values)
        self.reason = reason
        self.rule = reason.rule
        if reason.rule is not None:
            self.args = (f"{self.args[0]} (R{reason.rule})",)


class IllegalPlayError(RuleError):
    """A play, or one move of it, that breaks a rule."""

    def quoting(self, play: str, roll: object) -> Self:
        """Name the attempt in the English message."""
        self.args = (f"cannot play {play or 'nothing'} with {roll}: {self.args[0]}",)
        return self


class IllegalActionError(RuleError):
    """A roll, cube action or resignation that is not allowed at this moment."""


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """For a program's mistake, which no player sees."""
    return TypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def excerpt(value: object, limit: int = 60) -> str:
    """Untrusted input as a short, printable piece of a message."""
    text = str(value)
    shown = "".join(char if char.isprintable() else " " for char in text[:limit])
    return shown + "…" if len(text) > limit else shown
