"""One odd cell or line never costs a match, and none that changes the game passes in silence."""

import io
import random
import re
import struct
import subprocess
import zipfile

import pytest
from small_files import flaws, mat, row, xg_file
from support import random_match, sparse

from videau.formats import (
    Flaw,
    Format,
    FormatError,
    Record,
    Situation,
    file_name,
    parse_id,
    read_match,
    write_match,
    zips,
)
from videau.formats.record import is_one_position, without_rating
from videau.formats.transcript import signed_counts
from videau.rules import Ending, Match, Position, Reason, RuleError, Rules, SetPosition, Side

WHITE, BLACK = Side
OPENING = row(1, "31: 8/5 6/5", "42: 8/4 6/4")
RIGHT = " " * 34


def plays(record):
    return [str(e.play) for game in record.match.games for e in game.history if e.play]


@pytest.fixture(scope="module")
def whole():
    return Record(random_match(Rules.match(3), 1), ("Ann", "Bob"))


@pytest.mark.parametrize(
    ("name", "score", "count", "marked"),
    [
        ("resigned-in-winners-column", (0, 1), 2, []),
        ("resigned-before-rolling", (1, 0), 1, []),
        ("stray-text-in-a-cell", (0, 0), 2, [(Flaw.UNREADABLE, 5)]),
        ("stand-in-points", (3, 0), 1, []),
        ("set-position", (0, 0), 2, []),
    ],
)
def test_reported_files(shared, name, score, count, marked):
    record = read_match(shared / "cases" / f"{name}.mat")
    assert (record.match.score, len(plays(record)), flaws(record)) == (score, count, marked)


@pytest.mark.parametrize(
    ("ending", "score"),
    [
        ([row(2, "", "Resigned Game"), RIGHT + "Wins 2 points"], (0, 2)),
        ([row(2, "Resigned Game"), RIGHT + "Wins 1 point"], (0, 1)),
        ([RIGHT + "Wins 1 point", "      Resigned Game"], (0, 1)),
        ([row(2, "", "Resigned Match")], (0, 5)),
        ([row(2, "Resign gammon", "Wins 2 points")], (0, 2)),
        ([row(2, "00: ????", "Wins 1 point")], (0, 1)),
        ([row(2, "00:", "Wins 1 point")], (0, 1)),
        ([row(2, "60: ???", "Wins 1 point")], (0, 1)),
        ([row(2, "65: 24/18", "Wins 1 point")], (0, 1)),
        ([row(2, "65: 24/18 0/0"), RIGHT + "Wins 1 point"], (0, 1)),
        ([row(2, "66: 24/18(2) 13/7 ???"), RIGHT + "Wins 1 point"], (0, 1)),
        ([RIGHT + "Wins 99999999 points"], (0, 5)),
        ([RIGHT + "Wins 4 points and the match"], (0, 5)),
    ],
)
def test_ways_of_resigning_are_no_flaw(ending, score):
    record = read_match(mat(OPENING, *ending))
    assert (record.match.score, len(plays(record)), record.marks) == (score, 2, ())


def test_a_stand_in_number_gives_way_to_the_next_score():
    record = read_match(
        mat(OPENING, "      Wins 2008 points", "Game 2", "Ann : 2  Bob : 0", OPENING)
    )
    assert (record.match.games[0].result.points, flaws(record)) == (2, [(Flaw.RESULT, 5)])


def test_a_padded_last_play_ends_the_game():
    board = sparse({2: 1}, {6: 3}).board
    record = read_match(mat(f"; Set Pos={board}/0", row(1, "21: 2/0 0/0"), "      Wins 1 point"))
    assert (record.match.game.result.ending, record.marks) == (Ending.BORNE_OFF, ())


@pytest.mark.parametrize(
    "rows", [[row(1, "31: 8/5", "42: 8/4 6/4")], [row(1, "31: 13/8"), RIGHT + "Wins 1 point"]]
)
def test_a_short_play_is_illegal_unless_it_ends_the_game_and_fits_the_dice(rows):
    assert flaws(read_match(mat(*rows))) == [(Flaw.ILLEGAL_PLAY, 4)]


