from urllib.parse import urlencode

from fastapi import APIRouter, Response
from pydantic import Field

from videau.app.allowance import Effort
from videau.app.lessons import find_exercise, find_lesson
from videau.coach.lessons import Lesson, LessonAnswer, courses
from videau.coach.lessons.subjects import SUBJECTS
from videau.formats import Situation
from videau.pages.learn.view import FeedbackView, exercise_view, own_position_view
from videau.pages.shared.context import Language, Render, TheApp, ThisAllowance, Visitor
from videau.pages.shared.errors import RefusalView
from videau.pages.shared.moves import Place, Tried, WithMoves, why_refused
from videau.pages.shared.play_link import play_link
from videau.pages.shared.quotas import costs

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
    return render(
        "learn/lesson.html",
        **_place(lesson),
        has_positions=lesson.id in SUBJECTS,
        exercises=[exercise_view(_, each, solved=each.id in done) for each in lesson.exercises],
    )


@router.get("/learn/{name}/yours", dependencies=costs(Effort.GLANCE))
async def own_positions_page(
    name: str, render: Render, app: TheApp, visitor: Visitor, allowance: ThisAllowance, _: Language
) -> Response:
    lesson = find_lesson(name)
    found, pending = await app.path.own_positions(visitor, allowance, lesson)
    example = lesson.to_play_out
    return render(
        "learn/yours.html",
        **_place(lesson),
        pending=pending,
        positions=[own_position_view(_, each) for each in found],
        drills="/drills/set?" + urlencode([("key", each.key) for each in found]),
        example=exercise_view(_, example, solved=False),
        play_out=play_link(Situation.of(example.game)),
    )


def _place(lesson: Lesson) -> dict[str, object]:
    course = next(each for each in courses() if lesson in each.lessons)
    number = course.lessons.index(lesson) + 1
    following = next(iter(course.lessons[number:]), None)
    return {"lesson": lesson, "course": course, "number": number, "following": following}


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
