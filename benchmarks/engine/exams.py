"""The two exams in ../shared/positions, and how answers to them are marked."""

import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from videau.formats import Situation, parse_id

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "positions"


@dataclass(frozen=True)
class Exam:
    situations: list[Situation]
    labels: list[dict]

    def every(self, step: int) -> "Exam":
        return replace(self, situations=self.situations[::step], labels=self.labels[::step])


@cache
def read(name: str) -> Exam:
    path = FOLDER / f"{name}-exam.jsonl"
    if not path.exists():
        raise SystemExit(f"the exams are not in {FOLDER}")
    labels = [json.loads(line) for line in path.read_text().splitlines()]
    return Exam([parse_id(label["xgid"]) for label in labels], labels)


def checker_marks(exam: Exam, boards: list[str]) -> np.ndarray:
    """One mark for each position; their mean is the PR."""
    return 500 * np.array(
        [label["loss"][board] for label, board in zip(exam.labels, boards, strict=True)]
    )


def cube_marks(exam: Exam, actions: list[tuple[bool, bool]]) -> np.ndarray:
    """The same for (double, take) answers. Each position is two decisions."""
    marks = []
    for label, (double, take) in zip(exam.labels, actions, strict=True):
        doubled = min(label["take"], label["pass"])
        doubler = max(doubled, label["no_double"]) - (doubled if double else label["no_double"])
        taker = label["take" if take else "pass"] - doubled
        marks.append(250 * (doubler + taker))
    return np.array(marks)


def with_interval(marks: np.ndarray) -> str:
    """A mean with its 95% interval."""
    return f"{marks.mean():+.2f} ± {1.96 * marks.std(ddof=1) / len(marks) ** 0.5:.2f}"
