"""A match with what a file says about it: the players, the occasion, and the doubtful spots."""

from __future__ import annotations

import hashlib
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from videau.formats.limits import MAX_NAME_LENGTH
from videau.locale import Translator, current
from videau.rules import Double, Match, RollDice, SetPosition, SetScore, Side
from videau.rules.errors import N_

# With this many plays, two records that agree are one match whatever the players are called.
_TELLING_PLAYS = 20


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


_SENTENCES = {
    Flaw.ILLEGAL_PLAY: N_("Illegal play; the game goes on from the recorded board."),
    Flaw.AMBIGUOUS_PLAY: N_("The record does not say which of two checkers was hit."),
    Flaw.MISSING_PLAY: N_("A play is missing from the record."),
    Flaw.OPENING_DOUBLE: N_("The game opens with a double, which the rules do not allow."),
    Flaw.POSITION_SET: N_("The record changes the position here."),
    Flaw.CUBE: N_("This cube action does not follow the rules."),
    Flaw.AFTER_END: N_("An entry after the end of the game was left out."),
    Flaw.RESULT: N_("The recorded result is not one that the rules give."),
    Flaw.WINNER_GUESSED: N_("The record does not show who resigned; the side behind is assumed."),
    Flaw.SCORE: N_("The recorded score does not follow from the games before it."),
    Flaw.UNFINISHED: N_("The game was not finished."),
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
