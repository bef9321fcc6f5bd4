"""A match with what a file says about it: the players, the occasion, and the doubtful spots."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from videau.formats.annotations import Comment, FileRollout
from videau.formats.limits import MAX_NAME_LENGTH
from videau.locale import Translator, current
from videau.rules import Double, Match, RollDice, SetPosition, SetScore, Side
from videau.rules.errors import N_

# With this many plays, two records that agree are one match whatever the players are called.
_TELLING_PLAYS = 20
# `Ann,1673`, `Ann,1650.21/300` or `Ann (1650.21/300)`. A bare number in brackets may be a year.
_RATING = re.compile(
    r"(?<=\S) ?(?:, ?[0-9]{3,4}(?:[.,][0-9]+)?(?:/[0-9]+)?|\([0-9]{3,4}[./][0-9./]+\))$"
)


class Flaw(StrEnum):
    """What was wrong at a spot of a record."""

    ILLEGAL_PLAY = "illegal_play"
    AMBIGUOUS_PLAY = "ambiguous_play"
    MISSING_PLAY = "missing_play"
    OPENING_DOUBLE = "opening_double"
    POSITION_SET = "position_set"
    CUBE = "cube"
    AFTER_END = "after_end"
    RESULT = "result"
    WINNER_GUESSED = "winner_guessed"
    SCORE = "score"
    UNFINISHED = "unfinished"
    UNREADABLE = "unreadable"
    AFTER_MATCH = "after_match"


_SENTENCES = {
    Flaw.ILLEGAL_PLAY: N_("Illegal play; the game goes on from the recorded board."),
    Flaw.AMBIGUOUS_PLAY: N_("The record does not say which of two checkers was hit."),
    Flaw.MISSING_PLAY: N_("A play is missing from the record."),
    Flaw.OPENING_DOUBLE: N_("The game opens with doubles, which the rules do not allow."),
    Flaw.POSITION_SET: N_("The record changes the position here."),
    Flaw.CUBE: N_("This cube action does not follow the rules."),
    Flaw.AFTER_END: N_("An entry after the end of the game was left out."),
    Flaw.RESULT: N_("The recorded result is not one that the rules give."),
    Flaw.WINNER_GUESSED: N_("The record does not show who resigned; the side behind is assumed."),
    Flaw.SCORE: N_("The recorded score does not follow from the games before it."),
    Flaw.UNFINISHED: N_("The game was not finished."),
    Flaw.UNREADABLE: N_("Part of the record cannot be read here; the game goes on from the rest."),
    Flaw.AFTER_MATCH: N_("The games after this match were left out: put them in their own file."),
}


@dataclass(frozen=True, slots=True)
class Mark:
    """A spot where a record breaks the rules or contradicts itself.

    `game` indexes `match.games`, and `action` is how many of `match.actions` come before the spot.
    `line` and `text` quote the file, where it has lines.
    """

    flaw: Flaw
    game: int
    action: int
    line: int | None = None
    text: str = ""

    def describe(self, translator: Translator | None = None) -> str:
        return (translator or current()).gettext(_SENTENCES[self.flaw])


@dataclass(frozen=True, slots=True)
class Record:
    """A match and its particulars. White is the first player: the left column of a `.mat`."""

    match: Match
    players: tuple[str, str] = ("White", "Black")
    marks: tuple[Mark, ...] = ()
    date: str = ""
    event: str = ""
    round: str = ""
    site: str = ""
    comments: tuple[Comment, ...] = ()
    rollouts: tuple[FileRollout, ...] = ()

    @property
    def is_incomplete(self) -> bool:
        """Whether the record stops in the middle of a game, or before the match is won."""
        return is_incomplete(self.match)

    def continues(self, other: Record) -> bool:
        """Whether `other` is incomplete, and this is the same match carried further."""
        ours, theirs = _course(self.match), _course(other.match)
        if not other.is_incomplete or self.match.rules.length != other.match.rules.length:
            return False
        if len(ours) < len(theirs) or (len(ours) == len(theirs) and self.is_incomplete):
            return False
        # A cut may fall inside the last play and leave another legal one, or inside a result.
        certain = theirs if theirs[-1][0] == "double" else [*theirs[:-1], theirs[-1][:-1]]
        if any(one[: len(part)] != part for one, part in zip(ours, certain, strict=False)):
            return False
        plays = sum(step[0] == "play" for step in theirs)
        return plays >= _TELLING_PLAYS or (_names(self), self.date) == (_names(other), other.date)

    @property
    def fingerprint(self) -> str:
        """Equal for records of one match, whichever format, column order or notation they use."""
        # Fingerprints are stored: what goes into them must never change.
        facts: list[object] = [self.match.rules.length]
        plays = 0
        first = None
        for game in self.match.games:
            for event in game.history:
                if event.play and event.play.moves:
                    first = first or event.side
                    plays += 1
                    facts += [*sorted(event.before.dice or ()), event.play.result.board]
                elif isinstance(event.action, Double):
                    facts.append("double")
            facts.append(game.result and game.result.winner is (first or Side.WHITE))
        if plays < _TELLING_PLAYS:
            facts += sorted(name.casefold() for name in self.players)
            facts += [self.date if not plays else "", *sorted(self.match.score)]
            facts += [self.match.game.position.board, self.match.game.dice]
        return hashlib.sha256("|".join(map(str, facts)).encode(errors="replace")).hexdigest()


def _names(record: Record) -> list[str]:
    return sorted(without_rating(name).casefold() for name in record.players)


def _course(match: Match) -> list[tuple[object, ...]]:
    """The score at the start, then each play, double and result, whoever is called White."""
    steps: list[tuple[object, ...]] = [("score", *sorted((match.games or (match.game,))[0].score))]
    for game in match.games:
        for event in game.history:
            if event.play and event.play.moves:
                steps.append(("play", sorted(event.before.dice or ()), event.play.result))
            elif isinstance(event.action, Double):
                steps.append(("double",))
        if game.result is not None:
            steps.append(("result", game.result.points))
    return steps


def is_incomplete(match: Match) -> bool:
    ended = match.is_over if match.rules.length else match.game.is_over
    return not ended and not is_one_position(match)


def without_rating(name: str) -> str:
    return _RATING.sub("", name)


def is_one_position(match: Match) -> bool:
    """Whether it holds a position and no decision to judge, as most `.xgp` files do."""
    kinds = set(map(type, match.actions))
    return SetPosition in kinds and kinds <= {SetScore, SetPosition, RollDice}


def clean_text(text: str) -> str:
    """A name as one short line, without the control characters that could drive a terminal."""
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cs") or _reorders(char) else char
        for char in text[: 4 * MAX_NAME_LENGTH]
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))[:MAX_NAME_LENGTH].strip()


def _reorders(char: str) -> bool:
    return "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
