"""Each side's dice against what fair dice would give."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from videau.rules import Game, Phase, Roll, RollDice, Side
from videau.rules.moves import BAR, HOME

_ROLLS = [Roll(first, second) for first in range(1, 7) for second in range(1, 7)]
_PIPS = [sum(roll.steps) for roll in _ROLLS]
_MEAN_PIPS = sum(_PIPS) / 36
_PIP_VARIANCE = sum((pips - _MEAN_PIPS) ** 2 for pips in _PIPS) / 36
_CHANCE_ALONE = 0.05


class Count(NamedTuple):
    """`odds` is how often fair dice land at least this far from `expected`, on either side."""

    seen: int
    tries: int
    expected: float
    odds: float


@dataclass(frozen=True, slots=True)
class DiceFigures:
    """Opening rolls are left out, since they are shared and cannot be doubles."""

    faces: tuple[int, ...]
    doubles: Count
    entries: Count
    pips: Count


def dice_figures(games: Iterable[Game], side: Side) -> DiceFigures:
    """Rolls that were taken back count too: the dice gave them."""
    rolled = [(game, roll) for each in games for game, roll in _rolls(each) if game.turn is side]
    rolls = [roll for _, roll in rolled]
    entries = []
    for game, roll in rolled:
        closed = {die for die in range(1, HOME + 1) if game.position.opponent[die] > 1}
        if game.position.mover[BAR] and len(closed) < HOME:
            entries.append((not closed.issuperset(roll), 1 - len(closed) ** 2 / 36))
    pips, expected = sum(sum(roll.steps) for roll in rolls), len(rolls) * _MEAN_PIPS
    spread = math.sqrt(2 * len(rolls) * _PIP_VARIANCE) or 1
    return DiceFigures(
        faces=tuple(sum(roll.count(face) for roll in rolls) for face in range(1, 7)),
        doubles=_successes([(roll.is_double, 1 / 6) for roll in rolls]),
        entries=_successes(entries),
        pips=Count(pips, len(rolls), expected, math.erfc(abs(pips - expected) / spread)),
    )


def rarity(sides: Iterable[DiceFigures]) -> int | None:
    """If a figure is unusual, fair dice stray that far in one match of so many."""
    counts = [count for side in sides for count in (side.doubles, side.entries, side.pips)]
    # The oddest of several figures is often odd: this bounds how often by chance alone.
    odds = min(count.odds for count in counts) * sum(count.tries > 0 for count in counts)
    return None if odds >= _CHANCE_ALONE else round(1 / max(odds, 1e-6))


def _rolls(game: Game) -> Iterator[tuple[Game, Roll]]:
    event = game.last_event
    while event is not None:
        if isinstance(event.action, RollDice) and event.before.phase is Phase.ROLL:
            yield event.before, event.action.dice
        event = event.before.last_event


def _successes(tries: Sequence[tuple[bool, float]]) -> Count:
    """From each try's outcome and chance, by the exact distribution of their sum."""
    chances = [1.0]
    for _, chance in tries:
        pairs = zip([*chances, 0], [0, *chances], strict=True)
        chances = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    seen, expected = sum(outcome for outcome, _ in tries), sum(chance for _, chance in tries)
    gap = abs(seen - expected) - 1e-9
    odds = sum(chance for count, chance in enumerate(chances) if abs(count - expected) >= gap)
    return Count(seen, len(tries), expected, min(odds, 1))
