"""The Learn pages: the rule sheet, the courses, a lesson, and the verdict on each try."""

from __future__ import annotations

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response
from pydantic import BaseModel, Field

from videau.app import work
from videau.app.names import rules_name
from videau.app.narrator import Narrator
from videau.coach.lessons import (
    Answer,
    ChoiceExercise,
    Exercise,
    Lesson,
    PlayExercise,
    PointExercise,
    courses,
    lessons,
)
from videau.locale import Translator
from videau.pages.rules.rulebook import RULES
from videau.pages.shared import scenes
from videau.pages.shared.context import AllTables, Language, Render, Visitor
from videau.pages.shared.moves import Hop, Place, Tried, why_refused
from videau.pages.shared.scenes import Json
from videau.records import Seat
from videau.rules import Game, Side
from videau.store.lessons import note_solved, solved

router = APIRouter()


class Try(BaseModel):
    moves: list[Hop] = Field(default=[], max_length=4)
    places: list[Place] = Field(default=[], max_length=16)
    option: str = ""


def _lesson(name: str) -> Lesson:
    if name not in lessons():
        raise HTTPException(404)
    return lessons()[name]


def _exercise(lesson: str, name: str) -> Exercise:
    for exercise in _lesson(lesson).exercises:
        if exercise.id == f"{lesson}/{name}":
            return exercise
    raise HTTPException(404)


@router.get("/rules")
async def rules_page(render: Render) -> Response:
    teaching = {lesson.rule: name for name, lesson in lessons().items()}
    return render("rules/rules.html", rules=RULES, lessons=teaching)


@router.get("/learn")
async def courses_page(render: Render, tables: AllTables, visitor: Visitor) -> Response:
    done = await work.blocking(solved, tables.store, visitor)
    return render("learn/learn.html", courses=courses(), solved=done)


@router.get("/learn/{name}")
async def lesson_page(
    name: str, render: Render, tables: AllTables, visitor: Visitor, _: Language
) -> Response:
    lesson = _lesson(name)
    course = next(each for each in courses() if lesson in each.lessons)
    number = course.lessons.index(lesson) + 1
    done = await work.blocking(solved, tables.store, visitor)
    return render(
        "learn/lesson.html",
        lesson=lesson,
        course=course,
        number=number,
        following=next(iter(course.lessons[number:]), None),
        exercises=[_view(_, each) | {"solved": each.id in done} for each in lesson.exercises],
    )


@router.post("/api/learn/{lesson}/{name}")
async def answer(
    lesson: str, name: str, tried: Try, tables: AllTables, visitor: Visitor, _: Language
) -> Json:
    exercise = _exercise(lesson, name)
    moves = [(move.start, move.to) for move in tried.moves]
    verdict = exercise.judge(_, Answer(moves, tried.places, tried.option))
    if verdict.right:
        await work.blocking(note_solved, tables.store, visitor, exercise.id)
    return verdict._asdict()


@router.post("/api/learn/{lesson}/{name}/why")
async def why(lesson: str, name: str, tried: Tried, _: Language) -> Json:
    return why_refused(_, _exercise(lesson, name).game, tried)


def _scene(game: Game, *, with_cube: bool) -> Json:
    """Lessons speak of points by White's numbers, whoever is on roll."""
    scene = scenes.scene(game, Side.WHITE) | {"turn": "white"}
    return scene if with_cube else scene | {"cube": None}


def _view(_: Translator, exercise: Exercise) -> Json:
    """The shape is `Exercise` in `static/study/types.js`."""
    game, reply = exercise.game, exercise.reply
    cube = isinstance(exercise, ChoiceExercise) and exercise.question in ("double", "take")
    scene: Json = _scene(game, with_cube=cube) | {"lit": exercise.lit}
    if not exercise.shows_trays:
        scene["checkers"] = {side: (0, *counts[1:]) for side, counts in scene["checkers"].items()}
    if exercise.arrows:
        moves = [{"from": start, "to": end} for start, end in exercise.arrows]
        scene["arrows"] = {"side": "white", "moves": moves}
    whites = Game.from_position(game.position_for(Side.WHITE))
    view: Json = {
        "id": exercise.id,
        "kind": "setup",
        "teach": exercise.teach(_),
        "ask": exercise.ask(_),
        "facts": _facts(_, exercise),
        "position": Narrator(_, (Seat(), Seat()), None).position(whites),
        "scene": scene,
        "places": exercise.solution.places,
    }
    if reply is not None and reply.play is not None:
        scene["marks"] = scenes.drawn_play(reply.side, reply.play)
        view["before"] = _scene(reply.before, with_cube=cube)
    match exercise:
        case PlayExercise() if game.dice:
            view |= {
                "kind": "play",
                "rolls": exercise.rolls,
                "steps": scenes.legal_steps(game.position, game.dice),
                "moves": scenes.moves_of(exercise.plays[0].moves),
            }
        case PointExercise():
            view |= {"kind": "point", "places": exercise.points}
        case ChoiceExercise():
            view |= {
                "kind": "choice",
                "options": [(key, label(_)) for key, label in exercise.options.items()],
                "after": _scene(game.apply_all(exercise.then), with_cube=cube),
            }
    return view


def _facts(_: Translator, exercise: Exercise) -> list[str]:
    """What the answer depends on and the board does not show."""
    game, facts = exercise.game, []
    if game.rules.length:
        score = {"yours": game.score[0], "theirs": game.score[1]}
        match = rules_name(_, game.rules)
        facts.append(_("{match}: you {yours}, Black {theirs}.", match=match, **score))
    if exercise.shows_pips:
        yours, theirs = game.position_for(Side.WHITE).pip_counts
        facts.append(_("Pips: you {yours}, Black {theirs}.", yours=yours, theirs=theirs))
    return facts
