"""Every lesson played through: the rules accept each solution, and two engines agree with it."""

import re
from dataclasses import replace
from itertools import pairwise, product

import pytest

from benchmarks.engine.players import GnuBackgammon
from videau import Engine
from videau.coach.lessons import (
    ChoiceExercise,
    LessonAnswer,
    PlayExercise,
    Words,
    courses,
    lessons,
    reading,
)
from videau.formats import Situation
from videau.locale import translator
from videau.rules import BAR, Kind, MakePlay, Position, Side, VideauError

EN = translator("en")
EXERCISES = {exercise.id: exercise for course in courses() for exercise in course.exercises}
ROLLS = list(product(range(1, 7), repeat=2))
# An answer may lose this much, and anything closer to the best than CLOSE must be an answer.
FAIR, CLOSE = 0.08, 0.01
# With gammons, White would play on. GNU Backgammon has no classic rules to judge it by.
CLASSIC_ONLY = "first-game/cash"


def each(wanted=lambda exercise: True):
    chosen = {name: exercise for name, exercise in EXERCISES.items() if wanted(exercise)}
    return pytest.mark.parametrize("exercise", chosen.values(), ids=chosen)


def asks(*questions):
    return lambda exercise: getattr(exercise, "question", None) in questions


def is_strategic_play(exercise):
    return exercise.strategic and isinstance(exercise, PlayExercise)


def situations(exercise):
    """What is taught without naming a rule set must hold with gammons too."""
    situation = Situation.of(exercise.game)
    classic = situation.stakes.rules.kind is Kind.CLASSIC
    if not classic or exercise.id == CLASSIC_ONLY:
        return [situation]
    return [situation, situation.under("money")]


@pytest.fixture(scope="module")
def engine():
    return Engine(threads=1)


@pytest.fixture(scope="module")
def judge(gnubg):
    peer = GnuBackgammon()
    yield peer
    peer._requests.close()
    peer._process.wait(30)
    peer._replies.close()


def test_there_is_a_lesson_for_each_rule_and_sixty_exercises_on_playing_well():
    first, second = courses()
    assert [lesson.rule for lesson in first.lessons] == [*range(1, 13), None]
    assert len(second.exercises) >= 60
    assert len(EXERCISES) == len(first.exercises) + len(second.exercises)
    assert len(lessons()) == len(first.lessons) + len(second.lessons)


@each()
def test_the_solution_is_accepted(exercise):
    assert exercise.judge(EN, exercise.solution) == (True, exercise.done.en)
    if isinstance(exercise, PlayExercise):
        assert exercise.game.apply(MakePlay(exercise.solution.moves)).last_event.side is Side.WHITE
    if isinstance(exercise, ChoiceExercise):
        exercise.game.apply_all(exercise.then)
        wrong = [exercise.judge(EN, LessonAnswer(option=key)).right for key in exercise.options]
        assert wrong.count(False) == len(exercise.options) - 1 > 0


@each(is_strategic_play)
def test_every_other_play_is_refused_with_a_reason(exercise):
    others = [play for play in exercise.game.plays() if play not in exercise.plays]
    assert others
    for play in others[:8]:
        verdict = exercise.judge(EN, LessonAnswer([(move.start, move.end) for move in play.moves]))
        assert not verdict.right
        assert verdict.text.endswith(exercise.hint.en)


@each(is_strategic_play)
def test_the_engine_agrees_with_the_play(exercise, engine):
    for at in situations(exercise):
        ranked = engine.rank(at.position, at.dice, at.stakes, depth=2)
        losses = {each.play: ranked[0].equity - each.equity for each in ranked}
        assert {play for play, loss in losses.items() if loss < CLOSE} <= set(exercise.plays)
        assert max(losses[play] for play in exercise.plays) < FAIR


@each(asks("double", "take"))
def test_the_engine_agrees_with_the_cube_action(exercise, engine):
    for at in situations(exercise):
        cube = engine.cube(at.position, at.stakes, depth=2)
        doubling = "double" if cube.double else "roll"
        assert exercise.right in (doubling, "take" if cube.accept else "pass")
        if exercise.then[1:]:
            assert type(exercise.then[1]).__name__ == ("Take" if cube.accept else "Pass")