@pytest.mark.parametrize(
    "cell", ["31: 8/5 six/5", "71: 8/5 6/5", "3l: 8/5 6/5", "31: 8/5 6/5 (slow)", "31: 8/5 6/55"]
)
def test_a_garbled_cell_is_marked_and_the_game_goes_on_from_the_right_board(cell):
    rest = row(2, "11: 5/3(2)", "65: 24/13")
    sound = read_match(mat(OPENING, rest))
    record = read_match(mat(row(1, cell, "42: 8/4 6/4"), rest))
    assert (sound.marks, flaws(record)) == ((), [(Flaw.UNREADABLE, 4)])
    assert record.match.game.position == sound.match.game.position


def test_no_single_spoilt_line_costs_the_match_or_changes_it_in_silence(whole):
    chance = random.Random(0)
    for to in ("mat", "sgf"):
        lines = write_match(whole, to).split("\n")
        frame = [n for n, line in enumerate(lines) if re.search("Game|Ann :|Wins|Doubles", line)]
        for number in [*frame * (to == "mat"), *chance.sample(range(8, len(lines) - 2), 12)]:
            line = lines[number]
            at = chance.choice([n for n, char in enumerate(line) if char.isalnum()] or [0])
            spoilt = [*lines[:number], f"{line[:at]}~{line[at + 1 :]}", *lines[number + 1 :]]
            record = read_match("\n".join(spoilt).encode())
            assert len(record.match.games) == len(whole.match.games), line
            assert record.marks or record.fingerprint == whole.fingerprint, line


@pytest.mark.parametrize(
    ("old", "new"),
    [(" Game 1", "Gme 1"), ("5 point match", "Match to 5"), ("Bob : 0", "Bob"), ("1)", "x)")],
)
def test_an_odd_line_in_the_heading_is_marked(old, new):
    data = mat(OPENING, row(2, "65: 24/13")).replace(old.encode(), new.encode())
    record = read_match(data)
    assert (record.match.rules.length, len(plays(record))) == (5, 3)
    assert {mark.flaw for mark in record.marks} == {Flaw.UNREADABLE}


@pytest.mark.parametrize(
    "line", ["; Set Pos=-b---BD/0", "Bob doubles to 2", "   and then 24/13", row(2, "Dubles => 2")]
)
def test_a_line_that_may_change_the_game_is_never_skipped_in_silence(line):
    assert flaws(read_match(mat(OPENING, line))) == [(Flaw.UNREADABLE, 5)]


def test_a_lost_or_stray_bracket_of_an_sgf_file_hides_no_game(whole):
    text = write_match(whole, "sgf")
    for spoilt in (text.replace(")\n(", "\n(", 1), text.replace("\n;B[", "(\n;B[", 1)):
        assert read_match(spoilt.encode()).fingerprint == whole.fingerprint
    for spoilt in (text.replace(")\n(", ")\n", 1), text.replace("\n;B[", ")\n;B[", 1)):
        assert Flaw.UNREADABLE in [mark.flaw for mark in read_match(spoilt.encode()).marks]


@pytest.mark.parametrize("line", ["Break for lunch", "12:30 lunch", "Saved on 3/4/2026", "; 8/5?"])
def test_a_remark_is_no_flaw(line):
    assert read_match(mat(OPENING, line, row(2, "65: 24/13"))).marks == ()


@pytest.mark.parametrize("to", ["mat", "sgf"])
def test_a_second_match_is_left_out_and_marked(whole, to):
    for other in (whole, random_match(Rules.match(1), 0)):
        record = read_match((write_match(whole, to) + write_match(other, to)).encode())
        assert record.fingerprint == whole.fingerprint
        assert [(m.flaw, m.game + 1) for m in record.marks] == [
            (Flaw.AFTER_MATCH, len(whole.match.games))
        ]


def test_a_game_after_the_end_of_the_match_is_left_out_and_marked():
    data = mat(OPENING, "      Wins 1 point", "Game 2", "Ann : 1   Bob : 0", OPENING, length=1)
    record = read_match(data)
    assert (record.match.score, flaws(record)) == ((1, 0), [(Flaw.AFTER_MATCH, 6)])


def test_a_position_set_in_mid_game_is_followed_and_written():
    board = sparse({6: 2}, {5: 2})
    match = Match.new(7).roll(3, 1).play("8/5 6/5").apply(SetPosition(board, BLACK, None, 2, BLACK))
    match = match.double().take().roll(2, 1).play("6/4 6/5")
    text = write_match(match, "mat")
    assert f"\n; Set Pos={board.flipped().board}/1\n" in text
    for written in (text, text.replace("-/1\n", "-/-1\n")):
        record = read_match(written.encode())
        assert Situation.of(record.match.game) == Situation.of(match.game)
        assert [mark.flaw for mark in record.marks] == [Flaw.POSITION_SET]


