"""The ways in which one play does better than another, weightiest first.

A reason is a fact about the two resulting boards that favours the better play. Its weight is a
player's rough idea of how much such a thing matters: 1 is the 5 point.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from videau.coach import facts
from videau.coach.facts import BACK
from videau.engine import Chances
from videau.rules import Position
from videau.rules.moves import BAR, HOME, OFF

_BLOCKS = {1: 0.15, 2: 0.35, 3: 0.6, 4: 0.85, 5: 1, 6: 1.1, 7: 0.75, 8: 0.6, 9: 0.45, 10: 0.35}
_ANCHORS = {18: 0.7, 19: 0.8, 20: 1, 21: 0.9, 22: 0.6, 23: 0.4, 24: 0.3}
_NEXT_POINTS = (6, 5, 4, 7, 3)
_SLIGHT = 0.15
_MIDPOINT = 13


class Topic(StrEnum):
    """What a reason is about. Each has its phrase in `wording`."""

    HIT = auto()
    HIT_TWO = auto()
    BETTER_HIT = auto()
    POINT = auto()
    BETTER_POINT = auto()
    ANCHOR = auto()
    PRIME = auto()
    ESCAPE = auto()
    RUN = auto()
    RACE = auto()
    FLEE = auto()
    STAY = auto()
    SPLIT = auto()
    STEP_UP = auto()
    EDGE = auto()
    BUILDERS = auto()
    SLOT = auto()
    UNSTACK = auto()
    CLEAR = auto()
    OFF = auto()
    HOME = auto()
    CROSS = auto()
    GAP = auto()
    # The rest are faults of the worse play.
    SHOTS = auto()
    BLOTS = auto()
    ATTACK = auto()
    LATER_SHOT = auto()
    LOST_POINT = auto()
    LOST_ANCHOR = auto()
    LOST_PRIME = auto()
    LOST_CONTACT = auto()
    BURIED = auto()
    STACK = auto()
    LOOSE_BOARD = auto()


FAULTS = frozenset(list(Topic)[list(Topic).index(Topic.SHOTS) :])


@dataclass(frozen=True, slots=True)
class Remark:
    """`count` is the figure of the play spoken of, and `against` that of the other play."""

    topic: Topic
    weight: float
    points: tuple[int, ...] = ()
    count: int = 0
    against: int = 0


@dataclass(frozen=True, slots=True)
class Pair:
    """A position, and where two plays of one roll lead."""

    origin: Position
    better: Position
    worse: Position

    def both(self, measure: Callable[[Position], int]) -> tuple[int, int]:
        return measure(self.better), measure(self.worse)

    @property
    def coming_home(self) -> bool:
        """Whether all that is left is to get past an anchor."""
        behind = facts.last_opponent(self.better)
        anchored = behind > 0 and self.better.opponent[BAR - behind] > 1
        return anchored and facts.rearmost(self.origin) <= _MIDPOINT and facts.lead(self.origin) > 0


def compare(pair: Pair, chances: tuple[Chances, Chances] | None = None) -> list[Remark]:
    """`chances`, the better play's then the worse's, rule out what they contradict."""
    finders = [_racing] if pair.better.is_race and pair.worse.is_race else _WITH_CONTACT
    found = [reason for finder in finders for reason in finder(pair)]
    if chances is not None:
        better, worse = chances
        if better.win < worse.win and better.lose_gammon >= worse.lose_gammon:
            # The better play loses more often, so safety cannot be what it gains.
            found = [reason for reason in found if reason.topic not in _SAFETY]
    return sorted((r for r in found if r.weight >= _SLIGHT), key=lambda reason: -reason.weight)


def _hit_on(origin: Position, after: Position) -> tuple[int, ...]:
    return tuple(p for p in range(24, 0, -1) if origin.opponent[BAR - p] > after.opponent[BAR - p])


def _hitting(pair: Pair) -> Iterator[Remark]:
    good, bad = _hit_on(pair.origin, pair.better), _hit_on(pair.origin, pair.worse)
    if len(good) > max(len(bad), 1):
        yield Remark(Topic.HIT_TWO, 1.3, good, len(good))
    elif len(good) > len(bad):
        yield Remark(Topic.HIT, 0.9 + good[0] / 25, good, good[0])
    elif len(good) == len(bad) == 1 and good[0] >= bad[0] + 4:
        yield Remark(Topic.BETTER_HIT, 0.4 + (good[0] - bad[0]) / 20, good, good[0], bad[0])


def _worth(pair: Pair, position: Position, point: int) -> float:
    """What a made point is good for: blocking, keeping a hit checker out, or a safe landing."""
    behind = facts.last_opponent(position)
    if position.is_race:
        return 0
    if point in _ANCHORS:
        higher = any(position.mover[other] > 1 for other in range(18, point))
        if point == 24 and not any(position.opponent[each] > 1 for each in (3, 4, 5)):
            return 0  # Nobody minds leaving it before the opponent has a board.
        return _ANCHORS[point] * (0.5 if higher else 1) * (point > behind)
    if pair.coming_home and point >= facts.rearmost(position):
        return 0
    if point <= HOME:
        if position.opponent[BAR]:
            return max(_BLOCKS[point], 0.62 + point / 25)
        return _BLOCKS[point] * (1 if point > behind else 0.7)
    if point >= _MIDPOINT:
        return (0.4 if point == _MIDPOINT else 0.2) * (facts.rearmost(position) > point > behind)
    return max(_BLOCKS.get(point, 0.25), 0.45 * (point - behind <= 6)) * (point > behind)


def _points(pair: Pair) -> Iterator[Remark]:
    held, good, bad = map(facts.made_points, (pair.origin, pair.better, pair.worse))
    gains = {point: _worth(pair, pair.better, point) for point in sorted(good - bad)}
    rivals = {point: _worth(pair, pair.worse, point) for point in sorted(bad - good)}
    for point, worth in gains.items():
        # A point is no reason when the other play has as good a one on that side of the board.
        alike = [each for each in rivals if (each in _ANCHORS) == (point in _ANCHORS)]
        rival = max(alike, key=rivals.__getitem__, default=0)
        rivalry = rivals.pop(rival, 0)
        if worth <= rivalry:
            continue
        weight = worth - rivalry / 2
        if point in held:
            yield Remark(Topic.LOST_ANCHOR if point >= BACK else Topic.LOST_POINT, weight, (point,))
        elif point >= BACK:
            yield Remark(Topic.ANCHOR, weight, (point,))
        elif rivalry and rival not in held:
            yield Remark(Topic.BETTER_POINT, weight, (point, rival))
        else:
            yield Remark(Topic.POINT, weight, (point,))


def _priming(pair: Pair) -> Iterator[Remark]:
    before, good, bad = (len(facts.prime(each)) for each in (pair.origin, pair.better, pair.worse))
    if good < 3 or good <= bad or pair.coming_home:
        return
    if not set(facts.prime(pair.better)) <= facts.made_points(pair.origin):
        if good > before:
            yield Remark(Topic.PRIME, 0.18 * good, count=good)
    elif good == before >= 4:
        yield Remark(Topic.LOST_PRIME, 0.25 * good, count=good)


def _safety(pair: Pair) -> Iterator[Remark]:
    good, bad = pair.both(lambda position: facts.shots(position, range(BACK)))
    safer, riskier = facts.exposed(pair.better), facts.exposed(pair.worse)
    board = sum(count > 1 for count in pair.origin.opponent[1 : HOME + 1])
    # Shots at back checkers go unsaid, so they must not undo the point being made.
    small, large = pair.both(facts.pips_at_risk)
    if small < 0.85 * large and (bad >= good + max(2, good / 4) or bad > good == 0):
        # A hit costs the pips already run, and more against a strong board.
        stake = (BAR - riskier[0]) / 20 * (0.7 + board / 5) * (2 if pair.coming_home else 1)
        weight = min(stake * (bad - good + 2) / 17, 1.3)
        yield Remark(Topic.SHOTS, weight, tuple(riskier), bad, good)
    elif small <= large and bad >= good and len(riskier) > len(safer):
        yield Remark(Topic.BLOTS, 0.15 + board / 15, tuple(riskier), len(riskier), len(safer))
    elif not good and not bad and facts.rearmost(pair.origin) <= _MIDPOINT:
        good, bad = pair.both(facts.blotting_rolls)
        if bad >= good + 2:
            yield Remark(Topic.LATER_SHOT, 0.3 + (bad - good) / 20, (), bad, good)
    good, bad = pair.both(facts.pointing_rolls)
    if bad >= good + 3:
        yield Remark(Topic.ATTACK, (bad - good) * (0.6 + board / 5) / 22, (), bad, good)


def _back_game(pair: Pair) -> Iterator[Remark]:
    origin, better, worse = pair.origin, pair.better, pair.worse
    good, bad = pair.both(facts.back_checkers)
    lead = facts.lead(better)
    if better.is_race:
        if lead > 4:
            yield Remark(Topic.RACE, 1.2, count=lead)
        elif bad:
            yield Remark(Topic.ESCAPE, 0.9, count=bad)
    elif worse.is_race:
        if facts.lead(worse) < 0:
            yield Remark(Topic.LOST_CONTACT, 1.2, count=-facts.lead(worse))
    elif good < bad:
        stranded = any(better.mover[p] == 1 != origin.mover[p] for p in range(_MIDPOINT, BACK))
        landed = [p for p in range(BACK - 1, HOME, -1) if better.mover[p] > origin.mover[p]]
        safe = not stranded and all(better.mover[point] > 1 for point in landed)
        if safe and landed and landed[0] <= _MIDPOINT:
            yield Remark(Topic.ESCAPE, 0.6 + 0.3 * (good == 0), count=bad - good)
        elif landed[:1] != [BACK - 1]:
            yield Remark(Topic.RUN, 0.3 + 0.2 * (lead > 4) + 0.2 * (good == 0), count=max(lead, 0))
        elif not safe:  # Stepping to the opponent's bar point is not running.
            yield Remark(Topic.RUN, 0.3)
    elif good > bad:
        if lead <= -10 and not bad:
            yield Remark(Topic.STAY, 0.5, count=-lead)
    elif good and better.mover[BACK:] != worse.mover[BACK:]:
        yield from _back_moves(pair)


def _back_moves(pair: Pair) -> Iterator[Remark]:
    origin, better, worse = pair.origin, pair.better, pair.worse
    if len(facts.prime(origin.flipped())) >= 3:
        good, bad = pair.both(facts.escapes)
        if good >= bad + 4 and len(facts.prime(better.flipped())) >= 3:
            yield Remark(Topic.EDGE, 0.3 + (good - bad) / 40, (), good, bad)
            return
    front, rival = pair.both(lambda each: next(p for p in range(BACK, BAR + 1) if each.mover[p]))
    if front < rival and better.mover[front] == 1 and facts.back_checkers(better) > 1:
        wall = facts.prime(better.flipped())
        if len(wall) >= 4 and front == BAR + 1 - wall.start and not origin.mover[front]:
            yield Remark(Topic.STEP_UP, 0.5, (front,), len(wall))
        elif better.opponent[OFF]:
            return  # It is too late for an anchor.
        elif origin.mover[24] == worse.mover[24] == facts.back_checkers(worse):
            yield Remark(Topic.SPLIT, 0.35, (front,))
        elif front <= 22 and not origin.mover[front] and max(better.mover[BACK:23]) < 2:
            yield Remark(Topic.STEP_UP, 0.3, (front,))


def _distribution(pair: Pair) -> Iterator[Remark]:
    origin, better, worse = pair.origin, pair.better, pair.worse
    if better.is_race or worse.is_race:
        return
    if pair.coming_home or origin.all_home:
        rear = facts.rearmost(origin)
        if origin.mover[rear] > 1 and worse.mover[rear] and facts.rearmost(better) < rear:
            yield Remark(Topic.CLEAR, 0.1 if facts.exposed(better) else 0.7, (rear,))
    if better.mover[OFF] > worse.mover[OFF]:
        yield Remark(Topic.OFF, 0.5, (), better.mover[OFF], worse.mover[OFF])
    if origin.all_home or better.all_home:
        return
    deep = [p for p in (1, 2) if worse.mover[p] > max(origin.mover[p], better.mover[p])]
    # Making the 2 point is not burying, and nor is starting the last open point.
    deep = [p for p in deep if (p, worse.mover[p]) != (2, 2)]
    deep = [p for p in deep if worse.mover[p] > 2 or min(worse.mover[p + 1 : HOME + 1]) < 2]
    good, bad = pair.both(lambda position: sum(position.mover[1:3]))
    if deep and bad > good and not _hit_on(origin, worse):
        yield Remark(Topic.BURIED, 0.45, (deep[0],), worse.mover[deep[0]] - origin.mover[deep[0]])
    tallest = max(range(1, BAR), key=worse.mover.__getitem__)
    height, other = worse.mover[tallest], better.mover[tallest]
    if height >= 5 and height > max(better.mover[1:BAR]):
        if height > origin.mover[tallest]:
            yield Remark(Topic.STACK, 0.1 * height - 0.25, (tallest,), height)
        elif other < origin.mover[tallest] and tallest != _MIDPOINT:
            yield Remark(Topic.UNSTACK, 0.1 * height - 0.3, (tallest,))
    if not pair.coming_home:
        yield from _building(pair)


def _building(pair: Pair) -> Iterator[Remark]:
    origin, better, worse = pair.origin, pair.better, pair.worse
    unmade = (p for p in _NEXT_POINTS if max(better.mover[p], better.opponent[BAR - p]) < 2)
    target = next((p for p in unmade if p <= HOME or facts.last_opponent(better) < p), None)
    if target is not None and worse.mover[target] < 2:
        good, bad = pair.both(lambda position: facts.builders(position, target))
        if better.mover[target] > max(origin.mover[target], worse.mover[target]):
            too_deep = facts.last_opponent(better) < target <= 3
            if not too_deep and target not in _hit_on(origin, better):
                yield Remark(Topic.SLOT, 0.3, (target,))
        elif good > max(bad, 1) and better.mover[target] >= worse.mover[target]:
            yield Remark(Topic.BUILDERS, 0.1 + 0.15 * (good - bad), (target,), good, bad)
    good, bad = pair.both(lambda position: position.mover[1 : HOME + 1].count(1))
    if bad > max(good, 1) and facts.back_checkers(worse):
        yield Remark(Topic.LOOSE_BOARD, 0.25, (), bad, good)


def _racing(pair: Pair) -> Iterator[Remark]:
    better, worse = pair.better, pair.worse
    good, bad = pair.both(facts.back_checkers)
    if good < bad and better.opponent[OFF] >= 9 and not better.mover[OFF]:
        yield Remark(Topic.FLEE, 1, (), good, bad)
    elif better.mover[OFF] > worse.mover[OFF]:
        yield Remark(Topic.OFF, 1, (), better.mover[OFF], worse.mover[OFF])
    elif facts.outside(better) < facts.outside(worse):
        start = facts.outside(pair.origin)
        yield Remark(Topic.HOME, 1, (), *pair.both(lambda each: start - facts.outside(each)))
    elif facts.crossovers(better) < facts.crossovers(worse):
        yield Remark(Topic.CROSS, 1, (), *pair.both(facts.crossovers))
    elif better.all_home and better.mover[OFF] == worse.mover[OFF]:
        gaps = [p for p in range(1, facts.rearmost(better)) if not pair.origin.mover[p]]
        if filled := [point for point in gaps if better.mover[point] and not worse.mover[point]]:
            yield Remark(Topic.GAP, 0.5, (filled[-1],))


_WITH_CONTACT = [_hitting, _points, _priming, _safety, _back_game, _distribution]
_SAFETY = {Topic.SHOTS, Topic.BLOTS, Topic.ATTACK, Topic.LATER_SHOT, Topic.CLEAR}
