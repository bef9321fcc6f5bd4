"""What the coach says, and that all of it is true of the two boards."""

import json
import re
from types import SimpleNamespace

import pytest
from coach.test_facts import ROLLS
from support import sparse

from videau.coach.cube import explain_cube, take_point
from videau.coach.explain import explain_play
from videau.coach.reasons import Argument, Pair, Topic, compare
from videau.coach.wording import clue, phrase
from videau.engine import Chances
from videau.formats import parse_id
from videau.locale import translator
from videau.rules import Position, Rules, Stakes

EN, FR = translator("en"), translator("fr")
GOOD, BAD = Chances(0.55, 0.18, 0.01, 0.12, 0.0), Chances(0.48, 0.12, 0.01, 0.15, 0.01)
START = Position.start()


def said(position, roll, better, worse, _=EN, chances=(GOOD, BAD), **settings):
    judged = [
        SimpleNamespace(result=position.parse_play(text, roll).result, chances=each)
        for text, each in zip((better, worse), chances, strict=True)
    ]
    return explain_play(_, position, roll, *judged, **settings)


def test_the_bar_point_against_a_slot():
    assert said(START, "61", "13/7 8/7", "13/7 24/23").text == (
        "13/7 8/7 makes your bar point and builds 3 points in a row. "
        "Your play leaves a blot on 7 that 17 rolls of 36 hit."
    )


def test_the_edge_of_a_prime():
    position = sparse({25: 1, 23: 3, 9: 1, 6: 2}, dict.fromkeys(range(4, 9), 2) | {24: 1})
    text = said(position, "21", "bar/22", "bar/23 9/8").text
    assert text.startswith("bar/22 steps up to the edge of the opponent’s 5-point prime")


def test_french_and_someone_elses_play():
    assert said(START, "31", "8/5 6/5", "24/23 8/5", FR, yours=False).text == (
        "8/5 6/5 ferme la flèche 5. "
        "En revanche, 24/23 8/5 laisse un blot en 5, à la merci de 15 lancers sur 36."
    )


def test_a_fact_that_favours_the_worse_play_is_never_a_reason():
    text = said(START, "31", "24/20", "8/5 6/5").text
    assert "point" not in text


def test_without_a_reason_it_gives_the_figures():
    explanation = said(sparse({6: 2, 5: 2, 4: 2, 3: 2}), "21", "6/4 6/5", "5/3 5/4")
    assert (explanation.reasons, explanation.figures) == ((), "")
    assert explanation.text.startswith("6/5 6/4 wins 55.0% of games against 48.0%")


def test_gammons_are_no_argument_where_they_do_not_count():
    stakes = Stakes(Rules.classic())
    assert "gammon" in said(START, "31", "8/5 6/5", "13/9").figures
    assert "gammon" not in said(START, "31", "8/5 6/5", "13/9", stakes=stakes).figures


def test_safety_is_no_reason_for_a_play_that_loses_more_games():
    bold = BAD._replace(win_gammon=0.4)
    reasons = said(START, "61", "13/7 8/7", "13/7 24/23", chances=(bold, GOOD)).reasons
    assert {reason.topic for reason in reasons} == {Topic.POINT, Topic.PRIME}


@pytest.mark.parametrize("_", [EN, FR], ids=["en", "fr"])
def test_every_topic_has_a_phrase_and_a_clue_without_a_figure(_):
    for topic in Topic:
        reason = Argument(topic, 1, (5, 4), 14, 12)
        assert re.fullmatch(r"[^{}.]{8,}", phrase(_, reason, True))
        assert not re.search(r"\d", clue(_, reason))


def replies(position):
    theirs = position.flipped()
    return [(ways, [play.result.flipped() for play in theirs.plays(roll)]) for roll, ways in ROLLS]


def shots_at(position, points):
    return sum(
        ways * any(after.mover[p] < position.mover[p] for after in results for p in points)
        for ways, results in replies(position)
    )


def longest_row(position):
    behind = min(p for p in range(25) if position.opponent[25 - p])
    rows = "".join("x" if count > 1 else " " for count in position.mover[behind + 1 : 25])
    return max(map(len, rows.split()), default=0)


