"""The computer as an opponent, and duels."""

import numpy as np
import pytest
from support import sparse

from benchmarks.engine import exams
from videau import Game, Position
from videau.engine import LEVELS, Computer, EngineError, duel
from videau.rules import (
    AcceptResignation,
    Beaver,
    DeclineResignation,
    Double,
    MakePlay,
    Pass,
    Resign,
    RollDice,
    Rules,
    Side,
    Stakes,
    Take,
    Win,
)

MONEY, CLASSIC = Stakes(), Stakes(Rules.classic())
levels = pytest.mark.parametrize("level", range(1, 7))


def test_the_net_passes_the_exam_at_depth_0(engine, shared):
    exam = exams.read("checker")
    best = [engine.rank(s.position, s.dice, depth=0, cubeless=True)[0] for s in exam.situations]
    assert exams.checker_marks(exam, [one.result.board for one in best]).mean() < 2.5


@pytest.mark.parametrize("level", LEVELS[:4], ids=str)
def test_a_weak_level_plays_at_its_pr_without_nonsense(engine, shared, level):
    exam, player = (
        exams.read("checker").every(2),
        Computer(level.number, engine=engine, seed=9, cubeless=True),
    )
    games = [Game.from_position(each.position, dice=each.dice) for each in exam.situations]
    boards = [game.apply(player.act(game)).last_event.play.result.board for game in games]
    marks = exams.checker_marks(exam, boards)
    assert marks.mean() == pytest.approx(level.pr, rel=0.2)
    assert np.max(marks) / 500 < 0.5


@levels
def test_every_level_bears_off_plainly(level):
    game = Game.from_position(sparse({6: 3, 5: 3, 2: 3}, {6: 3, 5: 3, 2: 3}), dice=(5, 2))
    assert str(game.apply(Computer(level).act(game)).last_event.play) == "5/off 2/off"


def test_the_weakest_level_buries_no_checker_that_it_need_not():
    position = sparse({24: 2, 13: 3, 8: 5, 6: 3, 1: 2}, {22: 2, 13: 5, 8: 3, 6: 5})
    game = Game.from_position(position, dice=(5, 5))
    plays = [game.apply(Computer(1, seed=seed).act(game)).last_event.play for seed in range(30)]
    assert {play.result.mover[1] for play in plays} == {3}


def test_a_blocked_roll_ends_the_turn():
    game = Game.from_position(sparse({25: 1}, {6: 2}), dice=(6, 6))
    assert Computer().act(game) == MakePlay()


@levels
def test_the_cube_is_offered_and_answered(level):
    computer, ahead = Computer(level, seed=1), sparse({3: 4, 2: 4}, {6: 6, 5: 6})
    assert computer.act(Game.from_position(ahead)) == Double()
    assert computer.act(Game.from_position(ahead).double()) == Pass()
    rash = Game.from_position(ahead.flipped())
    assert computer.act(rash) is None
    assert computer.act(rash.double()) == Take()
    beavers = Stakes(Rules.money(beavers=True))
    assert computer.act(Game.from_position(ahead.flipped(), beavers).double()) == Beaver()


@pytest.mark.parametrize(
    ("mine", "theirs", "stakes", "value"),
    [
        ({6: 10}, {1: 2}, MONEY, Win.SINGLE),
        ({12: 15}, {1: 2}, MONEY, Win.GAMMON),
        ({12: 15}, {1: 2}, CLASSIC, Win.SINGLE),
        ({12: 15}, {1: 2}, Stakes(Rules.money(jacoby=True)), Win.SINGLE),
        ({12: 15}, {1: 2}, Stakes(Rules.match(5), score=(0, 4), crawford=True), Win.SINGLE),
        ({12: 3, 6: 12}, {1: 2}, MONEY, None),  # 6-6 alone saves the gammon
        ({6: 15}, {1: 2}, MONEY, None),
        ({20: 1, 12: 14}, {1: 2}, MONEY, None),  # the backgammon is not settled
        ({6: 4}, {1: 2}, MONEY, None),  # 6-6 wins
        ({24: 1, 6: 9}, {2: 2}, MONEY, None),  # a shot remains
    ],
)
def test_it_resigns_only_what_is_certain(mine, theirs, stakes, value):
    action = Computer().act(Game.from_position(sparse(mine, theirs), stakes))
    assert action == (value and Resign(Side.WHITE, value))


def test_a_declined_resignation_is_not_offered_again():
    game = Game.from_position(sparse({6: 10}, {1: 2}))
    assert Computer().act(game.apply(Computer().act(game)).apply(DeclineResignation())) is None


@pytest.mark.parametrize("dice", [None, (2, 1)])
@pytest.mark.parametrize("ours", [True, False])
@pytest.mark.parametrize(
    ("stakes", "value", "accepted"),
    [(MONEY, Win.SINGLE, False), (MONEY, Win.GAMMON, True), (CLASSIC, Win.SINGLE, True)],
)
def test_it_accepts_a_resignation_that_pays_enough(dice, ours, stakes, value, accepted):
    position = sparse({1: 4}, {12: 15})
    game = Game.from_position(position if ours else position.flipped(), stakes, dice=dice)
    answer = Computer(1).act(game.apply(Resign(Side.BLACK if ours else Side.WHITE, value)))
    assert answer == (AcceptResignation() if accepted else DeclineResignation())


def test_a_resignation_before_the_first_roll_is_accepted():
    assert Computer().act(Game.new(Rules.money()).apply(Resign(Side.WHITE))) == AcceptResignation()


def test_the_stronger_level_wins_a_duel():
    result = duel(Computer(4, seed=1), Computer(1, seed=2), 40)
    assert result.games == 40
    assert result.edge > result.margin > 0


def test_with_swapped_dice_a_player_ties_with_itself():
    result = duel(Computer(3, seed=1), Computer(3, seed=1), 6)
    assert (result.edge, result.score) == pytest.approx((0, 0), abs=1e-4)


def test_a_function_can_duel():
    result = duel(lambda game: str(game.plays()[0]), Computer(2, seed=1), 10, cubeless=True)
    assert result.edge < -1


class Cheat:
    def act(self, game):
        return RollDice((6, 6))


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (Cheat(), "It must return .*, not RollDice"),
        (lambda game: "1/off", "It answered “1/off”"),
        (lambda game: None, "It must return a play, not None"),
    ],
)
def test_a_bot_that_goes_wrong_is_told_where(bot, cause):
    with pytest.raises(EngineError, match=f"The first player went wrong in XGID=.*{cause}"):
        duel(bot, Computer(1), 4)
    with pytest.raises(EngineError, match="The second player"):
        duel(Computer(1), bot, 4)


@pytest.mark.parametrize(("player", "rules"), [(2, None), (Cheat, None), (Computer(1), "money")])
def test_a_duel_names_an_argument_of_the_wrong_type(player, rules):
    with pytest.raises(TypeError, match="such as"):
        duel(player, Computer(1), 4, rules=rules)


def test_an_unknown_level_is_refused():
    with pytest.raises(EngineError, match="from 1 to 6"):
        Computer(7)
    assert Computer().act(Game.from_position(Position.start())) is None
