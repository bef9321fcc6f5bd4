"""The engine's verdict as pages show it: choices ranked in a table, and the grade of one made."""

from typing import NotRequired

from typing_extensions import TypedDict

from videau.coach.decisions import (
    ACTION_FOR,
    CubeAction,
    CubeVerdict,
    Grade,
    PlayVerdict,
    Verdict,
    is_played_out,
)
from videau.coach.explanation import Explanation
from videau.coach.report import ACTION_NAMES, GRADE_NAMES, GRADE_SIGNS, choice_made
from videau.coach.wording import notation
from videau.locale import Translator
from videau.pages.shared.moves import ActionRequest
from videau.pages.shared.reasons import ReasonsView, question, reasons_view
from videau.pages.shared.scenes import PlayView, drawn_play
from videau.rules import Action, Game, Play


class ChoiceView(TypedDict):
    """A `shallow` play was searched less deep than the best. `chosen` marks the choice made."""

    name: str
    cells: list[str]
    play: PlayView | None
    best: bool
    rank: NotRequired[int]
    chosen: NotRequired[bool]
    shallow: NotRequired[bool]
    question: NotRequired[str]
    chances: NotRequired[str]


class RankingView(TypedDict):
    """`method` says how deep the engine looked."""

    headers: list[str]
    rows: list[ChoiceView]
    text: str
    method: str


class VerdictView(RankingView):
    """`gradeName` and `sign` are empty but for a mistake.

    Unless the `reasons` come with it, the page asks the `question` once it shows this verdict.
    """

    choice: str
    grade: str
    gradeName: str
    sign: str
    judgement: str
    question: str
    reasons: ReasonsView | None
    clue: str


def decision(request: ActionRequest, game: Game) -> Action:
    """The action to judge."""
    if request.verb == "roll":
        return ACTION_FOR[CubeAction.NO_DOUBLE]
    return request.choice(game, game.actor or game.turn)


def play_choice(_: Translator, game: Game, play: Play, cells: list[str], best: bool) -> ChoiceView:
    name = notation(_, play) or _("No move")
    return {"name": name, "cells": cells, "play": drawn_play(game.turn, play), "best": best}


def verdict_view(
    _: Translator,
    game: Game,
    verdict: Verdict,
    *,
    yours: bool,
    said: Explanation | None = None,
) -> VerdictView:
    grade = Grade.of(verdict.loss)
    if isinstance(verdict, CubeVerdict):
        headers, rows = [_("Cube action"), _("Equity")], _cube_rows(_, verdict)
    else:
        headers = [_("Ranked plays"), _("Equity"), _("Wins")]
        headers += [_("Gammons won, lost")] * game.rules.gammons
        rows = _play_rows(_, game, verdict)
    return {
        "choice": choice_made(_, game, verdict),
        "grade": grade.name.lower(),
        "gradeName": _(GRADE_NAMES[grade]) if grade else "",
        "sign": GRADE_SIGNS[grade],
        "judgement": _judgement(_, verdict, len(rows)),
        "question": question(game, verdict, yours=yours),
        "reasons": reasons_view(_, game, verdict, said, yours=yours) if said else None,
        "text": said.text if said else "",
        "clue": said.clue if said else "",
        "headers": headers,
        "rows": rows,
        "method": _method(_, verdict),
    }


def _method(_: Translator, verdict: Verdict) -> str:
    options, depth = () if isinstance(verdict, CubeVerdict) else verdict.options, verdict.depth
    uneven = any(option.depth < depth for option in options)
    if is_played_out(verdict):
        said = _("Looked {depth} rolls ahead, by short rollouts.", depth=depth)
        return said + " " + _("The plays in italics were only searched.") if uneven else said
    if uneven:
        return _("Searched to depth {depth}; the plays in italics, less deep.", depth=depth)
    return "" if len(options) == 1 else _("Searched to depth {depth}.", depth=depth)


def _judgement(_: Translator, verdict: Verdict, choices: int) -> str:
    loss = _.number(verdict.loss)
    if grade := Grade.of(verdict.loss):
        return _("{grade}: it costs {loss}.", grade=_(GRADE_NAMES[grade]), loss=loss)
    if choices == 1:
        return _("There was no choice.")
    if verdict.loss < 0.0005:
        return _("The best choice.")
    return _("A good choice, within {loss} of the best.", loss=loss)


def _equity(_: Translator, equity: float, best: float, first: bool) -> str:
    """The best in full, and the others by what they lose."""
    return _.number(equity, signed=True) if first else f"({_.number(equity - best)})"


def _play_rows(_: Translator, game: Game, verdict: PlayVerdict) -> list[ChoiceView]:
    rows, best = [], verdict.options[0]
    for place, option in enumerate(verdict.options):
        play, chances = game.position.play_to(option.result, game.dice or ()), option.chances
        gammons = f"{_.number(100 * chances.win_gammon, 1)} · {_.percent(chances.lose_gammon)}"
        cells = [_equity(_, option.equity, best.equity, place == 0), _.percent(chances.win)]
        row = play_choice(_, game, play, cells + [gammons] * game.rules.gammons, place == 0)
        row["rank"], row["chosen"] = option.rank, place == verdict.chosen
        row["shallow"] = option.depth < best.depth
        rows.append(row)
    return rows


def _cube_rows(_: Translator, verdict: CubeVerdict) -> list[ChoiceView]:
    ranked = sorted(verdict.equities.items(), key=lambda item: -item[1])
    return [
        {
            "rank": rank,
            "name": _(ACTION_NAMES[action]),
            "cells": [_equity(_, equity, ranked[0][1], rank == 1)],
            "play": None,
            "best": rank == 1,
            "chosen": action is verdict.action,
        }
        for rank, (action, equity) in enumerate(ranked, 1)
    ]