def test_gnu_backgammon_and_videau_exchange_set_positions(gnubg, tmp_path):
    ids = ["xDn4AFjEZ/ABIg:MAFlAQAACAAE", "2wAAgHZ3BwAAAA:UYkFAAAAAAAA"]
    match = Match.new(7).apply(SetPosition(sparse({6: 3}, {5: 4}), BLACK, None, 2, WHITE))
    match = match.roll(2, 1).play("6/4 6/5")
    (tmp_path / "ours.mat").write_text(write_match(match, "mat"))
    script = [f"set gnubgid {text}\nsave match {n}.sgf" for n, text in enumerate(ids)]
    script += ["import mat ours.mat", "save match back.sgf", ""]
    commands = "\n".join(script)
    subprocess.run([gnubg, "-tqr"], input=commands, text=True, capture_output=True, cwd=tmp_path)
    for number, text in enumerate(ids):
        record, pasted = read_match(tmp_path / f"{number}.sgf"), parse_id(text)
        game = record.match.game
        assert (game.position, game.stakes, game.dice) == (
            pasted.position,
            pasted.stakes,
            pasted.dice,
        )
        assert (record.marks, is_one_position(record.match)) == ((), True)
    assert Situation.of(read_match(tmp_path / "back.sgf").match.game) == Situation.of(match.game)


@pytest.mark.parametrize("rated", ["Ann,1673", "Ann,1650.21/300", "Ann, 1650", "Ann (1650.21/300)"])
def test_a_rating_is_no_part_of_a_name(rated):
    plain = read_match(mat(OPENING))
    record = read_match(mat(OPENING).replace(b"Ann", rated.encode()))
    assert (record.players, record.fingerprint) == (("Ann", "Bob"), plain.fingerprint)


@pytest.mark.parametrize("name", ["Smith, Ann", "goldbach7808", "Team (2019)", "1673", "Videau 5"])
def test_other_numbers_stay_in_a_name(name):
    assert without_rating(name) == name


@pytest.mark.parametrize("to", ["mat", "sgf"])
def test_a_file_cut_anywhere_is_incomplete_and_its_whole_continues_it(whole, to):
    data = write_match(whole, to).encode()
    other = Record(random_match(Rules.match(3), 2), whole.players)
    second_game = [found.start() for found in re.finditer(rb" Game \d|\(;", data)][1]
    for size in [*range(400, 430), *range(second_game - 40, second_game + 130, 7)]:
        part = read_match(data[:size])
        assert (part.is_incomplete, whole.continues(part)) == (True, True), size
        assert (part.continues(whole), other.continues(part), part.continues(part)) == (False,) * 3
    assert not whole.is_incomplete


def test_a_real_file_cut_short(shared):
    data = (shared / "matches" / "public" / "galaxy-01.txt").read_bytes()
    assert read_match(data).continues(read_match(data[:2500]))


def test_a_short_record_between_other_players_is_another_match():
    longer = read_match(mat(OPENING, row(2, "65: 24/13")))
    assert longer.continues(read_match(mat(OPENING)))
    assert not longer.continues(read_match(mat(OPENING).replace(b"Ann", b"Eve")))


