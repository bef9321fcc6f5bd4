"""Nackgammon, and games begun from a set position."""

import random
import struct
import subprocess

import pytest
from small_files import mat, row, xg_file
from support import random_action, random_match

from videau.formats import Format, Situation, read_match, write_match
from videau.formats.transcript import signed_counts
from videau.rules import Double, Match, Position, Rules, SetPosition, SetScore, Side

WHITE, BLACK = Side
START = Position.start(nackgammon=True)
RULES = Rules.match(3, nackgammon=True)
OPENING = row(1, "31: 23/20 24/23", "42: 23/21 24/20")


@pytest.fixture(scope="module")
def nackgammon():
    return random_match(RULES, 2)


def course(match):
    games = [[event.play.result for event in game.history if event.play] for game in match.games]
    return match.rules, match.score, games, Situation.of(match.game).stakes


def through_gnubg(gnubg, folder, files):
    """Each file as GNU Backgammon saves it again, as SGF and as .mat."""
    script = ["set confirm new off"]
    for name, text in files.items():
        (folder / name).write_text(text)
        script.append(f"{'import mat' if name.endswith('mat') else 'load match'} {name}")
        script += [f"save match {name}.sgf", f"export match mat {name}.mat"]
    commands = "\n".join([*script, ""])
    subprocess.run([gnubg, "-tqr"], input=commands, text=True, capture_output=True, cwd=folder)


@pytest.mark.parametrize("to", Format)
def test_nackgammon_reads_back(nackgammon, to):
    again = read_match(write_match(nackgammon, to).encode())
    assert (course(again.match), again.marks) == (course(nackgammon), ())


def test_gnu_backgammon_and_videau_exchange_nackgammon(nackgammon, gnubg, tmp_path):
    files = {f"ours.{to}": write_match(nackgammon, to) for to in ("mat", "sgf")}
    through_gnubg(gnubg, tmp_path, files)
    for name in (f"{ours}.{to}" for ours in files for to in ("mat", "sgf")):
        again = read_match(tmp_path / name)
        assert (course(again.match), again.marks) == (course(nackgammon), ()), name


def test_a_file_that_does_not_say_nackgammon_is_known_by_its_plays(nackgammon):
    text = write_match(nackgammon, "mat").replace('; [Variation "NackGammon"]\n', "")
    again = read_match(text.encode())
    assert (course(again.match), again.marks) == (course(nackgammon), ())
    assert not read_match(mat(row(1, "31: 23/20 24/23"))).match.rules.nackgammon


def test_a_start_that_each_game_sets_up_is_nackgammon():
    counts = ";".join(map(str, signed_counts(START)))
    illegal = row(1, "", f"21: Illegal play (3;0;1;0;0;Ann;Bob;0;0;0;1;0;{counts};0;0;)")
    for setup in (f"; Set Pos={START.board}/0", illegal):
        record = read_match(mat(setup, OPENING, length=3))
        assert (record.match, record.marks) == (
            Match.new(RULES).roll(3, 1).play("23/20 24/23").roll(4, 2).play("23/21 24/20"),
            (),
        )


@pytest.mark.parametrize("variant", [0, 1])
def test_nackgammon_in_an_xg_file(variant):
    header, game, play = (bytearray(2560) for _ in range(3))
    struct.pack_into("<2i", header, 92, 3, variant)
    game[8], play[8], play[2308] = 1, 3, 1
    after = START.parse_play("23/20 24/23", (3, 1)).result
    struct.pack_into("<52b3xi", play, 9, *signed_counts(START), *signed_counts(after), 1)
    struct.pack_into("<2i", play, 100, 3, 1)
    record = read_match(xg_file(header + game + play))
    assert (course(record.match)[::2], record.marks) == ((RULES, [[after]]), ())


def from_positions():
    position = Position.from_board("-b---BD-B---eE---b-d-b--B-")
    for turn in Side:
        for start in (
            [SetPosition(position, turn, (5, 5), 2, turn.other)],
            [SetPosition(position, turn, None, 2, turn), Double()],
            [SetPosition(position, turn, None, 1, None)],
        ):
            match, chance = Match.new(9).apply_all([SetScore((1, 2)), *start]), random.Random(1)
            while not match.game.is_over:
                match = match.apply(random_action(match.game, chance))
            yield match


def test_games_from_a_set_position_go_to_gnu_backgammon_and_back(gnubg, tmp_path):
    matches = {f"{n}.{to}": m for n, m in enumerate(from_positions()) for to in ("mat", "sgf")}
    files = {name: write_match(match, name[-3:]) for name, match in matches.items()}
    through_gnubg(gnubg, tmp_path, files)
    for name, match in matches.items():
        for path in (name, f"{name}.sgf"):
            again = read_match(tmp_path / path)
            assert (course(again.match), again.marks) == (course(match), ()), path
