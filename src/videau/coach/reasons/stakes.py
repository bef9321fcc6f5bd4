"""What gammons, the score and the cube change in a checker play."""

from collections.abc import Iterator
from dataclasses import replace

from videau.coach.explanation import ReasonKind as Kind
from videau.coach.reasons.contrast import NEAR_A_CASH, Contrast, Remark
from videau.coach.reasons.probe import Probe
from videau.coach.reasons.voice import Voice
from videau.coach.worth import gammon_prices
from videau.locale import N_
from videau.rules import Owner, Rules, Stakes

_AS_GOOD = 0.02  # for money, plays this close are both right
DECIDES = 5  # the weight of what decides the choice, whatever else is true of it


def for_money(stakes: Stakes) -> Stakes:
    return Stakes(Rules.money(cube=stakes.rules.cube), stakes.cube, stakes.owner)


def score(voice: Voice, stakes: Stakes) -> str:
    """The start of a sentence. `stakes` are seen by the side that decides."""
    own, other = stakes.away or (0, 0)
    points = voice._.ngettext("{count} point", "{count} points", own)
    return voice.phrase(
        N_("you need {points} for the match and {opponent} needs {other}"),
        N_("{player} needs {points} for the match and {opponent} needs {other}"),
        points=points,
        other=other,
    )


def remarks(c: Contrast) -> Iterator[Remark]:
    yield from _gammons(c)
    if c.probe.stakes.away:
        yield from _score(c)
    if not (c.good.is_race and c.bad.is_race):
        yield from _cube(c)


def _changes(c: Contrast) -> tuple[float, float, float]:
    """What the better play gains in wins, in gammons won and in gammons saved."""
    good, bad = c.better.chances, c.worse.chances
    return good.win - bad.win, good.win_gammon - bad.win_gammon, bad.lose_gammon - good.lose_gammon


def prices(stakes: Stakes) -> tuple[float, float, float]:
    """`gammon_prices`, once the cube is turned if it is bound to be."""
    if stakes.rules.jacoby:
        return gammon_prices(for_money(stakes))
    if stakes.away and min(stakes.away) == 1 and stakes.cube == 1 and stakes.may_double:
        return gammon_prices(replace(stakes, cube=2))
    return gammon_prices(stakes)


def _gammons(c: Contrast) -> Iterator[Remark]:
    """They come first when they are bought with wins, or when there is nothing else to play for."""
    (wins, won, saved), (win_price, loss_price, rout_price) = _changes(c), prices(c.probe.stakes)
    routs = rout_price * (c.worse.chances.lose_backgammon - c.better.chances.lose_backgammon)
    bought, lost = wins < -0.005, c.better.chances.win < 0.1
    wins, won, saved = 2 * wins, win_price * won, loss_price * saved
    total = max(wins + won + saved + routs, c.gap / 2)
    kind, gain, first = Kind.SAVE_GAMMON, max(won, saved, routs), bought or lost
    net = won + saved + routs  # Gammons saved at the price of gammons won are no gain.
    if min(gain, net) < total / 2 or (
        c.probe.stakes.rules.jacoby and not c.probe.stakes.gammons_count
    ):
        return
    if gain == routs:
        text, first = N_("{best} gets away from a backgammon, which is the real danger here."), True
    elif gain == won:
        kind, text, first = Kind.WIN_GAMMON, N_("The gain is mostly in gammons won."), bought
        if bought:
            text = N_("{best} plays for the gammon, which is worth a few more losses.")
    elif lost:
        text = N_("The game is all but lost, and {best} does most to save the gammon.")
    elif bought:
        text = N_("{best} gives up a few wins, to lose many fewer gammons.")
    else:
        text = N_("The gain is mostly in gammons saved.")
    yield Remark(kind, c.say(text), (), net / total, DECIDES if first else 0.9, aside=not first)


