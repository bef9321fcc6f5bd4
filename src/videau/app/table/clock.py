"""The tournament clock: each turn has a free delay, and the rest comes out of a side's bank.

It runs only while a player is at the table, so a server that was down costs nobody any time.
`attended` is the moment since which one has been there without a break, or None.
"""

from typing import NamedTuple

from videau.records import Clock, StoredMatch
from videau.rules import OFF, Game, Phase, Side, TimeOut, Win


class Reading(NamedTuple):
    """White's and Black's seconds, whose are running, and the delay that is left before they do."""

    left: tuple[float, float]
    running: Side | None
    delay: float


def new_clock(bank: float, delay: float) -> Clock:
    return Clock(bank, delay, (bank, bank))


def _on_clock(game: Game) -> Side | None:
    return None if game.phase is Phase.OPENING else game.actor


def read(record: StoredMatch, attended: float | None, now: float) -> Reading | None:
    if (clock := record.clock) is None:
        return None
    side = _on_clock(record.match.game)
    if side is None or attended is None or record.abandoned or record.free_side is not None:
        return Reading(clock.left, None, clock.delay)
    spent = max(now - max(clock.since, attended), 0)
    left = list(clock.left)
    left[side] = max(left[side] - max(spent - clock.delay, 0), 0)
    return Reading((left[0], left[1]), side, max(clock.delay - spent, 0))


def time_to_flag(record: StoredMatch, attended: float | None, now: float) -> float | None:
    reading = read(record, attended, now)
    if reading is None or reading.running is None:
        return None
    return reading.delay + reading.left[reading.running]


def pressed(record: StoredMatch, after: Game, attended: float | None, now: float) -> Clock | None:
    """The clock once an action has led to `after`. A roll and its play share one delay."""
    clock, before = record.clock, record.match.game
    if clock is None or _on_clock(before) is _on_clock(after) is not None:
        return clock
    if before.is_over and not after.rules.length:  # In a session, each game has its own time.
        return new_clock(clock.bank, clock.delay)._replace(since=now)
    reading = read(record, attended, now)
    return clock._replace(left=reading.left if reading else clock.left, since=now)


def paused(record: StoredMatch, attended: float | None, now: float) -> Clock | None:
    """What to store when the last player leaves, if time has come off a bank."""
    reading = read(record, attended, now)
    if record.clock is None or reading is None or reading.left == record.clock.left:
        return None
    return record.clock._replace(left=reading.left, since=now)


def time_out(game: Game, side: Side) -> TimeOut:
    """Letting the time run out must not be a way to save a gammon."""
    return TimeOut(side, Win.SINGLE if game.position_for(side).mover[OFF] else Win.GAMMON)
