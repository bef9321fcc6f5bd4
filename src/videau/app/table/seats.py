"""Who sits where: what each visitor holds, and how the seats of a match by link change hands."""

import hashlib

from videau.app.table.errors import Refusal, TableError
from videau.records import NOBODY, OFFERED, DiceSource, StoredMatch, Summary
from videau.rules import Phase, Side

_SIDES = tuple(Side)


def hashed(token: str) -> str:
    """What is stored of a secret. Tokens are random, so a plain hash cannot be reversed."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def held_sides(record: StoredMatch, visitor: str) -> list[Side]:
    """The sides that the visitor plays: none in an imported match, both at one screen."""
    if record.imported:
        return []
    return [side for side in _SIDES if record.seats[side].owner == visitor]


def may_roll(record: StoredMatch, visitor: str) -> bool:
    """Either player may throw the opening roll, and a person throws the computer's real dice.

    By link, the table throws the opening roll once both players are ready.
    """
    game, held = record.match.next_game, held_sides(record, visitor)
    if game is None or not held or record.played_out or record.abandoned:
        return False
    if game.phase is Phase.OPENING:
        return not record.by_link
    for_computer = record.dice is DiceSource.REAL and record.seats[game.turn].level is not None
    return game.phase is Phase.ROLL and (game.turn in held or for_computer)


def against_computer(record: StoredMatch) -> bool:
    return any(seat.level is not None for seat in record.seats)


def link_side(record: StoredMatch, visitor: str) -> Side:
    """The visitor's side in a match by link."""
    if not record.by_link or not (held := held_sides(record, visitor)):
        raise TableError(Refusal.NOT_SEATED)
    return held[0]


def joined(record: StoredMatch, visitor: str, name: str) -> StoredMatch:
    if held_sides(record, visitor):
        return record
    if (side := record.free_side) is None or record.abandoned:
        raise TableError(Refusal.SEAT_TAKEN)
    return record.with_seat(side, name=name, owner=visitor, key=None)


def keyed(record: StoredMatch, visitor: str, token: str) -> StoredMatch:
    """The visitor's seat with a new private link, which replaces any earlier one."""
    return record.with_seat(link_side(record, visitor), key=hashed(token))


def moved(record: StoredMatch, visitor: str, token: str) -> StoredMatch:
    """The seat that this token opens, given to the visitor."""
    side = next((side for side in _SIDES if record.seats[side].key == hashed(token)), None)
    if side is None:
        raise TableError(Refusal.WRONG_KEY)
    if record.seats[side.other].owner == visitor:
        raise TableError(Refusal.OWN_OPPONENT)
    return record.with_seat(side, owner=visitor)


def accepted(rematch: StoredMatch, visitor: str, side: Side) -> StoredMatch:
    """A rematch is for whoever now holds that side of the match before, until it has begun."""
    if rematch.abandoned:
        raise TableError(Refusal.ABANDONED)
    if not (rematch.version or held_sides(rematch, visitor)):
        rematch = rematch.with_seat(side, owner=visitor)
    return rematch.with_seat(side, key=None) if rematch.seats[side].key == OFFERED else rematch


def left(record: StoredMatch, visitor: str) -> StoredMatch:
    """The match without the visitor or their name. It stays in their opponent's history."""
    return record.with_seat(link_side(record, visitor), name="", owner=NOBODY, key=None)


def own_side(record: StoredMatch, visitor: str) -> Side | None:
    """The visitor's side, unless they have none or both."""
    owned = [side for side in Side if record.seats[side].owner == visitor]
    return owned[0] if len(owned) == 1 else None


def in_contest(match: StoredMatch | Summary) -> bool:
    """Whether a match by link is under way, so that its pages must offer no help."""
    return match.by_link and not match.finished


def review_waits(match: StoredMatch | Summary) -> bool:
    """The games of a session stand alone, so each is reviewed as soon as it ends."""
    return in_contest(match) and match.rules.length > 0


def may_review(record: StoredMatch, visitor: str) -> bool:
    return record.belongs_to(visitor) and not review_waits(record)
