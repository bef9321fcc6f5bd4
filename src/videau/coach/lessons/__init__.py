"""The courses of the Learn pages. Each lesson is a TOML file in `data`; see docs/learning.md."""

from videau.coach.lessons.exercises import (
    Answer,
    ChoiceExercise,
    Course,
    Exercise,
    Lesson,
    PlayExercise,
    PointExercise,
    SetupExercise,
    Verdict,
    Words,
)
from videau.coach.lessons.reading import courses, lessons

__all__ = [
    "Answer",
    "ChoiceExercise",
    "Course",
    "Exercise",
    "Lesson",
    "PlayExercise",
    "PointExercise",
    "SetupExercise",
    "Verdict",
    "Words",
    "courses",
    "lessons",
]
