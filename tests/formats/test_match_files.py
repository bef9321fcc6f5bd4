"""Flawed records, refusals, and what we write."""

import io
import json
import zipfile

import pytest
from small_files import flaws, mat, row
from support import random_match, sparse

from videau.formats import (
    Flaw,
    Format,
    FormatError,
    Record,
    export_warnings,
    file_name,
    read_match,
    read_matches,
    write_archive,
    write_match,
)
from videau.rules import Ending, Match, Position, Rules, SetPosition, Side

WHITE, BLACK = Side


def test_play_goes_on_from_the_board_that_an_illegal_play_left():
    record = read_match(
        mat(row(1, "31: 13/9 24/23", "65: 24/13"), row(2, "41: 9/5 6/5", "65: 24/13"))
    )
    assert flaws(record) == [(Flaw.ILLEGAL_PLAY, 4)]
    assert record.marks[0].text == "31: 13/9 24/23"
    assert record.match.game.position == sparse(
        {24: 1, 23: 1, 13: 4, 8: 3, 6: 4, 5: 2}, {13: 7, 8: 3, 6: 5}
    )


def test_a_hop_from_an_empty_point_is_marked_and_skipped():
    record = read_match(mat(row(1, "31: 13/9 12/11", "21: 13/11 6/5"), row(2, "41: 9/5 6/5")))
    assert flaws(record) == [(Flaw.ILLEGAL_PLAY, 4)]
    assert record.match.game.position_for(WHITE).mover[5] == 2


def test_wins_with_checkers_left_means_that_the_other_side_resigned():
    record = read_match(mat(row(1, "31: 8/5 6/5", "65:"), "      Wins 2 points"))
    game = record.match.game
    assert (game.result.winner, game.result.ending, record.marks) == (WHITE, Ending.RESIGNED, ())
    assert game.history[-2].side is BLACK


def test_an_unfinished_game_is_kept_and_the_next_is_read():
    record = read_match(
        mat(row(1, "31: 8/5 6/5"), " Game 2", " Ann : 0    Bob : 0", row(1, "", "65: 24/13"))
    )
    assert [flaw for flaw, _ in flaws(record)] == [Flaw.UNFINISHED]
    assert [game["winner"] for game in json.loads(write_match(record, "json"))["games"]] == [
        None
    ] * 2


def test_a_missing_result_is_taken_from_the_next_score():
    record = read_match(
        mat(row(1, "31: 8/5 6/5"), " Game 2", " Ann : 0    Bob : 2", row(1, "", "65: 24/13"))
    )
    assert (record.match.games[0].result.winner, record.match.score) == (BLACK, (0, 2))


def test_a_score_line_that_disagrees_is_marked_and_followed():
    first = [row(1, "31: 8/5 6/5"), "      Wins 1 point"]
    record = read_match(mat(*first, " Game 2", " Ann : 3    Bob : 1", row(1, "65: 24/13")))
    assert (flaws(record), record.match.score) == ([(Flaw.SCORE, 6)], (3, 1))


@pytest.mark.parametrize(
    ("rows", "flaw"),
    [
        ([row(1, "31: 8/5 6/5"), row(2, "65: 24/13")], Flaw.MISSING_PLAY),
        ([row(1, "31:", "65: 24/13")], Flaw.MISSING_PLAY),
        ([row(1, "66: 24/18(2) 13/7(2)")], Flaw.OPENING_DOUBLE),
        ([row(1, "31: 8/5 6/5", "Doubles => 2"), row(2, "", "65: 24/13")], Flaw.CUBE),
        ([row(1, "31: 8/5 6/5", "Doubles => 2"), row(2, "Drops", "65: 24/13")], Flaw.AFTER_END),
        ([row(1, "31: 8/5 6/5", "Doubles => 2"), row(2, "Drops", "Wins 2 points")], Flaw.RESULT),
    ],
)
def test_other_flaws_are_marked(rows, flaw):
    assert [mark.flaw for mark in read_match(mat(*rows)).marks] == [flaw]


def test_two_rows_run_together_are_both_read():
    record = read_match(mat(row(1, "31: 8/5 6/5", "65: 24/13   2) 42: 8/4 6/4    21: 13/10")))
    assert (len(record.match.actions), record.marks) == (8, ())


def test_beavers_and_raccoons():
    rows = [row(1, "31: 8/5 6/5", "Doubles => 2"), row(2, "Beavers => 4", "Raccoons => 8")]
    record = read_match(mat(*rows, row(3, "Takes", "65: 24/13"), length=0))
    assert (record.match.game.cube, record.match.game.cube_owner, record.marks) == (8, WHITE, ())


