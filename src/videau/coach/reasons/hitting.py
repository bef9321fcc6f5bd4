"""Hits: what one is for, which to make, and when to leave it."""

from collections.abc import Iterator

from videau.coach import facts
from videau.coach.explanation import ReasonKind as Kind
from videau.coach.reasons import changes
from videau.coach.reasons.contrast import FULL, GOOD_PART, Contrast, Remark
from videau.coach.reasons.probe import Throw
from videau.locale import N_
from videau.rules import BAR
from videau.rules.moves import HOME

_FEWER = 5  # rolls that a hit must take away, for that to be its purpose
_HITS = (Kind.HIT, Kind.ATTACK)
_THREATS = {
    Throw.hits_outside: (
        Kind.TEMPO,
        N_("The tempo protects the other blots: left alone, {opponent} could hit with {rolls}."),
    ),
    Throw.anchors: (
        Kind.ATTACK,
        N_("Left alone, {opponent} could make a new anchor with {rolls}."),
    ),
    Throw.escapes: (Kind.ATTACK, N_("Left alone, {opponent} could run with {rolls}.")),
    Throw.builds: (
        Kind.TEMPO,
        N_("The tempo matters: left alone, {opponent} could make a new point with {rolls}."),
    ),
    Throw.hits_any: (
        Kind.TEMPO,
        N_("The tempo matters: left alone, {opponent} could attack with {rolls}."),
    ),
}


def remarks(c: Contrast) -> Iterator[Remark]:
    good, bad = c.hits
    if len(good) > len(bad) and (safer := _for_safety(c)):
        yield safer
    elif len(good) > len(bad):
        hit = _more_hits(c, max(set(good) - set(bad)))
        yield hit
        if hit.share >= GOOD_PART:
            yield from _purposes(c)
    elif len(good) < len(bad):
        yield from _needless(c, max(set(bad) - set(good)))
    elif good != bad and not any(
        p <= HOME + 1 and c.good.mover[p] > 1 for p in set(good) - set(bad)
    ):
        yield from _other_hit(c, max(set(good) - set(bad)), max(set(bad) - set(good)))
        yield from _purposes(c)


def _for_safety(c: Contrast) -> Remark | None:
    """With only the way home left, a hit is made only because the rest is worse."""
    if not (c.origin.all_home or c.coming_home) or facts.back_checkers(c.origin):
        return None
    if c.hits[0][0] > HOME:
        return None
    good, bad = c.both(facts.shots)
    if good >= bad or c.better.chances.win_gammon > c.worse.chances.win_gammon + c.gap / 2:
        return None
    text = N_("{best} hits because that is safest: it leaves {fewer} instead of {more}.")
    share = c.needed(lambda each: each.opponent[BAR] > c.bad.opponent[BAR])
    return Remark(
        Kind.SAFETY,
        c.say(text, fewer=c.voice.shots(good), more=bad),
        facts.exposed(c.bad),
        share,
        1.5,
    )


def _more_hits(c: Contrast, spot: int) -> Remark:
    voice, on_bar, kind = c.voice, c.good.opponent[BAR], Kind.ATTACK
    needed = c.needed(lambda each: each.opponent[BAR] > c.bad.opponent[BAR])
    share = max(needed, min(c.worth(lambda each: changes.unhit(each, spot)), 1) * 0.75)
    before, after, board = facts.lead(c.bad), facts.lead(c.good), len(facts.board(c.good))
    lone = sum(c.origin.opponent[facts.MIDPOINT + 1 :]) == 1
    if len(c.hits[0]) > 1:
        text = N_("{best} hits two checkers: {opponent} needs a whole roll just to come back in.")
        if len(c.hits[0]) > 2:
            text = N_("{best} hits {hits} checkers at once.")
        kind = Kind.HIT if spot > HOME else kind
    elif spot > HOME:
        kind, text = Kind.HIT, N_("{best} hits on {spot} and sets {opponent} back {pips}.")
        last = spot == facts.last_opponent(c.origin)
        if last and board >= 4:
            text = N_(
                "{best} catches {opponent}’s last checker before it gets away: it must now enter "
                "against a {board}-point board."
            )
        elif last:
            text = N_(
                "{best} catches {opponent}’s last checker before it gets away, and gains {pips}."
            )
        elif board >= 4:
            text = N_(
                "{best} hits on {spot}: {opponent} must now enter against a {board}-point board."
            )
        elif before < 0 < after:
            text = N_("{best} hits on {spot}, which gains {pips} and takes the lead in the race.")
        elif facts.back_checkers(c.origin.flipped()):
            text = N_("{best} hits on {spot}, which sends another checker back and gains {pips}.")
    elif c.good.mover[spot] > 1:
        text = N_("{best} points on the blot: it hits, and makes {point}.")
        if on_bar > 1:
            text = N_("{best} makes {point} and puts another checker on the bar.")
    elif on_bar > 1:
        text = N_("{best} keeps up the attack, and puts another checker on the bar.")
    elif lone and c.origin.all_home and c.better.chances.win > c.worse.chances.win:
        text = N_("{best} hits, so that {opponent} must enter and will often have to go past.")
    elif lone and after < -10:
        text = N_(
            "{best} attacks {opponent}’s last back checker before it escapes: the race alone would "
            "not win."
        )
    elif not c.good.mover[spot]:
        text = N_("{best} hits on {point} and moves on, which puts {opponent} on the bar.")
    elif spot >= 4:
        text = N_(
            "{best} hits loose to fight for {point}, and takes away half of {opponent}’s roll."
        )
    else:
        text = N_("{best} attacks the blot on {point}, and takes away half of {opponent}’s roll.")
    values = {"spot": spot, "point": voice.point(spot), "pips": voice.pips(spot)}
    said = c.say(text, hits=len(c.hits[0]), board=board, **values)
    return Remark(kind, said, c.hits[0], share, 1.7 if spot > HOME or on_bar > 1 else 1.5)


