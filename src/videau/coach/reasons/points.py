"""Points made and points kept: the board, the prime, the anchor and the way home."""

from collections.abc import Iterator
from functools import partial

from videau.coach import facts
from videau.coach.explanation import ReasonKind as Kind
from videau.coach.facts import BACK, MIDPOINT
from videau.coach.reasons import changes
from videau.coach.reasons.contrast import Contrast, Remark
from videau.locale import N_
from videau.rules import BAR, Position
from videau.rules.moves import HOME

# How players rate points, the 5 point being 1. This only chooses which one to put to the engine.
_BLOCKS = {1: 0.2, 2: 0.4, 3: 0.65, 4: 0.85, 5: 1, 6: 1.1, 7: 0.75, 8: 0.6, 9: 0.45, 10: 0.35}
_ANCHORS = {18: 0.7, 19: 0.8, 20: 1, 21: 0.9, 22: 0.7, 23: 0.5, 24: 0.4}


def rating(c: Contrast, position: Position, point: int) -> float:
    behind, wall = facts.last_opponent(position), facts.prime(position)
    if position.is_race:
        return 0
    if point in _ANCHORS:
        others = len(facts.anchors(position)) > 1
        early = others and facts.lead(position) > -45
        if point == 24 and (early or len(facts.board(position.flipped())) < 3):
            return 0  # Nobody minds leaving it before the opponent has a board.
        return _ANCHORS[point] * (0.6 if others else 1) * (point > behind)
    if c.coming_home and point >= facts.rearmost(position):
        return 0
    if point in wall and len(wall) >= 4 and wall.stop > 5 and facts.outside(position) > 4:
        return 0.2 * len(wall) + 0.3 * _BLOCKS.get(point, 0.3)
    if point <= HOME:
        fighting = position.opponent[BAR] or len(facts.board(position)) >= 4
        return max(_BLOCKS[point], 0.62 + point / 25) if fighting else _BLOCKS[point]
    if point >= MIDPOINT:
        return (0.45 if point == MIDPOINT else 0.3) * (facts.rearmost(position) > point > behind)
    blocks = any(position.opponent[BAR - p] for p in range(max(point - 6, 1), point))
    return max(_BLOCKS.get(point, 0.3), 0.5 * blocks) * (point > behind)


def remarks(c: Contrast) -> Iterator[Remark]:
    good, bad = c.both(facts.made_points)
    gains = {point: rating(c, c.good, point) for point in good - bad}
    rivals = {point: rating(c, c.bad, point) for point in bad - good}
    ranked = sorted(gains, key=lambda each: (-gains[each], each))[:2]
    closing = [p for p in gains if p <= HOME and c.origin.mover[p] < 2]
    for point in closing[:1] if closing and len(facts.board(c.good)) == HOME else ranked:
        if not gains[point]:
            continue
        alike = [each for each in rivals if (each in _ANCHORS) == (point in _ANCHORS)]
        rival = max(alike, key=rivals.__getitem__, default=0)
        rivalry = rivals.pop(rival, 0)
        weight = 0.55 + 0.65 * gains[point] - 0.35 * (gains[point] <= rivalry)
        weight += 0.35 * (point <= HOME + 1 and point in c.hits[0])
        weight += 0.15 * (point <= HOME and c.origin.mover[point] == c.bad.mover[point] == 1)
        weight -= 0.15 * (MIDPOINT <= point < BACK - 1)
        if _is_a_swap(c, point) or (point > HOME and point == facts.rearmost(c.good) < BACK - 1):
            continue
        rival = _rival(c, point)
        if rival in _ANCHORS and rating(c, c.bad, rival) >= gains[point]:
            weight = 0.5
        kind, text, lit = (_anchor if point in _ANCHORS else _point)(c, point, rival)
        if kind is Kind.POINT and point <= HOME and c.hits == ((point,), ()):
            continue  # The hit says it.
        weight += 0.4 * (kind is Kind.PRIME and point in c.hits[0])
        values = {"point": c.voice.point(point), "rival": c.voice.point(rival), "spot": point}
        counts = {"board": len(facts.board(c.good)), "prime": len(facts.prime(c.good))}
        yield Remark(kind, c.say(text, **values, **counts), lit, _share(c, point), weight)


