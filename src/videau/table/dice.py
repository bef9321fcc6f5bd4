"""Dice that can be checked afterwards. docs/dice.md states the rule, which never changes."""

from __future__ import annotations

import hashlib
import hmac
import secrets

from videau.rules import Game, Match, Roll, RollDice
from videau.store import DiceSource, Record

# The largest multiple of 6 that a byte can reach: higher bytes would favour the low faces.
_UNBIASED = 252


def seeded_roll(secret: bytes, number: int) -> Roll:
    """Roll `number` of a game, counting from 1, by the rule `hmac-sha256-v1`."""
    dice: list[int] = []
    message = str(number).encode()
    while len(dice) < 2:
        message = hmac.digest(secret, message, "sha256")
        dice += [byte % 6 + 1 for byte in message if byte < _UNBIASED]
    return Roll(dice[0], dice[1])


def commitment(seed: bytes) -> str:
    """What is shown of a seed while its game lasts."""
    return hashlib.sha256(seed).hexdigest()


def rolls(game: Game) -> list[Roll]:
    """Every roll made, those taken back included: their numbers are never used again."""
    return [action.dice for action in game.actions if isinstance(action, RollDice)]


def next_game_number(match: Match) -> int:
    """The game that the next roll belongs to, counting from 1."""
    return sum(game.is_over for game in match.games) + 1


def missing_seeds(record: Record) -> dict[int, bytes]:
    """A new seed for the game that comes next, if it needs one."""
    number = next_game_number(record.match)
    if record.dice is not DiceSource.SEEDED or record.match.is_over or number in record.seeds:
        return {}
    return {number: secrets.token_bytes(32)}


def revealed_seeds(record: Record) -> dict[int, bytes]:
    """The seeds of finished games. No other may leave the server."""
    playing = next_game_number(record.match)
    return {number: seed for number, seed in record.seeds.items() if number < playing}
