"""The engine's verdict on the analysis board, shaped as in `static/study/types.js`."""

from __future__ import annotations

import threading
from collections.abc import Sequence

from videau.coach import explain_cube, explain_play
from videau.coach.decisions import Option
from videau.coach.deeper import method, options_of, short_rollout
from videau.coach.wording import notation
from videau.engine import Candidate, Chances, CubeDecision, Engine, Estimate, Evaluation
from videau.formats import Situation
from videau.locale import Translator
from videau.pages.analysis.view import no_cube_decision
from videau.pages.shared import scenes
from videau.pages.shared.scenes import Json
from videau.rules import Position, Roll

PLAYS_SHOWN = 30
PLAYS_ROLLED_OUT = 4
SECONDS = 20


def verdict_view(
    _: Translator,
    engine: Engine,
    situation: Situation,
    depth: int,
    cancel: threading.Event,
    asked: Position | None = None,
) -> Json:
    """The ranked plays; before the roll, or when it is blocked, the cube and the chances.

    Only a play judged as deeply as the best has figures, and the one that reaches `asked` is.
    """
    position, stakes, dice = situation.position, situation.stakes, situation.dice
    if dice is None:
        return _cube_view(_, engine, situation, depth, cancel)
    ranked = engine.rank(position, dice, stakes, depth=depth, time_limit=SECONDS, cancel=cancel)
    if not ranked:
        after = engine.evaluate(
            position.flipped(), stakes.flipped(), depth=depth, time_limit=SECONDS, cancel=cancel
        )
        text = _("No legal move: the turn passes.")
        return {
            "rows": [],
            "text": text,
            "chances": _chances(_, situation, after.chances.flipped()),
        }
    reached = ranked[0].depth
    judged: list[Candidate | Option] = []
    others = []
    for each in ranked:
        if each.depth >= reached or each.result.is_over:
            judged.append(each)
        elif each.result == asked:
            reply = engine.evaluate(
                each.result.flipped(), stakes.flipped(), depth=reached, cancel=cancel
            )
            judged.append(Option(each.result, -reply.equity, reply.chances.flipped(), reached, 0))
        else:
            others.append(each)
    judged.sort(key=lambda each: -each.equity)
    rows = [
        _play_row(_, situation, dice, judged, each) | {"depth": reached}
        for place, each in enumerate(judged)
        if place < PLAYS_SHOWN or each.result == asked
    ]
    rows += [
        {"name": notation(_, each.play), "moves": scenes.moves_of(each.play.moves)}
        for each in others[: max(PLAYS_SHOWN - len(rows), 0)]
    ]
    text = _.ngettext("{count} legal play.", "{count} legal plays.", len(ranked))
    if len(ranked) > len(rows):
        text += " " + _("The best {count} are listed.", count=PLAYS_SHOWN)
    note = _("Pick a play that has no figures to have it judged too.") if others else ""
    return {"rows": rows, "text": text, "chances": "", "method": note}


def rollout_view(
    _: Translator, engine: Engine, situation: Situation, cancel: threading.Event
) -> Json:
    """The same from a short rollout of the best plays, or of the cube actions."""
    position, stakes, dice = situation.position, situation.stakes, situation.dice
    if situation.game().is_blocked:
        return verdict_view(_, engine, situation, 0, cancel)
    found, error = short_rollout(engine, position, dice, stakes, cancel, PLAYS_ROLLED_OUT)
    if dice is None:
        worth = found.estimates[0]
        view = _decision_view(_, situation, found.cube) or _worth_view(_, situation, worth)
    else:
        ranked = options_of(found)
        rows = [_play_row(_, situation, dice, ranked, each) for each in ranked]
        view = {"rows": rows, "text": "", "chances": ""}
    return view | {"method": method(_, error)}


def _play_row(
    _: Translator,
    situation: Situation,
    dice: Roll,
    ranked: Sequence[Candidate | Option],
    each: Candidate | Option,
) -> Json:
    best, play = ranked[0], situation.position.play_to(each.result, dice)
    rival = each if each is not best else next(iter(ranked[1:]), None)
    why = ""
    if rival is not None and best.equity - rival.equity >= 0.01:
        question = situation.position, dice, best, rival, situation.stakes
        why = explain_play(_, *question, yours=False).text
    return {
        "name": notation(_, play),
        "equity": _.number(each.equity, signed=True),
        "loss": "" if each is best else _.number(each.equity - best.equity, signed=True),
        "best": each is best,
        "moves": scenes.moves_of(play.moves),
        "chances": _chances(_, situation, each.chances),
        "why": why,
    }


def _cube_view(
    _: Translator, engine: Engine, situation: Situation, depth: int, cancel: threading.Event
) -> Json:
    position, stakes = situation.position, situation.stakes
    cube = engine.cube(position, stakes, depth=depth, time_limit=SECONDS, cancel=cancel)
    if view := _decision_view(_, situation, cube):
        return view
    worth = engine.evaluate(position, stakes, depth=depth, time_limit=SECONDS, cancel=cancel)
    return _worth_view(_, situation, worth)


def _worth_view(_: Translator, situation: Situation, worth: Evaluation | Estimate) -> Json:
    equity = _("Equity: {equity}.", equity=_.number(worth.equity, signed=True))
    text = f"{no_cube_decision(_, situation)} {equity}"
    return {"rows": [], "text": text, "chances": _chances(_, situation, worth.chances)}


def _decision_view(_: Translator, situation: Situation, cube: CubeDecision | None) -> Json | None:
    position, stakes = situation.position, situation.stakes
    if cube is None or (stakes.cube_is_dead and not situation.doubled):
        return None
    outcomes = [
        (_("No double"), cube.no_double, not cube.double),
        (_("Double, take"), cube.take, cube.double and cube.accept),
        (_("Double, pass"), cube.pass_, cube.double and not cube.accept),
    ]
    right = next(equity for _name, equity, best in outcomes if best)
    rows = [
        {
            "name": name,
            "equity": _.number(equity, signed=True),
            "loss": "" if best else _.number(equity - right, signed=True),
            "best": best,
        }
        for name, equity, best in outcomes
    ]
    why = explain_cube(_, position, cube, stakes, taker=situation.doubled, yours=False)
    return {"rows": rows, "text": why.text, "chances": _chances(_, situation, cube.chances)}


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
