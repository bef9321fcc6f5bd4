"""Shots: how many, when to pay them, and what the two boards make them cost."""

from collections.abc import Iterator

from videau.coach import facts
from videau.coach.explanation import ReasonKind as Kind
from videau.coach.facts import BACK
from videau.coach.reasons import changes
from videau.coach.reasons.contrast import FULL, GOOD_PART, Contrast, Remark
from videau.locale import N_
from videau.rules import BAR, Position
from videau.rules.moves import HOME

_SAFE = (Kind.SAFETY, Kind.PAY_LATER)


def remarks(c: Contrast) -> Iterator[Remark]:
    if c.shots.share >= GOOD_PART:
        yield from _shots(c, min(c.shots.share, FULL))
        yield from _duplication(c)
    elif c.shots.share > 0 and c.shots.bad > c.shots.good == 0:
        # A few shots are lost among the replies, so the blot itself is put to the test.
        loose = [point for point in facts.exposed(c.bad) if c.good.mover[point] != 1]
        share = c.share(lambda each: all(each.mover[point] != 1 for point in loose), loose)
        yield from (each._replace(weight=0.5) for each in _shots(c, share) if loose)
    if c.shots.share <= -GOOD_PART:
        yield from _pay_now(c)
    if c.attacks.share >= GOOD_PART:
        yield from _attacked(c)
    yield from _boards(c)


def _shots(c: Contrast, share: float) -> Iterator[Remark]:
    voice = c.voice
    (good, bad), (safer, riskier) = c.both(facts.shots_left), c.both(facts.exposed)
    if (
        len(c.hits[0]) > len(c.hits[1])
        and c.better.chances.lose_gammon > c.worse.chances.lose_gammon
    ):
        return  # Whatever the count of shots, nobody would call that hit the safe play.
    extra = [point for point in riskier if c.good.mover[point] != 1]
    kind, weight, blots = Kind.SAFETY, 1.0, extra if extra and good else riskier
    if len(c.hits[1]) > len(c.hits[0]) and bad >= good + 4:
        text = N_(
            "The hit is not worth the risk: {other} leaves {more} shots, against {left} after "
            "{best}."
        )
        weight = 0.9 if good else 1
        if c.hits[0]:
            text = N_(
                "The second hit is not worth the risk: {other} leaves {more} shots, against {left} "
                "after {best}."
            )
    elif bad > good == 0:
        text = N_("{best} avoids the shot: {other} leaves {blots}, open to {rolls}.")
        waits = _breaks_rear(c.origin, c.bad, c.good) and max(facts.blots(c.good), default=0) < BACK
        if waits and facts.lead(c.good) > 0 and not any(c.hits):
            kind = Kind.PAY_LATER
            text = N_(
                "There is no need to pay now: {best} waits in safety for a better roll, while "
                "{other} leaves {blots}, open to {rolls}."
            )
    elif bad >= good + max(2, good / 5):
        text = N_("{best} leaves {fewer} instead of {more}.")
        if extra:
            text = N_("{best} leaves {fewer} instead of {more}: {other} leaves {blots}.")
        weight = 1 if bad >= good + 5 else 0.85
    elif extra and len(riskier) > len(safer) and bad >= good:
        text = N_(
            "{best} leaves fewer blots about: {other} also leaves {blots}, and one hit may bring "
            "another."
        )
        weight = 0.8
    elif safer and extra and extra[0] + 4 <= safer[0] and not c.hits[0]:
        text = N_(
            "{best} takes its risk where a hit costs less: {other} leaves {blots}, nearer home."
        )
        blots, weight = extra[:1], 0.65
    else:
        return
    values = {"blots": voice.blots(blots), "rolls": voice.rolls(bad), "fewer": voice.shots(good)}
    said = c.say(text, more=bad, left=good or voice._("none"), **values)
    if c.better.chances.lose_gammon > c.worse.chances.lose_gammon + 0.005:
        weight *= 0.6  # A play that is gammoned more often is not chosen for its safety.
    yield Remark(kind, said, blots, share, weight)


def _breaks_rear(origin: Position, one: Position, other: Position) -> bool:
    """Whether `one` starts to clear the last point to be cleared, which `other` keeps."""
    rear = facts.rearmost(origin)
    if max(origin.opponent[max(BAR + 1 - rear, facts.MIDPOINT - 1) : BAR], default=0) < 2:
        return False  # The opponent holds no point at which to wait.
    return rear <= 21 and min(origin.mover[rear], other.mover[rear]) > 1 >= one.mover[rear]


def _pay_now(c: Contrast) -> Iterator[Remark]:
    good, bad = c.both(facts.shots_left)
    rear = facts.rearmost(c.origin)
    if _breaks_rear(c.origin, c.good, c.bad) and good > bad and facts.lead(c.good) > 0:
        if len(c.hits[0]) > len(c.hits[1]):
            return
        text = N_(
            "Pay now: {best} starts to clear {point}, at the price of {rolls} that hit. Waiting "
            "only puts the risk off, with fewer moves to spare."
        )
        said = c.say(text, point=c.voice.point(rear), rolls=c.voice.rolls(good))
        share = c.needed(lambda each: each.mover[rear] < 2) * min(c.lasting, 1)
        yield Remark(Kind.PAY_NOW, said, [rear, *facts.exposed(c.good)], share, 1.15)


def _direct(position: Position) -> dict[int, set[int]]:
    """By die, the blots outside the opponent's home board that it hits."""
    found: dict[int, set[int]] = {}
    for blot in facts.exposed(position):
        for die in range(1, min(blot, HOME) + 1):
            if position.opponent[BAR - blot + die]:
                found.setdefault(die, set()).add(blot)
    return found


