"""`videau play`: a game or a match against the computer, with typed moves."""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from videau import locale
from videau.cli.common import LevelOption, complain, ready_engine
from videau.cli.hint import advise
from videau.cli.serve import Database, open_store
from videau.formats import Format, Record, Situation, to_text, write_match
from videau.locale import N_, _, ngettext
from videau.rules import (
    AcceptResignation,
    Action,
    Beaver,
    DeclineResignation,
    Double,
    Event,
    Game,
    Kind,
    MakePlay,
    Match,
    Pass,
    Phase,
    Position,
    Resign,
    RollDice,
    RuleError,
    Rules,
    Side,
    Take,
    TakeBack,
    VideauError,
    Win,
)
from videau.rules.display import called

if TYPE_CHECKING:
    from videau.app.sitting import KeptMatch
    from videau.engine import Computer, Engine
    from videau.store import Store

HELP = N_("Play against the computer in the terminal, typing your moves.")
EXAMPLES = ("videau play", "videau play --level 5 --length 7 --save final.mat")

_YOU, _COMPUTER = Side.WHITE, Side.BLACK
_GUIDE = N_(
    "You are X and move from 24 towards 1. Type a play like 8/5 6/5, bar/22 or 6/off(2).\n"
    "The computer counts the points from its own side: its 1 is your 24.\n"
    "Other words: double, hint, undo, resign, help, quit."
)
# Both languages are understood whichever is spoken.
_WORDS = {
    "roll": "r lancer l",
    "double": "d doubler",
    "take": "t accept yes y accepter prendre a oui",
    "pass": "p drop decline no n refuser passer non",
    "beaver": "",
    "hint": "h conseil c",
    "undo": "u reprendre annuler",
    "resign": "abandonner abandon",
    "help": "? aide",
    "quit": "q exit quitter",
}
_MEANINGS = {
    word: meaning for meaning, others in _WORDS.items() for word in (meaning, *others.split())
}


def play(
    level: LevelOption = 2,
    rules: Annotated[
        Kind | None, typer.Option(help=N_("The rule set: classic unless there is a length."))
    ] = None,
    length: Annotated[
        int | None, typer.Option(min=1, max=25, help=N_("Play a match to this many points."))
    ] = None,
    seed: Annotated[int | None, typer.Option(help=N_("Make the dice repeatable."))] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=N_("Save to a new .mat, .sgf or .json file.")),
    ] = None,
    database: Database = None,
) -> None:
    kind = rules or (Kind.MATCH if length else Kind.CLASSIC)
    terms = Rules(kind, length or (5 if kind is Kind.MATCH else 0))
    to = _claim(save) if save else None

    from videau.app.sitting import KeptMatch
    from videau.engine import Computer

    with _history(database, needed=save is None) as store:
        engine = ready_engine()
        kept = KeptMatch(store, terms, level, seed)
        print(_(_GUIDE))
        if store is not None:
            print(_("Every move is kept in the app, under My games."))
        try:
            _Sitting(kept, engine, Computer(level, engine=engine, seed=seed)).run()
        finally:
            if save and to:
                record = Record(kept.match, (_("You"), f"Videau {level}"))
                save.write_text(write_match(record, to), encoding="utf-8")


def _history(database: str | None, *, needed: bool) -> AbstractContextManager[Store | None]:
    """A game that goes to a file of its own can be played where the database does not open."""
    try:
        return open_store(database)
    except VideauError as error:
        if needed:
            raise
        complain(locale.current().explain(error))
        return nullcontext()


def _claim(path: Path) -> Format:
    """Find out before the game, not after, that it cannot be saved."""
    extension = path.suffix.lower().removeprefix(".")
    if extension not in tuple(Format):
        raise VideauError(N_("The file's name must end in .mat, .sgf or .json."))
    if path.exists():
        raise VideauError(N_("{name} already exists: choose another name."), name=path)
    path.touch()
    path.unlink()
    return Format(extension)


