"""What each side has for it and against it, weighed by taking each thing away."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from videau.coach import facts
from videau.coach.facts import BACK
from videau.coach.reasons import changes
from videau.coach.reasons.case import Case
from videau.coach.reasons.voice import capitalised
from videau.locale import N_, Translator
from videau.rules import BAR, OFF, Position
from videau.rules.moves import HOME

_SLIGHT = 0.03  # of cubeless equity: three games in two hundred
_MINOR = 0.12  # of the weightiest
_USUAL, _MOST = 3, 4
_OWN = N_("you have {things}"), N_("{player} has {things}")
_OTHER = N_("{opponent} has {things}"), ""
_CLOSE = 8  # pips behind, in a race that is still anybody's


class Trait(NamedTuple):
    """Something that a side has. `without` is its position once that is taken away.

    Only a part of the difference is its own when the change moves many pips: `scale`.
    """

    phrase: str
    points: Collection[int]
    without: Position
    helps: bool
    scale: float = 1


class Picture(NamedTuple):
    text: str
    points: tuple[int, ...]


def picture(case: Case, *, for_doubler: bool) -> Picture:
    """What speaks most for one side, as a sentence; empty if nothing does."""
    _, position, probe = case.voice._, case.position, case.probe.without_cube()
    base, weighed = probe.on_roll(position, 0), []
    for doublers, seen in ((True, position), (False, position.flipped())):
        shared = {each.phrase for each in _traits(_, seen.flipped(), on_roll=doublers)}
        for trait in _traits(_, seen, on_roll=doublers):
            # What both sides have sets neither apart.
            if (trait.helps == doublers) != for_doubler or (
                trait.points and trait.phrase in shared
            ):
                continue
            changed = trait.without if doublers else trait.without.flipped()
            worth = (base - probe.on_roll(changed, 0)) * trait.scale
            weighed.append((worth if for_doubler else -worth, doublers != case.taker, trait))
    # The race is put to several tests, and keeps the best result.
    best = {(each[1], each[2].phrase): each for each in sorted(weighed, key=lambda each: each[0])}
    weighed = sorted(best.values(), key=lambda each: -each[0])
    top = weighed[0][0] if weighed else 0
    least = max(_SLIGHT, _MINOR * top)
    kept = [
        (own, trait)
        for rank, (worth, own, trait) in enumerate(weighed[:_MOST])
        if worth >= (_SLIGHT / 3 if rank < _USUAL else least)
    ]
    voice, parts = case.voice, []
    for own in (for_doubler != case.taker, for_doubler == case.taker):
        if things := [trait.phrase for whose, trait in kept if whose == own]:
            texts = _OWN if own else _OTHER
            parts.append(voice.phrase(*texts, things=voice.listed(things)))
    if len(parts) > 1:
        parts = [_("{first}, while {second}", first=parts[0], second=parts[1])]
    points = {p if own else BAR - p for own, trait in kept for p in trait.points}
    return Picture("".join(f"{capitalised(each)}." for each in parts), tuple(sorted(points)))


def _traits(_: Translator, position: Position, *, on_roll: bool) -> Iterator[Trait]:
    yield from _race(_, position, on_roll=on_roll)
    yield from _front(_, position, on_roll=on_roll)
    yield from _back(_, position, on_roll=on_roll)
    yield from _timing(_, position)
    yield from _loose(_, position, on_roll=on_roll)


def _race(_: Translator, position: Position, *, on_roll: bool) -> Iterator[Trait]:
    lead, off, board = facts.lead(position), position.mover[OFF], facts.board(position)
    if off >= 3 and off > position.opponent[OFF] and board:
        back = changes.moved(position, [(OFF, board[0])] * off)
        phrase = _("{count} checkers off", count=off)
        if lead >= _CLOSE:
            phrase = _("{count} checkers off and {lead} fewer pips to go", count=off, lead=lead)
        yield Trait(phrase, (), back, True)
        return
    if lead >= 4:
        pips = _.ngettext("{count} pip", "{count} pips", lead)
        phrase, worth = (
            _("a lead of {pips} in the race", pips=pips),
            lead + (0 if on_roll else _CLOSE),
        )
    elif lead >= -_CLOSE and not on_roll:
        phrase, worth = _("good racing chances"), _CLOSE + lead // 2
        phrase = _("a race that is about even") if lead > -4 else phrase
    else:
        return
    hurried = changes.to_opponent(changes.hurried)(position)
    freed = changes.to_opponent(changes.escaped)(position)
    for slower, part in ((changes.set_back(position, worth), 1), (hurried, 1), (freed, 0.3)):
        if (given := lead - facts.lead(slower)) > 0:
            yield Trait(phrase, (), slower, True, part * min(worth / given, 3))


def _front(_: Translator, position: Position, *, on_roll: bool) -> Iterator[Trait]:
    board, wall, theirs = facts.board(position), facts.prime(position), position.flipped()
    if len(wall) >= 4 and wall.stop > HOME + 1 and len(wall) >= len(board):
        broken = changes.lifted(position, wall[1:4:2])
        yield Trait(_("a {count}-point prime", count=len(wall)), wall, broken, True)
    elif len(board) >= 4 or (
        HOME in board
        and len(facts.board(theirs)) < len(board) == 3 >= len(facts.blockade(position))
    ):
        phrase = _("a {count}-point board", count=len(board))
        if len(board) == 3:
            phrase = _("the better board")
        phrase = _("a closed board") if len(board) == HOME else phrase
        yield Trait(phrase, board, changes.weaker_board(position), True)
    elif len(block := facts.blockade(position)) >= 4:
        phrase = _("{count} blocking points", count=len(block))
        yield Trait(phrase, block, changes.lifted(position, block[::2]), True)
    if len(board) == HOME - 1 and theirs.mover[BAR] and on_roll:
        (gap,) = set(range(1, HOME + 1)) - set(board)
        yield Trait(_("a home point still open"), [gap], changes.stronger_board(position), False)
    gaps = [point for point in (6, 5, 4) if position.mover[point] < 2]
    deep = facts.buried(position) >= 3 or (sum(position.mover[1:4]) >= 4 and len(gaps) > 1)
    if deep and gaps and not position.all_home:
        phrase = _("a crashed board") if HOME in gaps else _("checkers too deep to be of use")
        low = [point for point in (1, 2, 3) if position.mover[point]]
        yield Trait(phrase, low, changes.revived(position), False)
    elif on_roll and len(board) <= min(len(facts.board(theirs)), 2) and facts.back_checkers(theirs):
        phrase = _.ngettext("only one home point", "only {count} home points", len(board))
        yield Trait(phrase, board, changes.stronger_board(position), False, 0.2 * bool(board))
    if BAR - max(facts.made_points(theirs), default=0) < facts.rearmost(position) <= 18:
        left = [
            p for p in facts.made_points(position) if p > max(HOME, facts.last_opponent(position))
        ]
        if left and (home := changes.lifted(position, left)) != position:
            phrase = _.ngettext(
                "a point still to clear without leaving a shot",
                "{count} points still to clear without leaving a shot",
                len(left),
            )
            yield Trait(phrase, left, home, False, 0.7)


def _back(_: Translator, position: Position, *, on_roll: bool) -> Iterator[Trait]:
    back = [point for point in range(BACK, BAR) if position.mover[point]]
    anchors, count, on_bar = (
        facts.anchors(position),
        facts.back_checkers(position),
        position.mover[BAR],
    )
    if on_bar:
        phrase = _.ngettext("a checker on the bar", "{count} checkers on the bar", on_bar)
        yield Trait(phrase, [BAR], changes.entered(position), False, 1.5)
    if anchors:
        phrase = _("an advanced anchor") if anchors[0] <= 21 else _("an anchor")
        phrase = _("an ace-point anchor") if anchors[0] == 24 else phrase
        phrase = _("{count} anchors", count=len(anchors)) if len(anchors) > 1 else phrase
        yield Trait(phrase, anchors, changes.without_anchor(position), True, 1.3)
    loose = [point for point in back if position.mover[point] == 1]
    attacked = (
        loose and not on_roll and _can_attack(position.flipped()) and (count > 1 or back[0] < 23)
    )
    if attacked:
        phrase = _.ngettext("a blot open to attack", "{count} blots open to attack", len(loose))
        safe = changes.lifted(position, loose) if anchors else changes.with_anchor(position)
        yield Trait(
            phrase,
            loose,
            safe if count > 1 else changes.escaped(position),
            False,
            0.8 if count > 1 else 0.5,
        )
    elif count > 1 and not anchors and not position.opponent[OFF]:
        yield Trait(_("no anchor"), back, changes.with_anchor(position), False, 0.5)
    wall, told = facts.prime(position.flipped()), on_bar or (count == 1 and attacked)
    stuck = back and not position.opponent[OFF] and (back[-1] > 21 or not anchors)
    if stuck and (len(wall) >= 4 or not told):
        phrase = _.ngettext(
            "a back checker still to free", "{count} back checkers still to free", count - on_bar
        )
        if len(wall) >= 4 and back[0] > BAR - wall.start:
            phrase = _.ngettext(
                "a checker behind the prime", "{count} checkers behind the prime", count - on_bar
            )
        yield Trait(
            phrase,
            back,
            changes.escaped(position),
            False,
            0.5 if len(facts.blockade(position.flipped())) >= 4 else 0.3,
        )
    elif (
        not count and 8 < facts.rearmost(position) <= 16 and facts.back_checkers(position.flipped())
    ):
        yield Trait(_("no back checker left to free"), (), changes.sent_back(position), True, 0.3)


def _can_attack(position: Position) -> bool:
    return (
        sum(position.mover[2:12]) >= 9
        and not position.mover[OFF]
        and len(facts.prime(position)) < 6
    )


def _timing(_: Translator, position: Position) -> Iterator[Trait]:
    """If pips given back are a gain, it is time that the side lacks."""
    stuck = facts.back_checkers(position) and len(facts.blockade(position.flipped())) >= 4
    if stuck and facts.spare_pips(position) <= 16 and len(facts.board(position)) >= 3:
        phrase = _("few moves to spare before a crash")
        yield Trait(phrase, facts.board(position), changes.with_time(position), False)


def _loose(_: Translator, position: Position, *, on_roll: bool) -> Iterator[Trait]:
    """The side on roll may tidy up first, so its blots are no targets yet."""
    blots = [p for p in facts.blots(position) if p > facts.last_opponent(position)]
    shot = [] if on_roll else facts.exposed(position)
    if shot and (rolls := facts.shots(position, shot)) >= 8:
        phrase = _.ngettext(
            "a blot exposed to {rolls} shots",
            "{count} blots exposed to {rolls} shots",
            len(shot),
            rolls=rolls,
        )
        yield Trait(phrase, shot, changes.lifted(position, shot), False, 1.2)
    elif len(blots := [p for p in blots if p < BACK]) >= 2:
        phrase = _("{count} blots to tidy up", count=len(blots))
        yield Trait(phrase, blots, changes.lifted(position, blots), False)
    home = [p for p in facts.blots(position) if p <= HOME and p not in blots and p not in shot]
    if len(home) >= 2:
        yield Trait(_("blots in the home board"), home, changes.lifted(position, home), False)
