"""Whether a visitor may do what they ask, beyond the rules. Each check raises or says nothing."""

from dataclasses import replace

from videau.app.table import dice, seats
from videau.app.table.errors import Refusal, TableError
from videau.records import DiceSource, StoredMatch
from videau.rules import (
    AcceptResignation,
    Beaver,
    DeclineResignation,
    Double,
    Game,
    IllegalActionError,
    MakePlay,
    Pass,
    Phase,
    Reason,
    Resign,
    Roll,
    RollDice,
    Take,
    TakeBack,
    TakeBackRoll,
)
from videau.rules.dice import ROLLS

Choice = (
    MakePlay
    | Double
    | Take
    | Pass
    | Beaver
    | Resign
    | AcceptResignation
    | DeclineResignation
    | TakeBack
    | TakeBackRoll
)
"""What a player may decide. Dice, positions and results are not theirs to choose."""


def check_version(record: StoredMatch, version: int) -> None:
    if version != record.version:
        raise TableError(Refusal.STALE)


def check_choice(record: StoredMatch, visitor: str, choice: Choice) -> None:
    game = record.match.game
    if game.actor is None:
        raise IllegalActionError(Reason.GAME_OVER)
    if isinstance(choice, TakeBackRoll):  # Whoever sits there throws the dice of both sides.
        if record.dice is not DiceSource.REAL or not seats.held_sides(record, visitor):
            raise TableError(Refusal.DICE_STAND)
        return
    side = choice.side if isinstance(choice, Resign | TakeBack) else game.actor
    if side not in seats.held_sides(record, visitor):
        raise TableError(Refusal.NOT_YOUR_TURN)
    if isinstance(choice, TakeBack) and not seats.against_computer(record):
        raise TableError(Refusal.NO_HELP)
    if not record.by_link:
        return
    _check_under_way(record, game)
    # An offer hands the turn over and back, which would be a way to play with the clocks.
    if side is not game.actor:
        raise TableError(Refusal.NOT_YOUR_TURN)
    if isinstance(choice, Resign) and choice.value <= declined_offer(game):
        raise TableError(Refusal.OFFER_REPEATED)


def check_roll(record: StoredMatch, visitor: str) -> None:
    if seats.may_roll(record, visitor):
        return
    if record.played_out and not record.match.is_over:
        raise IllegalActionError(Reason.GAME_OVER)
    # Any dice serve to let the rules say why. The real ones must not shape an answer.
    record.match.apply(RollDice((2, 1)))
    if record.by_link and (game := record.match.next_game):
        _check_under_way(record, game)
    raise TableError(Refusal.NOT_YOUR_TURN)


def check_not_last(record: StoredMatch, game: Game, dice: Roll) -> None:
    """The computer plays at once, and a game that is over stays so: such a roll is asked twice."""
    computers = game.phase is Phase.ROLL and record.seats[game.turn].level is not None
    if not computers or record.dice is not DiceSource.REAL:
        return
    if can_end(game, dice) and not all(can_end(game, roll) for roll in ROLLS):
        raise TableError(Refusal.LAST_ROLL)


def can_end(game: Game, dice: Roll) -> bool:
    return any(play.result.is_over for play in game.position.plays(dice))


def _check_under_way(record: StoredMatch, game: Game) -> None:
    if record.abandoned:
        raise TableError(Refusal.ABANDONED)
    if game.phase is Phase.OPENING:
        raise TableError(Refusal.NOT_READY)


def declined_offer(game: Game) -> int:
    """The value of the resignation that has just been declined, or 0."""
    event = game.last_event
    return event.before.resignation.value if event and event.before.resignation else 0


def readied(record: StoredMatch, visitor: str, commitment: str, added: bytes) -> StoredMatch:
    """The match with what the visitor adds to the next game's dice. Their first offer stands."""
    place = dice.next_game_number(record.match), seats.link_side(record, visitor)
    secret = record.seeds.get(place[0])
    if secret is None or dice.commitment(secret) != commitment:
        raise TableError(Refusal.STALE)
    if record.abandoned:
        raise TableError(Refusal.ABANDONED)
    if record.free_side is not None:
        raise TableError(Refusal.NOT_READY)
    if place in record.contributions:
        return record
    return replace(record, contributions={**record.contributions, place: added})