@pytest.mark.parametrize("name", ["Hélène", "Jørgensen", "François", "Müller", "D\u2019Arcy"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode() + b"\n; caf\xe9",
        lambda text: b"; \x81\xff\n" + text.encode(),
        lambda text: text.encode("utf-8-sig") + b"\n\xa0",
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_names_survive_any_encoding_and_a_stray_byte(name, save):
    record = read_match(save(mat(OPENING).decode().replace("Ann", name)))
    assert (record.players, len(plays(record)), record.marks) == ((name, "Bob"), 2, ())


@pytest.mark.parametrize("to", Format)
@pytest.mark.parametrize("rules", [Rules.money(cube=False), Rules.match(3, cube=False)], ids=repr)
def test_a_match_without_a_cube_stays_so_in_every_format(rules, to):
    match = Match.new(rules).roll(3, 1).play("8/5 6/5")
    again = read_match(write_match(match, to).encode()).match
    assert (again.rules, again.game.may_double) == (rules, False)
    with pytest.raises(RuleError) as refusal:
        again.double()
    assert refusal.value.reason is Reason.NO_CUBE


def test_a_record_that_doubles_has_a_cube_whatever_its_heading_says():
    record = read_match(b'; [CubeLimit "1"]\n' + mat(OPENING, row(2, "Doubles => 2", "Takes")))
    assert (record.match.game.cube, record.marks) == (2, ())


def xg_record(kind, ints=(), raw=()):
    record = bytearray(2560)
    record[8] = kind
    for offset, value in dict(ints).items():
        struct.pack_into("<i", record, offset, value)
    for offset, data in dict(raw).items():
        record[offset : offset + len(data)] = data
    return bytes(record)


def xg_session(*records, automatic=0, cube_limit=10):
    """A money game in which the second player has opened with 3-1."""
    start = Position.start()
    board, after = (
        struct.pack("26b", *signed_counts(one))
        for one in (start, start.parse_play("8/5 6/5", (3, 1)).result)
    )
    head = [
        xg_record(0, {92: 99999, 552: 30, 612: cube_limit}, {102: b"\1"}),
        xg_record(1, {64: automatic}),
        xg_record(2, {12: -1, 16: -2}, {36: board}),
        xg_record(3, {64: -1, 100: 3, 104: 1}, {9: board, 35: after, 2308: b"\1"}),
    ]
    return read_match(xg_file(b"".join([*head, *records])))


@pytest.mark.parametrize(
    ("answers", "cube", "result"),
    [
        ((2, 1, -1), 4, None),
        ((2, 0, -1), 4, (BLACK, 2)),
        ((2, 2, 1), 8, None),
        ((2, 2, 0), 8, (WHITE, 4)),
    ],
)
def test_the_answers_to_a_beaver_in_an_xg_file(answers, cube, result):
    doubled = xg_record(2, {12: 1, 16: 1} | dict(zip((20, 24, 28), answers, strict=True)))
    end = [xg_record(4, {24: 1 - 2 * result[0], 28: result[1]})] if result else []
    record = xg_session(doubled, *end)
    for read in (record, *(read_match(write_match(record, to).encode()) for to in Format)):
        game = read.match.game
        assert (game.cube, game.cube_owner, read.marks) == (cube, BLACK, ())
        assert (game.result and (game.result.winner, game.result.points)) == result


@pytest.mark.parametrize("points", [2, 4])
def test_automatic_doubles_in_an_xg_file(points):
    doubled = xg_record(2, {12: 1, 16: 1, 20: 1})
    record = xg_session(doubled, xg_record(4, {24: 1, 28: points, 32: 101}), automatic=1)
    assert (record.match.game.cube, record.match.score, record.marks) == (4, (4, 0), ())


def test_an_xg_file_without_a_cube_or_with_a_bad_record():
    record = xg_session(xg_record(3, {64: 1, 100: 9, 104: 1}), cube_limit=0)
    assert (record.match.rules.cube, len(plays(record))) == (False, 1)
    assert flaws(record) == [(Flaw.UNREADABLE, None)]


def test_file_names_keep_their_vowels_and_fit_in_255_bytes():
    def name(*players):
        return file_name(Record(Match.new(), players, date="𠮷" * 100), "json")

    assert name("किरण", "தமிழ்").endswith("_किरण-தமிழ்.json")
    assert len(f"99999_{name('𠮷' * 100, '𠮷' * 100)}".encode()) <= 255


def test_the_members_of_a_zip_are_unpacked_one_at_a_time():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a.mat", b"first")
        archive.writestr("b.mat", b"second")
    with zips.members(io.BytesIO(buffer.getvalue().replace(b"first", b"wrong"))) as (bad, good):
        assert (good.name, good.size, good.read()) == ("b.mat", 6, b"second")
        with pytest.raises(FormatError, match="damaged"):
            bad.read()


@pytest.mark.parametrize("turn", ["31: 8/5 6/5                42: 8/4 6/3", "31: 8/5 6/4"])
def test_an_illegal_play_is_written_with_the_side_that_rolls_next(turn):
    text = f"3 point match\n\n Game 1\n Ann : 0                        Bob : 0\n  1) {turn}\n"
    record = read_match(text.encode())
    written = write_match(record, "mat").partition("Illegal play (")[2].partition(")")[0]
    situation, game = parse_id(written), record.match.game
    assert (situation.turn, situation.position) == (game.turn, game.position)
