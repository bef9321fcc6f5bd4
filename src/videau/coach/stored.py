"""A review as plain JSON values, and back."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from videau.coach.decisions import CubeAction, CubeVerdict, Option, PlayVerdict, Verdict
from videau.coach.review import GameReview, Luck, Split, Step
from videau.engine import Chances, CubeDecision
from videau.rules import Position, Side

FORMAT = 2
"""Raise it when this form or the engine changes much: older reviews are then made again."""


def to_json(review: GameReview) -> dict[str, Any]:
    steps = [[s.number, s.side, _written(s.verdict), s.cost] for s in review.steps]
    return {"steps": steps, "rolls": review.rolls, "split": review.split}


def from_json(data: dict[str, Any]) -> GameReview:
    return GameReview(
        tuple(
            Step(n, Side(side), _read(verdict), cost) for n, side, verdict, cost in data["steps"]
        ),
        tuple(Luck(number, Side(side), equity) for number, side, equity in data["rolls"]),
        data["split"] and Split(*data["split"]),
    )


def _written(verdict: Verdict) -> dict[str, Any]:
    if isinstance(verdict, CubeVerdict):
        return asdict(verdict)
    options = [[option.result.board, *option[1:]] for option in verdict.options]
    return {"options": options, "chosen": verdict.chosen, "counted": verdict.counted}


def _read(data: dict[str, Any]) -> Verdict:
    if cube := data.get("cube"):
        decision = CubeDecision(**cube | {"chances": Chances(*cube["chances"])})
        return CubeVerdict(decision, CubeAction(data["action"]), data["depth"])
    options = tuple(
        Option(Position.from_board(board), equity, Chances(*chances), depth, rank)
        for board, equity, chances, depth, rank in data["options"]
    )
    return PlayVerdict(options, data["chosen"], data["counted"])
