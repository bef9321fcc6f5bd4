"""What the coach says of a play or of the cube, and that all of it is true of the boards."""

import random
import re

import pytest
from coach.test_facts import ROLLS
from support import sparse

from videau.coach.cube import explain_cube
from videau.coach.decisions import explain, judge, weigh
from videau.coach.explain import explain_play, plain_flaw
from videau.coach.explanation import ReasonKind as Kind
from videau.coach.reasons.case import take_point
from videau.formats import parse_id
from videau.locale import translator
from videau.rules import Double, MakePlay, Owner, Position, Rules, Side, Stakes

EN, FR = translator("en"), translator("fr")
START = Position.start()


def board(own, other):
    """Each side as `point` or `pointxcount`, both by the mover's numbers; 0 is the other's bar."""

    def read(text):
        return {int(p): int(n or 1) for p, n in re.findall(r"(\d+)(?:x(\d+))?", text)}

    return Position.from_points(read(own), {25 - p: n for p, n in read(other).items()})


def needing(own, other, cube=1, owner=Owner.CENTRED, crawford=False):
    return Stakes(Rules.match(11), cube, owner, (11 - own, 11 - other), crawford)


@pytest.fixture
def why(engine):
    def said(position, roll, better, worse, stakes=None, _=EN, **voice):
        stakes = stakes or Stakes()
        results = (position.parse_play(text, roll).result for text in (better, worse))
        good, bad = (weigh(engine, each, stakes, 2, 1, None) for each in results)
        assert good.equity > bad.equity + 0.02
        return explain_play(_, engine, position, roll, good, bad, stakes, **voice)

    return said


@pytest.fixture
def cube(engine):
    def said(position, stakes=None, **voice):
        stakes = stakes or Stakes()
        return explain_cube(EN, engine, position, engine.cube(position, stakes), stakes, **voice)

    return said


def kinds(explanation):
    return [reason.kind for reason in explanation.reasons]


# The mover's checkers, the opponent's, the roll, the better play, the worse, the first reason.
PLAYS = """
24x2 13x5 8x3 6x5 | 20 19x5 17x3 12x4 1x2 | 43 | 24/20* 13/10 | 13/10 13/9 | hit
24x2 13x5 8x3 6x5 | 19x5 17x3 12x5 1x2 | 42 | 8/4 6/4 | 24/22 13/9 | point
24x2 13x2 11 10 8x2 7x2 6x5 | 23 19x5 17x2 12x5 1x2 | 61 | 11/5 6/5 | 13/7 11/10 | prime
25 22 13x4 8x2 7x2 6x5 | 21x2 20 19x4 17x3 12x3 1x2 | 63 | bar/22 13/7 | bar/16 | anchor
18 13x6 8x2 6x4 5x2 | 19x5 17x2 12x5 3 2x2 | 51 | 18/13 6/5 | 13/7 | safety
24 13x3 8x3 7x3 6x5 | 21x2 19x4 17x3 12x4 9 1 | 63 | 24/15 | 24/18 13/10 | escape
24 21 13x5 8x3 6x5 | 19x5 17x4 16 12x3 1x2 | 65 | 21/16*/10 | 21/16* 8/2 | distribution
22x2 13 12 8x2 7 6x4 4x2 3x2 | 24x2 23x2 21x4 20x2 19x2 14x2 0 | 32 | 8/5 7/5 | 12/7 | prime
8x3 7 6x2 5x2 4x3 3x2 1x2 | 24x2 23x2 21x2 20x3 19x2 17 2x2 0 | 52 | 8/3 7/5 | 8/6 8/3 | pay_later
11x4 7x3 6x3 4x2 3x2 1 | 24x2 23 22x3 21 20 19x3 14 13 5x2 | 44 | 11/7(4) | 11/3(2) | clearing
20x4 15 9x2 5x2 4x2 3x2 2x2 | 24x2 23x2 22x2 19x3 12x4 6x2 | 63 | 20/17 15/9 | 15/9 4/1 | timing
6x2 5x2 1 | 19x2 20x2 | 61 | 6/off 1/off | 6/off 6/5 | bearing_off
"""


@pytest.mark.parametrize("line", PLAYS.strip().splitlines())
def test_the_first_reason_is_the_one_that_a_teacher_gives(why, line):
    own, other, roll, better, worse, kind = line.split(" | ")
    assert kinds(why(board(own, other), roll, better, worse))[0] == kind


def test_the_teachers_own_examples(shared, engine):
    table = re.findall(r"\| `(XGID=\S*)`; ([^|]*) \|", (shared / "TEACHING.md").read_text())
    wanted = [
        {Kind.SCORE},
        {Kind.ADVANTAGE, Kind.MARKET},
        {Kind.SAFETY},
        {Kind.POINT},
        {Kind.TIMING},
        {Kind.ATTACK, Kind.BOARDS},
    ]
    for (xgid, choice), expected in zip(table, wanted, strict=True):
        game = parse_id(xgid).game()
        action = MakePlay(game.parse_play(choice.split(" for ")[0])) if game.dice else Double()
        said = explain(EN, engine, game, judge(engine, game, action), yours=True)
        assert expected <= set(kinds(said)), said.text