def test_a_winner_that_lost_columns_hide_is_not_guessed_in_silence():
    data = b"5 point match\nGame 1\nAnn : 0 Bob : 0\n1) 21: 13/11 6/5 65: 24/13\nWins 1 point"
    assert flaws(read_match(data)) == [(Flaw.WINNER_GUESSED, 5)]


def test_only_the_main_line_of_an_sgf_tree_is_played():
    record = read_match(b"(;GM[6]C[a \\] (;B[11\\]];W[31hefe](;B[65agGL])(;B[21abac]))")
    assert [str(e.play) for e in record.match.game.history if e.play] == ["8/5 6/5", "24/13"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n", "not a match file"),
        (b"Game 1\nAnn : 0  Bob : 0\n 1) 31: 8/5 6/5", "Line 1: .*7 point match"),
        (mat().decode().encode("utf-16")[:-1], "cut inside a character"),
        (b'; [Variation "LongGammon"]\n' + mat(), "LongGammon, not standard"),
        (b"(;FF[4]GM[1]SZ[19];B[pd])", "another game"),
        (b"(;FF[4]GM[", "The file stops"),
        (b"RGMH" + bytes(9000), "damaged or cut short"),
        (b'{"format": "videau", "version": 2}', "newer Videau"),
        (b'{"length": 7}', "not a match saved by Videau"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line_and_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_match(data)


@pytest.mark.parametrize("to", Format)
@pytest.mark.parametrize(
    "rules", [Rules.classic(), Rules.money(True, True), Rules.match(1), Rules.match(7)], ids=repr
)
def test_what_we_write_reads_back(rules, to):
    for seed in range(4):
        record = Record(random_match(rules, seed), ("Zoé", "名人"), date="2026-03-14", event="Open")
        again = read_match(write_match(record, to).encode())
        assert (again.match.rules, again.match.score, again.marks) == (
            rules,
            record.match.score,
            (),
        )
        assert (again.players, again.date, again.event) == (record.players, "2026-03-14", "Open")
        assert again.fingerprint == record.fingerprint


def test_json_keeps_every_action_and_the_others_say_what_they_drop():
    match = Match.new().roll(3, 1).play("8/5 6/5").take_back(WHITE).play("24/20").resign().decline()
    assert read_match(write_match(match, "json").encode()).match == match
    assert export_warnings(match, "json") == ()
    for to in ("mat", "sgf"):
        classic, taken_back, declined = export_warnings(match, to)
        assert ("classic" in classic, "taken back" in taken_back, "declined" in declined) == (
            True,
        ) * 3
        assert (
            read_match(write_match(match, to).encode()).match.game.position == match.game.position
        )


@pytest.mark.parametrize("to", Format)
@pytest.mark.parametrize("turn", Side)
@pytest.mark.parametrize("dice", [None, (5, 3)])
@pytest.mark.parametrize("cube", [(1, None), (2, None), (2, WHITE), (4, BLACK)])
def test_a_set_position_is_written_and_read_back(to, turn, dice, cube):
    position = Position.from_board("-bCB-BCa----c----c-f--A-CA")
    match = Match.new(7).apply(SetPosition(position, turn, dice, *cube))
    again = read_match(write_match(match, to).encode())
    game = again.match.game
    assert (game.position, game.stakes, game.turn) == (position, match.game.stakes, turn)
    assert (game.dice, again.marks, again.is_incomplete) == (dice, (), False)


@pytest.mark.parametrize("to", Format)
@pytest.mark.parametrize(
    "name",
    ["a]W[double]\\", "; x : 9  y : 9\n Game 2", "(;GM[6]", "Wins 9", "\x1b[2J", "../../x", "{0}"],
)
def test_a_name_cannot_change_the_match(name, to):
    record = Record(random_match(Rules.match(1), 0), (name, name), event=name)
    again = read_match(write_match(record, to).encode())
    assert (again.fingerprint, again.marks) == (record.fingerprint, ())
    assert "".join(again.players).isprintable()
    assert "/" not in file_name(record, to)


def test_an_archive_carries_every_match_and_a_bad_file_spoils_nothing():
    records = [Record(random_match(Rules.match(1), seed), ("Ann", "Bob")) for seed in range(3)]
    buffer = io.BytesIO(write_archive(records))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("notes.txt", "shopping list")
        archive.writestr("inner.zip", write_archive(records))
        archive.writestr("__MACOSX/._notes.txt", "")
    *good, notes, inner = (outcome for _, outcome in read_matches("all.zip", buffer.getvalue()))
    assert good == records
    assert ("not a match file" in str(notes), "archive" in str(inner)) == (True, True)


def test_the_fingerprint_never_changes():
    record = read_match(mat(row(1, "31: 8/5 6/5", "Doubles => 2"), row(2, "Drops")))
    assert record.fingerprint == "d9617dd2473a66d072ec753612ea0dc009ab5f9725fa0f30a854022cc598146b"
