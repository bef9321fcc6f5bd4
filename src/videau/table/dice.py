"""Dice that can be checked afterwards. docs/dice.md states the rules, which never change."""

from __future__ import annotations

import hashlib
import hmac
import secrets

from videau.rules import Game, Match, Roll, RollDice, Side
from videau.store import DiceSource, Record

# The largest multiple of 6 that a byte can reach: higher bytes would favour the low faces.
_UNBIASED = 252

PART_BYTES = 16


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
    rolled_here = record.dice in (DiceSource.SEEDED, DiceSource.JOINT)
    if not rolled_here or record.match.is_over or number in record.seeds:
        return {}
    return {number: secrets.token_bytes(32)}


def next_seed(record: Record) -> bytes | None:
    """What the next roll follows from. By link there is none until both players have added."""
    number = next_game_number(record.match)
    secret = record.seeds.get(number)
    if secret is None or not record.by_link:
        return secret
    white, black = (record.parts.get((number, side)) for side in Side)
    return hashlib.sha256(secret + white + black).digest() if white and black else None


def revealed_seeds(record: Record) -> dict[int, bytes]:
    """The secrets of games in which nobody will roll again. No other may leave the server."""
    playing = next_game_number(record.match) + record.abandoned
    return {number: seed for number, seed in record.seeds.items() if number < playing}