def test_a_hit_is_a_tempo_when_the_reply_would_have_done_harm(why):
    position = board("24x2 13x5 8x3 6x5", "20 19x5 17x3 12x4 1x2")
    assert Kind.TEMPO in kinds(why(position, "43", "24/20* 13/10", "13/10 13/9"))


def test_a_shot_is_dearer_against_a_strong_board(why):
    position = board("13x3 11 8x2 7x2 6x5 3x2", "24 23x2 22x2 21x2 20x2 12x2 5x2 2x2")
    said = why(position, "63", "13/7 11/8", "13/7 6/3")
    assert kinds(said) == [Kind.SAFETY, Kind.BOARDS]
    assert [reason.points for reason in said.reasons] == [(11,), (20, 21, 22, 23)]


def test_a_blot_left_on_the_number_that_escapes_is_a_duplication(why):
    position = board("18 17 8x2 7x2 6x3 5x3 4x3", "3 12x3 19x3 20x2 21x2 22x2 23x2")
    (first, *_rest) = why(position, "64", "17/7", "18/8").reasons
    assert first.text == "17/7 duplicates 6s: your opponent needs them to escape and to hit."
    assert (first.kind, first.points) == (Kind.DUPLICATION, (18,))


def test_the_score_comes_first_when_the_play_made_is_right_for_money(why):
    position = board("10x2 8x3 6x4 4x2 3x3 1", "23x2 22 21x3 20x3 19x2 12 9x2 2")
    said = why(position, "53", "10/5 8/5", "6/3 6/1", needing(2, 1, crawford=True))
    assert said.text.startswith(
        "You need 2 points for the match and your opponent needs 1: a gammon wins the match"
    )
    assert Kind.SCORE not in kinds(why(START, "31", "8/5 6/5", "13/9", needing(7, 7)))


def test_a_feature_of_the_worse_play_is_never_a_reason(engine):
    good, bad = (
        weigh(engine, START.parse_play(text, "31").result, Stakes(), 1, 1, None)
        for text in ("8/5 6/5", "24/20")
    )
    said = explain_play(EN, engine, START, "31", bad._replace(equity=1), good)
    assert said.reasons == ()
    assert said.text.startswith("24/20 is better, but the coach finds no single reason")


def test_each_reader_is_spoken_to_in_their_own_way(why):
    def text(**voice):
        return why(START, "65", "24/13", "13/8 13/7", **voice).text

    assert "the shot: your play leaves a blot on 7, open to 17 rolls of 36" in text()
    assert ": 13/8 13/7 leaves" in text(made=False)
    assert "votre coup laisse un blot en 7" in text(_=FR)
    theirs = why(
        board("24x2 13x5 8x3 6x5", "20 19x5 17x3 12x4 1x2"),
        "43",
        "24/20* 13/10",
        "13/10 13/9",
        yours=False,
        side=Side.BLACK,
    )
    assert "left alone, White could" in theirs.text


def test_a_plain_flaw_does_not_give_the_better_play_away():
    better, worse = (START.parse_play(text, "61").result for text in ("13/7 8/7", "13/7 24/23"))
    assert plain_flaw(EN, START, better, worse) == (
        "Your play leaves a blot on 7, which your opponent hits with 17 rolls of 36."
    )
    assert plain_flaw(EN, START, worse, better) == ""


def test_a_double_is_told_by_the_doublers_threats_and_a_take_by_the_takers_chances(cube):
    position = board("22 20 11 8x2 6x3 5x3 2x2 1x2", "19x6 18x2 17x2 12x4 9")
    double, take = cube(position), cube(position, taker=True)
    assert kinds(double)[:2] == [Kind.ADVANTAGE, Kind.MARKET]
    assert "a lead of 26 pips" in double.text
    assert "You threaten to hit a blot" in double.text
    assert (take.summary, set(kinds(take)) - {Kind.CUBE_OWNERSHIP}) == (
        "This is a take.",
        {Kind.TAKE},
    )
    assert "You still win" in take.text


def test_what_both_sides_have_is_held_against_neither(cube):
    assert not re.search("back checker|home point", cube(START).text)


def test_a_last_checker_is_the_whole_game_for_either_side(cube):
    position = board("23 3x2 2x2 1x4", "22x2 21x2 19x3 15x2 13 12 10 5x3")
    assert "hangs on your last checker getting round" in cube(position).text
    position = board("20 19 13x2 6x2 5x2 4x3 3x2 2x2", "24x6 23x6 22x2 1")
    assert "hangs on containing your opponent’s last checker" in cube(position).text


def test_too_good_and_not_yet(cube):
    closed = board("13 8x2 6x2 5x2 4x2 3x2 2x2 1x2", "19x5 17x3 12x4 0x3")
    assert kinds(cube(closed))[0] is Kind.TOO_GOOD
    assert kinds(cube(closed, Stakes(Rules.classic())))[-1] is Kind.MARKET
    assert "Jacoby" in cube(closed, Stakes(Rules.money(jacoby=True))).text
    assert kinds(cube(START))[-1] is Kind.NOT_YET


