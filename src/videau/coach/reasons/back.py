"""The checkers furthest from home: to run, to step up or to stay."""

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
_SHORT_OF_TIME = 24  # spare pips: three rolls


def remarks(c: Contrast) -> Iterator[Remark]:
    if c.good.is_race != c.bad.is_race:
        yield from _contact(c)
        return
    found = [each for leg in c.legs[:3] if max(leg) >= MIDPOINT for each in _leg(c, *leg)]
    if c.hits[0] == c.hits[1] and not facts.anchors(c.good.flipped()):
        found += _aiming(c)
    yield from sorted(found, key=lambda each: -each.share * each.weight)[:1]


def _aiming(c: Contrast) -> Iterator[Remark]:
    """The shots that the mover gets next turn, over all the opponent's replies."""
    if c.good.opponent[BAR] > 1 or facts.back_checkers(c.good.flipped()) > 1:
        return
    good, bad = ([facts.aimed(each.after.flipped()) for each in side] for side in c.replies)
    rolls = list(zip(good, bad, *c.replies, strict=True))
    more = sum((one - other) * throw.ways for one, other, throw, _ in rolls) / 36
    gained = sum(b.ways * (b.equity - g.equity) for one, other, g, b in rolls if one > other) / 36
    if more >= 1.5 and facts.rearmost(c.good.flipped()) > 12:
        text = N_(
            "{best} keeps more checkers aimed at {opponent}’s straggler, for more shots next turn."
        )
        guards = [end for _start, end in c.legs if HOME < end < BAR]
        yield Remark(Kind.CONTACT, c.say(text), guards, min(gained / c.gap, c.lasting), 0.8)


def _leg(c: Contrast, start: int, end: int) -> Iterator[Remark]:
    rear, forward = max(start, end), end < start
    if end in c.hits[0] or any(spot >= MIDPOINT for spot in set(c.hits[0]) - set(c.hits[1])):
        return  # The hit says it.
    idea = _forward(c, start, end) if forward else _staying(c, end, start)
    if idea is None:
        return
    kind, text, weight = idea

    def has(each: Position) -> bool:
        more = sum(each.mover[rear:]) - sum(c.bad.mover[rear:])
        return more < 0 if forward else more > 0

    values = {"start": start, "end": end, "pips": c.voice.pips(abs(facts.lead(c.good)))}
    said = c.say(text, prime=len(facts.prime(c.good.flipped())), **values)
    share = c.needed(has) * min(c.lasting, 1) if kind is Kind.TIMING else c.share(has, [rear])
    yield Remark(kind, said, {rear, end}, share, weight)


def _contact(c: Contrast) -> Iterator[Remark]:
    rear, lead = facts.rearmost(c.origin), facts.lead(c.good)
    share, pips = c.needed(lambda each: each.is_race == c.good.is_race), c.voice.pips(abs(lead))
    if c.good.is_race and lead > 0 and c.better.chances.win > 0.5:
        text = N_("{best} breaks contact: with a lead of {pips}, a plain race is the way to win.")
        yield Remark(Kind.RACE, c.say(text, pips=pips), [rear], share, 1.4)
    elif c.good.is_race and c.better.chances.win > c.worse.chances.win:
        text = N_(
            "{best} gets clear of all shots: staying within range has more to lose than to gain."
        )
        yield Remark(Kind.RACE, c.say(text), [rear], share, 1.2)
    elif c.bad.is_race and len(c.hits[0]) == 0 and c.better.chances.win > c.worse.chances.win:
        text = N_(
            "{best} keeps contact, and with it the chance of a shot; {other} leaves only a race."
        )
        if facts.lead(c.bad) < 0:
            text = N_("{best} stays for a shot: {other} leaves only a race, {pips} behind.")
        said = c.say(text, pips=c.voice.pips(abs(facts.lead(c.bad))))
        yield Remark(Kind.CONTACT, said, [facts.rearmost(c.good)], share, 1.4)


