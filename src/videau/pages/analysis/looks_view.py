"""Deeper looks and rollouts as `shared/templates/looks.html` shows them."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from videau.app.looks import LookState
from videau.coach import settled, stored
from videau.coach.looks import MOST_TRIALS
from videau.coach.settled import Figure, Standing
from videau.coach.wording import notation
from videau.formats import Situation
from videau.locale import Translator
from videau.pages.shared.scenes import MoveView, moves_of
from videau.rules import Play


class LegalPlayView(TypedDict):
    """`board` is the one that it leaves, by which it is asked for."""

    board: str
    name: str
    moves: list[MoveView]


class LegalPlays(TypedDict):
    plays: list[LegalPlayView]


class StandingView(TypedDict):
    """Each cell is a figure, and what goes under it."""

    name: str
    best: bool
    cells: list[tuple[str, str]]


class LookSettings(TypedDict):
    rollout: bool
    depth: int
    turns: int | None
    trials: int


class OnwardView(TypedDict):
    label: str
    trials: int


class LookView(TypedDict):
    """`onward` is how it can go on. An older net's is not `current`, and can only be redone."""

    name: str
    method: str
    settings: LookSettings
    boards: list[str]
    rows: list[StandingView]
    sentences: list[str]
    note: str
    running: bool
    share: float
    progress: str
    current: bool
    onward: OnwardView | None


class LooksView(TypedDict):
    looks: list[LookView]


def legal_plays(_: Translator, plays: Sequence[Play]) -> LegalPlays:
    return {
        "plays": [
            {"board": play.result.board, "name": notation(_, play), "moves": moves_of(play.moves)}
            for play in plays
        ]
    }


def looks_view(_: Translator, shown: Situation, states: Sequence[LookState]) -> LooksView:
    return {"looks": [_look_view(_, shown, state) for state in states]}


def _look_view(_: Translator, shown: Situation, state: LookState) -> LookView:
    look, (rollout, depth, turns) = state.look, state.look.method
    found, current = settled.conclusion(_, look, shown), look.net == stored.net()
    onward: OnwardView | None = None
    if not current:
        onward = {"label": _("Redo it with today’s net"), "trials": look.wanted}
    elif look.blocks_left():
        onward = {"label": _("Carry on"), "trials": look.wanted}
    elif rollout and look.wanted < MOST_TRIALS:
        trials = min(2 * look.wanted, MOST_TRIALS)
        onward = {"label": _("Extend to {trials} trials", trials=trials), "trials": trials}
    values = {"share": _.percent(look.share_done, 0), "trials": look.wanted}
    return {
        "name": look.name,
        "method": settled.method(_, look),
        "settings": {"rollout": rollout, "depth": depth, "turns": turns, "trials": look.wanted},
        "boards": [each.result for each in look.findings],
        "rows": [_row(_, each, shown.stakes.rules.gammons) for each in found.standings],
        "sentences": found.sentences,
        "note": _.explain(state.trouble) if state.trouble else settled.reservation(_, look),
        "running": state.running,
        "share": look.share_done,
        "progress": _("{share} of {trials} trials", **values) if rollout else _("Working…"),
        "current": current,
        "onward": onward,
    }


def _row(_: Translator, standing: Standing, gammons: bool) -> StandingView:
    name, equity, gap, chances = standing
    wins = "", ""
    if chances:
        both = "\u00a0· ".join(_.number(100 * it, 1) for it in (chances[1], chances[3]))
        wins = _.percent(chances.win), both * gammons
    cells = [_cell(_, equity) if equity else ("…", ""), _cell(_, gap) if gap else ("", ""), wins]
    return {"name": name, "best": bool(equity and not gap), "cells": cells}


def _cell(_: Translator, figure: Figure) -> tuple[str, str]:
    margin = "" if figure.margin is None else f"±\u00a0{_.number(figure.margin)}"
    return _.number(figure.value, signed=True), margin
