"""The spare checkers: where they work, and where they are wasted."""

from collections.abc import Iterator

from videau.coach import facts
from videau.coach.explanation import ReasonKind as Kind
from videau.coach.facts import MIDPOINT
from videau.coach.reasons.contrast import Contrast, Remark
from videau.coach.reasons.probe import Throw, ways
from videau.locale import N_
from videau.rules import BAR, OFF, Position
from videau.rules.moves import HOME

_NEXT_POINTS = (6, 5, 4, 7, 3)


def remarks(c: Contrast) -> Iterator[Remark]:
    if c.good.is_race or c.bad.is_race or c.good.all_home or c.good.mover[OFF]:
        return
    yield from _wasted(c)
    yield from _stacked(c)
    if not c.coming_home or len(facts.board(c.good)) <= 3:
        yield from _building(c)
        yield from _still_slotted(c)
    yield from _flexible(c)


def _wasted(c: Contrast) -> Iterator[Remark]:
    origin, good, bad = c.origin, c.good, c.bad
    deep = [p for p in (1, 2, 3) if bad.mover[p] > max(origin.mover[p], good.mover[p])]
    # A low point is wanted once the higher ones are made.
    early = bad.mover[3] == 1 and max(bad.mover[4:6]) < 2
    deep = [p for p in deep if p not in c.hits[1] and (p < 3 or bad.mover[p] > 2 or early)]
    deep = [p for p in deep if bad.mover[p] > 2 or min(bad.mover[p + 1 : HOME + 1]) < 2]
    deep = [p for p in deep if all(good.mover[low] <= bad.mover[low] for low in range(1, p))]
    if deep and sum(bad.mover[1 : deep[0] + 1]) > sum(good.mover[1 : deep[0] + 1]):
        point, count = deep[0], good.mover[deep[0]]
        text = N_("{best} keeps the checkers in play, while {other} buries one on {point}.")
        if point == 3 and early:
            text = N_(
                "{best} keeps the checkers in play, while {other} puts one too deep, on {point}."
            )
        elif bad.mover[point] > count + 1:
            text = N_("{best} keeps the checkers in play, while {other} buries {count} on {point}.")
        share = c.share(lambda each: each.mover[point] <= count, [point])
        weight = 0.6 if (point == 3 and not early) or (point, bad.mover[point]) == (2, 2) else 0.85
        weight = 0.6 if c.coming_home else weight
        yield Remark(
            Kind.DISTRIBUTION,
            c.say(text, point=c.voice.point(point), count=bad.mover[point] - count),
            [point],
            share,
            weight,
        )


def _stacked(c: Contrast) -> Iterator[Remark]:
    origin, good, bad = c.origin, c.good, c.bad
    taller = [p for p in range(3, MIDPOINT) if bad.mover[p] > max(good.mover[p], 3)]
    point = max(taller, key=bad.mover.__getitem__, default=0)
    height = bad.mover[point]
    if max(good.mover[3:MIDPOINT]) >= height:
        return
    if point and height > origin.mover[point]:
        text = N_("{best} spreads the checkers out, while {other} piles {height} on {point}.")
    elif point and height >= 5 and good.mover[point] < origin.mover[point]:
        text = N_("{best} unstacks {point}, and puts an idle checker to work.")
    else:
        return
    share = c.share(lambda each: each.mover[point] < height, [point])
    said = c.say(text, height=height, point=c.voice.point(point))
    yield Remark(Kind.DISTRIBUTION, said, [point], share, min(0.15 + 0.08 * height, 0.7))


def _target(c: Contrast) -> int:
    """The point that the mover wants next: a blot to cover, one to attack, or the best open."""
    good = c.good
    open_ = [p for p in (*_NEXT_POINTS, 2, 1) if max(good.mover[p], good.opponent[BAR - p]) < 2]
    open_ = [p for p in open_ if p <= HOME or facts.last_opponent(good) < p]
    wall = facts.prime(good)
    if len(wall) >= 4:
        ends = [p for p in (wall.stop, wall.start - 1) if facts.last_opponent(good) <= p < MIDPOINT]
        ends = [p for p in ends if p and good.opponent[BAR - p] < 2 and (p <= 9)]
        open_ = [p for p in ends if good.mover[p]] + open_ + ends
    started = [p for p in open_ if good.mover[p] + good.opponent[BAR - p] and p in open_[:3]]
    behind = max((BAR - p for p in facts.anchors(good.flipped()) if BAR - p <= HOME), default=0)
    started = [p for p in started if p > behind or len(facts.board(good)) >= 3]
    return (started or open_ or [0])[0]


