"""Why one play is better than another: the reasons that the engine bears out, weightiest first."""

from collections.abc import Iterator

from videau.coach import facts, wording
from videau.coach.explanation import Argument, Explanation, ReasonKind
from videau.coach.reasons import back, hitting, homeward, points, safety, spares, stakes
from videau.coach.reasons.contrast import GOOD_PART, Contrast, JudgedPlay, Remark
from videau.coach.reasons.probe import Probe
from videau.coach.reasons.voice import Voice
from videau.engine import Engine
from videau.locale import N_, Translator
from videau.rules import Position, Roll, Side, Stakes
from videau.rules.dice import RollLike
from videau.rules.display import called

_ON_ITS_OWN = 0.4  # of the gap: what a second reason must make by itself
_MINOR = 0.55  # a second reason with less than this part of the first one's force goes unsaid
_MAJOR = 0.85  # a reason of this weight is one that a player would miss, were it left out
_VISIBLE = 0.001  # the smallest change in chances that a tenth of a percent shows
_OF_THE_STAKES = {ReasonKind.SCORE, ReasonKind.WIN_GAMMON, ReasonKind.SAVE_GAMMON}
_ASSETS = {ReasonKind.POINT, ReasonKind.PRIME, ReasonKind.ANCHOR, ReasonKind.ESCAPE}


def explain_play(
    _: Translator,
    engine: Engine,
    position: Position,
    roll: RollLike,
    better: JudgedPlay,
    worse: JudgedPlay,
    stakes: Stakes | None = None,
    *,
    yours: bool = True,
    made: bool = True,
    side: Side = Side.WHITE,
) -> Explanation:
    """Compare two plays of `side`. With `yours` that is the reader, who `made` the worse one."""
    probe, voice = Probe(engine, stakes or Stakes()), Voice(_, side, yours)
    c = Contrast(voice, probe, position, Roll.of(roll), better, worse, yours and made)
    said = _worth_saying(list(_remarks(c)))
    if not said:
        summary = c.say(
            N_("{best} is better, but the coach finds no single reason that explains it.")
        )
        summary = " ".join([summary, *_telling_rolls(c)])
        return Explanation(summary, (), _figures(c), wording.clue(_, None))
    concrete = next((each.kind for each in said if each.kind is not ReasonKind.SCORE), said[0].kind)
    return Explanation("", tuple(_worded(c, said)), _figures(c), wording.clue(_, concrete))


def _remarks(c: Contrast) -> Iterator[Remark]:
    if c.good.is_over or c.bad.is_over:
        if not c.bad.is_over:
            yield Remark(ReasonKind.BEARING_OFF, c.say(N_("{best} ends the game at once.")), (), 1)
        return
    if c.good.is_race and c.bad.is_race:
        yield from homeward.racing(c)
    else:
        plain = c.on_the_board()
        for finder in (hitting, points, safety, back, spares, homeward):
            yield from finder.remarks(plain)
    yield from stakes.remarks(c)


def _telling_rolls(c: Contrast) -> Iterator[str]:
    """The two replies that make most of the gap, where a few stand out."""
    if c.good.is_race or c.bad.is_race:
        return
    gaps = sorted(
        (bad.equity - good.equity, good.roll) for good, bad in zip(*c.replies, strict=True)
    )
    if gaps[-2][0] > 2 * c.gap:
        text = N_("The difference shows most when {opponent} rolls {first} or {second}.")
        yield c.say(text, first=called(gaps[-1][1]), second=called(gaps[-2][1]))


def _force(remark: Remark) -> float:
    return min(remark.share, 1) * remark.weight


