"""Comments and rollouts, in files and around pasted IDs."""

import struct
import subprocess
from dataclasses import replace

import pytest
from small_files import mat, row, xg_file
from support import random_match

from videau.formats import Flaw, Record, export_warnings, read_match, write_match
from videau.formats.annotations import LONGEST_COMMENT, Comment
from videau.formats.pasted import remark_of
from videau.formats.rtf import plain_text
from videau.formats.xg_container import XgContainer
from videau.rules import Double, MakePlay, Match, Phase, Rules, Take

XGID = "XGID=-a-Aa-C-C---eE---b-e--a-BA:0:0:-1:21:1:0:0:11:10"
AWKWARD = 'Été ] \\ (;B[11]) 🎲\n\n[Variation "Long"]\nSet Pos=?\n  Game 2\n; 1) 31: 8/5 6/5'
SHORT = Match.new(3).roll(3, 1).play("8/5 6/5").double().take().roll(6, 5).play("24/13")


@pytest.fixture
def public(shared):
    return shared / "matches" / "public"


def members(path):
    container = XgContainer(path.read_bytes())
    names = ("xg", "xgc", "xgr")
    return {n: bytearray(b"".join(container.pieces(f"temp.{n}".encode(), 2**30))) for n in names}


def repacked(parts):
    return read_match(xg_file(parts.pop("xg"), **parts))


def event_of(record, comment):
    return record.match.games[comment.game - 1].history[comment.action]


def test_the_comments_of_a_real_xg_file_are_with_their_plays(public):
    record = read_match(public / "xg-04.xg")
    assert [(c.text, sorted(event_of(record, c).before.dice)) for c in record.comments] == [
        ("coup assez difficile", [4, 5]),
        ("les double 66 sont toujpurs difficiles à trouver", [6, 6]),
    ]
    assert record.marks == record.rollouts == ()


def test_xg_comments_on_the_match_a_game_and_a_double(public):
    parts = members(public / "xg-04.xg")
    records = parts["xg"]
    starts = range(0, len(records), 2560)
    second = [at for at in starts if records[at + 8] == 1][1]
    double = next(at for at in starts if records[at + 8] == 2 and records[at + 16] == 1)
    for index, at in enumerate((576, 580, second + 60, double + 292), 2):
        struct.pack_into("<i", records, at, index)
        parts["xgc"] += b"{\\rtf1 n\\'b0%d\\par\1\2}\r\n" % index
    record = repacked(parts)
    found = {comment.text: comment for comment in record.comments}
    assert [found[f"n°{n}"][1:] for n in (2, 3, 4)] == [(None, None), (None, None), (2, None)]
    assert event_of(record, found["n°5"]).action == Double()


def test_a_position_keeps_its_comment_and_the_rollout_of_its_plays(public):
    parts = members(public / "xgp-02.xgp")
    assert repacked(dict(parts)).comments == ()  # Its one comment belongs to no record.
    struct.pack_into("<i", parts["xg"], 576, 0)
    record = repacked(parts)
    (comment,), (rollout,) = record.comments, record.rollouts
    assert comment.text.startswith("redouble ?\n.61  .50  S4\n\n32 to play\n5/off")
    assert comment[1:] == (rollout.game, rollout.action) == (1, len(record.match.game.history))
    assert rollout.program == "eXtreme Gammon 2.10"
    assert [(c.choice, c.equity, c.trials, c.margin, c.chances[0]) for c in rollout.choices] == [
        ("24/13", 0.0831, 1296, 0.0131, 0.5294),
        ("21/10", -0.0295, 1296, 0.017, 0.4952),
    ]
    assert read_match(write_match(record, "json").encode()) == record
    for to in ("mat", "sgf"):
        assert read_match(write_match(record, to).encode()).comments == record.comments
        assert "Rollouts are left out." in export_warnings(record, to)


def test_the_rollout_of_a_cube_is_the_one_that_its_record_names(public):
    record = read_match(public / "xgp-01.xgp")
    (rollout,) = record.rollouts
    assert record.match.game.phase is Phase.ROLL
    assert rollout.action == len(record.match.game.history)
    assert [(c.choice, c.equity, c.trials, c.margin) for c in rollout.choices] == [
        ("no double", 0.7002, 1296, 0.0022),
        ("take", 1.092, 1296, 0.0022),
        ("pass", 1.0, 0, 0.0),
    ]


def test_either_side_s_play_can_have_a_rollout(public):
    parts = members(public / "xg-04.xg")
    records, rolled = parts["xg"], members(public / "xgp-02.xgp")["xgr"][:2184]
    plays = [at for at in range(0, len(records), 2560) if records[at + 8] == 3][:4]
    for index, at in enumerate(plays):
        struct.pack_into("<i", records, at + 2344, index)
        struct.pack_into("<h", records, at + 1280, 100)
    record = repacked(parts | {"xgr": rolled * 4})
    assert (len(record.rollouts), record.marks) == (4, ())
    for rollout in record.rollouts:
        event_of(record, rollout).before.parse_play(rollout.choices[0].choice)


def test_a_damaged_rollout_is_marked_and_costs_nothing_else(public):
    parts = members(public / "xgp-01.xgp")
    struct.pack_into("<f", parts["xg"], 2 * 2560 + 152, float("nan"))
    record = repacked(parts)
    assert (record.rollouts, [mark.flaw for mark in record.marks]) == ((), [Flaw.UNREADABLE])
    assert record.match == read_match(public / "xgp-01.xgp").match


