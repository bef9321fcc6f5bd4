"""Reads the lesson files. Positions and plays go through the rules, so none can be illegal."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from videau.coach.lessons.exercises import (
    ChoiceExercise,
    Course,
    Exercise,
    Lesson,
    PlayExercise,
    PointExercise,
    SetupExercise,
    Words,
)
from videau.rules import (
    BAR,
    OFF,
    Game,
    MakePlay,
    Owner,
    Play,
    Position,
    Roll,
    Rules,
    Side,
    Stakes,
    action_from_json,
)

Table = dict[str, Any]

_CUBE_OPTIONS = {"double": ("roll", "double"), "take": ("pass", "take")}
_GOALS: dict[str, Callable[[Play], bool]] = {
    "any": lambda play: True,
    "hit": lambda play: any(move.hit for move in play.moves),
    "bear off": lambda play: any(move.end == OFF for move in play.moves),
}


def read_table(*path: str) -> Table:
    source = files(__package__).joinpath("/".join(("data", *path)) + ".toml")
    return tomllib.loads(source.read_text("utf-8"))


@cache
def courses() -> tuple[Course, ...]:
    index = read_table("courses")
    return tuple(
        Course(
            course["id"],
            Words(**course["title"]),
            Words(**course["summary"]),
            tuple(
                _lesson(name, read_table(course["id"], name), index) for name in course["lessons"]
            ),
        )
        for course in index["course"]
    )


@cache
def lessons() -> dict[str, Lesson]:
    """Every lesson by its id, in the order in which they are taught."""
    return {lesson.id: lesson for course in courses() for lesson in course.lessons}


def _lesson(name: str, table: Table, index: Table) -> Lesson:
    exercises: list[Exercise] = []
    for entry in table["exercise"]:
        try:
            exercises.append(_exercise(name, dict(entry), exercises, index))
        except (ValueError, KeyError, TypeError) as error:
            error.add_note(f"in the lesson {name}, exercise {entry.get('id')}")
            raise
    return Lesson(name, Words(**table["title"]), table.get("rule"), tuple(exercises))


def _exercise(lesson: str, entry: Table, earlier: list[Exercise], index: Table) -> Exercise:
    """Takes each key out of `entry` as it reads it, so that a misspelt one is left over."""
    kind, reply = entry.pop("kind"), None
    strategic = kind in _CUBE_OPTIONS or (kind == "play" and "ask" not in entry)
    if "reply" in entry:
        dice, _space, play = entry.pop("reply").partition(" ")
        before = earlier[-1].game.apply(MakePlay(earlier[-1].solution.moves))
        game = before.roll(*Roll.of(dice)).play(play)
        reply = game.last_event
    else:
        game = _game(entry, black_doubles=kind == "take")
    if "dice" in entry:
        game = game.roll(*Roll.of(entry.pop("dice")))
    common: Table = {
        "id": f"{lesson}/{entry.pop('id')}",
        "game": game,
        "reply": reply,
        "strategic": strategic,
        "ask": Words(**(entry.pop("ask", None) or index["ask"][kind])),
        "lit": tuple(entry.pop("lit", ())),
        "arrows": tuple(map(tuple, entry.pop("arrows", ()))),
        "shows_trays": entry.pop("trays", True),
        "shows_pips": entry.pop("pips", False),
        **{part: Words(**entry.pop(part)) for part in ("teach", "hint", "done")},
    }
    exercise: Exercise
    if kind == "play":
        exercise = PlayExercise(**common, plays=_plays(game, entry), rolls=entry.pop("roll", False))
    elif kind == "point":
        exercise = PointExercise(**common, points=tuple(entry.pop("answers")))
    elif kind == "setup":
        exercise = SetupExercise(**common)
    else:
        keys = _CUBE_OPTIONS.get(kind) or map(str, entry.pop("options"))
        exercise = ChoiceExercise(
            **common,
            question=kind,
            options={k: Words(k, k) if k.isdigit() else Words(**index["option"][k]) for k in keys},
            right=str(entry.pop("answer")),
            then=tuple(action_from_json({"type": name}) for name in entry.pop("then", ())),
        )
    if entry:
        raise ValueError(f"unknown keys: {', '.join(entry)}")
    return exercise


def _game(entry: Table, *, black_doubles: bool) -> Game:
    if entry.pop("opening", False):
        return Game.new()
    position = Position.start()
    if "white" in entry:
        black = {BAR - at if at < BAR else BAR: n for at, n in _stacks(entry.pop("black")).items()}
        position = Position.from_points(_stacks(entry.pop("white")), black)
    rules = Rules.from_json({"kind": entry.pop("rules", "classic"), "length": entry.pop("to", 0)})
    cube = entry.pop("cube", 1)
    owner = Owner.MOVER if cube > 1 else Owner.CENTRED
    stakes = Stakes(rules, cube, owner, entry.pop("score", (0, 0)), entry.pop("crawford", False))
    if black_doubles:
        return Game.from_position(position.flipped(), stakes.flipped(), turn=Side.BLACK).double()
    return Game.from_position(position, stakes)


def _stacks(text: str) -> dict[int, int]:
    """`bar 13:5` is one checker on the bar and five on the point that White calls 13."""
    stacks = (each.partition(":") for each in text.split())
    return {BAR if at == "bar" else int(at): int(count or 1) for at, _colon, count in stacks}


def _plays(game: Game, entry: Table) -> tuple[Play, ...]:
    """The plays listed, then any others that reach the goal."""
    listed = [game.parse_play(text) for text in entry.pop("answers")]
    goal = entry.pop("goal", None)
    return tuple(dict.fromkeys([*listed, *(filter(_GOALS[goal], game.plays()) if goal else ())]))
