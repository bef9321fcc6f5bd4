"""The end of the game: clearing points, bearing in and bearing off."""

from collections.abc import Callable, Iterator

from videau.coach import facts
from videau.coach.explanation import ReasonKind as Kind
from videau.coach.reasons.contrast import GOOD_PART, Contrast, Remark
from videau.coach.reasons.probe import ways
from videau.locale import N_
from videau.rules import BAR, OFF, Position
from videau.rules.moves import CHECKERS, HOME


def remarks(c: Contrast) -> Iterator[Remark]:
    """With the opponent still in the way."""
    origin, good, bad = c.origin, c.good, c.bad
    if good.mover[OFF] > bad.mover[OFF]:
        share = c.needed(lambda each: each.mover[OFF] > bad.mover[OFF]) * c.lasting
        yield _more_off(c, share, 0.8)
    if not (c.coming_home or (facts.rearmost(origin) <= 13 and facts.lead(good) > 0)):
        return
    cleared = [
        point
        for point in sorted(facts.made_points(origin), reverse=True)[:2]
        if not good.mover[point] and bad.mover[point] and point > facts.last_opponent(good)
    ]
    if cleared and not facts.exposed(good):
        point = cleared[0]
        text = N_(
            "{best} clears {point} while it can be done safely; after {other} it is still to do."
        )
        share = c.share(lambda each: not each.mover[point], [point])
        weight = 1.1 if point == facts.rearmost(origin) else 0.7
        yield Remark(Kind.CLEARING, c.say(text, point=c.voice.point(point)), [point], share, weight)
    elif (rear := facts.rearmost(origin)) <= 8 and 2 <= good.mover[rear] < bad.mover[rear]:
        text = N_("{best} takes a spare from {point}, the rearmost, which must be cleared first.")
        share = c.share(lambda each: each.mover[rear] < bad.mover[rear], [rear])
        yield Remark(Kind.CLEARING, c.say(text, point=c.voice.point(rear)), [rear], share, 0.7)
    behind = max(facts.last_opponent(good), HOME)
    few, many = c.both(lambda each: [point for point in facts.blots(each) if point > behind])
    if (
        few
        and len(few) < len(many)
        and c.coming_home
        and not any(c.hits)
        and c.shots.share < GOOD_PART
    ):
        text = N_("{best} leaves fewer blots still to be brought home: {other} has {blots}.")
        share = c.share(lambda each: each.mover[behind + 1 :].count(1) < len(many), many)
        yield Remark(Kind.CLEARING, c.say(text, blots=c.voice.blots(many)), many, share, 0.95)
    if good.is_race or facts.exposed(bad) or facts.exposed(good):
        return
    fewer, more = c.both(facts.blotting_rolls)
    if more >= fewer + 2:
        text = N_(
            "{best} is safer for the next turn: after {other}, a blot is forced by {rolls}, "
            "against {fewer}."
        )
        said = c.say(text, rolls=c.voice.rolls(more), fewer=fewer)
        points = sorted(facts.made_points(bad))[-2:]
        yield Remark(Kind.CLEARING, said, points, _next_turn(c), 1)


def _next_turn(c: Contrast) -> float:
    """The share of the gap that lies in the mover's next rolls that leave a blot."""
    behind = facts.last_opponent(c.bad) + 1
    gained = sum(
        good.ways * (good.equity - bad.equity)
        for good, bad in zip(*c.next_rolls, strict=True)
        if 1 in good.after.mover[behind:BAR] or 1 in bad.after.mover[behind:BAR]
    )
    return min(gained / 36 / c.gap, 1)


def _more_off(c: Contrast, share: float, weight: float) -> Remark:
    text = N_("{best} takes more checkers off, {more} against {fewer}.")
    more, fewer = c.both(lambda each: each.mover[OFF] - c.origin.mover[OFF])
    text = N_("{best} takes a checker off, and {other} none.") if (more, fewer) == (1, 0) else text
    points = [start for start, end in c.legs if end == OFF]
    return Remark(Kind.BEARING_OFF, c.say(text, more=more, fewer=fewer), points, share, weight)