def _is_a_swap(c: Contrast, point: int) -> bool:
    """Whether the play breaks as good a point to get this one, where the other play does not."""
    lost = facts.made_points(c.origin) & facts.made_points(c.bad) - facts.made_points(c.good)
    return point <= HOME and point not in c.hits[0] and any(point < each <= HOME for each in lost)


def _rival(c: Contrast, point: int) -> int:
    """A lesser point of the same sort that the other play makes instead, or else 0."""
    made = facts.made_points(c.bad) - facts.made_points(c.good) - facts.made_points(c.origin)
    if point in _ANCHORS:
        return max((p for p in made if p in _ANCHORS and p < 24), default=0)
    lesser = (p for p in made if p < MIDPOINT and rating(c, c.bad, p) < rating(c, c.good, point))
    return min(lesser, default=0) if point < MIDPOINT else 0


def _share(c: Contrast, point: int) -> float:
    """A point is also credited with the hits that it saves."""
    lift = partial(changes.lifted, points=[point])
    change = changes.without_anchor if point in _ANCHORS else lift
    worth = c.worth(change) if c.lasting < 1 and (point <= HOME + 1 or point in _ANCHORS) else 0
    share = c.share(lambda each: each.mover[point] > 1, [point], worth)
    if point in _ANCHORS and c.origin.mover[point] > 1 and len(facts.anchors(c.good)) == 1:
        return max(share, 0.8 * min(c.attacks.share + c.shots.share, 1))
    if c.bad.mover[point] == 1:
        return max(share, 0.8 * min(c.swing(lambda each: BAR - point in each.hits).share, 1))
    return share


def _anchor(c: Contrast, point: int, rival: int) -> tuple[Kind, str, list[int]]:
    kept, several = c.origin.mover[point] > 1, len(facts.anchors(c.good)) > 1
    waiting = (
        facts.lead(c.good) < 0
        and c.better.chances.win < 0.5
        and facts.rearmost(c.good.flipped()) < BACK
    )
    if kept and rival:
        text = N_("{best} stays on {spot}, a better anchor here than {rival}.")
        if waiting and point > rival:
            text = N_("{best} stays on {spot}: the deeper anchor gets the later shots.")
    elif kept and several:
        text = N_("{best} holds on to the anchor on {spot} as well, which {other} gives up.")
    elif kept and waiting:
        text = N_(
            "{best} keeps the anchor on {spot}, which {other} gives up. Behind in the race, the "
            "plan is to wait there for a shot."
        )
    elif kept:
        text = N_("{best} keeps the anchor on {spot}, a shelter from attack that {other} gives up.")
    elif rival > point:
        text = N_("{best} takes the better anchor, on {spot}, which is harder to block.")
    elif rival:
        text = N_("{best} anchors on {spot}, which is more useful here than {rival}.")
    elif point > 21 and len(facts.anchors(c.good)) == 2 > len(facts.anchors(c.origin)):
        text = N_("{best} makes a second anchor, on {spot}, for {opponent} to get past.")
    elif point <= 21 and len(facts.prime(c.good.flipped())) < 4:
        text = N_("{best} makes an advanced anchor on {spot}, safe from attack and hard to prime.")
    else:
        text = N_("{best} anchors on {spot}, a shelter from attack.")
    return Kind.ANCHOR, text, [point]