@pytest.mark.parametrize(
    ("stakes", "taker", "words"),
    [
        (needing(4, 1), False, "any loss ends the match"),
        (needing(1, 4), False, "a plain win is already enough"),
        (needing(1, 4), True, "a pass would lose the match"),
    ],
)
def test_the_score_is_named_where_it_settles_the_cube(cube, stakes, taker, words):
    first = cube(START, stakes, taker=taker).reasons[0]
    assert (first.kind, words in first.text) == (Kind.SCORE, True)


def test_the_last_roll_take_point_is_one_in_four(engine, cube):
    position = sparse({5: 1, 2: 1})  # 19 rolls of 36 win, and the other side has no use of the cube
    assert take_point(engine.cube(position, Stakes()), Stakes()) == pytest.approx(0.25, abs=0.001)
    assert "finishes with 19 rolls of 36" in cube(position).text
    assert (
        "You still win 47% of games, and a take needs only 25%" in cube(position, taker=True).text
    )


def test_at_two_away_each_the_take_point_is_the_crawford_trailers_chance(engine):
    stakes = Stakes(Rules.match(2))
    assert take_point(engine.cube(START, stakes, depth=0), stakes) == pytest.approx(0.32, abs=0.02)


def decisions(engine):
    """The turns of a few games, each at stakes of its own."""
    chance = random.Random(1)
    choices = [Stakes(), Stakes(Rules.classic()), Stakes(Rules.money(True, True))]
    choices += [needing(2, 4), needing(5, 3, 2, Owner.MOVER), needing(3, 1, crawford=True)]
    for _game in range(5):
        position = START
        while not position.is_over:
            roll, stakes = chance.choices(range(1, 7), k=2), chance.choice(choices)
            ranked = engine.rank(position, roll, stakes, depth=0)
            yield position, roll, stakes, ranked
            position = (chance.choice(ranked[:2]).result if ranked else position).flipped()


def check_wording(said, stakes, yours):
    text = f"{said.text} {said.figures}"
    assert not re.search(r"[{}]|\s[.,]|\.\.| {2}", text), text
    assert all(0 <= point <= 25 for reason in said.reasons for point in reason.points)
    assert stakes.rules.gammons or "gammon" not in text, text
    assert stakes.away or Kind.SCORE not in kinds(said), text
    assert yours or not re.search(r"\b(your?|vous|votre|opponent|adversaire)\b", text, re.I), text
    assert not re.search(r"\b(de|à) les?\b (point|bar|midpoint|meilleur)", text), text


def shots(position):
    theirs = position.flipped()
    return sum(
        ways
        * any(play.result.opponent[1:19] != position.mover[1:19] for play in theirs.plays(roll))
        for roll, ways in ROLLS
    )


def test_what_is_said_of_plays_is_true_of_the_boards(engine):
    found, counted, first = [], 0, set()
    for number, (position, roll, stakes, ranked) in enumerate(decisions(engine)):
        worse = next((x for x in ranked if x.equity < ranked[0].equity - 0.06), None)
        if worse is None:
            continue
        _, yours = (EN, FR)[number % 3 == 0], number % 4 < 2
        said = explain_play(_, engine, position, roll, ranked[0], worse, stakes, yours=yours)
        check_wording(said, stakes, yours)
        assert not re.search(r"\d", said.clue)
        good, bad = ranked[0].result, worse.result
        found.append(bool(said.reasons))
        first.update(kinds(said)[:1])
        told = re.search(r"open to (\d+) roll|(\d+) shots? (?:instead of|against) (\d+)", said.text)
        if told and "because" not in said.text:
            figures = sorted(int(each or 0) for each in (told[1] or told[2], told[3]))
            assert figures == [shots(good), shots(bad)], said.text
            counted += 1
        for reason in said.reasons:
            if reason.kind is Kind.SAFETY and "leaves a blot on" in reason.text:
                assert all(bad.mover[p] == 1 for p in reason.points), said.text
            if reason.kind is Kind.HIT and "rather than" not in reason.text:
                assert all(position.opponent[25 - p] > good.opponent[25 - p] for p in reason.points)
            if reason.kind in (Kind.ANCHOR, Kind.PRIME):
                assert all(good.mover[p] > 1 for p in reason.points)
                assert any(bad.mover[p] < 2 for p in reason.points)
    assert (counted > 10, len(first) > 8, sum(found) > 0.9 * len(found)) == (True, True, True)


def test_what_is_said_of_the_cube_never_contradicts_the_verdict(engine):
    summaries = set()
    for number, (position, _roll, stakes, _ranked) in enumerate(decisions(engine)):
        decision = engine.cube(position, stakes, depth=0)
        if decision is None or number % 2:
            continue
        _, yours, taker = (EN, FR)[number % 3 == 0], number % 5 < 3, number % 4 == 0
        said = explain_cube(_, engine, position, decision, stakes, taker=taker, yours=yours)
        check_wording(said, stakes, yours)
        assert said.reasons
        margin = 1 - decision.chances.win - take_point(decision, stakes)
        assert abs(margin) < 1e-4 or (margin > 0) == decision.accept
        summaries.add(said.summary)
    assert len(summaries) > 6