def _forward(c: Contrast, start: int, end: int) -> _Idea | None:
    """The better play takes on to `end` a checker that the other leaves on `start`."""
    good, wall = c.good, facts.prime(c.good.flipped())
    lead = facts.lead(good) if c.better.chances.win > 0.45 else 0
    jumps = len(wall) >= 4 and start > BAR - wall.start and end < BAR + 1 - wall.stop
    if jumps and not _timing(c):
        return Kind.ESCAPE, N_("{best} jumps the {prime}-point prime while the dice allow it."), 1.2
    if good.mover[end] > 1 >= c.bad.mover[end] and end >= BACK - 1:
        return None  # The anchor says it.
    if start == BAR and end >= BACK:
        return None
    if c.origin.mover[start] == 2 == good.mover[end] and (
        good.mover[start],
        c.bad.mover[start],
    ) == (0, 1):
        text = N_("{best} moves the pair together, while {other} leaves one alone on {start}.")
        return Kind.SAFETY, text, 0.9
    if end >= BACK:
        return _stepping(c, start, end)
    if start >= BACK - 1 and facts.rearmost(good) >= BACK - 1 and (timing := _timing(c)):
        return timing
    last = sum(good.mover[max(end + 1, BACK - 1) :]) == 0
    if start < BACK - 1:
        if start > facts.last_opponent(good) and good.mover[end] > 1 and c.bad.mover[start] == 1:
            return Kind.ESCAPE, N_("{best} brings the straggler on {start} to safety."), 0.75
        return None
    if good.mover[end] > 1 and end < BACK - 1:
        if last and lead > 0:
            text = N_(
                "{best} frees the last back checker: with a lead of {pips}, that is the plan."
            )
            if c.bad.mover[start] > 1 and not good.mover[start]:
                text = N_("{best} brings the back checkers out together, with a lead of {pips}.")
            return Kind.ESCAPE, text, 1.1
        return Kind.ESCAPE, N_("{best} brings a back checker round to safety."), 0.85
    if good.opponent[BAR] + (len(facts.board(good)) >= 4) >= 2 and good.opponent[BAR]:
        text = N_("{best} gets a back checker moving while {opponent} is busy on the bar.")
        return Kind.ESCAPE, text, 0.95
    if end == BACK - 1 and not last:
        text = N_("{best} comes out to 18, to make an anchor there or to get moving.")
        return Kind.BACK_CHECKERS, text, 0.7
    if lead > (8 if last else 16):
        return Kind.RACE, N_("{best} runs for home: with a lead of {pips}, it is time to go."), 0.9
    if last:
        text = N_("{best} gets the last back checker out before it is attacked or shut in.")
        return Kind.ESCAPE, text, 0.9
    if c.bad.mover[start] > 2 and start < 24:
        text = N_("{best} plays the spare from the anchor, and so gives up nothing elsewhere.")
        return Kind.ESCAPE, text, 0.8
    if len(wall) >= 3:
        return Kind.ESCAPE, N_("{best} gets a back checker moving before it is shut in."), 0.8
    return (
        Kind.ESCAPE,
        N_("{best} gets a back checker moving, and leaves the rest of the position as it is."),
        0.7,
    )


def _timing(c: Contrast) -> _Idea | None:
    """Running gives something else to move than the home board."""
    held, spare = len(facts.board(c.origin)), facts.spare_pips(c.bad)
    if facts.lead(c.bad) > 0 and len(facts.prime(c.bad.flipped())) < 4:
        return None  # Nothing holds the back checkers there.
    if held < 3 or spare > _SHORT_OF_TIME or len(c.hits[0]) > len(c.hits[1]):
        return None
    if len(facts.board(c.bad)) < min(held, len(facts.board(c.good))):
        text = N_("Timing: {best} finds its pips at the back, while {other} starts to crash.")
        return Kind.TIMING, text, 1.15
    good, bad = (ways(each, Throw.crashes) for each in c.next_rolls)
    stuck = len(facts.prime(c.bad.flipped())) >= 4 and held >= 4 and spare <= _SHORT_OF_TIME / 3
    if stuck or bad >= good + 8:
        text = N_(
            "Timing: {best} moves a back checker while that is still possible. After {other}, the "
            "spare moves run "
            "out, and the home board soon crashes."
        )
        return Kind.TIMING, text, 1.15
    return None


