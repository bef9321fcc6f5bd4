"""A review in words, for pages and the terminal alike."""

from videau.coach.decisions import CubeAction, CubeVerdict, Grade, Verdict
from videau.coach.review import GameReview, Split, Totals
from videau.coach.wording import notation
from videau.engine import CubeDecision
from videau.locale import N_, Translator
from videau.rules import Ending, Game, Side

GRADE_NAMES = {
    Grade.DOUBTFUL: N_("Doubtful"),
    Grade.ERROR: N_("Error"),
    Grade.BLUNDER: N_("Blunder"),
}
GRADE_SIGNS = {Grade.FINE: "", Grade.DOUBTFUL: "?!", Grade.ERROR: "?", Grade.BLUNDER: "??"}
ACTION_NAMES = {
    CubeAction.NO_DOUBLE: N_("No double"),
    CubeAction.DOUBLE: N_("Double"),
    CubeAction.TAKE: N_("Take"),
    CubeAction.PASS: N_("Pass"),
    CubeAction.BEAVER: N_("Beaver"),
}
_CUT_SHORT = {
    Ending.RESIGNED: N_("The game was resigned before it was decided."),
    Ending.TIMED_OUT: N_("The clock decided this game."),
}
_NOT_PLAYED_OUT = N_("This result was not played out on the board.")
_EVEN = 0.05  # a part below this share of the result is no part of the story
_SAME_PR = 1


def choice_made(_: Translator, game: Game, verdict: Verdict) -> str:
    if isinstance(verdict, CubeVerdict):
        return _(ACTION_NAMES[verdict.action])
    play = game.position.play_to(verdict.options[verdict.chosen].result, game.dice or ())
    return notation(_, play) or _("No move")


def cube_outcomes(_: Translator, cube: CubeDecision) -> list[tuple[str, float, bool]]:
    """Each way that the cube can go, the doubler's equity, and whether it is the right one."""
    return [
        (_("No double"), cube.no_double, not cube.double),
        (_("Double, take"), cube.take, cube.double and cube.accept),
        (_("Double, pass"), cube.pass_, cube.double and not cube.accept),
    ]


def cube_verdict(_: Translator, cube: CubeDecision) -> str:
    verdict = next(name for name, _equity, right in cube_outcomes(_, cube) if right)
    if cube.too_good:
        verdict = _("Too good to double")
    elif cube.beaver and not cube.double:
        verdict = _("No double, beaver")
    return _("Best: {action}.", action=verdict)


def shown_rating(_: Translator, pr: float | None) -> str:
    return "–" if pr is None else _.number(pr, 1)


def figures(_: Translator, sides: list[Totals]) -> list[list[str]]:
    """Rows of a table: a label, then a cell for each side."""
    rows = {
        _("PR (lower is better)"): [shown_rating(_, each.pr) for each in sides],
        _("PR with the checkers"): [shown_rating(_, each.checker_pr) for each in sides],
        _("PR with the cube"): [shown_rating(_, each.cube_pr) for each in sides],
        _("Decisions"): [str(each.decisions) for each in sides],
    }
    for grade, name in GRADE_NAMES.items():
        rows[f"{_(name)} ({GRADE_SIGNS[grade]})"] = [str(each.grades[grade]) for each in sides]
    rows[_("Luck")] = [_.number(each.luck, 2, signed=True) for each in sides]
    return [[label, *cells] for label, cells in rows.items()]


def story(_: Translator, game: Game, review: GameReview, side: Side, name: str | None) -> str:
    """What made a finished game's result, for `side`: the reader, or else the winner by `name`."""
    assert game.result is not None
    assert review.split is not None
    ratings = Totals.of([review], side).pr, Totals.of([review], side.other).pr
    won, ending = side is game.result.winner, game.result.ending
    return headline(_, review.split.seen_by(side), ratings, won, name, ending)


def headline(
    _: Translator,
    split: Split,
    ratings: tuple[float | None, float | None],
    won: bool,
    name: str | None,
    ending: Ending,
) -> str:
    sign, floor = 1 if won else -1, _EVEN * abs(sum(split))
    luck, skill, other = (sign * part for part in split)
    if other > max(luck, skill):
        return _(_CUT_SHORT.get(ending, _NOT_PLAYED_OUT))
    even = abs(skill) <= floor
    costs_alike = _("In total, both sides’ mistakes cost about the same, so the dice decided.")
    mine, theirs = ratings
    if mine is not None and theirs is not None and abs(mine - theirs) > _SAME_PR:
        if even:
            return f"{_who_played_better(_, mine, theirs, name)} {costs_alike}"
        if (mine < theirs) != (split.skill > 0):
            yet = _(
                "Yet the better player’s mistakes cost more in total, "
                "with more decisions to make or more at stake."
            )
            return f"{_who_played_better(_, mine, theirs, name)} {yet}"
    if even:
        return costs_alike
    if skill < 0:
        forms = (
            _("The dice won you this game: your mistakes cost more than your opponent’s."),
            _("Your mistakes cost less than your opponent’s, but the dice beat you."),
            _("The dice won this game for {name}, whose mistakes cost more."),
        )
    elif luck < -floor:
        forms = (
            _("You won by better play, against the dice."),
            _("The dice were on your side, but mistakes lost you the game."),
            _("{name} won by better play, against the dice."),
        )
    elif skill > luck:
        forms = (
            _("You won more by better play than by the dice."),
            _("You lost more by mistakes than by the dice."),
            _("{name} won more by better play than by the dice."),
        )
    else:
        forms = (
            _("Your mistakes cost less than your opponent’s, and the dice did even more for you."),
            _("Mistakes played a part, but the dice cost you more."),
            _("{name} lost less by mistakes, and the dice helped even more."),
        )
    return forms[not won] if name is None else forms[2].format(name=name)


def _who_played_better(_: Translator, mine: float, theirs: float, name: str | None) -> str:
    if name is None and mine < theirs:
        sentence = N_("Move for move, you played better: PR {mine} against {theirs}.")
    elif name is None:
        sentence = N_("Move for move, you played less well: PR {mine} against {theirs}.")
    elif mine < theirs:
        sentence = N_("Move for move, {name} played better: PR {mine} against {theirs}.")
    else:
        sentence = N_("Move for move, {name} played less well: PR {mine} against {theirs}.")
    return _(sentence, name=name, mine=shown_rating(_, mine), theirs=shown_rating(_, theirs))
