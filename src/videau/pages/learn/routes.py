from fastapi import APIRouter, Response
from pydantic import Field

from videau.app.lessons import find_exercise, find_lesson
from videau.coach.lessons import LessonAnswer, courses
from videau.pages.learn.view import FeedbackView, exercise_view
from videau.pages.shared.context import Language, Render, TheApp, Visitor
from videau.pages.shared.errors import RefusalView
from videau.pages.shared.moves import Place, Tried, WithMoves, why_refused

router = APIRouter()


class LessonTry(WithMoves):
    places: list[Place] = Field(default=[], max_length=16)
    option: str = ""


@router.get("/learn")
async def courses_page(render: Render, app: TheApp, visitor: Visitor) -> Response:
    return render("learn/learn.html", courses=courses(), solved=await app.lessons.solved(visitor))


@router.get("/learn/{name}")
async def lesson_page(
    name: str, render: Render, app: TheApp, visitor: Visitor, _: Language
) -> Response:
    lesson, done = find_lesson(name), await app.lessons.solved(visitor)
    course = next(each for each in courses() if lesson in each.lessons)
    number = course.lessons.index(lesson) + 1
    return render(
        "learn/lesson.html",
        lesson=lesson,
        course=course,
        number=number,
        following=next(iter(course.lessons[number:]), None),
        exercises=[exercise_view(_, each, solved=each.id in done) for each in lesson.exercises],
    )


@router.post("/api/learn/{lesson}/{name}")
async def answer(
    lesson: str, name: str, tried: LessonTry, app: TheApp, visitor: Visitor, _: Language
) -> FeedbackView:
    given = LessonAnswer(tried.hops, tried.places, tried.option)
    right, text = await app.lessons.answer(_, visitor, find_exercise(lesson, name), given)
    return {"right": right, "text": text}


@router.post("/api/learn/{lesson}/{name}/why")
async def why(lesson: str, name: str, tried: Tried, _: Language) -> RefusalView:
    return why_refused(_, find_exercise(lesson, name).game, tried)
