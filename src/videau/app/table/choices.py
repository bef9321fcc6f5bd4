"""What a visitor may do at a table now. Whatever they then ask is judged anew by `judge`."""

from typing import Literal, NamedTuple

from videau import rules
from videau.app.narrator import events_backwards
from videau.app.table.dice import next_game_number
from videau.app.table.judge import Choice, can_end, declined_offer
from videau.app.table.seats import against_computer, held_sides, may_roll, own_side
from videau.locale import N_
from videau.records import DiceSource, StoredMatch
from videau.rules import (
    OFF,
    Action,
    Double,
    Game,
    Phase,
    Roll,
    RollDice,
    RuleError,
    Side,
    TakeBack,
    TakeBackRoll,
    VideauError,
    Win,
)

ActionVerb = Literal[
    "roll",
    "play",
    "double",
    "take",
    "pass",
    "beaver",
    "resign",
    "accept",
    "decline",
    "take_back",
    "correct",
]
Verb = ActionVerb | Literal["hint", "rematch", "ready"]

_DEAD_CUBE = N_(
    "The cube is dead: winning this game already wins you the match, "
    "so a double could only help your opponent."
)


def choice_of(verb: str, side: Side, value: Win = Win.SINGLE) -> Choice:
    """What a verb stands for, a roll and a play aside. `value` is that of a resignation."""
    choices: dict[str, Choice] = {
        "double": Double(),
        "take": rules.Take(),
        "pass": rules.Pass(),
        "beaver": rules.Beaver(),
        "resign": rules.Resign(side, value),
        "accept": rules.AcceptResignation(),
        "decline": rules.DeclineResignation(),
        "take_back": TakeBack(side),
        "correct": TakeBackRoll(),
    }
    return choices[verb]


class EnteredRoll(NamedTuple):
    """Real dice that can still be corrected, the game before them, and whether play went on."""

    dice: Roll
    before: Game
    played_on: bool


class Choices:
    """`awaited` are the sides that have yet to add to the dice of the next game by link."""

    def __init__(self, record: StoredMatch, visitor: str) -> None:
        game, held = record.match.game, held_sides(record, visitor)
        self._record, self._game = record, game
        self._acting = game.actor in held and not record.abandoned
        self.you = own_side(record, visitor)
        self.awaited = _awaited(record)
        self.entered = _entered_roll(game) if held and record.dice is DiceSource.REAL else None
        self.can = self._decisions() if self._acting else set()
        others: dict[Verb, object] = {
            "roll": may_roll(record, visitor),
            "rematch": record.played_out and held and not record.abandoned,
            "ready": self.you in self.awaited,
            "correct": self.entered,
        }
        self.can.update(verb for verb, allowed in others.items() if allowed)

    def _decisions(self) -> set[Verb]:
        """What the side that must act may do, rolling aside."""
        record, game = self._record, self._game
        if game.phase is Phase.OPENING or game.is_blocked:
            return set()
        if game.phase is Phase.RESIGNING:
            return {"accept", "decline"}
        can: set[Verb] = {"resign"} if not declined_offer(game) or self.resignations else set()
        if game.phase is Phase.MOVE:
            can |= {"play", "hint"}
        elif game.phase is Phase.DOUBLED:
            can |= {"take", "pass", "hint"}
            can |= {"beaver"} if game.rules.beavers else set()
        elif game.may_double and not game.stakes.cube_is_dead:
            can |= {"double", "hint"}
        if against_computer(record) and not _refusal(game, TakeBack(game.actor or game.turn)):
            can.add("take_back")
        return can - {"hint"} if record.by_link else can

    @property
    def resignations(self) -> list[Win]:
        """The values worth offering: once a checker is off, no gammon can be lost."""
        game = self._game
        saved = game.position_for(game.actor or game.turn).mover[OFF]
        gammons = game.rules.gammons and not saved and game.stakes.gammons_count
        least = declined_offer(game) if self._record.by_link else 0
        return [win for win in (Win if gammons else [Win.SINGLE]) if win > least]

    @property
    def no_double(self) -> VideauError | None:
        """Why a player who is about to roll is offered no double."""
        game = self._game
        if not self._acting or game.phase is not Phase.ROLL:
            return None
        dead = VideauError(_DEAD_CUBE) if game.stakes.cube_is_dead else None
        return _refusal(game, Double()) or dead

    @property
    def must_confirm(self) -> bool:
        """Whether a forced play, if made by itself, would leave no time to correct the roll."""
        dice = self._game.dice
        return self._record.dice is DiceSource.REAL and bool(dice and can_end(self._game, dice))


def may_hint(record: StoredMatch, visitor: str) -> bool:
    return "hint" in Choices(record, visitor).can


def _awaited(record: StoredMatch) -> list[Side]:
    between = record.match.game.phase in (Phase.OPENING, Phase.OVER)
    if not (record.by_link and between) or record.match.is_over or record.abandoned:
        return []
    number = next_game_number(record.match)
    return [side for side in Side if (number, side) not in record.contributions]


def _entered_roll(game: Game) -> EnteredRoll | None:
    try:
        before = game.apply(TakeBackRoll())
    except RuleError:
        return None
    return next(
        EnteredRoll(event.action.dice, before, since > 0)
        for since, event in enumerate(events_backwards(game))
        if isinstance(event.action, RollDice)
    )


def _refusal(game: Game, action: Action) -> RuleError | None:
    try:
        game.apply(action)
    except RuleError as error:
        return error
    return None