def _score(c: Contrast) -> Iterator[Remark]:
    stakes = c.probe.stakes
    money = Probe(c.probe.engine, for_money(stakes))
    if c.undone_under(money) < 0.25:
        return
    good, bad = c.both(lambda each: money.after_play(each, 2))
    share = 1 - (good - bad) / c.gap
    decides = good - bad < min(_AS_GOOD, c.gap / 2)
    if share < 0.55 and not decides:
        return
    if text := _score_text(c):
        said = c.say(text, score=score(c.voice, stakes))
        if decides:
            yield Remark(Kind.SCORE, f"{said} {_for_money(c, good, bad)}", (), 1, 2 * DECIDES)
        else:
            yield Remark(Kind.SCORE, said, (), share, 1.1, aside=True)
    elif good - bad < _AS_GOOD / 4:
        yield Remark(Kind.SCORE, _through_the_cube(c, good, bad), (), 1, 2 * DECIDES, aside=True)


def _for_money(c: Contrast, good: float, bad: float) -> str:
    if good < bad:
        return c.say(N_("For money, {other} would be better."))
    return c.say(N_("For money, {other} would be about as good."))


def _through_the_cube(c: Contrast, good: float, bad: float) -> str:
    """The gammons are not what the score changes. `good` and `bad` are the equities for money."""
    if min(good, bad) >= NEAR_A_CASH or max(good, bad) <= -NEAR_A_CASH:
        text = N_(
            "At this score the game goes on, so the difference counts. For money, a double would "
            "end it after either play."
        )
        return c.say(text)
    text = N_("The score matters too, for it changes when each side can double.")
    return f"{c.say(text)} {_for_money(c, good, bad)}"


def _score_text(c: Contrast) -> str:
    stakes = c.probe.stakes
    (_wins, won, saved), (win_price, loss_price, _routed) = _changes(c), prices(stakes)
    own, other = stakes.away or (0, 0)
    winning, losing = (win_price - 1) * won, (loss_price - 1) * saved
    if max(winning, losing) < c.gap / 8:
        return ""
    if max(win_price, loss_price) < 0.05:
        return N_("{score}: gammons count for nothing, and only winning matters.")
    if winning > losing and win_price > 1:
        if own <= 2 * stakes.cube:
            return N_("{score}: a gammon wins the match, so it is worth taking risks for.")
        return N_("{score}: winning a gammon is worth more than usual.")
    if winning > losing:
        if win_price < 0.1:
            return N_("{score}: winning a gammon adds nothing, so the safest win is best.")
        return N_("{score}: winning a gammon is worth less than usual.")
    if loss_price > 1:
        if other <= 2 * stakes.cube:
            return N_("{score}: losing a gammon loses the match, so avoiding one comes first.")
        return N_("{score}: losing a gammon costs more than usual.")
    if loss_price < 0.1:
        return N_("{score}: losing a gammon costs nothing more, so only winning matters.")
    return N_("{score}: losing a gammon costs less than usual.")


def _cube(c: Contrast) -> Iterator[Remark]:
    stakes, engine = c.probe.stakes, c.probe.engine
    if stakes.cube == stakes.rules.cube_limit or stakes.crawford or 1 in (stakes.away or ()):
        return
    share = min(c.undone_under(c.probe.without_cube()), 1)
    if share < 0.5:
        return
    good, bad = c.both(lambda each: engine.cube(each.flipped(), stakes.flipped(), depth=1))
    if good and bad and bad.double and not (good.double or good.too_good):
        text = N_("After {other}, {opponent} can double.")
    elif share < 0.8 or _changes(c)[0] <= 0 or not _owner_decides(c):
        return
    elif stakes.owner is Owner.MOVER:
        text = N_("Owning the cube favours wins over gammons: a good position can be cashed.")
    else:
        text = N_("{opponent} owns the cube, and will be able to cash a good position.")
    yield Remark(Kind.CUBE_OWNERSHIP, c.say(text), (), share, 0.9, aside=True)


def _owner_decides(c: Contrast) -> bool:
    stakes = c.probe.stakes
    handed_over = replace(stakes, owner=stakes.owner.flipped())
    return handed_over != stakes and c.undone_under(Probe(c.probe.engine, handed_over)) >= 0.8