def _building(c: Contrast) -> Iterator[Remark]:
    origin, good, bad, target = c.origin, c.good, c.bad, _target(c)
    if not target or bad.mover[target] > 1:
        return
    point = c.voice.point(target)
    more, fewer = c.both(lambda each: facts.builders(each, target))
    if good.mover[target] > max(origin.mover[target], bad.mover[target]):
        if target not in c.hits[0] or target in c.hits[1]:
            text = N_("{best} slots {point}, in the hope of making it next turn.")
            if len(wall := facts.prime(good)) >= 4 and target in (wall.start - 1, wall.stop):
                text = N_("{best} slots {point}, to make the prime longer next turn.")
            share = c.share(lambda each: each.mover[target], [target])
            yield Remark(Kind.BUILDERS, c.say(text, point=point), [target], share, 0.7)
    elif len(more) > len(fewer) and good.mover[target] >= bad.mover[target]:
        text = N_("{best} brings more builders to bear on {point}.")
        if good.mover[target]:
            text = N_("{best} has more checkers ready to cover {point}.")
        elif good.opponent[BAR - target]:
            text = N_("{best} aims more checkers at the blot on {point}.")
        share = c.share(lambda each: len(facts.builders(each, target)) > len(fewer), more - fewer)
        said = c.say(text, point=point)
        yield Remark(Kind.BUILDERS, said, [target, *more], share, 0.5 + 0.1 * len(more - fewer))
    elif _zone(good) > _zone(bad) and facts.last_opponent(good) <= HOME:
        theirs = good.flipped()
        if not facts.anchors(theirs) and (theirs.mover[BAR] or len(facts.board(good)) >= 3):
            text = N_("{best} brings up another checker for the attack.")
            points = [end for start, end in c.legs if start > 11 >= end]
            share = c.share(lambda each: _zone(each) > _zone(bad), points)
            yield Remark(Kind.ATTACK, c.say(text), points, share, 0.6)


def _still_slotted(c: Contrast) -> Iterator[Remark]:
    kept = (p for p in (6, 5, 4, 7) if c.origin.mover[p] == c.good.mover[p] == 1 > c.bad.mover[p])
    if point := next(kept, 0):
        text = N_("{best} keeps {point} started, where {other} gives up on it.")
        share = c.share(lambda each: each.mover[point], [point])
        yield Remark(Kind.BUILDERS, c.say(text, point=c.voice.point(point)), [point], share, 0.7)


def _flexible(c: Contrast) -> Iterator[Remark]:
    """The mover's next rolls that do something, when the two plays have done the same so far."""
    if c.hits[0] != c.hits[1] or facts.made_points(c.good) - facts.made_points(c.bad):
        return
    if facts.made_points(c.bad) - facts.made_points(c.good) or c.good.mover[BAR]:
        return

    def gains(throw: Throw) -> bool:
        return throw.builds() or throw.anchors() or throw.hits_outside()

    more, fewer = (ways(each, gains) for each in c.next_rolls)
    if 33 > more >= fewer + 3:
        pairs = [(g, b) for g, b in zip(*c.next_rolls, strict=True) if gains(g) and not gains(b)]
        share = min(sum(g.ways * (g.equity - b.equity) for g, b in pairs) / 36 / c.gap, c.lasting)
        text = N_("{best} keeps the spares working: more rolls hit or make a point next turn.")
        points = [end for _start, end in c.legs]
        yield Remark(Kind.BUILDERS, c.say(text), points, share, 0.5)


def _zone(position: Position) -> int:
    return sum(position.mover[1:12])
