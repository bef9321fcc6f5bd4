"""Dice that can be checked afterwards. docs/dice.md states the rules, which never change."""

import hashlib
import hmac
import secrets
from dataclasses import replace
from typing import NamedTuple

from videau.records import DiceSource, StoredMatch
from videau.rules import Game, Match, Roll, RollDice, Side

# The largest multiple of 6 that a byte can reach: higher bytes would favour the low faces.
_UNBIASED = 252

_ROLLED_HERE = (DiceSource.SEEDED, DiceSource.JOINT)

CONTRIBUTION_BYTES = 16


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


def missing_seeds(record: StoredMatch) -> dict[int, bytes]:
    """A new seed for the game that comes next, if it needs one."""
    number = next_game_number(record.match)
    if record.dice not in _ROLLED_HERE or record.played_out or number in record.seeds:
        return {}
    return {number: secrets.token_bytes(32)}


def restored(record: StoredMatch) -> StoredMatch:
    """The match with a fresh seed from its next roll on, since a copy's own may be known.

    The copy may lack the seed and the contributions of its game in play.
    """
    number, game = next_game_number(record.match), record.match.next_game
    if game is None or record.played_out or record.abandoned or record.dice not in _ROLLED_HERE:
        return record
    made = len(rolls(game))
    if not made and number not in record.seeds:
        return replace(record, seeds={**record.seeds, **missing_seeds(record)})
    fresh = {(number, made + 1): secrets.token_bytes(32)}
    return replace(record, reseeds={**record.reseeds, **fresh})


def fresh_seeds(record: StoredMatch, number: int) -> dict[int, bytes]:
    """The seeds that took over in that game, by their first roll. They are as secret as its own."""
    return {roll: seed for (game, roll), seed in sorted(record.reseeds.items()) if game == number}


def next_seed(record: StoredMatch) -> bytes | None:
    """What the next roll follows from. By link there is none until both players have added."""
    joint, number = record.dice is DiceSource.JOINT, next_game_number(record.match)
    secret = record.seeds.get(number)
    white, black = (record.contributions.get((number, side)) for side in Side)
    if fresh := fresh_seeds(record, number):
        # It stands alone, since the contributions may be older. They still say who is ready.
        is_ready = not joint or max(fresh) > 1 or (white and black)
        return fresh[max(fresh)] if is_ready else None
    if secret is None or not joint:
        return secret
    return hashlib.sha256(secret + white + black).digest() if white and black else None


def is_revealed(record: StoredMatch, number: int) -> bool:
    """Whether nobody will roll again in that game. No other's secrets may leave the server."""
    return number < next_game_number(record.match) + record.abandoned


class SealedSeed(NamedTuple):
    """`secret` is None while its game lasts. A `fresh` one took over in a restored game."""

    commitment: str
    secret: bytes | None
    first_roll: int
    fresh: bool


class DiceProof(NamedTuple):
    """All that anyone may know of one game's dice."""

    game: int
    revealed: bool
    seeds: list[SealedSeed]
    contributions: list[bytes]
    rolls: list[Roll]


def proofs(record: StoredMatch) -> list[DiceProof]:
    """Those that can be checked come first, and among them the latest."""
    made = {number: rolls(game) for number, game in enumerate(record.match.games, 1)}

    def proof(number: int) -> DiceProof:
        revealed = is_revealed(record, number)
        own = [(record.seeds[number], 1, False)] if number in record.seeds else []
        later = [(seed, roll, True) for roll, seed in fresh_seeds(record, number).items()]
        seeds = [
            SealedSeed(commitment(seed), seed if revealed else None, roll, fresh)
            for seed, roll, fresh in own + later
        ]
        added = [record.contributions.get((number, side), b"") for side in Side]
        shown = added if revealed and all(added) else []
        return DiceProof(number, revealed, seeds, shown, made.get(number, []))

    numbers = {*record.seeds, *(number for number, _roll in record.reseeds)}
    return sorted(map(proof, numbers), key=lambda each: (not each.revealed, -each.game))
