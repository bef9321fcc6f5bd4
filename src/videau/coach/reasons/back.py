"""The checkers furthest from home: to run, to step up or to stay.

All is read from the counts on the three boards, for two plays need not move the same checkers.
"""

from collections.abc import Iterator

from videau.coach import facts
from videau.coach.explanation import ReasonKind as Kind
from videau.coach.facts import BACK, MIDPOINT
from videau.coach.reasons.contrast import Contrast, Remark
from videau.coach.reasons.probe import Throw, ways
from videau.locale import N_
from videau.rules import BAR, Position
from videau.rules.moves import HOME

_Idea = tuple[Kind, str, float]
_THEIR_BAR = BACK - 1
_SHORT_OF_TIME = 24  # spare pips: three rolls


def remarks(c: Contrast) -> Iterator[Remark]:
    if c.good.is_race != c.bad.is_race:
        yield from _contact(c)
        return
    if any(spot > HOME + 2 for spot in set(c.hits[0]) - set(c.hits[1])):
        return  # The hit says it.
    found = [*_advancing(c), *_staying(c), *_aiming(c)]
    yield from sorted(found, key=lambda each: -each.share * each.weight)[:1]


def _from(position: Position, point: int) -> int:
    """How many checkers stand on this point or further back."""
    return sum(position.mover[point:])


def _leads(c: Contrast, by: int) -> bool:
    return facts.lead(c.good) > by and c.better.chances.win > 0.5


def _say(c: Contrast, text: str, spot: int) -> str:
    pips, prime = c.voice.pips(abs(facts.lead(c.good))), len(facts.prime(c.good.flipped()))
    return c.say(text, spot=spot, pips=pips, prime=prime)


def _contact(c: Contrast) -> Iterator[Remark]:
    share = c.needed(lambda each: each.is_race == c.good.is_race)
    wins_more = c.better.chances.win > c.worse.chances.win
    if c.good.is_race and _leads(c, 0):
        text = N_("{best} breaks contact: with a lead of {pips}, a plain race is the way to win.")
        yield Remark(
            Kind.RACE, _say(c, text, 0), {facts.rearmost(c.bad), *facts.exposed(c.bad)}, share, 1.4
        )
    elif c.bad.is_race and not c.hits[0] and wins_more:
        text = N_(
            "{best} keeps contact, and with it the chance of a shot; {other} leaves only a race."
        )
        if facts.lead(c.bad) < 0:
            text = N_("{best} stays for a shot: {other} leaves only a race, {pips} behind.")
        yield Remark(Kind.CONTACT, _say(c, text, 0), [facts.rearmost(c.good)], share, 1.4)


def _advancing(c: Contrast) -> Iterator[Remark]:
    """From the rearmost point that the better play leaves, and the other does not."""
    origin, good, bad = c.origin, c.good, c.bad
    start = next((p for p in range(BAR - 1, MIDPOINT, -1) if _from(good, p) < _from(bad, p)), 0)
    if not start or _from(good, start) >= _from(origin, start):
        return
    ends = [p for p in range(HOME, start) if good.mover[p] > max(origin.mover[p], bad.mover[p])]
    spot, idea = start, _together(c, start)
    if _from(good, _THEIR_BAR) < min(_from(bad, _THEIR_BAR), _from(origin, _THEIR_BAR)):
        idea = _timing(c) or _jumping(c) or idea or _running(c, start)
    elif start >= BACK and ends and ends[-1] >= _THEIR_BAR and not idea:
        spot, idea = ends[-1], _jumping(c) or _stepping(c, start, ends[-1])
    elif bad.mover[start] == 1 and start < _THEIR_BAR and start in facts.exposed(bad):
        safe = N_("{best} brings the straggler on {spot} to safety.")
        idea = idea or (None if facts.exposed(good) else (Kind.ESCAPE, safe, 0.75))
    if idea:
        kind, text, weight = idea

        def has(each: Position) -> bool:
            return _from(each, start) < _from(bad, start)

        share = c.needed(has) * min(c.lasting, 1) if kind is Kind.TIMING else c.share(has, [start])
        yield Remark(kind, _say(c, text, spot), {start, spot}, share, weight)


def _together(c: Contrast, start: int) -> _Idea | None:
    origin, good = c.origin, c.good
    paired = any(good.mover[p] >= origin.mover[p] + 2 for p in range(1, start))
    if not (paired and origin.mover[start] == 2 and not good.mover[start]):
        return None
    if c.bad.mover[start] == 1:
        text = N_("{best} moves the pair together, while {other} leaves one alone on {spot}.")
        return Kind.BACK_CHECKERS, text, 1
    if start < _THEIR_BAR or any(
        good.mover[p] > 1 > origin.mover[p] - 1 for p in range(_THEIR_BAR, start)
    ):
        return None  # A new anchor says it.
    if _leads(c, 8) and not _from(good, _THEIR_BAR):
        text = N_("{best} brings the back checkers out together, with a lead of {pips}.")
        return Kind.ESCAPE, text, 1.1
    return Kind.ESCAPE, N_("{best} uses the doubles to bring the pair on {spot} out together."), 1


