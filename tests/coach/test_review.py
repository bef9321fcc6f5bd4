"""Judging decisions and games."""

import pytest
from app.table.stand_ins import placed
from coach.games import BUNGLED
from support import random_match, sparse

from videau.coach import stored, worth
from videau.coach.decisions import CubeAction, CubeVerdict, Grade, judge
from videau.coach.fairness import dice_figures
from videau.coach.report import headline
from videau.coach.review import Split, Totals, review_game
from videau.coach.themes import theme
from videau.engine import Chances
from videau.engine.results import cube_decision
from videau.formats import parse_id, read_match
from videau.locale import translator
from videau.records import Theme
from videau.rules import (
    AcceptResignation,
    Beaver,
    Double,
    Ending,
    Game,
    MakePlay,
    Pass,
    Position,
    Resign,
    RollDice,
    Rules,
    Side,
    Stakes,
    Take,
    TakeBack,
)

WHITE, BLACK = Side
# The roller wins with 19 rolls of 36, and otherwise loses: 2/36 a game without the cube.
LAST_ROLL = Game.from_position(sparse({5: 1, 2: 1}))


def game_of(*actions, rules=None):
    return Game.new(rules or Rules.money()).apply_all(actions)


@pytest.mark.parametrize(
    ("game", "action", "loss"),
    [
        (LAST_ROLL, RollDice("21"), 2 / 36),
        (LAST_ROLL, Double(), 0),
        (LAST_ROLL.double(), Take(), 0),
        (LAST_ROLL.double(), Pass(), 1 - 4 / 36),
        (
            Game.from_position(LAST_ROLL.position, Stakes(Rules.money(beavers=True))).double(),
            Beaver(),
            4 / 36,
        ),
    ],
)
def test_cube_losses_in_a_position_known_exactly(engine, game, action, loss):
    verdict = judge(engine, game, action)
    assert (verdict.loss, verdict.counted) == (pytest.approx(loss, abs=1e-3), True)


def test_what_is_not_a_decision(engine):
    def counted(position, dice):
        game = Game.from_position(position, dice=dice)
        return judge(engine, game, MakePlay((game.plays() or [()])[0])).counted

    assert counted(Position.start(), "31")
    assert not counted(sparse({24: 1}, {12: 2}), "65")  # forced
    assert not counted(sparse({25: 1}, {6: 2}), "66")  # blocked
    assert not counted(sparse({6: 3, 5: 3, 4: 3}), "21")  # lost whatever is played
    assert not judge(engine, Game.from_position(Position.start()), RollDice("31")).counted


def test_a_play_left_behind_by_the_search_is_judged_as_deep_as_the_best(engine):
    verdict = judge(engine, game_of(BUNGLED[0]), BUNGLED[1])
    made = verdict.options[verdict.chosen]
    assert (made.depth, verdict.options[0].depth, Grade.of(verdict.loss)) == (2, 2, Grade.BLUNDER)
    assert made.rank > 5 == verdict.chosen


def test_a_game_thrown_away(engine):
    review = review_game(engine, game_of(*BUNGLED))
    wrong_pass, opening = review.worst(WHITE)
    assert (wrong_pass.verdict.action, opening.number) == (CubeAction.PASS, 1)
    assert [(roll.side, roll.equity > 0) for roll in review.rolls][:1] == [(WHITE, True)]
    totals = Totals.of([review], WHITE)
    lost = sum(step.verdict.loss for step in review.steps if step.side is WHITE)
    assert (totals.checker_decisions, totals.cube_decisions) == (2, 1)
    assert totals.pr == pytest.approx(500 * lost / 3)
    assert sum(review.split) == pytest.approx(-1)
    assert review.split.skill < -0.5


def test_what_was_taken_back_is_not_reviewed(engine):
    again = (*BUNGLED[:2], TakeBack(WHITE), MakePlay([(13, 7), (8, 7)]))
    review = review_game(engine, game_of(*again))
    assert ([step.verdict.loss for step in review.steps], review.split) == ([0], None)


def test_an_early_resignation_is_not_bad_luck(engine):
    game = game_of(RollDice((3, 1)), MakePlay([(8, 5), (6, 5)]), Resign(WHITE), AcceptResignation())
    luck, skill, other = review_game(engine, game).split
    assert (luck > 0, skill, other < -1) == (True, 0, True)


@pytest.mark.parametrize("name", ["kifu-01.txt", "sgfmobile-01.sgf"])
def test_the_luck_left_over_is_the_luck_of_the_rolls(shared, engine, name):
    for game in read_match(shared / "matches" / "public" / name).match.games:
        review, history = review_game(engine, game, depth=0), game.history
        if review.split is not None:
            rolled = sum(
                roll.equity * worth.unit(history[roll.number].before.stakes) * (1 - 2 * roll.side)
                for roll in review.rolls
            )
            assert review.split.luck == pytest.approx(rolled, abs=0.3 * worth.unit(game.stakes))


@pytest.mark.parametrize("rules", [Rules.classic(), Rules.money(True, True), Rules.match(3)])
def test_any_game_is_reviewed_and_reads_back_from_its_stored_form(engine, rules):
    for game in random_match(rules, seed=4, games=2).games:
        review = review_game(engine, game, depth=0)
        assert min(step.verdict.loss for step in review.steps) >= 0
        assert stored.codec().validate_json(stored.codec().dump_json(review)) == review
        if not rules.length:
            won = game.result.points * (1 - 2 * game.result.winner)
            assert sum(review.split) == pytest.approx(won, abs=1e-4)


