"""The board's reasons for a cube action: race, position, threats, and the market."""

from collections.abc import Iterator
from dataclasses import replace

from videau.coach import facts
from videau.coach.explanation import Argument
from videau.coach.explanation import ReasonKind as Kind
from videau.coach.reasons.assets import picture
from videau.coach.reasons.case import LOSES_MARKET, Case, after_take
from videau.coach.reasons.cube_race import race
from videau.coach.reasons.probe import Throw, ways
from videau.locale import N_
from videau.rules import OFF, Owner, Rules, Stakes
from videau.rules.moves import CHECKERS

_GAMMONISH = 0.2
_MANY_GAMMONS = 0.25
_QUIET = 0.15  # with fewer exchanges than this that lose the market, waiting costs little
_DEEDS = {
    Throw.hits_outside: N_("hit a blot"),
    Throw.attacks: N_("attack a back checker"),
    Throw.builds: N_("make another point"),
    Throw.frees: N_("get the last checker out"),
    Throw.clears: N_("clear the rear point"),
}


def offer(case: Case) -> Iterator[Argument]:
    decision = case.decision
    if case.probe.stakes.cube_is_dead:
        return
    if decision.too_good:
        text = N_(
            "{opponent} would gladly pass. Play on for the gammon, which comes in {gammon} of "
            "games."
        )
        yield Argument(Kind.TOO_GOOD, case.say(text))
        yield from _position(case, Kind.ADVANTAGE, for_doubler=True)
    elif decision.double:
        stakes = case.probe.stakes
        if (
            not stakes.gammons_count
            and stakes.rules.jacoby
            and case.undone_under(replace(stakes, rules=Rules.money()))
        ):
            text = N_(
                "Under the Jacoby rule a gammon counts only once the cube is turned, and {gammon} "
                "of games end in one."
            )
            yield Argument(Kind.WIN_GAMMON, case.say(text))
            yield from _position(case, Kind.ADVANTAGE, for_doubler=True)
            return
        yield from _position(case, Kind.ADVANTAGE, for_doubler=True)
        if _gammons_count(stakes) and decision.chances.win_gammon >= _MANY_GAMMONS:
            yield Argument(Kind.WIN_GAMMON, case.say(N_("A gammon follows in {gammon} of games.")))
        yield from _market(case) if decision.accept else _cash(case)
    else:
        yield from _not_yet(case)


def answer(case: Case) -> Iterator[Argument]:
    decision, stakes = case.decision, case.probe.stakes
    gammons = _gammons_count(stakes) and not case.position.is_race
    if decision.accept:
        yield from _position(case, Kind.TAKE, for_doubler=False)
        texts = (
            N_("You still win {has} of games, and a take needs only {needs}."),
            N_("{player} still wins {has} of games, and a take needs only {needs}."),
        )
        text = case.say(*texts)
        if gammons and decision.chances.win_gammon < 0.08:
            text += " " + case.say(N_("There is little risk of a gammon."))
        yield Argument(Kind.TAKE, text)
        if not stakes.away and _needs_the_cube(case):
            text = N_(
                "Owning the cube makes the difference: if the game turns, a redouble ends it."
            )
            yield Argument(Kind.CUBE_OWNERSHIP, case.say(text))
        return
    yield from _position(case, Kind.PASS, for_doubler=True)
    if gammons and decision.chances.win_gammon >= _GAMMONISH and _without_gammons(case):
        texts = (
            N_("The gammons make it a pass: you win {has} of games, but are gammoned in {gammon}."),
            N_(
                "The gammons make it a pass: {player} wins {has} of games, but is gammoned in "
                "{gammon}."
            ),
        )
        yield Argument(Kind.SAVE_GAMMON, case.say(*texts))
    elif gammons and decision.chances.win_gammon >= _GAMMONISH:
        text = N_("That leaves too few wins, {has}, and a gammon in {gammon} of games besides.")
        yield Argument(Kind.PASS, case.say(text))
    else:
        yield Argument(
            Kind.PASS, case.say(N_("That leaves too few wins: {has}, where a take needs {needs}."))
        )


def _gammons_count(stakes: Stakes) -> bool:
    """The doubler's, once the double is taken."""
    return after_take(stakes, -2) < after_take(stakes, -1) - 0.2


def _needs_the_cube(case: Case) -> bool:
    """Whether the take would be a pass if the taker could never redouble."""
    chances, gammons = case.decision.chances, case.probe.stakes.rules.gammons
    extra = sum(chances[1:3]) - sum(chances[3:])
    return 2 * (2 * chances.win - 1 + extra * gammons) > 1


def _without_gammons(case: Case) -> bool:
    """Whether the pass would be a take if every loss were a plain one."""
    chances, stakes = case.decision.chances, case.probe.stakes
    cost = (after_take(stakes, -1) - after_take(stakes, -2)) * chances.win_gammon
    return case.decision.take - cost < 1 and chances.win < 0.77


def _position(case: Case, kind: Kind, *, for_doubler: bool) -> Iterator[Argument]:
    if case.position.is_race:
        yield Argument(Kind.RACE_CUBE, race(case))
    elif (found := picture(case, for_doubler=for_doubler)).text:
        text, behind = found.text, -facts.lead(case.position)
        if for_doubler and not case.taker and behind >= 15:
            text += " " + case.say(
                N_("That outweighs a deficit of {pips}."), pips=case.voice.pips(behind)
            )
        yield Argument(kind, " ".join([*_last_checker(case), text]), found.points)


