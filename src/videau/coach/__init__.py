"""The coach: reviews of matches and of single decisions, with their explanations."""

from videau.coach.decisions import Grade
from videau.coach.explanation import Argument, Explanation, ReasonKind
from videau.coach.review import Split, Totals
from videau.coach.reviewed import (
    Alternative,
    Decision,
    MatchReview,
    ReviewedGame,
    review_decision,
    review_match,
)
from videau.records import Theme

__all__ = [
    "Alternative",
    "Argument",
    "Decision",
    "Explanation",
    "Grade",
    "MatchReview",
    "ReasonKind",
    "ReviewedGame",
    "Split",
    "Theme",
    "Totals",
    "review_decision",
    "review_match",
]