def _jumping(c: Contrast) -> _Idea | None:
    wall = facts.prime(c.good.flipped())
    held, good, bad = (_from(each, BAR + 1 - wall.start) for each in (c.origin, c.good, c.bad))
    if len(wall) < 4 or good >= min(held, bad):
        return None
    return Kind.ESCAPE, N_("{best} jumps the {prime}-point prime while the dice allow it."), 1.2


def _running(c: Contrast, start: int) -> _Idea | None:
    """The better play has fewer checkers left on the opponent's side."""
    origin, good = c.origin, c.good
    held, left = _from(origin, _THEIR_BAR), _from(good, _THEIR_BAR)
    safe = not facts.exposed(good) and 1 not in good.mover[MIDPOINT:_THEIR_BAR]
    blocked = len(facts.blockade(good.flipped())) >= 3
    if held == 1 and _leads(c, 8):
        text = N_(
            "{best} gets the last back checker out: {pips} ahead after the roll, that is the plan."
        )
        return Kind.ESCAPE, text, 1.1 if safe else 0.95
    if held == 1 and blocked:
        text = N_("{best} gets the last back checker out before it is attacked or shut in.")
        return Kind.ESCAPE, text, 0.95
    if held == 1:
        return Kind.ESCAPE, N_("{best} gets the last back checker out."), 0.85
    if good.opponent[BAR] > 1 or (good.opponent[BAR] and len(facts.board(good)) >= 4):
        text = N_("{best} moves out from the back while {opponent} is busy on the bar.")
        return Kind.BACK_CHECKERS, text, 0.95
    if _leads(c, 16):
        return (
            Kind.RACE,
            N_("{best} runs for home: {pips} ahead after the roll, it is time to go."),
            0.9,
        )
    if not left and _from(c.bad, _THEIR_BAR) > 1:
        return Kind.ESCAPE, N_("{best} leaves from the back now, while the roll allows it."), 0.8
    if origin.mover[start] > good.mover[start] >= 2 and start < 24:
        return Kind.ESCAPE, N_("{best} plays the spare from the anchor, and keeps the anchor."), 0.8
    if safe:
        return Kind.ESCAPE, N_("{best} brings a back checker round to safety."), 0.85
    if blocked:
        return Kind.ESCAPE, N_("{best} gets a back checker moving before it is shut in."), 0.8
    return Kind.ESCAPE, N_("{best} gets a back checker moving."), 0.6


def _timing(c: Contrast) -> _Idea | None:
    """Running gives something else to move than the home board."""
    held, spare = len(facts.board(c.origin)), facts.spare_pips(c.bad)
    primed = len(facts.prime(c.bad.flipped())) >= 4
    if facts.lead(c.bad) > 0 and not primed:
        return None  # Nothing holds the back checkers there.
    if held < 3 or spare > _SHORT_OF_TIME or len(c.hits[0]) > len(c.hits[1]):
        return None
    if len(facts.board(c.bad)) < held <= len(facts.board(c.good)):
        text = N_("Timing: {best} finds its pips at the back, while {other} starts to crash.")
        return Kind.TIMING, text, 1.15
    good, bad = (ways(each, Throw.crashes) for each in c.next_rolls)
    if bad >= good + 8 or (primed and held >= 4 and spare <= _SHORT_OF_TIME / 3):
        text = N_(
            "Timing: {best} moves a back checker while that is still possible. After {other}, the "
            "spare moves run out, and the home board soon crashes."
        )
        return Kind.TIMING, text, 1.15
    return None


def _stepping(c: Contrast, start: int, end: int) -> _Idea | None:
    """The better play brings a back checker up to `end`, still on the opponent's side."""
    origin, good, wall = c.origin, c.good, facts.prime(c.good.flipped())
    if end in c.hits[0] or good.mover[end] > 1 >= c.bad.mover[end]:
        return None  # The hit or the anchor says it.
    if good.mover[end] > 1:
        return Kind.BACK_CHECKERS, N_("{best} brings a back checker up to the anchor."), 0.5
    if len(wall) >= 4 and end == BAR + 1 - wall.start:
        text = N_("{best} steps up to the edge of the {prime}-point prime, ready to jump it.")
        return Kind.BACK_CHECKERS, text, 0.65 + 0.08 * len(wall)
    if good.opponent[0]:
        return None  # There is no anchor left to fight for, and nothing to get past.
    if _from(good, _THEIR_BAR) == 1:
        return (
            Kind.BACK_CHECKERS,
            N_("{best} moves the last checker up to {spot}, nearer a way out."),
            0.65,
        )
    if origin.mover[start] == c.bad.mover[start] == _from(origin, _THEIR_BAR) == 2:
        text = N_("{best} splits the back checkers, to fight for a better anchor.")
        return Kind.BACK_CHECKERS, text, 0.7
    if any(point < end for point in facts.anchors(good)):
        return Kind.BACK_CHECKERS, N_("{best} moves up to {spot}, nearer a way out."), 0.65
    return (
        Kind.BACK_CHECKERS,
        N_("{best} moves up to {spot}, to make an anchor there or get out."),
        0.65,
    )