def racing(c: Contrast) -> Iterator[Remark]:
    """With no contact left after either play."""
    good, bad = c.good, c.bad
    moved = {point for leg in c.legs for point in leg} - {OFF}

    def fewer(count: Callable[[Position], int], text: str, kind: Kind, weight: float) -> Remark:
        share = c.needed(lambda each: count(each) < count(bad))
        return Remark(kind, c.say(text), moved, share, weight)

    routed = c.worse.chances.lose_backgammon - c.better.chances.lose_backgammon
    if facts.back_checkers(good) < facts.back_checkers(bad) and routed > c.gap / 4:
        text = N_("{best} hurries out of {opponent}’s home board, to avoid a backgammon.")
        yield fewer(facts.back_checkers, text, Kind.SAVE_GAMMON, 1.5)
    gaps = [p for p in range(1, facts.rearmost(good)) if good.mover[p] > bad.mover[p] == 0]
    if good.mover[OFF] > bad.mover[OFF]:
        yield _more_off(c, c.needed(lambda each: each.mover[OFF] > bad.mover[OFF]), 1.2)
    elif facts.crossovers(good) < facts.crossovers(bad):
        text = N_(
            "{best} gets home sooner, for it crosses more often from one quarter to the next."
        )
        if facts.outside(good) < facts.outside(bad):
            text = N_("{best} brings more checkers home, so that bearing off can start sooner.")
        yield fewer(facts.crossovers, text, Kind.BEARING_OFF, 1)
    elif facts.pips_to_home(good) < facts.pips_to_home(bad):
        text = N_("{best} spends its pips on getting home; {other} wastes some inside the board.")
        yield fewer(facts.pips_to_home, text, Kind.BEARING_OFF, 1)
    elif not good.all_home and good.mover[1] < bad.mover[1]:
        text = N_("{best} spends its pips on getting home; {other} wastes some inside the board.")
        yield fewer(lambda each: each.mover[1], text, Kind.BEARING_OFF, 1)
    elif gaps and good.all_home:
        text = N_("{best} fills the gap on {point}, so that fewer rolls miss.")
        said, share = (
            c.say(text, point=c.voice.point(gaps[-1])),
            c.needed(lambda x: x.mover[gaps[-1]]),
        )
        yield Remark(Kind.BEARING_OFF, said, gaps[-1:], share, 0.7)
    elif good.all_home and _stacking(good) < _stacking(bad):
        text = N_("{best} spreads the checkers more evenly, which wastes fewer pips later.")
        yield fewer(_stacking, text, Kind.BEARING_OFF, 0.6)
    yield from _last_roll(c, moved)


def _stacking(position: Position) -> int:
    return sum(count * count for count in position.mover[1 : HOME + 1])


def _last_roll(c: Contrast, moved: set[int]) -> Iterator[Remark]:
    """The next turn must bear off the last checkers, or the first one."""
    if c.good.mover[OFF] >= CHECKERS - 4:
        goal, text = (
            CHECKERS,
            N_("After {best}, the next turn finishes with {rolls}, against {fewer}."),
        )
    elif not c.good.mover[OFF] and c.good.opponent[OFF] >= CHECKERS - 4:
        goal, text = (
            1,
            N_("After {best}, the next turn gets a checker off with {rolls}, against {fewer}."),
        )
    else:
        return
    more, fewer = (
        ways(each, lambda throw: throw.after.mover[OFF] >= goal) for each in c.next_rolls
    )
    if more > fewer:
        said = c.say(text, rolls=c.voice.rolls(more), fewer=fewer)
        yield Remark(Kind.BEARING_OFF, said, moved, min((more - fewer) / 36 / c.gap, 1), 1.1)
