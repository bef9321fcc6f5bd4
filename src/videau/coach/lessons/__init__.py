"""The courses of the Learn pages. Each lesson is a TOML file in `data`; see docs/learning.md."""

from videau.coach.lessons.exercises import (
    ChoiceExercise,
    Course,
    Exercise,
    Feedback,
    Lesson,
    LessonAnswer,
    PlayExercise,
    PointExercise,
    SetupExercise,
    Words,
)
from videau.coach.lessons.reading import courses, lessons

__all__ = [
    "ChoiceExercise",
    "Course",
    "Exercise",
    "Feedback",
    "Lesson",
    "LessonAnswer",
    "PlayExercise",
    "PointExercise",
    "SetupExercise",
    "Words",
    "courses",
    "lessons",
]
