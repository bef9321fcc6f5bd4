"""Entering real dice: a roll can be corrected, and one that would end the game is asked twice."""

from __future__ import annotations

from videau.app.narrator import Narrator, events_backwards
from videau.app.table import Refusal, Table, TableError, held_sides
from videau.locale import Translator
from videau.pages.shared.scenes import Json
from videau.records import DiceSource, StoredMatch
from videau.rules import Game, Phase, Roll, RollDice, RuleError, TakeBackRoll
from videau.rules.display import called

_ROLLS = [Roll(high, low) for high in range(1, 7) for low in range(1, high + 1)]


async def enter_roll(
    table: Table, visitor: str, version: int, dice: Roll | None, sure: bool
) -> StoredMatch:
    record = await table.at(version)
    if dice and not sure:
        _check_not_last(record, record.match.game, dice)
    return await table.roll(visitor, version, dice)


async def correct_roll(
    table: Table, visitor: str, version: int, dice: Roll | None, sure: bool
) -> StoredMatch:
    """Takes back the latest roll and all that followed it, then enters `dice` if given."""
    record = await table.at(version)
    if dice and not sure:
        _check_not_last(record, record.match.game.apply(TakeBackRoll()), dice)
    record = await table.act(visitor, version, TakeBackRoll())
    return await table.roll(visitor, record.version, dice) if dice else record


def _check_not_last(record: StoredMatch, game: Game, dice: Roll) -> None:
    """The computer plays at once, and a game that is over stays so."""
    computers = game.phase is Phase.ROLL and record.seats[game.turn].level is not None
    if not computers or record.dice is not DiceSource.REAL:
        return
    if can_end(game, dice) and not all(can_end(game, roll) for roll in _ROLLS):
        raise TableError(Refusal.LAST_ROLL)


def can_end(game: Game, dice: Roll) -> bool:
    return any(play.result.is_over for play in game.position.plays(dice))


def correction(_: Translator, record: StoredMatch, visitor: str, narrator: Narrator) -> Json | None:
    """The roll that the visitor may correct."""
    game = record.match.game
    if record.dice is not DiceSource.REAL or not held_sides(record, visitor):
        return None
    try:
        before = game.apply(TakeBackRoll())
    except RuleError:
        return None
    since, dice = next(
        (since, event.action.dice)
        for since, event in enumerate(events_backwards(game))
        if isinstance(event.action, RollDice)
    )
    if opening := before.phase is Phase.OPENING:
        text = _("The opening roll was entered as {dice}.", dice=dice)
    elif before.turn is narrator.you:
        text = _("Your roll was entered as {dice}.", dice=called(dice))
    else:
        name = narrator.names[before.turn]
        text = _("{name}: the roll was entered as {dice}.", name=name, dice=called(dice))
    undone = [_("What was played after it will be taken back.")] * bool(since)
    return {"dice": dice, "opening": opening, "text": " ".join([text, *undone])}