def _worth_saying(remarks: list[Remark]) -> list[Remark]:
    """What is at stake, if that decides; what is seen on the board; and what adds most to it."""
    proven = sorted((each for each in remarks if each.share >= GOOD_PART), key=_force, reverse=True)
    deciding = [each for each in proven if each.weight >= stakes.DECIDES][:1]
    seen = [each for each in proven if each.weight < stakes.DECIDES and not each.aside]
    if not seen:
        return deciding or [each for each in proven if each.kind in _OF_THE_STAKES][:1]
    first, *others = seen
    least = _MINOR * min(_force(first), 1.35)
    second = [
        each
        for each in others
        if each.share >= _ON_ITS_OWN
        and each.weight >= _MINOR
        and (_force(each) >= least or each.weight >= _MAJOR)
        and not set(each.points) <= set(first.points)
    ]
    asides = [
        each
        for each in proven
        if each.aside
        and each.share >= _ON_ITS_OWN
        and _force(each) >= min(least, _MINOR)
        and each.weight < stakes.DECIDES
        and (not each.follows or first.kind in each.follows)
        and not (deciding and each.kind in _OF_THE_STAKES)
    ]
    major = [each for each in second if each.weight >= _MAJOR]
    more = [*major, *(each for each in asides if each.follows), *second, *asides][:1]
    more += [each for each in asides if each.kind is ReasonKind.SCORE and each not in more]
    return sorted([*deciding, first, *more], key=lambda each: each in deciding and each.aside)


def _worded(c: Contrast, said: list[Remark]) -> Iterator[Argument]:
    """The better play is named once, and called "it" for as long as that is clear."""
    _, best, other, before = c.voice._, c.names["best"], c.names["other"], ""
    texts = [each.text for each in said]
    if not any(best in text for text in texts):
        texts[0] = " ".join([c.say(N_("{best} is the play.")), texts[0]])
    elif c.hits[1] and not c.hits[0] and all(each.kind in _ASSETS for each in said):
        texts[-1] = " ".join([texts[-1], c.say(N_("That is worth more than the hit."))])
    for each, text in zip(said, texts, strict=True):
        if best in before and text.startswith(f"{best} "):
            clear = before.startswith(best) and ". " not in before and other not in before
            rest = text.removeprefix(f"{best} ")
            if clear:
                text = _("It {does}", does=rest)
            elif other in text:
                text = _("Besides, it {does}", does=rest)
            else:
                text = _("Besides, {more}", more=text)
        before = f"{before} {text}".strip()
        yield Argument(each.kind, text, tuple(sorted(each.points)))


def _figures(c: Contrast) -> str:
    """The chances in which the better play gains, most valuable first."""
    _, good, bad = c.voice._, c.better.chances, c.worse.chances
    won, lost, routed = stakes.prices(c.probe.stakes)
    changes = [
        (2, 1, "win", _("wins {better} of games against {worse}")),
        (won, 1, "win_gammon", _("wins a gammon in {better} of games against {worse}")),
        (lost, -1, "lose_gammon", _("loses a gammon in {better} of games against {worse}")),
        (
            routed,
            -1,
            "lose_backgammon",
            _("loses a backgammon in {better} of games against {worse}"),
        ),
    ]
    gains = []
    for price, sign, name, text in changes:
        better, worse = getattr(good, name), getattr(bad, name)
        if price > 0.01 and sign * (better - worse) >= _VISIBLE:
            told = text.format(better=_.percent(better), worse=_.percent(worse))
            gains.append((price * abs(better - worse), told))
    gains.sort(reverse=True)
    most = [told for gain, told in gains[:2] if gain >= gains[0][0] / 4]
    most = most or [_("is ahead in equity, with no gain in wins or gammons")]
    return f"{c.names['best']} {wording.listed(_, most)}."


def plain_flaw(_: Translator, position: Position, better: Position, worse: Position) -> str:
    """What anyone can see is wrong with a play, with no engine and no word of the better one."""
    voice = Voice(_, Side.WHITE, yours=True)
    good, bad = facts.shots_left(better), facts.shots_left(worse)
    lost = facts.made_points(position) & facts.made_points(better) - facts.made_points(worse)
    if anchors := [point for point in lost if facts.BACK <= point < 24]:
        return _("Your play gives up the anchor on {spot}.", spot=min(anchors))
    if bad >= good + max(2, good / 4) or bad > good == 0:
        values = {"blots": voice.blots(facts.exposed(worse)), "rolls": voice.rolls(bad)}
        return voice.say(
            N_("Your play leaves {blots}, which {opponent} hits with {rolls}."), **values
        )
    if blocks := [point for point in lost if facts.last_opponent(better) < point <= 9]:
        return _("Your play gives up {point}.", point=voice.point(min(blocks)))
    return ""
