"""A seat at a table, for a player who reads lines and types words."""

import sys
from collections.abc import Container
from contextlib import suppress

from videau import locale
from videau.app.narrator import Narrator, opening_roll
from videau.app.table import Choices, Refusal, Table, TableError, held_sides
from videau.app.table.choices import choice_of
from videau.app.vocabulary import commands
from videau.cli.hint import advise
from videau.engine import Engine
from videau.formats import Situation, to_text
from videau.locale import LANGUAGES, N_, _, translator
from videau.records import LOCAL, StoredMatch
from videau.rules import (
    DeclineResignation,
    Game,
    MakePlay,
    Match,
    Phase,
    Position,
    RollDice,
    RuleError,
    Side,
    VideauError,
    Win,
)
from videau.rules.display import called
from videau.store import StoreError

_GUIDE = N_(
    "You are {letter} and move from 24 towards 1. Type a play like 8/5 6/5, bar/22 or 6/off(2).\n"
    "The computer counts the points from its own side: its 1 is your 24.\n"
    "Other words: double, hint, undo, resign, help, quit."
)
_MOVED_ON = N_("This match has been played on, or deleted, in the app: look in My games.")
_GONE = (Refusal.STALE, Refusal.NOT_FOUND)
# Beside the pages' words, which are understood in both languages whichever is spoken.
_ALSO = {
    "roll": "",
    "double": "d",
    "take": "t a y yes oui",
    "pass": "p n no non decline",
    "beaver": "",
    "accept": "t a y take prendre",
    "decline": "p n pass drop passer",
    "hint": "h c",
    "take_back": "u undo annuler",
    "resign": "",
    "help": "?",
    "quit": "q quit exit quitter",
}
_SPOKEN = [commands(translator(language)) for language in LANGUAGES]
_WORDS = {
    verb: {*also.split(), *(word for words in _SPOKEN for word in words.get(verb, ()))}
    for verb, also in _ALSO.items()
}


def _meaning(text: str, can: Container[str]) -> str | None:
    """Of the verbs that a line may stand for, one that is allowed comes first."""
    for word in (text, text.partition(" ")[0]):
        if verbs := [verb for verb, words in _WORDS.items() if word in words]:
            return min(verbs, key=lambda verb: verb not in can)
    return None


class Terminal:
    def __init__(self, table: Table, engine: Engine) -> None:
        self._table, self._engine = table, engine
        (self._you,) = held_sides(table.record, LOCAL)
        self._narrator = Narrator(locale.current(), table.record.seats, self._you)
        self._guide = _(_GUIDE, letter="X" if self._you is Side.WHITE else "O")
        self._shown: Position | None = None

    async def run(self, *, kept: bool) -> None:
        """Until the match ends or the player leaves. A session is one game."""
        print(self._guide)
        if kept:
            print(_("Every move is kept in the app, under My games."))
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - gives `input` its history and arrow keys
        told = self._table.record.version
        if told:
            self._draw(self._table.record.match.game)
        with self._table.watch(LOCAL) as watcher:
            while isinstance(record := await watcher.get(), StoredMatch):
                if record.version > told:
                    told = record.version
                    self._tell(record.match)
                if record.finished or (record is self._table.record and not await self._act()):
                    return
            raise record

    async def _act(self) -> bool:
        """Do what the match waits for, if that is the player's to do. False means to stop."""
        record = self._table.record
        game, can = record.match.game, Choices(record, LOCAL).can
        asked = can & {"play", "double", "take", "accept"}
        if asked:
            self._draw(game)
        while self._table.record is record and (asked or "roll" in can):
            text = _ask(game) if asked else "roll"
            if (verb := _meaning(text, can)) == "quit":
                return False
            try:
                await self._obey(record, verb, text)
            except VideauError as error:
                if isinstance(error, TableError) and error.refusal in _GONE:
                    raise VideauError(_MOVED_ON) from None
                if isinstance(error, StoreError) or not asked:
                    raise
                rule = f" (R{error.rule})" if isinstance(error, RuleError) and error.rule else ""
                print(locale.current().explain(error) + rule)
        return True

    def _draw(self, game: Game) -> None:
        if (board := game.position_for(self._you)) != self._shown:
            self._shown = board
            print(f"\n{to_text(game, viewer=self._you)}")

    async def _obey(self, record: StoredMatch, verb: str | None, text: str) -> None:
        table, game = self._table, record.match.game
        if verb == "roll" or (not text and game.phase is Phase.ROLL):
            await table.roll(LOCAL, record.version)
        elif verb == "hint":
            advice = advise(self._engine, situation := Situation.of(game))
            print(advice.text() + advice.why(self._engine, situation, yours=True))
            await table.note_help(record.version)
        elif verb == "help" or not text:
            print(self._guide)
        elif verb is None:
            await table.act(LOCAL, record.version, MakePlay(game.parse_play(text)))
        else:
            value = Win.__members__.get(text.split()[-1].upper(), Win.SINGLE)
            await table.act(LOCAL, record.version, choice_of(verb, self._you, value))

    def _tell(self, match: Match) -> None:
        game, narrator = match.game, self._narrator
        event = game.last_event
        # Other rolls are told with their play.
        if event and (opening_roll(event) or not isinstance(event.action, RollDice)):
            print(narrator.said(game))
        if event and isinstance(event.action, DeclineResignation) and event.side is not self._you:
            print(_("The computer wants more: play on, or type “resign gammon”."))
        if game.result is not None:
            title, text = narrator.outcome(game, game.result)
            print(_("{title}.", title=title), text)
            if match.rules.length:
                you, computer = match.score[self._you], match.score[self._you.other]
                print(_("Score: you {you}, the computer {computer}.", you=you, computer=computer))
        if match.winner is not None:
            print(_("{title}.", title=narrator.match_won(match.winner)))


def _ask(game: Game) -> str:
    prompts = {
        Phase.ROLL: _("Enter to roll, or double"),
        Phase.MOVE: _("Your play for {dice}", dice=called(game.dice)),
        Phase.DOUBLED: _("take or pass"),
        Phase.RESIGNING: _("accept or decline"),
    }
    try:
        return input(f"{prompts[game.phase]} > ").strip().lower()
    except EOFError:
        print()
        return "quit"
