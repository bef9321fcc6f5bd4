"""What the analysis page is sent."""

from typing import Literal

from typing_extensions import TypedDict

from videau.app.names import rules_name
from videau.app.narrator import Narrator
from videau.formats import Situation
from videau.formats.captions import side_name, turn_line
from videau.locale import Translator
from videau.pages.analysis.form import NO_CUBE, PositionForm, cube_field
from videau.pages.shared import scenes
from videau.pages.shared.analysis_link import link
from videau.pages.shared.play_link import play_link
from videau.records import Seat
from videau.rules import Phase, Reason, Side
from videau.rules.stakes import crawford_possible

NextStep = Literal["roll", "play", "skip", "take"]


class StudyView(TypedDict):
    """`noDouble` is why the side on roll may not double, if the rules forbid it."""

    link: str
    playLink: str
    xgid: str
    gnu: str
    setup: PositionForm
    cubes: list[tuple[str, str]]
    mayCrawford: bool
    mayDouble: bool
    noDouble: str
    scene: scenes.Scene
    steps: list[list[scenes.LegalStep]] | None
    headline: str
    details: str
    position: str
    next: NextStep | None


def board_view(_: Translator, situation: Situation) -> StudyView:
    game, stakes = situation.game(), situation.stakes
    narrator = Narrator(_, (Seat(), Seat()), None)
    turn = scenes.turn(game.position, game.dice) if game.dice and not game.is_over else None
    headline = turn_line(_, situation)
    if game.result is not None:
        title, text = narrator.outcome(game, game.result)
        headline = f"{_('{title}.', title=title)} {text}"
    white, black = game.position_for(Side.WHITE).pip_counts
    pips = _("Pips: White {white}, Black {black}", white=white, black=black)
    terms = rules_name(_, stakes.rules)
    if stakes.rules.length:
        terms += ", {}–{}".format(*situation.score)
    following: dict[Phase, NextStep] = {Phase.ROLL: "roll", Phase.DOUBLED: "take"}
    following[Phase.MOVE] = "play" if turn else "skip"
    return {
        "link": link(situation),
        "playLink": play_link(situation),
        "xgid": situation.xgid,
        "gnu": situation.gnu_id,
        "setup": PositionForm.of(situation),
        "cubes": _cubes(_, situation),
        "mayCrawford": crawford_possible(stakes.rules, stakes.score),
        "scene": scenes.scene(game, Side.WHITE),
        "steps": turn["steps"] if turn else None,
        "headline": headline,
        "details": f"{terms}\u00a0· {pips}",
        "position": narrator.position(game),
        "next": following.get(game.phase),
        "mayDouble": game.may_double,
        "noDouble": "" if stakes.may_double else no_cube_decision(_, situation),
    }


def no_cube_decision(_: Translator, situation: Situation) -> str:
    """Why the side on roll cannot double, or would gain nothing by it."""
    stakes, side = situation.stakes, situation.turn
    if stakes.double_refusal is Reason.NOT_YOUR_CUBE:
        return _("{side} owns the cube, and alone may double.", side=side_name(_, side.other))
    if stakes.double_refusal is not None:
        return _(stakes.double_refusal.text, limit=stakes.rules.cube_limit)
    return _("The cube is dead: any win already gives {side} the match.", side=side_name(_, side))


def _cubes(_: Translator, situation: Situation) -> list[tuple[str, str]]:
    """The usual states of the cube, and the present one."""
    names = {
        None: _("{cube}, in the centre"),
        Side.WHITE: _("{cube}, White’s"),
        Side.BLACK: _("{cube}, Black’s"),
    }
    usual = [(1, None), *((1 << power, side) for power in range(1, 7) for side in Side)]
    states = dict.fromkeys([*usual, (situation.stakes.cube, situation.cube_owner)])
    cubes = [(cube_field(value, side), names[side].format(cube=value)) for value, side in states]
    return [*cubes, (NO_CUBE, _("No cube"))]