def _purposes(c: Contrast) -> Iterator[Remark]:
    """What the opponent would have done with a whole roll."""
    found = []
    for deed, (kind, text) in _THREATS.items():
        swing = c.swing(deed)
        if deed in (Throw.anchors, Throw.escapes) and c.hits[0][0] > HOME:
            continue
        if swing.bad >= swing.good + _FEWER:
            # The hit gains after every reply, so the usual gain is not taken off here.
            pairs = [(g, b) for g, b in zip(*c.replies, strict=True) if deed(b) and not deed(g)]
            share = sum(b.ways * (b.equity - g.equity) for g, b in pairs) / 36 / c.gap
            points = {BAR - p for _g, b in pairs for p in (b.hits or b.made)}
            if deed in (Throw.hits_outside, Throw.hits_any):
                if not any(c.good.mover[point] == 1 for point in points):
                    continue  # Those blots are gone, not protected.
            elif deed is not Throw.anchors:
                points = set()
            many = c.voice._("almost any roll") if swing.bad >= 30 else c.voice.rolls(swing.bad)
            said = c.say(text, rolls=many)
            if swing.share > 0:
                found.append(Remark(kind, said, points, min(share, FULL), 0.9, True, _HITS))
    yield from sorted(found, key=lambda each: -each.share)[:1]


def _other_hit(c: Contrast, spot: int, rival: int) -> Iterator[Remark]:
    share = c.needed(lambda each: spot in facts.hit_on(c.origin, each))
    values = {"spot": spot, "rival": rival, "point": c.voice.point(spot)}
    if facts.BACK - 1 <= spot <= 21 and rival < spot < rival + 6 and rival < facts.BACK - 1:
        text = N_(
            "{best} hits on {spot}, a point that {opponent} wants to make, rather than on {rival}."
        )
        yield Remark(Kind.HIT, c.say(text, **values), [spot, rival], share, 1.2)
    elif spot > HOME and spot >= rival + 3:
        text = N_(
            "{best} hits the right checker: on {spot} it costs {opponent} {pips}, not {rival}."
        )
        yield Remark(Kind.HIT, c.say(text, pips=c.voice.pips(spot), **values), [spot], share, 1.2)
    elif rival < spot <= HOME + 1:
        text = N_("{best} hits on {point}, the one worth fighting for, rather than on {rival}.")
        yield Remark(Kind.ATTACK, c.say(text, **values), [spot, rival], share)
    elif spot <= HOME + 2 < rival:
        text = N_(
            "{best} attacks on {point}: taking over the home board counts for more than the pips "
            "of a hit on {rival}."
        )
        yield Remark(Kind.ATTACK, c.say(text, **values), [spot, rival], share, 1.1)


def _needless(c: Contrast, spot: int) -> Iterator[Remark]:
    """A hit that helps the opponent, or that spends a checker."""
    theirs, probe = c.origin.flipped(), c.probe
    needed = c.needed(lambda each: each.opponent[BAR] < c.bad.opponent[BAR])
    if spot > HOME and facts.anchors(theirs) and facts.lead(c.good) > 0:
        harm = probe.after_play(changes.unhit(c.bad, spot)) - probe.after_play(c.bad)
        text = N_(
            "{best} does not hit, and rightly: with another checker back, {opponent} would have "
            "more time to keep a board, and more chances of a late shot."
        )
        yield Remark(Kind.TIMING, c.say(text), [spot], min(harm / c.gap, 1) * needed)
    if spot <= 3 and c.bad.mover[spot] == 1 and len(facts.board(c.bad)) < 4:
        text = N_(
            "{best} leaves the blot on {point} alone: that hit gains little, and takes a checker "
            "out of play."
        )
        said = c.say(text, point=c.voice.point(spot))
        yield Remark(Kind.DISTRIBUTION, said, [spot], needed * min(c.lasting, 1), 0.8)
