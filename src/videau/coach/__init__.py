"""Explanations, reviews and drills. Private to the app and its commands; see docs/coach.md."""

from videau.coach.cube import explain_cube
from videau.coach.explain import Explanation, explain_play

__all__ = ["Explanation", "explain_cube", "explain_play"]
