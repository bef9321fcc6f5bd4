"""What a match file says, before any rule is applied. Every reader produces one."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from videau.formats import limits
from videau.formats.annotations import FileRollout
from videau.formats.errors import FormatError
from videau.rules import Position, Roll, Rules, Side
from videau.rules.errors import N_, excerpt
from videau.rules.notation import Written


@dataclass(slots=True, kw_only=True)
class Entry:
    """One thing that a side did, and where the file says so."""

    side: Side
    line: int | None = None
    text: str = ""
    comments: list[str] = field(default_factory=list)
    rollout: FileRollout | None = None


@dataclass(slots=True, kw_only=True)
class TurnEntry(Entry):
    """A roll with its play: as written, as the position that resulted, or None if not played.

    A `garbled` turn holds only what could be read, which may leave it without dice.
    `illegal` is for a play that the file itself calls so.
    """

    dice: Roll | None
    play: Written | Position | None
    garbled: bool = False
    illegal: bool = False


@dataclass(slots=True, kw_only=True)
class Unreadable(Entry):
    """Text in the place of an entry."""

    side: Side = Side.WHITE


class CubeWord(Enum):
    DOUBLE = auto()
    TAKE = auto()
    PASS = auto()


@dataclass(slots=True, kw_only=True)
class CubeEntry(Entry):
    """A double in answer to a double is a beaver, and one more is a raccoon."""

    word: CubeWord
    value: int | None = None


@dataclass(slots=True, kw_only=True)
class PositionEntry(Entry):
    """`side` is on roll. What is None stays as it is; `position` is seen by White.

    `sure` is False when the file leaves the next entry to show who is on roll.
    """

    sure: bool = True
    position: Position | None = None
    cube: tuple[int, Side | None] | None = None


@dataclass(slots=True, kw_only=True)
class WinEntry(Entry):
    """`side` won. `sure` is False when the layout that tells the sides apart was lost."""

    points: int | None
    sure: bool = True
    ends_match: bool = False


@dataclass(slots=True)
class GameText:
    line: int | None = None
    score: tuple[int, int] | None = None
    crawford: bool | None = None
    entries: list[Entry] = field(default_factory=list)
    outcome: WinEntry | None = None
    comments: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Transcript:
    length: int = 0
    classic: bool = False
    jacoby: bool | None = None
    beavers: bool = False
    cube: bool = True
    nackgammon: bool = False
    players: tuple[str, str] = ("", "")
    details: dict[str, str] = field(default_factory=dict)
    games: list[GameText] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    left_out: Entry | None = None  # where another match starts
    entry_count: int = 0

    @property
    def rules(self) -> Rules:
        if self.length:
            return Rules.match(self.length, cube=self.cube, nackgammon=self.nackgammon)
        if self.classic:
            return Rules.classic(cube=self.cube, nackgammon=self.nackgammon)
        return Rules.money(
            bool(self.jacoby), self.beavers, cube=self.cube, nackgammon=self.nackgammon
        )

    def open_game(self, line: int | None = None) -> GameText:
        self.games.append(GameText(line))
        limits.check(len(self.games), limits.MAX_GAMES, limits.TOO_MANY_GAMES)
        return self.games[-1]

    def add(self, entry: Entry) -> None:
        self.entry_count += 1
        limits.check(self.entry_count, limits.MAX_ENTRIES, limits.TOO_MANY_ENTRIES)
        if isinstance(entry, WinEntry):
            self.games[-1].outcome = entry
        else:
            self.games[-1].entries.append(entry)

    def remark(self, text: str) -> None:
        """A comment on what came last."""
        if not self.games:
            self.comments.append(text)
        elif (game := self.games[-1]).entries:
            game.entries[-1].comments.append(text)
        else:
            game.comments.append(text)


def other_game(name: str) -> FormatError:
    return FormatError(N_("This is {name}, not standard backgammon."), name=excerpt(name))


def position_from_signed(counts: list[int] | tuple[int, ...]) -> Position:
    """From 26 counts: the viewer's are positive, and the two bars are at either end."""
    return Position.from_points(
        {point: count for point, count in enumerate(counts) if point and count > 0},
        {25: abs(counts[0])}
        | {25 - point: -count for point, count in enumerate(counts[1:25], 1) if count < 0},
    )


def signed_counts(position: Position) -> list[int]:
    points = [position.mover[point] - position.opponent[25 - point] for point in range(1, 25)]
    return [-position.opponent[25], *points, position.mover[25]]


def iso_date(text: str) -> str:
    """`2023.11.26` as `2023-11-26`. Any other order is ambiguous, and stays as written."""
    found = re.fullmatch(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})", text.strip())
    return f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}" if found else text