class _Sitting:
    def __init__(self, kept: KeptMatch, engine: Engine, computer: Computer) -> None:
        self._kept, self._engine, self._computer = kept, engine, computer
        self._shown: Position | None = None

    @property
    def match(self) -> Match:
        return self._kept.match

    def run(self) -> None:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - gives `input` its history and arrow keys
        while (game := self.match.next_game) is not None:
            action = self._automatic(game) or self._ask(game)
            if action is None:
                return
            self._kept.apply(action)
            self._tell(self.match.game)
            if self.match.game.is_over and not self.match.rules.length:
                return

    def _automatic(self, game: Game) -> Action | None:
        """The next action, unless the player has a choice to make."""
        if game.phase is Phase.OPENING:
            return self._kept.roll()
        if game.actor is _COMPUTER:
            return self._computer.act(game) or self._kept.roll()
        if game.phase is Phase.ROLL and (not game.may_double or game.stakes.cube_is_dead):
            return self._kept.roll()
        return MakePlay() if game.phase is Phase.MOVE and not game.plays() else None

    def _ask(self, game: Game) -> Action | None:
        """A legal action from the player, or None to stop."""
        prompts = {
            Phase.ROLL: _("Enter to roll, or double"),
            Phase.MOVE: _("Your play for {dice}", dice=called(game.dice)),
            Phase.DOUBLED: _("take or pass"),
            Phase.RESIGNING: _("accept or decline"),
        }
        if (board := game.position_for(_YOU)) != self._shown:
            self._shown = board
            print(f"\n{to_text(game, viewer=_YOU)}")
        while True:
            try:
                text = input(f"{prompts[game.phase]} > ").strip().lower()
            except EOFError:
                print()
                return None
            meaning = _MEANINGS.get(text.partition(" ")[0])
            if meaning == "quit":
                return None
            try:
                if (action := self._understand(game, meaning, text)) is not None:
                    game.apply(action)
                    return action
            except VideauError as error:
                rule = f" (R{error.rule})" if isinstance(error, RuleError) and error.rule else ""
                print(locale.current().explain(error) + rule)

    def _understand(self, game: Game, meaning: str | None, text: str) -> Action | None:
        resigning = game.phase is Phase.RESIGNING
        if meaning == "roll" or (not text and game.phase is Phase.ROLL):
            return self._kept.roll()
        if meaning == "hint":
            print(advise(self._engine, Situation.of(game)).text())
            self._kept.note_hint()
            return None
        if meaning == "help" or not text:
            print(_(_GUIDE))
            return None
        if meaning == "resign":
            sizes = {"gammon": Win.GAMMON, "backgammon": Win.BACKGAMMON}
            return Resign(_YOU, sizes.get(text.split()[-1], Win.SINGLE))
        plain: dict[str | None, Action] = {
            "double": Double(),
            "take": AcceptResignation() if resigning else Take(),
            "pass": DeclineResignation() if resigning else Pass(),
            "beaver": Beaver(),
            "undo": TakeBack(_YOU),
        }
        return plain.get(meaning) or MakePlay(game.parse_play(text))

    def _tell(self, game: Game) -> None:
        if game.last_event and (sentence := _narrate(game.last_event)):
            print(sentence)
        if game.result is None:
            return
        points = game.result.points
        if game.result.winner is _YOU:
            print(ngettext("You win {count} point.", "You win {count} points.", points))
        else:
            print(
                ngettext(
                    "The computer wins {count} point.", "The computer wins {count} points.", points
                )
            )
        if self.match.rules.length:
            you, computer = self.match.score
            print(_("Score: you {you}, the computer {computer}.", you=you, computer=computer))
        if self.match.is_over:
            print(
                _("You win the match.")
                if self.match.winner is _YOU
                else _("The computer wins the match.")
            )


def _narrate(event: Event) -> str | None:
    """What the player did not do themselves, and so must be told."""
    action, before = event.action, event.before
    if isinstance(action, RollDice) and before.phase is Phase.OPENING:
        yours, theirs = action.dice
        return _(
            "Opening roll: {yours} for you, {theirs} for the computer.", yours=yours, theirs=theirs
        )
    blocked = event.play is not None and not event.play.moves
    dice = called(before.dice)
    if event.side is _YOU:
        return _("You roll {dice} and cannot move.", dice=dice) if blocked else None
    if blocked:
        return _("The computer rolls {dice} and cannot move.", dice=dice)
    if event.play is not None:
        return _("The computer plays {dice}: {play}", dice=dice, play=event.play)
    if isinstance(action, Resign):
        return ngettext(
            "The computer offers to resign for {count} point.",
            "The computer offers to resign for {count} points.",
            action.value * before.cube,
        )
    sentences = {
        Double: _("The computer doubles."),
        Take: _("The computer takes."),
        Pass: _("The computer passes."),
        Beaver: _("The computer beavers."),
        AcceptResignation: _("The computer accepts."),
        DeclineResignation: _("The computer wants more: play on, or type “resign gammon”."),
    }
    return sentences.get(type(action))