def _staying(c: Contrast) -> Iterator[Remark]:
    """On the rearmost point where the better play leaves a checker, and the other does not."""
    origin, good, bad = c.origin, c.good, c.bad
    spot = next((p for p in range(BAR - 1, MIDPOINT - 1, -1) if good.mover[p] > bad.mover[p]), 0)
    if not spot or good.mover[spot] > origin.mover[spot] or _from(good, spot) <= _from(bad, spot):
        return
    if good.mover[spot] > 1 >= bad.mover[spot] and spot >= _THEIR_BAR:
        return  # The anchor says it.
    if idea := _guarding(c, spot) or _waiting(c, spot):
        kind, text, weight = idea
        share = c.share(lambda each: _from(each, spot) > _from(bad, spot), [spot])
        yield Remark(kind, _say(c, text, spot), [spot], share, weight)


def _guarding(c: Contrast, spot: int) -> _Idea | None:
    """With an opposing checker all but shut in."""
    good, theirs = c.good, c.good.flipped()
    holding = max(len(facts.board(good)), len(facts.prime(good))) >= 4 or theirs.mover[BAR] > 1
    if not (holding and facts.back_checkers(theirs)) or facts.anchors(theirs) or c.bad.mover[spot]:
        return None
    loose = any(HOME < BAR - p < spot <= BAR - p + 12 for p in facts.blots(theirs))
    if loose and c.better.chances.win_gammon > c.worse.chances.win_gammon:
        text = N_("{best} keeps a checker back on {spot}, with a chance to pick up another blot.")
        return Kind.CONTACT, text, 0.95
    if spot <= BACK + 1 and c.better.chances.win > c.worse.chances.win:
        text = N_("{best} keeps a checker back on {spot}, to catch {opponent} running out.")
        return Kind.CONTACT, text, 0.55
    return None


def _waiting(c: Contrast, spot: int) -> _Idea | None:
    good, theirs, win = c.good, c.good.flipped(), c.better.chances.win
    wall = facts.prime(theirs)
    if spot < _THEIR_BAR:
        return None
    if (
        len(wall) >= 4
        and spot == BAR + 1 - wall.start
        and not c.bad.mover[spot]
        and _from(c.bad, spot)
        and c.better.chances.lose_gammon <= c.worse.chances.lose_gammon
    ):
        text = N_(
            "{best} keeps a checker at the edge of the {prime}-point prime, ready to jump it."
        )
        return Kind.BACK_CHECKERS, text, 0.9
    ran = _from(c.bad, _THEIR_BAR) < _from(good, _THEIR_BAR)
    behind = facts.lead(good) < -4 and c.worse.chances.win < win < 0.5
    if behind and facts.last_opponent(good) < spot and not theirs.mover[BAR]:
        if ran and facts.back_checkers(theirs) < 2:
            text = N_(
                "{best} stays back on {spot} for a shot: {pips} behind, running will not win."
            )
            return Kind.CONTACT, text, 0.9
        if not c.bad.mover[spot] and (facts.anchors(good) or not facts.back_checkers(theirs)):
            text = N_(
                "{best} keeps a checker back on {spot}: behind in the race, the more contact the "
                "better."
            )
            return Kind.CONTACT, text, 0.75
    if ran and _from(c.bad, _THEIR_BAR) == 1:
        text = N_("{best} keeps the back checkers in touch, while {other} strands the last one.")
        return Kind.BACK_CHECKERS, text, 0.6
    return None


def _aiming(c: Contrast) -> Iterator[Remark]:
    """The shots that the mover gets next turn, over all the opponent's replies."""
    theirs = c.good.flipped()
    if c.hits[0] != c.hits[1] or _from(theirs, MIDPOINT + 1) != 1:
        return
    hemmed_in = facts.back_checkers(c.good) and len(facts.blockade(theirs)) >= 2
    if theirs.mover[BAR] and (hemmed_in or len(facts.board(c.good)) < 4):
        return
    good, bad = ([facts.aimed(each.after.flipped()) for each in side] for side in c.replies)
    rolls = list(zip(good, bad, *c.replies, strict=True))
    more = sum((one - other) * throw.ways for one, other, throw, _ in rolls) / 36
    gained = sum(b.ways * (b.equity - g.equity) for one, other, g, b in rolls if one > other) / 36
    if more >= 1.5:
        text = N_("{best} is better placed to hit {opponent}’s straggler next turn.")
        guards = [end for _start, end in c.legs if HOME < end < BAR]
        yield Remark(Kind.CONTACT, c.say(text), guards, min(gained / c.gap, c.lasting), 0.8)