@pytest.mark.parametrize(
    ("rtf", "words"),
    [
        (rb"{\rtf1{\fonttbl{\f0\fnil\fcharset128 MS;}}\f0\'96\'bc\'90\'6c}", "名人"),
        (rb"{\rtf1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\f0\'e9\f1\'e4\'e0}", "éда"),
        (rb"{\rtf1\uc1 \u-10180?\u-8270? \{\\\}}", "🎲 {\\}"),
        (b"{\\rtf1{\\fonttbl" + rb"\f1\fcharset0 " * 3000 + b"}quick}", "quick"),
        (b"plain \xe9", "plain é"),
    ],
    ids=range(5),
)
def test_rtf(rtf, words):
    assert plain_text(rtf) == words


def test_sgf_comments():
    data = b"(;GM[6]GC[a \\] b]C[game];W[31hefe]C[soft\\\nbreak\nhard];C[more](;B[double]C[cube])"
    record = read_match(data + b"(;B[65ag]C[a variation]))")
    assert record.comments == (
        Comment("a ] b"),
        Comment("game", 1),
        Comment("softbreak\nhard", 1, 1),
        Comment("more", 1, 1),
        Comment("cube", 1, 2),
    )


def test_a_long_comment_is_kept_whole():
    text = "é" * (2 * LONGEST_COMMENT + 5)
    record = read_match(f"(;GM[6];W[31hefe]C[{text}])".encode())
    assert "".join(comment.text for comment in record.comments) == text


def test_mat_comments(public):
    record = read_match(b"; Final\n; at last\n" + mat("# slow", row(1, "31: 8/5 6/5"), "; Good"))
    assert record.comments == (Comment("Final\nat last"), Comment("slow", 1), Comment("Good", 1, 1))
    assert "Dice provided by gnubg" in read_match(public / "dueller-01.mat").comments[0].text
    for name in ("kifu-02.txt", "galaxy-01.txt", "xgtext-01.txt"):
        assert read_match(public / name).comments == ()


def test_comments_are_written_where_the_format_has_a_place():
    places = (None, None), (1, None), (1, 1), (1, 2), (1, 3), (1, 5)
    record = Record(SHORT, comments=tuple(Comment(f"{at}{AWKWARD}", *at) for at in places))
    kinds = [type(event_of(record, comment).action) for comment in record.comments[2:]]
    assert kinds == [MakePlay, Double, Take, MakePlay]
    for to, kept in (("json", 6), ("sgf", 6), ("mat", 1)):
        again = read_match(write_match(record, to).encode())
        assert again == replace(record, comments=record.comments[:kept])
        assert len(export_warnings(record, to)) == (to == "mat")
    before_roll = Record(SHORT, comments=(Comment("No redouble", 1, 4), Comment("Run", 1, 5)))
    joined = read_match(write_match(before_roll, "sgf").encode())
    assert joined.comments == (Comment("No redouble\n\nRun", 1, 5),)


def test_gnu_backgammon_keeps_our_comments(gnubg, tmp_path):
    match = random_match(Rules.match(3), 1)
    last = len(match.games)
    plays = [n for n, event in enumerate(match.games[-1].history) if event.play]
    comments = Comment(AWKWARD), Comment("Game", 1), Comment(AWKWARD, last, plays[1])
    record = Record(match, comments=comments)
    for to in ("sgf", "mat"):
        (tmp_path / f"ours.{to}").write_text(write_match(record, to), "utf-8")
    script = "load match ours.sgf\nsave match a.sgf\nimport mat ours.mat\nsave match b.sgf\n"
    script = "set confirm new off\n" + script
    subprocess.run([gnubg, "-tqr"], input=script.encode(), capture_output=True, cwd=tmp_path)
    from_sgf, from_mat = read_match(tmp_path / "a.sgf"), read_match(tmp_path / "b.sgf")
    assert from_sgf.fingerprint == from_mat.fingerprint == record.fingerprint
    assert [comment.text for comment in from_sgf.comments] == [AWKWARD] * 2
    assert event_of(from_sgf, from_sgf.comments[1]).play == event_of(record, comments[2]).play
    assert from_mat.comments[0].text.startswith("Été ] \\")


def test_the_text_pasted_with_an_id(shared):
    def of(name):
        return remark_of((shared / "cases" / f"{name}.txt").read_text("utf-8"))

    analysis, _, words = of("id-with-comment").split("\n")
    assert (analysis.split()[:3], words) == (["1.", "XG", "Roller+"], "A revoir avant le tournoi.")
    assert of("two-ids").startswith("Same idea as XGID=-b----E-C---eE---c-e----B-:0:0:1:62")
    assert of("french-labels") == of("opengammon-id") == of("snowie-line") == ""


DRAWN = """X:Player 1   O:Player 2
Score is X:1 O:0 11 pt.(s) match.
 +13-14-15-16-17-18------19-20-21-22-23-24-+     O: gnubg
 | X           O    |   | O              X |
v|                  |BAR|                  |     7 point match
Pip count  X: 167  O: 167 X-O: 1-0/11
Cube: 1
X on roll, cube action?
"""


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (f"“{XGID}”", ""),
        (f"{XGID[:20]}\n{XGID[20:]}", ""),
        (f"{XGID}\n{XGID}", ""),
        (f"http://videau.test/analysis?id={XGID}&rules=match", ""),
        (f"{XGID}\n\n{DRAWN}", ""),
        (f"{XGID}\r\n{DRAWN}\r\nToo good?", "Too good?"),
        (f"Que jouer ? {XGID}", "Que jouer ?"),
        ("xDn4AFjEZ/ABIg:MAFlAQAACAAE Positionierung", "Positionierung"),
        ("Dur.\nPosition ID: xDn4AFjEZ/ABIg Match ID: MAFlAQAACAAE", "Dur."),
    ],
)
def test_only_what_a_person_wrote_is_a_remark(text, remark):
    assert remark_of(text) == remark
