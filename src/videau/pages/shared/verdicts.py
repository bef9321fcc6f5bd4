"""A judged decision as pages show it. The shape is `Verdict` in `static/coach/verdict.js`."""

from __future__ import annotations

from videau.coach.decisions import CubeVerdict, Grade, PlayVerdict, Verdict, explain
from videau.coach.report import ACTION_NAMES, GRADE_NAMES, GRADE_SIGNS, choice_made
from videau.coach.wording import notation
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.scenes import Json
from videau.rules import Game


def verdict_view(_: Translator, game: Game, verdict: Verdict, *, yours: bool) -> Json:
    grade, said = Grade.of(verdict.loss), explain(_, game, verdict, yours=yours)
    if isinstance(verdict, CubeVerdict):
        headers, rows = [_("Cube action"), _("Equity")], _cube_rows(_, verdict)
    else:
        headers = [_("Ranked plays"), _("Equity"), _("Wins"), _("Gammons won, lost")]
        rows = _play_rows(_, game, verdict)
        if not game.stakes.rules.gammons:
            headers, rows = headers[:-1], [row | {"cells": row["cells"][:-1]} for row in rows]
    return {
        "choice": choice_made(_, game, verdict),
        "grade": grade.name.lower(),
        "gradeName": _(GRADE_NAMES[grade]) if grade else "",
        "sign": GRADE_SIGNS[grade],
        "judgement": _judgement(_, verdict, len(rows)),
        "better": _("Better:") if grade and isinstance(verdict, PlayVerdict) else "",
        "text": said.text if said else "",
        "figures": said.figures if said else "",
        "clue": said.clue if said else "",
        "headers": headers,
        "rows": rows,
        "method": _method(_, verdict),
    }


def _method(_: Translator, verdict: Verdict) -> str:
    if isinstance(verdict, CubeVerdict):
        return _("Searched to depth {depth}.", depth=verdict.depth)
    depth = verdict.options[0].depth
    if any(option.depth < depth for option in verdict.options):
        return _("Searched to depth {depth}; the plays in italics, less deep.", depth=depth)
    return _("Searched to depth {depth}.", depth=depth) if len(verdict.options) > 1 else ""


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


def _play_rows(_: Translator, game: Game, verdict: PlayVerdict) -> list[Json]:
    rows = []
    for place, option in enumerate(verdict.options):
        play, chances = game.position.play_to(option.result, game.dice or ()), option.chances
        gammons = "\u00a0· ".join(map(_.percent, (chances.win_gammon, chances.lose_gammon)))
        equity = _equity(_, option.equity, verdict.options[0].equity, place == 0)
        rows.append(
            {
                "rank": option.rank,
                "name": notation(_, play) or _("No move"),
                "cells": [equity, _.percent(chances.win), gammons],
                "play": scenes.drawn_play(game.turn, play),
                "chosen": place == verdict.chosen,
                "shallow": option.depth < verdict.options[0].depth,
            }
        )
    return rows


def _cube_rows(_: Translator, verdict: CubeVerdict) -> list[Json]:
    ranked = sorted(verdict.equities.items(), key=lambda item: -item[1])
    return [
        {
            "rank": rank,
            "name": _(ACTION_NAMES[action]),
            "cells": [_equity(_, equity, ranked[0][1], rank == 1)],
            "play": None,
            "chosen": action is verdict.action,
            "shallow": False,
        }
        for rank, (action, equity) in enumerate(ranked, 1)
    ]