def _stepping(c: Contrast, start: int, end: int) -> _Idea | None:
    good, wall = c.good, facts.prime(c.good.flipped())
    at_the_edge = len(wall) >= 4 and end == BAR + 1 - wall.start
    if good.mover[end] <= c.origin.mover[end]:  # It was there already, and the other play leaves.
        text = N_(
            "{best} keeps a checker at the edge of the {prime}-point prime, ready to jump it."
        )
        return (Kind.BACK_CHECKERS, text, 0.9) if at_the_edge else None
    if good.mover[end] > 2 or (good.mover[end] > 1 and c.bad.mover[start] == 1):
        return Kind.BACK_CHECKERS, N_("{best} brings a back checker up to the anchor."), 0.5
    if at_the_edge:
        text = N_("{best} steps up to the edge of the {prime}-point prime, ready to jump it.")
        return Kind.BACK_CHECKERS, text, 0.65 + 0.08 * len(wall)
    if facts.back_checkers(good) == 1 or good.opponent[0]:
        return Kind.BACK_CHECKERS, N_("{best} moves up to {end}, with a better way out."), 0.65
    if c.origin.mover[start] == c.bad.mover[start] == facts.back_checkers(good) == 2:
        text = N_(
            "{best} splits the back checkers, to find a better anchor before they are primed."
        )
        return Kind.BACK_CHECKERS, text, 0.7
    text = N_("{best} moves up to {end}, to make an anchor there or get out.")
    return Kind.BACK_CHECKERS, text, 0.65


def _staying(c: Contrast, end: int, start: int) -> _Idea | None:
    """The better play leaves on `end` a checker that the other takes on to `start`."""
    good, theirs = c.good, c.good.flipped()
    if (good.mover[end] > 1 >= c.bad.mover[end] and end >= BACK - 1) or end == BAR:
        return None  # The anchor says it.
    to_pass = sum(theirs.mover[BAR - end + 1 :])
    holding = max(len(facts.board(good)), len(facts.prime(good))) >= 4
    if facts.back_checkers(theirs) and (holding or theirs.mover[BAR] > 1):
        loose = [p for p in facts.blots(theirs) if 0 < end - (BAR - p) <= 12 and BAR - p > HOME]
        if (
            loose
            and not facts.anchors(theirs)
            and (theirs.mover[BAR] or c.better.chances.win_gammon > c.worse.chances.win_gammon)
        ):
            text = N_(
                "{best} keeps a checker back on {end}, with a chance to pick up another blot."
            )
            return Kind.CONTACT, text, 0.95
        if not facts.anchors(theirs) and end <= BACK + 1:
            text = N_("{best} keeps a checker back on {end}, to catch {opponent} running out.")
            return Kind.CONTACT, text, 0.7
    if end < BACK - 1:
        return None
    if facts.lead(good) < 0 and to_pass and not theirs.mover[BAR] and c.better.chances.win < 0.5:
        if start < BACK - 1 and facts.back_checkers(theirs) < 2:
            text = N_("{best} stays back on {end} for a shot: {pips} behind, running will not win.")
            return Kind.CONTACT, text, 0.9
        if facts.anchors(good) or not facts.back_checkers(theirs):
            text = N_(
                "{best} keeps a checker back on {end}: behind in the race, the more contact the "
                "better."
            )
            return Kind.CONTACT, text, 0.75
    if facts.back_checkers(c.bad) == 1 and start < BACK <= end:
        text = N_("{best} keeps the back checkers in touch, while {other} strands the last one.")
        return Kind.BACK_CHECKERS, text, 0.6
    return None