@each(is_strategic_play)
def test_gnu_backgammon_agrees_with_the_play(exercise, judge):
    (board,), _seconds = judge.plays(situations(exercise)[-1:], 2, True)
    assert board in [play.result.board for play in exercise.plays]


@each(lambda exercise: asks("double", "take")(exercise) and exercise.id != CLASSIC_ONLY)
def test_gnu_backgammon_agrees_with_the_cube_action(exercise, judge):
    at = situations(exercise)[-1]
    ((double, accept),), _seconds = judge.cubes([replace(at, doubled=False)], 2)
    assert exercise.right in ("double" if double else "roll", "take" if accept else "pass")


@each(asks("shots", "entries", "pips"))
def test_a_count_is_what_brute_force_finds(exercise):
    white = exercise.game.position
    counts = {
        "shots": sum(
            any(play.result.opponent[BAR] for play in white.flipped().plays(roll)) for roll in ROLLS
        ),
        "entries": sum(bool(white.plays(roll)) for roll in ROLLS),
        "pips": white.pip_counts[0],
    }
    assert int(exercise.right) == counts[exercise.question]


@pytest.mark.parametrize(
    ("name", "winning"),
    [
        ("cube/offer", 25),
        ("doubling/last-roll", 19),
        ("doubling/last-roll-underdog", 10),
        ("taking/one-in-four", 36 - 11),
        ("taking/too-few", 36 - 7),
    ],
)
def test_the_last_roll_wins_as_often_as_the_text_says(name, winning):
    position = EXERCISES[name].game.position
    assert sum(any(p.result.is_over for p in position.plays(roll)) for roll in ROLLS) == winning


def test_the_first_game_is_one_game_from_the_opening_roll_to_a_win():
    turns = lessons()["first-game"].exercises
    for earlier, later in pairwise(turns):
        assert later.game.actions[: len(earlier.game.actions)] == earlier.game.actions
    assert turns[0].game.position == Position.start()
    assert turns[-1].game.apply_all(turns[-1].then).result.winner is Side.WHITE


def test_both_languages_give_the_same_figures_and_french_has_its_spaces():
    holders = [*courses(), *lessons().values(), *EXERCISES.values()]
    texts = [value for each in holders for value in vars(each).values() if isinstance(value, Words)]
    careless = re.compile(r"(?<!\u202f)[?!;:%»]|«(?!\u202f)|'")
    assert [text.fr for text in texts if not text.fr or careless.search(text.fr)] == []

    def figures(text):
        return set(re.findall(r"\d\d+", text))

    assert [text.en for text in texts if not figures(text.en) <= figures(text.fr)] == []


def test_a_wrong_tap_is_named():
    home, setup = EXERCISES["board/home"], EXERCISES["setting-up/place"]
    assert home.judge(EN, LessonAnswer(places=[7])).text.startswith("That is point 7. Your home")
    assert home.judge(EN, LessonAnswer(places=[BAR])).text.startswith("That is the bar.")
    assert setup.judge(EN, LessonAnswer(places=[24] * 3)) == (False, "Point 24 has its 2 checkers.")
    assert not setup.judge(EN, LessonAnswer(places=[24, 24, 13])).right
    with pytest.raises(VideauError, match="Choose one point"):
        home.judge(EN, LessonAnswer())


def test_a_wrong_play_is_told_what_it_leaves():
    text = EXERCISES["opening-rolls/3-1"].judge(EN, LessonAnswer([(24, 21), (8, 7)])).text
    assert "17 rolls of 36" in text


@pytest.mark.parametrize(
    ("change", "cause"), [({"answers": ["24/19 8/5"]}, "closed"), ({"dcie": "31"}, "dcie")]
)
def test_a_faulty_lesson_is_refused_by_name(change, cause):
    table = reading.read_table("first-steps", "moving")
    table["exercise"][0] |= change
    with pytest.raises(ValueError, match=f"(?s){cause}.*moving, exercise two-checkers"):
        reading._lesson("moving", table, reading.read_table("courses"))