def _last_checker(case: Case) -> Iterator[str]:
    """When one side has a single checker left outside, that checker is the whole game."""
    own, other = case.own, case.own.flipped()
    if facts.outside(own) == 1 < facts.outside(other) and facts.rearmost(own) > facts.MIDPOINT:
        yield case.say(
            N_("The game hangs on your last checker getting round."),
            N_("The game hangs on {player}’s last checker getting round."),
        )
    elif facts.outside(other) == 1 < facts.outside(own) and facts.rearmost(other) > facts.MIDPOINT:
        yield case.say(N_("The game hangs on containing {opponent}’s last checker."))


def _market(case: Case) -> Iterator[Argument]:
    """The rolls after which the opponent will more often than not have a pass."""
    losers = [
        each
        for each, passes in zip(case.throws, case.market, strict=True)
        if passes >= LOSES_MARKET
    ]
    lost, count = _lost(case), sum(each.ways for each in losers)
    if _last_turn(case):
        yield Argument(
            Kind.MARKET,
            case.say(N_("There will be no later chance, so being the favourite is enough.")),
        )
        return
    if lost < 0.02:
        return
    (deeds, targets), voice = _threats(case, losers), case.voice
    if count >= 32:
        texts = N_("It is now or never: after almost any roll, {opponent} would pass."), ""
    elif deeds and count >= 6:
        texts = (
            N_(
                "You threaten to {deeds}. After {rolls} {opponent} would likely pass, so waiting "
                "may lose your market."
            ),
            N_(
                "{player} threatens to {deeds}. After {rolls} {opponent} would likely pass, so "
                "waiting may lose the market."
            ),
        )
    elif count >= 6:
        texts = (
            N_("Waiting may lose the market: after {rolls}, {opponent} would most likely pass."),
            "",
        )
    else:
        texts = (
            N_("Waiting risks losing the market: next turn it will be a pass {often} of the time."),
            "",
        )
    told = case.say(*texts, deeds=deeds, rolls=voice.rolls(count), often=voice.percent(lost))
    yield Argument(Kind.MARKET, told, targets)


def _lost(case: Case) -> float:
    return (
        sum(each.ways * passes for each, passes in zip(case.throws, case.market, strict=True))
        / 1296
    )


def _last_turn(case: Case) -> bool:
    """Whether the opponent finishes with any roll."""
    theirs = case.position.opponent
    return (
        case.position.is_race and theirs[OFF] >= CHECKERS - 2 and case.position.pip_counts[1] <= 3
    )


def _cash(case: Case) -> Iterator[Argument]:
    throws = case.probe.without_cube().throws(case.position)
    mean = sum(each.ways * each.equity for each in throws) / 36
    deeds, targets = _threats(case, [each for each in throws if each.equity > mean])
    texts = (
        N_("{opponent} should pass, so cash the point rather than give a free roll."),
        "",
    )
    if deeds:
        texts = (
            N_(
                "You threaten to {deeds}. Cash the point now, rather than give {opponent} a free "
                "roll."
            ),
            N_(
                "{player} threatens to {deeds}, and should cash the point rather than give a free "
                "roll."
            ),
        )
    yield Argument(Kind.MARKET, case.say(*texts, deeds=deeds), targets)


def _threats(case: Case, best: list[Throw]) -> tuple[str, tuple[int, ...]]:
    """What a good part of the `best` rolls do, and the blots that they hit."""
    deeds, targets, _ = list[str](), set[int](), case.voice._
    enough = max(sum(each.ways for each in best) / 4, 4)
    for deed, phrase in _DEEDS.items():
        if len(deeds) < 2 and not case.position.is_race and ways(best, deed) >= enough:
            deeds.append(_(phrase))
            targets.update(point for each in best if deed(each) for point in each.hits)
            best = [each for each in best if not deed(each)]
    if len(deeds) > 1:
        deeds = [_("{first} or {last}", first=deeds[0], last=deeds[1])]
    return "".join(deeds), tuple(sorted(targets))


def _not_yet(case: Case) -> Iterator[Argument]:
    stakes, win = case.probe.stakes, case.decision.chances.win
    yield from _position(case, Kind.NOT_YET, for_doubler=False)
    if win < 0.55:
        text = N_(
            "Winning {win} of games, it is far too soon to raise the stakes and give the cube away."
        )
    elif _lost(case) < _QUIET:
        text = N_(
            "Winning {win} of games is not enough, and waiting costs little: {opponent} will most "
            "likely still take next turn."
        )
    elif win < 0.7:
        text = N_(
            "Winning {win} of games is not enough: {opponent} would take gladly, and own the cube."
        )
    else:
        text = N_(
            "The take is easy, and waiting to see the next rolls costs less than giving the cube "
            "away."
        )
    centred = replace(stakes, owner=Owner.CENTRED)
    if stakes.owner is Owner.MOVER and not stakes.away and case.undone_under(centred):
        own = N_(
            "It would be a first double, but a redouble gives up a cube that {opponent} cannot use."
        )
        yield Argument(Kind.CUBE_OWNERSHIP, case.say(own))
    yield Argument(Kind.NOT_YET, case.say(text))
