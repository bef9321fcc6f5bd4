"""The next step, and a lesson's own positions."""

from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from app.table.stand_ins import ScriptedDice
from app.test_journey import play_bungled
from coach.games import CoachedComputer

from videau.app.allowance import UNLIMITED
from videau.app.path import DrillsStep, GoOverStep, LessonStep, PlayStep, RulesStep, next_step
from videau.app.root import App
from videau.app.table import Tables
from videau.coach.lessons import courses, lessons
from videau.records import Theme
from videau.rules import Phase, Take
from videau.store.lessons import add_solved
from videau.store.schema import mistakes, performances

pytestmark = pytest.mark.anyio


def solve(store, *names, at=None):
    exercises = [exercise.id for name in names for exercise in lessons()[name].exercises]
    add_solved(store, "ann", dict.fromkeys(exercises, at or datetime.now(UTC)))


@pytest.fixture
def app(store):
    dice = ScriptedDice()
    dice.script = [(6, 1), (6, 5), (4, 3)]
    return App(Tables(store, CoachedComputer(), dice))


@pytest.fixture
async def reviewed(app):
    """Ann has misplayed an opening 6-1, and passed a take."""
    record = await play_bungled(app, "ann")
    await app.reviews.game("ann", record, 1)
    return record


async def test_a_newcomer_is_led_through_the_rules_to_a_game(app, store):
    assert await app.path.next_step("ann", 1) == RulesStep(lessons()["goal"], begun=False)
    solve(store, "goal")
    assert await app.path.next_step("ann", 1) == RulesStep(lessons()["board"], begun=True)
    solve(store, *(lesson.id for lesson in courses()[0].lessons))
    assert await app.path.next_step("ann", 1) == PlayStep(1)


async def test_someone_who_began_with_the_second_course_is_not_sent_to_the_rules(app, store):
    solve(store, "opening-rolls")
    assert await app.path.next_step("ann", 1) == LessonStep(lessons()["opening-splits"])


async def test_a_match_that_has_ended_is_first_gone_over(app, store):
    record = await play_bungled(app, "ann")
    store.write(sa.text("UPDATE matches SET finished = TRUE"))
    assert await app.path.next_step("ann", 1) == GoOverStep(record.id)
    await app.reviews.game("ann", record, 1)
    assert isinstance(await app.path.next_step("ann", 1), LessonStep)


async def test_a_game_leads_to_a_lesson_then_drills_then_another_game(app, store, reviewed):
    step = await app.path.next_step("ann", 1)
    assert (step.lesson.id, step.theme, step.costliest) == ("taking", Theme.TAKING, True)
    assert isinstance(await app.path.next_step("eve", 1), RulesStep)

    solve(store, "taking")
    assert await app.path.next_step("ann", 1) == DrillsStep(2)
    for _ in range(2):
        drill, *_rest = await app.drills.next("ann", UNLIMITED)
        answer = Take() if drill.game.dice is None else drill.action
        await app.drills.answer("ann", drill, answer)
    assert await app.path.next_step("ann", 1) == PlayStep(1)
    assert next_step(store, "ann", 1, datetime.now(UTC) + timedelta(hours=1)) == DrillsStep(1)


async def test_a_beginner_who_tried_a_game_is_led_back_to_the_rules(app, store, reviewed):
    solve(store, "goal")
    assert await app.path.next_step("ann", 1) == RulesStep(lessons()["board"], begun=True)
    solve(store, *(lesson.id for lesson in courses()[0].lessons))
    assert (await app.path.next_step("ann", 1)).lesson.id == "taking"


async def test_lessons_finished_before_the_game_are_passed_over(app, store, reviewed):
    solve(store, "taking", "race-cube", at=datetime.now(UTC) - timedelta(days=1))
    step = await app.path.next_step("ann", 1)
    assert (step.lesson.id, step.theme, step.costliest) == ("making-points", Theme.OPENING, False)
    assert 0 < step.share < 0.5


@pytest.mark.parametrize(
    ("pr", "helped", "level"), [(30, False, None), (20, False, 2), (6, False, 4), (6, True, None)]
)
async def test_a_higher_level_is_earned_by_unaided_play(app, store, reviewed, pr, helped, level):
    store.write(sa.text("UPDATE seats SET level = 1 WHERE level IS NOT NULL"))
    store.write(performances.delete())
    for game in (1, 2, 3):
        figures = {"decisions": 25, "loss": pr / 20, "themes": {"race": [25, pr / 20]}}
        place = {"match_id": reviewed.id, "side": 0, "game": game, "played": datetime.now(UTC)}
        store.write(performances.insert().values(**place, **figures, helped=helped))
    step = await app.path.next_step("ann", 1)
    if level is None:
        assert step.lesson.id == "race"
    else:
        assert (step.level, step.earned.pr, step.earned.games) == (level, pytest.approx(pr), 3)
        assert isinstance(await app.path.next_step("ann", level), LessonStep)


@pytest.mark.parametrize(("games", "lesson"), [(2, "making-points"), (3, "back-games")])
async def test_an_advanced_lesson_waits_for_a_few_games(app, store, reviewed, games, lesson):
    store.write(performances.delete())
    themes = {Theme.BACK_GAME.value: [2, 0.8], Theme.OPENING.value: [4, 0.4]}
    for game in range(1, games + 1):
        figures = {"decisions": 6, "loss": 1.2, "themes": themes, "helped": False}
        place = {"match_id": reviewed.id, "side": 0, "game": game, "played": datetime.now(UTC)}
        store.write(performances.insert().values(**place, **figures))
    assert (await app.path.next_step("ann", 1)).lesson.id == lesson


async def test_a_lesson_ends_with_the_players_own_mistakes_of_its_kind(app, store, reviewed):
    async def own(name, visitor="ann"):
        return (await app.path.own_positions(visitor, UNLIMITED, lessons()[name]))[0]

    (passed,), (opened,) = await own("taking"), await own("opening-rolls")
    assert (passed.game.phase, str(opened.game.dice)) == (Phase.DOUBLED, "6-1")
    assert await own("making-points") == [opened]
    assert (await app.drills.get("ann", opened.key)).game == opened.game
    assert await own("opening-aces") == await own("timing") == await own("taking", "eve") == []

    store.write(mistakes.update().filter_by(key=passed.key).values(xgid="XGID=torn"))
    assert (await own("taking"), await own("opening-rolls")) == ([], [opened])