def holds(reason, origin, good, bad):
    """Whether the reason is true and favours `good`, from the rules library alone."""
    point, count, against = (reason.points or (0,))[0], reason.count, reason.against
    lead = good.pip_counts[1] - good.pip_counts[0]
    hits = [each.opponent[25] - origin.opponent[25] for each in (good, bad)]
    set_back = [each.pip_counts[1] - origin.pip_counts[1] for each in (good, bad)]
    back = [sum(each.mover[19:]) for each in (good, bad)]
    match reason.topic:
        case Topic.SHOTS:
            return count == shots_at(bad, reason.points) > against == shots_at(good, range(1, 19))
        case Topic.BLOTS:
            return count > against and all(shots_at(bad, [each]) for each in reason.points)
        case Topic.HIT:
            return hits == [1, 0] and set_back[0] == count
        case Topic.HIT_TWO:
            return count == hits[0] > hits[1]
        case Topic.BETTER_HIT:
            return [count, against] == set_back and count > against
        case Topic.POINT | Topic.BETTER_POINT | Topic.ANCHOR:
            return good.mover[point] > 1 >= max(origin.mover[point], bad.mover[point])
        case Topic.LOST_POINT | Topic.LOST_ANCHOR:
            return min(origin.mover[point], good.mover[point]) > 1 >= bad.mover[point]
        case Topic.PRIME:
            return count == longest_row(good) > max(longest_row(bad), longest_row(origin))
        case Topic.LOST_PRIME:
            return count == longest_row(origin) == longest_row(good) > longest_row(bad)
        case Topic.ESCAPE | Topic.FLEE:
            return back[0] < back[1] <= sum(origin.mover[19:])
        case Topic.RUN:
            return back[0] < back[1] and count in (0, lead)
        case Topic.RACE:
            return good.is_race and not bad.is_race and count == lead > 0
        case Topic.STAY:
            return back[0] > back[1] and count == -lead > 0
        case Topic.LOST_CONTACT:
            behind = bad.pip_counts[0] - bad.pip_counts[1]
            return bad.is_race and not good.is_race and count == behind > 0
        case Topic.SPLIT | Topic.STEP_UP | Topic.SLOT | Topic.GAP:
            return good.mover[point] > origin.mover[point] == bad.mover[point] == 0
        case Topic.BUILDERS:
            spare = [
                [n for n in x.mover[point + 1 : point + 7] if n and n != 2] for x in (good, bad)
            ]
            return count == len(spare[0]) > len(spare[1]) == against
        case Topic.UNSTACK | Topic.CLEAR:
            return good.mover[point] < min(origin.mover[point], bad.mover[point])
        case Topic.STACK:
            return count == bad.mover[point] > max(origin.mover[point], good.mover[point])
        case Topic.BURIED:
            return count == bad.mover[point] - origin.mover[point] > 0
        case Topic.LOOSE_BOARD:
            return count == bad.mover[1:7].count(1) > good.mover[1:7].count(1)
        case Topic.OFF:
            return count - against == good.mover[0] - bad.mover[0] > 0
        case Topic.HOME:
            return count - against == sum(good.mover[:7]) - sum(bad.mover[:7]) > 0
        case Topic.CROSS:
            return count < against
    return count > against  # The counts of these are recounted in test_facts.py.


def test_what_is_said_on_the_exam_is_true_and_mostly_concrete(shared, engine):
    lines = (shared / "positions" / "checker-exam.jsonl").read_text().splitlines()[::20]
    topics, concrete = set(), []
    for label in map(json.loads, lines):
        situation, loss = parse_id(label["xgid"]), label["loss"]
        ranked = engine.rank(situation.position, situation.dice, depth=0, cubeless=True)
        best = min(ranked, key=lambda each: loss[each.result.board])
        for worse in [each for each in ranked if 0.04 <= loss[each.result.board] <= 0.2][:2]:
            explanation = explain_play(EN, situation.position, situation.dice, best, worse)
            concrete.append(bool(explanation.reasons))
            assert len(re.findall(r"\.(?: |$)", explanation.text)) <= 2
            boards = situation.position, best.result, worse.result
            for reason in compare(Pair(*boards)):
                topics.add(reason.topic)
                assert holds(reason, *boards), (label["xgid"], str(worse.play), reason)
    assert len(topics) > 20
    assert sum(concrete) > 0.8 * len(concrete)


def test_the_last_roll_take_point_is_one_in_four(engine):
    position = sparse({5: 1, 2: 1})  # 19 rolls of 36 win, and the other side has no use of the cube
    decision = engine.cube(position, Stakes())
    assert take_point(decision, Stakes()) == pytest.approx(0.25, abs=0.001)
    assert explain_cube(EN, position, decision, Stakes(), taker=True).text == (
        "This is a take. You win 47% of games and need 25% to take, with no gammon at stake."
    )


def test_at_two_away_each_the_take_point_is_the_crawford_trailers_chance(engine):
    stakes = Stakes(Rules.match(2))
    assert take_point(engine.cube(START, stakes, depth=0), stakes) == pytest.approx(0.32, abs=0.02)


def test_the_take_point_never_contradicts_the_verdict(shared, engine):
    gammons = 0
    for line in (shared / "positions" / "cube-exam.jsonl").read_text().splitlines()[::4]:
        situation = parse_id(json.loads(line)["xgid"])
        decision = engine.cube(situation.position, situation.stakes, depth=0)
        margin = 1 - decision.chances.win - take_point(decision, situation.stakes)
        assert abs(margin) < 1e-4 or (margin > 0) == decision.accept
        gammons += (
            "gammon risk" in explain_cube(EN, situation.position, decision, situation.stakes).text
        )
    assert gammons > 50