def _point(c: Contrast, point: int, rival: int) -> tuple[Kind, str, list[int]]:
    kept, wall = c.origin.mover[point] > 1, facts.prime(c.good)
    longer = len(wall) > len(facts.prime(c.bad)) and wall.stop > 5
    if point <= HOME and len(facts.board(c.good)) == HOME and not kept:
        return Kind.POINT, N_("{best} closes the board."), facts.board(c.good)
    if point in wall and len(wall) >= 4 and longer:
        text = N_("{best} makes {point}, for a {prime}-point prime that holds {opponent} in.")
        if kept:
            text = N_("{best} keeps the {prime}-point prime, which {other} breaks.")
        elif point in c.hits[0] and point not in c.hits[1]:
            text = N_("{best} points on the blot, and makes a {prime}-point prime.")
        return Kind.PRIME, text, list(wall)
    new = [p for p in facts.board(c.good) if max(c.origin.mover[p], c.bad.mover[p]) < 2]
    if point in new and len(new) > 1 and len(facts.board(c.good)) > len(facts.board(c.bad)):
        return (
            Kind.POINT,
            N_("{best} makes two home points at once, for a {board}-point board."),
            new,
        )
    if point in c.hits[0] and point <= HOME + 1 and len(c.hits[0]) <= len(c.hits[1]):
        text = N_("{best} points on the blot: it hits, and makes {point}.")
        if point in c.hits[1] and c.bad.mover[point] == 1:
            text = N_("{best} hits and makes {point} at once, where {other} only hits loose.")
        return Kind.POINT, text, [point]
    if rival:
        return Kind.POINT, _better_point(c, point, rival), [point, rival]
    if point <= HOME:
        return Kind.POINT, _home_point(c, point, kept), [point]
    back = [p for p in range(point) if c.good.opponent[BAR - p] and p <= HOME + 1]
    given_up = facts.made_points(c.origin) & facts.made_points(c.bad) - facts.made_points(c.good)
    if sum(c.good.opponent[HOME + 1 :]) == 1 and facts.last_opponent(c.good) < point:
        text = N_("{best} holds {point}, in the path of {opponent}’s last checker.")
    elif kept and point < MIDPOINT and any(HOME < each < MIDPOINT for each in given_up):
        text = N_("{best} gives up the less useful point, and keeps {point}.")
    elif point >= MIDPOINT and facts.rearmost(c.good) >= BACK - 1:
        text = N_("{best} makes {point}, a link with the back checkers.")
        if kept:
            text = N_("{best} keeps {point}, the link with the back checkers that {other} breaks.")
    elif back and point < MIDPOINT and not (c.coming_home and point - back[-1] > HOME):
        text = N_("{best} makes {point}, a good blocking point.")
        if kept:
            text = N_("{best} keeps {point}, a blocking point that {other} gives up.")
        return Kind.POINT, text, [point, *back]
    else:
        text = N_("{best} makes {point}, a safe landing place for the checkers behind it.")
        if kept:
            text = N_("{best} keeps {point} as a landing place, and {other} gives it up.")
    return Kind.POINT, text, [point]


def _better_point(c: Contrast, point: int, rival: int) -> str:
    if c.origin.mover[point] > 1:
        return N_("{best} keeps {point}, which {other} gives up for {rival}: a poor trade.")
    if rival < point and (rival <= 2 or rival < min(facts.last_opponent(c.good), 5)):
        return N_("{best} makes {point}, while {other} spends two checkers on {rival}, too deep.")
    if 3 <= point <= HOME < rival:
        return N_(
            "{best} makes {point} rather than {rival}: a home point also keeps a hit checker out."
        )
    if rival < point <= HOME:
        return N_("{best} makes {point} rather than {rival}: the higher point blocks more.")
    return N_("{best} makes {point}, which is worth more here than {rival}.")


def _home_point(c: Contrast, point: int, kept: bool) -> str:
    if kept and set(facts.board(c.origin)) <= set(facts.board(c.good)):
        return N_("{best} keeps the home board whole, while {other} gives up {point}.")
    if kept:
        return N_("{best} keeps {point}, which {other} gives up.")
    if c.good.opponent[BAR] and len(facts.board(c.good)) > 2:
        return N_("{best} makes {point}: {opponent} must now enter against a {board}-point board.")
    if c.coming_home and facts.last_opponent(c.good) < point and facts.outside(c.good) <= 6:
        return N_("{best} fills in {point}, which makes it safer to come home and bear off.")
    if facts.last_opponent(c.good) > HOME and len(facts.board(c.good)) > 3:
        return N_("{best} makes {point}: with a {board}-point board, a later hit can win the game.")
    if c.origin.mover[point] == 1 and len(facts.board(c.good)) > 2:
        return N_("{best} covers the blot on {point}, for a {board}-point board.")
    if c.origin.mover[point] == 1:
        return N_("{best} covers the blot on {point}.")
    if len(facts.board(c.good)) > 2 or point < 3:
        return N_("{best} makes {point}, for a {board}-point board.")
    return N_("{best} makes {point}, a lasting asset that strengthens the home board.")