@pytest.mark.parametrize(
    ("luck", "skill", "words"),
    [
        (1.5, -0.5, "The dice won you"),
        (-0.5, 1.5, "against the dice"),
        (0.3, 0.7, "more by better play"),
        (0.7, 0.3, "the dice did even more"),
        (0.97, 0.03, "about the same"),
        (-1.5, 0.5, "the dice beat you"),
        (0.5, -1.5, "mistakes lost you"),
        (-0.3, -0.7, "more by mistakes"),
        (-0.7, -0.3, "the dice cost you more"),
    ],
)
def test_the_sentence_follows_the_split(luck, skill, words):
    assert words in told(luck, skill, (8 - 4 * skill, 8))


def told(luck, skill, ratings, name=None):
    split, won = Split(luck, skill, 0), luck + skill > 0
    return headline(translator("en"), split, ratings, won, name, Ending.BORNE_OFF)


@pytest.mark.parametrize(
    ("luck", "skill", "ratings", "name", "start"),
    [
        (
            -1,
            0,
            (113.6, 32),
            None,
            "Move for move, you played less well: PR 113.6 against 32.0. In",
        ),
        (1, 0.02, (3, 12), None, "Move for move, you played better: PR 3.0 against 12.0. In"),
        (-0.5, 1.5, (20, 9), None, "Move for move, you played less well: PR 20.0 against 9.0. Yet"),
        (0.5, -1.5, (4, 9), None, "Move for move, you played better: PR 4.0 against 9.0. Yet"),
        (0.3, 0.7, (20, 9), "Ann", "Move for move, Ann played less well"),
        (1, 0, (None, 9), None, "In total, both sides"),
    ],
)
def test_the_sentence_never_contradicts_the_ratings(luck, skill, ratings, name, start):
    assert told(luck, skill, ratings, name).startswith(start)


@pytest.mark.parametrize(
    ("ending", "words"),
    [(Ending.RESIGNED, "resigned"), (Ending.TIMED_OUT, "clock"), (Ending.SET, "not played out")],
)
def test_a_game_cut_short_names_its_one_cause(ending, words):
    assert words in headline(translator("en"), Split(0.1, 0, 0.9), (3, 9), True, None, ending)


@pytest.mark.parametrize(
    ("position", "kind"),
    [
        (Position.start(), Theme.OPENING),
        (sparse({6: 5}, {6: 5}), Theme.RACE),
        (sparse({6: 5, 5: 2, 4: 2, 24: 2}, {25: 1, 24: 1, 6: 5}), Theme.ATTACK),
        (sparse({25: 1, 24: 1, 6: 5}, {6: 5, 5: 2, 4: 2, 24: 2}), Theme.DEFENCE),
        (sparse({20: 2, 6: 5}, {13: 2, 6: 5}), Theme.HOLDING),
        (sparse({13: 2, 6: 5}, {20: 2, 6: 5}), Theme.COMING_HOME),
        (sparse({24: 2, 22: 2, 6: 5}, {8: 2, 6: 5}), Theme.BACK_GAME),
    ],
)
def test_kinds_of_position(position, kind):
    assert theme(Game.from_position(position, dice="21")) is kind


def test_dice_figures_count_entries_and_what_was_taken_back():
    board = sparse({25: 1, 13: 2}, {6: 2, 5: 2, 4: 2}).board
    game = game_of(placed(board), RollDice("66"), MakePlay(), RollDice("21"))
    game = game.play("6/4 6/5").apply(TakeBack(BLACK)).play("6/3").roll(6, 1)
    white, black = (dice_figures([game], side) for side in Side)
    assert white.faces == (1, 0, 0, 0, 0, 3)
    assert white.doubles == (1, 2, pytest.approx(1 / 3), pytest.approx(11 / 36))
    assert white.entries[:3] == (1, 2, pytest.approx(27 / 36 + 32 / 36))
    assert (white.pips.seen, black.pips[:3]) == (31, (3, 1, pytest.approx(49 / 6)))


@pytest.mark.parametrize(("loss", "grade"), [(0.019, 0), (0.02, 1), (0.04, 2), (0.08, 3), (0.1, 3)])
def test_a_blunder_starts_where_players_say(loss, grade):
    assert Grade.of(loss) == grade


def test_a_double_that_changes_nothing_is_a_decision_only_if_it_is_made(engine):
    hopeless = parse_id("XGID=-B----------------------f-:0:0:-1:00:4:1:0:5:10").game()
    assert not judge(engine, hopeless, RollDice((2, 1))).counted
    assert judge(engine, hopeless, Double()).counted


@pytest.mark.parametrize(
    ("waited", "taken", "counted"),
    [(0.5, 0.4995, True), (0.5, 0.5, False), (0.5, 0.2, False), (1.1, 2, True), (1.3, 2, False)],
)
def test_a_wait_is_no_decision_if_it_changes_nothing_or_is_obvious(waited, taken, counted):
    cube = cube_decision(waited, taken, Chances(0.5, 0, 0, 0, 0), Stakes())
    assert CubeVerdict(cube, CubeAction.NO_DOUBLE, 2).counted is counted
