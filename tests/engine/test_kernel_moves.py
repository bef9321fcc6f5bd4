"""The fast move generator, against the reference cases and against the readable one."""

import gzip
import json

import numpy as np
import pytest
from hypothesis import given, settings
from support import positions, rolls, sparse

from videau import Position
from videau.engine import EngineError, batch
from videau.formats import parse_id


def reached(position, roll):
    after = batch.plays(batch.to_array([position]), [tuple(roll)]).positions
    return sorted(Position(*row[::-1]).board for row in after)


def test_every_reference_case_gives_each_board_once(shared):
    with gzip.open(shared / "positions" / "legal-plays.jsonl.gz") as lines:
        cases = [json.loads(line) for line in lines]
    situations = [parse_id(case["xgid"]) for case in cases]
    after, starts = batch.plays(
        batch.to_array(each.position for each in situations),
        [tuple(each.dice) for each in situations],
    )
    assert len(cases) == 20_000
    for number, (case, situation) in enumerate(zip(cases, situations, strict=True)):
        boards = case["boards"] or [situation.position.board]
        wanted = batch.to_array(Position.from_board(board).flipped() for board in boards)
        found = after[starts[number] : starts[number + 1]]
        assert sorted(map(bytes, found)) == sorted(map(bytes, wanted)), case["xgid"]


@settings(max_examples=600)
@given(positions(), rolls())
def test_both_generators_agree(position, roll):
    wanted = sorted(play.result.board for play in position.plays(roll))
    assert reached(position, roll) == (wanted or [position.board])


def test_the_last_checker_may_come_off_at_once_or_hit_first():
    position = sparse({6: 1}, {20: 1})
    assert reached(position, (6, 1)) == sorted(p.result.board for p in position.plays((6, 1)))
    assert len(reached(position, (6, 1))) == 2


def test_the_busiest_rolls_fit(engine):
    position = sparse(dict.fromkeys([24, 22, 20, 18, 16, 14, *range(13, 4, -1)], 1), {24: 1})
    assert len(reached(position, (1, 1))) == len(position.plays((1, 1))) > 1500
    assert len(batch.plays(batch.to_array([position] * 9), [(1, 1)] * 9).positions) > 9 * 1500
    assert engine.evaluate(position, depth=1).chances.win < 0.5


def test_random_games_end_with_their_points():
    dice, ends = np.random.default_rng(1), []
    playing = batch.to_array([Position.start()] * 300)
    while len(playing):
        after, starts = batch.plays(playing, dice.integers(1, 7, (len(playing), 2)))
        playing = after[dice.integers(starts[:-1], starts[1:])]
        points = batch.points_lost(playing)
        ends += zip(playing[points > 0], points[points > 0], strict=True)
        playing = playing[points == 0]
    for (loser, winner), points in ends:
        assert winner[0] == 15
        assert points == (1 if loser[0] else 3 if loser[19:].any() else 2)
    assert {points for _, points in ends} == {1, 2, 3}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({(0, 6): 6}, "16 checkers"),
        ({(0, 6): 261}, "271 checkers"),
        ({(0, 6): -1, (0, 5): 6}, "negative"),
        ({(0, 6): 4, (0, 19): 1}, "point 19"),
        ({(1, 0): 15, (1, 6): 0, (1, 8): 0, (1, 13): 0, (1, 24): 0}, "over"),
    ],
)
def test_an_impossible_row_is_named(changes, cause):
    rows = batch.to_array([Position.start()] * 3).astype(int)
    for place, count in changes.items():
        rows[2][place] = count
    with pytest.raises(EngineError, match=f"Position 2: .*{cause}"):
        batch.plays(rows, [(3, 1)] * 3)


@pytest.mark.parametrize("dice", [[(0, 1)], [(7, 1)], [(1.0, 2.0)], [(1, 2), (1, 2)], (1, 2)])
def test_bad_dice_are_refused(dice):
    with pytest.raises(EngineError, match="two dice"):
        batch.plays(batch.to_array([Position.start()]), dice)


def test_a_wrong_shape_is_refused():
    with pytest.raises(EngineError, match=r"\(n, 2, 26\)"):
        batch.evaluate(np.zeros((2, 26), int))
