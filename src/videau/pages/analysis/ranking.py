"""The engine's verdict on the analysis board."""

from videau.app.analysis import Analysis
from videau.coach.decisions import CubeAction, CubeVerdict, Option, PlayVerdict
from videau.coach.report import cube_outcomes
from videau.engine import Chances
from videau.formats import Situation
from videau.locale import Translator
from videau.pages.analysis.view import no_cube_decision
from videau.pages.shared.reasons import question
from videau.pages.shared.verdicts import ChoiceView, RankingView, play_choice
from videau.rules import Position

PLAYS_SHOWN = 30


class AnalysisView(RankingView):
    chances: str


def analysis_view(
    _: Translator, situation: Situation, found: Analysis, asked: Position | None = None
) -> AnalysisView:
    """The ranked plays; before the roll, or when it is blocked, the cube and the chances.

    Only a play judged as deeply as the best has figures. The one that reaches `asked` is listed.
    """
    game = situation.game()
    headers = [_.pgettext("column", "Choice"), _.pgettext("column", "Equity")]
    headers.append(_.pgettext("column", "Gap"))
    rows: list[ChoiceView] = []
    text = chances = ""
    if cube := found.cube:
        outcomes = cube_outcomes(_, cube)
        right = next(equity for _name, equity, best in outcomes if best)
        rows = [
            {"name": name, "cells": _figures(_, equity, right, best), "play": None, "best": best}
            for name, equity, best in outcomes
        ]
        action = CubeAction.TAKE if situation.doubled else CubeAction.DOUBLE
        rows[0]["question"] = question(game, CubeVerdict(cube, action, 0), yours=False)
        chances = _chances(_, situation, cube.chances)
    elif worth := found.worth:
        chances = _chances(_, situation, worth.chances)
        equity = _("Equity: {equity}.", equity=_.number(worth.equity, signed=True))
        blocked = _("No legal move: the turn passes.")
        text = blocked if situation.dice else f"{no_cube_decision(_, situation)} {equity}"
    else:
        rows = [
            _play_row(_, situation, found, each)
            for place, each in enumerate(found.judged)
            if place < PLAYS_SHOWN or each.result == asked
        ]
        room = max(PLAYS_SHOWN - len(rows), 0)
        rows += [play_choice(_, game, play, [""] * 3, False) for play in found.others[:room]]
    if found.judged:
        headers.append(_.pgettext("column", "Depth"))
        count = len(found.judged) + len(found.others)
        text = _.ngettext("{count} legal play.", "{count} legal plays.", count)
        if count > len(rows):
            text += " " + _("The best {count} are listed.", count=PLAYS_SHOWN)
    note = _("Pick a play that has no figures to have it judged too.") if found.others else ""
    return {"headers": headers, "rows": rows, "text": text, "chances": chances, "method": note}


def _figures(_: Translator, equity: float, best: float, is_best: bool) -> list[str]:
    return [_.number(equity, signed=True), "" if is_best else _.number(equity - best, signed=True)]


def _play_row(_: Translator, situation: Situation, found: Analysis, each: Option) -> ChoiceView:
    position, dice, (best, *others) = situation.position, situation.dice or (), found.judged
    cells = [*_figures(_, each.equity, best.equity, each is best), str(each.depth)]
    row = play_choice(_, situation.game(), position.play_to(each.result, dice), cells, each is best)
    row["chances"] = _chances(_, situation, each.chances)
    rivals = others[:1] if each is best else [each]
    row["question"] = question(situation.game(), PlayVerdict((best, *rivals), 0, True), yours=False)
    return row


def _chances(_: Translator, situation: Situation, chances: Chances) -> str:
    """Those of the side on roll."""
    win, lose = _.percent(chances.win), _.percent(1 - chances.win)
    if not situation.stakes.rules.gammons:
        return _("Wins {win}, loses {lose}.", win=win, lose=lose)
    return _(
        "Wins {win} (gammons {gammon}, backgammons {backgammon}). "
        "Loses {lose} (gammons {gammoned}, backgammons {backgammoned}).",
        win=win,
        gammon=_.percent(chances.win_gammon),
        backgammon=_.percent(chances.win_backgammon),
        lose=lose,
        gammoned=_.percent(chances.lose_gammon),
        backgammoned=_.percent(chances.lose_backgammon),
    )
