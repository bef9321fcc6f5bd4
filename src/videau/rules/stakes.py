"""What a game is played for: the rule set, the cube and the score."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import Any

from videau.rules.errors import N_, InvalidValueError, Reason, excerpt, wrong_type

CLASSIC_CUBE_LIMIT = 64


class Kind(StrEnum):
    """The three rule sets."""

    CLASSIC = "classic"
    MONEY = "money"
    MATCH = "match"


class Win(IntEnum):
    """How big a win is; the number multiplies the cube."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


class Owner(StrEnum):
    """Who holds the cube, seen by the side on roll."""

    CENTRED = "centred"
    MOVER = "mover"
    OPPONENT = "opponent"

    def flipped(self) -> Owner:
        if self is Owner.CENTRED:
            return self
        return Owner.OPPONENT if self is Owner.MOVER else Owner.MOVER


@dataclass(frozen=True, slots=True, repr=False)
class Rules:
    """A rule set and its options. Build one with `classic`, `money` or `match`.

    With `cube` False, nobody may double. With `nackgammon`, every game opens from that start.
    """

    kind: Kind
    length: int = 0
    jacoby: bool = False
    beavers: bool = False
    cube: bool = True
    nackgammon: bool = False

    def __post_init__(self) -> None:
        if self.kind not in tuple(Kind):
            raise InvalidValueError(
                N_("“{text}” is not a rule set: choose classic, money or match."),
                text=excerpt(self.kind),
            )
        object.__setattr__(self, "kind", Kind(self.kind))
        whole = type(self.length) is int
        if self.kind is Kind.MATCH and not (whole and self.length >= 1):
            raise InvalidValueError(
                N_("A match’s length is a whole number, 1 or more, not {length}."),
                length=excerpt(repr(self.length)),
            )
        if self.kind is not Kind.MATCH and not (whole and self.length == 0):
            raise InvalidValueError(N_("Only a match has a length."))
        if (self.jacoby or self.beavers) and self.kind is not Kind.MONEY:
            raise InvalidValueError(N_("The Jacoby rule and beavers belong to money play."))

    @classmethod
    def classic(cls, *, cube: bool = True, nackgammon: bool = False) -> Rules:
        """R1 to R12 and nothing more: a game is worth the cube, which stops at 64."""
        return cls(Kind.CLASSIC, cube=cube, nackgammon=bool(nackgammon))

    @classmethod
    def money(
        cls,
        jacoby: bool = False,
        beavers: bool = False,
        *,
        cube: bool = True,
        nackgammon: bool = False,
    ) -> Rules:
        """Gammons count twice and backgammons three times."""
        return cls(Kind.MONEY, 0, bool(jacoby), bool(beavers), cube, bool(nackgammon))

    @classmethod
    def match(cls, length: int, *, cube: bool = True, nackgammon: bool = False) -> Rules:
        """First to `length` points, with gammons and the Crawford game."""
        return cls(Kind.MATCH, length, cube=cube, nackgammon=bool(nackgammon))

    @property
    def gammons(self) -> bool:
        return self.kind is not Kind.CLASSIC

    @property
    def cube_limit(self) -> int | None:
        if not self.cube:
            return 1
        return CLASSIC_CUBE_LIMIT if self.kind is Kind.CLASSIC else None

    def to_json(self) -> dict[str, Any]:
        """A plain dict that `from_json` will always read."""
        return {
            "kind": self.kind.value,
            "length": self.length,
            "jacoby": self.jacoby,
            "beavers": self.beavers,
            **({} if self.cube else {"cube": False}),
            **({"nackgammon": True} if self.nackgammon else {}),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Rules:
        return cls(
            data.get("kind", ""),
            data.get("length", 0),
            bool(data.get("jacoby")),
            bool(data.get("beavers")),
            bool(data.get("cube", True)),
            bool(data.get("nackgammon")),
        )

    def __repr__(self) -> str:
        options = [str(self.length)] if self.length else []
        options += [f"{name}=True" for name in ("jacoby", "beavers") if getattr(self, name)]
        options += [] if self.cube else ["cube=False"]
        options += ["nackgammon=True"] if self.nackgammon else []
        return f"Rules.{self.kind}({', '.join(options)})"


@dataclass(frozen=True, slots=True)
class Stakes:
    """Rules, cube and score in one value, seen by the side on roll: `score` has theirs first."""

    rules: Rules = Rules.money()  # noqa: RUF009 - frozen
    cube: int = 1
    owner: Owner = Owner.CENTRED
    score: tuple[int, int] = (0, 0)
    crawford: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.rules, Rules):
            raise wrong_type("rules", "a Rules, such as Rules.match(7)", self.rules)
        object.__setattr__(self, "owner", Owner(self.owner))
        object.__setattr__(self, "score", checked_score(self.score))
        object.__setattr__(self, "cube", operator.index(self.cube))
        check_cube(self.cube)
        limit, length = self.rules.cube_limit, self.rules.length
        if self.cube > 1 and not self.rules.cube:
            raise InvalidValueError(Reason.NO_CUBE.text)
        if limit is not None and self.cube > limit:
            raise InvalidValueError(Reason.CUBE_AT_LIMIT.text, limit=limit)
        if length and max(self.score) >= length:
            raise InvalidValueError(
                N_("A score of {score} has already won a match to {length}."),
                score=max(self.score),
                length=length,
            )
        if self.crawford and not crawford_possible(self.rules, self.score):
            raise InvalidValueError(N_("The Crawford game needs a side one point from winning."))
        if self.crawford and (self.cube > 1 or self.owner is not Owner.CENTRED):
            raise InvalidValueError(Reason.CRAWFORD_GAME.text)

    def flipped(self) -> Stakes:
        """The same stakes, seen by the other side."""
        return replace(self, owner=self.owner.flipped(), score=(self.score[1], self.score[0]))

    def with_score(self, score: tuple[int, int]) -> Stakes:
        """Change the score. The Crawford flag goes if the new score does not allow it."""
        crawford = self.crawford and crawford_possible(self.rules, score)
        return replace(self, score=score, crawford=crawford)

    @property
    def away(self) -> tuple[int, int] | None:
        """The points that the mover and the opponent still need; None outside a match."""
        length = self.rules.length
        return (length - self.score[0], length - self.score[1]) if length else None

    @property
    def double_refusal(self) -> Reason | None:
        """Why the side on roll may not double, if it may not."""
        if not self.rules.cube:
            return Reason.NO_CUBE
        if self.crawford:
            return Reason.CRAWFORD_GAME
        if self.owner is Owner.OPPONENT:
            return Reason.NOT_YOUR_CUBE
        return Reason.CUBE_AT_LIMIT if self.cube == self.rules.cube_limit else None

    @property
    def may_double(self) -> bool:
        return self.double_refusal is None

    @property
    def cube_is_dead(self) -> bool:
        """Whether a plain win already gives the mover the match: a double is legal but useless."""
        return 0 < self.rules.length <= self.score[0] + self.cube

    @property
    def gammons_count(self) -> bool:
        """False in classic, and under the Jacoby rule while the cube is centred."""
        return self.rules.gammons and not (self.rules.jacoby and self.owner is Owner.CENTRED)


def crawford_possible(rules: Rules, score: tuple[int, int]) -> bool:
    return rules.length > 0 and max(score) == rules.length - 1


def check_cube(cube: int) -> None:
    if cube < 1 or cube & (cube - 1):
        raise InvalidValueError(N_("The cube shows a power of two, not {cube}."), cube=cube)


def checked_score(score: tuple[int, int]) -> tuple[int, int]:
    if len(score) != 2 or any(points < 0 or points != int(points) for points in score):
        raise InvalidValueError(N_("A score is two whole numbers, neither of them negative."))
    return int(score[0]), int(score[1])
