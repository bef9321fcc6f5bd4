"""Following the courses: trying their exercises, and what each visitor has solved."""

from videau.app import work
from videau.app.errors import NotFoundError
from videau.coach.lessons import Exercise, Feedback, Lesson, LessonAnswer, lessons
from videau.locale import Translator
from videau.store import Store
from videau.store.lessons import note_solved, solved


def find_lesson(name: str) -> Lesson:
    if name not in lessons():
        raise NotFoundError
    return lessons()[name]


def find_exercise(lesson: str, name: str) -> Exercise:
    for exercise in find_lesson(lesson).exercises:
        if exercise.id == f"{lesson}/{name}":
            return exercise
    raise NotFoundError


class Lessons:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def solved(self, visitor: str) -> set[str]:
        return await work.blocking(solved, self._store, visitor)

    async def answer(
        self, _: Translator, visitor: str, exercise: Exercise, answer: LessonAnswer
    ) -> Feedback:
        feedback = exercise.judge(_, answer)
        if feedback.right:
            await work.blocking(note_solved, self._store, visitor, exercise.id)
        return feedback
