"""The 36 rolls as a grid, each graded by how it turns out for the side that decides."""

from bisect import bisect

from typing_extensions import TypedDict

from videau.coach.decisions import CubeVerdict, Verdict
from videau.coach.facts import ways
from videau.coach.reasons.case import LOSES_MARKET
from videau.coach.reasons.voice import Voice
from videau.coach.replies import Outcome
from videau.coach.wording import notation
from videau.locale import N_, Translator
from videau.rules import Game
from videau.rules.display import called

_BANDS = (-0.3, -0.1, 0.1, 0.3)  # of equity, from the first grid's mean
_GRADES = {
    "−−": N_("much worse"),
    "−": N_("worse"),
    "=": N_("average"),
    "+": N_("better"),
    "++": N_("much better"),
}


class RollCell(TypedDict):
    """`grade` is an index in the legend. A `starred` roll hits, or loses the market."""

    dice: str
    grade: int
    starred: bool
    detail: str


class RollGrid(TypedDict):
    """The cells go row by row, from 1-1 to 6-6."""

    name: str
    cells: list[RollCell]
    tally: str


class RollGrade(TypedDict):
    sign: str
    name: str


class RepliesView(TypedDict):
    """`telling` is the cell to start on: where the plays differ most, or the best roll."""

    title: str
    about: str
    grids: list[RollGrid]
    legend: list[RollGrade]
    telling: int


def replies_view(
    _: Translator, game: Game, verdict: Verdict, found: list[list[Outcome]], *, yours: bool
) -> RepliesView:
    voice, market = Voice(_, game.actor or game.turn, yours), False
    squares = [_square(each) for each in found]
    mean = sum(each.equity for each in squares[0]) / 36
    if isinstance(verdict, CubeVerdict):
        title, market = _("The next 36 rolls"), not verdict.answers
        names = [_("Without a double") if market else _("After a take")]
        stand_out = [abs(each.equity - mean) for each in squares[0]]
    else:
        title = _("The 36 replies")
        plays = (game.position.play_to(each.result, game.dice or ()) for each in verdict.compared)
        names = [_("After {play}", play=notation(_, play)) for play in plays]
        stand_out = [good.equity - bad.equity for good, bad in zip(*squares, strict=True)]
    if market:
        about = (
            N_("Each of your rolls, and how it turns out for you."),
            N_("Each of {player}’s rolls, and how it turns out."),
        )
    else:
        about = (
            N_("Each of {opponent}’s rolls, and how it turns out for you."),
            N_("Each of {opponent}’s rolls, and how it turns out for {player}."),
        )
    return {
        "title": title,
        "about": voice.say(*about),
        "grids": [
            {
                "name": name,
                "cells": [_cell(_, each, mean, market=market) for each in square],
                "tally": _tally(voice, rolls, market=market),
            }
            for name, square, rolls in zip(names, squares, found, strict=True)
        ],
        "legend": [{"sign": sign, "name": _(name)} for sign, name in _GRADES.items()],
        "telling": stand_out.index(max(stand_out)),
    }


def _square(outcomes: list[Outcome]) -> list[Outcome]:
    by_dice = {frozenset(each.roll): each for each in outcomes}
    return [by_dice[frozenset((one, other))] for one in range(1, 7) for other in range(1, 7)]


def _is_starred(outcome: Outcome, *, market: bool) -> bool:
    return (
        outcome.passes >= LOSES_MARKET if market else any(move.hit for move in outcome.play.moves)
    )


def _cell(_: Translator, outcome: Outcome, mean: float, *, market: bool) -> RollCell:
    play = notation(_, outcome.play) or _("No move")
    detail = _(
        "{play}; equity {equity}.", play=play, equity=_.number(outcome.equity, 2, signed=True)
    )
    if outcome.passes:
        detail += " " + _.ngettext(
            "It is then a pass after {count} reply of 36.",
            "It is then a pass after {count} replies of 36.",
            outcome.passes,
        )
    return {
        "dice": called(outcome.roll),
        "grade": bisect(_BANDS, outcome.equity - mean),
        "starred": _is_starred(outcome, market=market),
        "detail": detail,
    }


def _tally(voice: Voice, outcomes: list[Outcome], *, market: bool) -> str:
    count = sum(ways(each.roll) for each in outcomes if _is_starred(each, market=market))
    text = N_("* Loses the market: {count} of 36") if market else N_("* Hits: {count} of 36")
    return voice.say(text, count=count) if count else ""
