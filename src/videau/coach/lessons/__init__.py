"""The courses of the Learn pages, as TOML files in `data`. See docs/writing-lessons.md."""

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
from videau.coach.lessons.glossary import Term, glossary
from videau.coach.lessons.reading import courses, lessons
from videau.coach.lessons.teaching import lesson_for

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
    "Term",
    "Words",
    "courses",
    "glossary",
    "lesson_for",
    "lessons",
]