def _duplicated(position: Position) -> dict[int, str]:
    """The dice that hit, and that the opponent needs for something else as well."""
    theirs, found = position.flipped(), {}
    wall = facts.prime(position)
    for die, blots in _direct(position).items():
        entering = theirs.mover[BAR] and die not in blots and position.mover[die] < 2
        loose = [p for p in range(2, HOME + 1) if theirs.mover[p] == 1]
        if len(blots) > 1:
            found[die] = N_("{best} duplicates {die}s: {opponent} needs that number for both hits.")
        elif entering and len(facts.board(position)) >= 3:
            found[die] = N_("{best} duplicates {die}s: {opponent} needs them to enter and to hit.")
        elif any(theirs.mover[p + die] not in (0, 2) for p in loose):
            found[die] = N_("{best} duplicates {die}s: {opponent} needs them to cover and to hit.")
        elif 4 <= len(wall) < die <= wall.stop and theirs.mover[BAR - wall.stop + die]:
            found[die] = N_("{best} duplicates {die}s: {opponent} needs them to escape and to hit.")
        elif any(
            position.opponent[BAR - p] == 1 <= theirs.mover[BAR - p + die]
            for p in (4, 5)
            if p >= die
        ):
            found[die] = N_("{best} duplicates {die}s: {opponent} needs them to anchor and to hit.")
    return found


def _duplication(c: Contrast) -> Iterator[Remark]:
    """The better play leaves a direct shot too, but on a number that was already good."""
    if any(p <= HOME and c.good.mover[p] != 1 for p in facts.exposed(c.bad)):
        return  # Plain safety says it.
    if c.hits[0] != c.hits[1] or len(facts.made_points(c.good)) > len(facts.made_points(c.bad)):
        return
    if facts.board(c.good) != facts.board(c.bad) or facts.anchors(c.good) != facts.anchors(c.bad):
        return
    (good, bad), (mine, others) = c.both(_duplicated), c.both(_direct)
    dice = [die for die in good if die not in bad]
    fewer = len(mine.keys() - good) < len(others.keys() - bad)
    if dice and fewer and sum(map(len, mine.values())) >= sum(map(len, others.values())):
        text = c.say(good[dice[0]], die=dice[0])
        yield Remark(Kind.DUPLICATION, text, mine[dice[0]], c.shots.share, 1.05)


def _attacked(c: Contrast) -> Iterator[Remark]:
    hit = {BAR - p for each in c.replies[1] for p in each.hits if p <= HOME}
    blots = sorted(p for p in hit if c.good.mover[p] != 1)
    if not blots or len(c.hits[0]) > len(c.hits[1]) or c.attacks.bad < c.attacks.good + 3:
        return
    if len(facts.anchors(c.good)) > len(facts.anchors(c.bad)):
        return  # The anchor says it.
    text = N_(
        "{best} is harder to attack: {other} leaves {blots} within range of {opponent}’s builders."
    )
    said = c.say(text, blots=c.voice.blots(blots))
    yield Remark(Kind.SAFETY, said, blots, min(c.attacks.share, FULL), 0.8)


def _boards(c: Contrast) -> Iterator[Remark]:
    """Whether the play is bold or safe because of who wins an exchange of hits."""
    theirs = c.good.flipped()
    own, other = facts.board(c.good), [BAR - p for p in facts.board(theirs)]
    loose = [BAR - p for p in facts.blots(theirs) if p <= HOME]
    counts = {"own": len(own), "board": len(other)}
    risk = c.shots.share + c.attacks.share
    if risk >= GOOD_PART and len(other) >= 4:
        share = c.undone_by(changes.to_opponent(changes.weaker_board))
        text = N_("Being hit is costly against {opponent}’s {board}-point board.")
        yield Remark(Kind.BOARDS, c.say(text, **counts), other, share, 0.8, True, _SAFE)
    bolder = c.shots.good > c.shots.bad + 6 and c.shots.good >= 10
    if bolder and risk < 0 and ((len(other) <= 4 and loose) or len(other) <= max(len(own) - 1, 2)):
        share = c.undone_by(changes.to_opponent(changes.stronger_board))
        if loose:
            text = N_(
                "The shots that this leaves are affordable while {opponent} has {blots} at home."
            )
        elif c.hits[0] and len(other) < len(own) >= 3:
            text = N_(
                "With the better board, {own} points to {board}, an exchange of hits is welcome."
            )
        elif len(other) > 2:
            text = N_("The shots that this leaves are affordable, with the better home board.")
        else:
            text = N_(
                "The shots that this leaves are affordable while {opponent} has so little board."
            )
        blots = c.voice._.ngettext("a blot", "{count} blots", len(loose))
        said = c.say(text, blots=blots, **counts)
        yield Remark(
            Kind.BOARDS,
            said,
            loose or own + other,
            share,
            0.85 if len(loose) != 1 else 0.6,
            aside=True,
        )
    good, bad = c.both(lambda each: [p for p in facts.blots(each) if p <= HOME])
    extra = [
        p for p in bad if p not in good and p not in c.hits[1] and p not in facts.exposed(c.bad)
    ]
    if (
        extra
        and len(good) < min(len(bad), 2)
        and c.shots.bad < c.shots.good + 4
        and facts.back_checkers(c.bad) + facts.shots_left(c.bad)
    ):
        text = N_(
            "{best} keeps the home board tidy: {other} leaves {blots}, a liability as soon as hits "
            "are traded."
        )
        share = c.share(lambda each: each.mover[1 : HOME + 1].count(1) <= len(good), extra, risk)
        said = c.say(text, blots=c.voice.blots(bad))
        yield Remark(Kind.BOARDS, said, bad, share, 0.45 + 0.1 * len(bad))
