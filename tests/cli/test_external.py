"""The external player, asked by hand and by the real GNU Backgammon."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support import sparse

from videau import Computer, Engine, Owner, Position, Rules, Stakes
from videau.cli.external import ExternalPlayer
from videau.formats import read_match
from videau.formats.fibs import read_board_line
from videau.formats.transcript import signed_counts
from videau.rules import Double

START = Position.start()


def line(position, head="0:0:0", turn=1, dice="0:0", cube="1:1:1:0", tail="0:1"):
    board = ":".join(map(str, signed_counts(position)))
    return f"board:a:b:{head}:{board}:{turn}:{dice}:{dice}:{cube}:1:-1:0:25:0:0:0:0:0:0:{tail}"


@pytest.fixture
def player():
    return ExternalPlayer(Engine(), Computer(5), Rules.money())


def test_the_score_and_the_cube_are_read_from_the_side_on_roll():
    def stakes(**fields):
        return read_board_line(line(START, **fields), Rules.money()).situation.stakes

    match = Rules.match(5)
    assert stakes(head="5:1:2", cube="2:1:0:0") == Stakes(match, 2, Owner.MOVER, (2, 1))
    assert stakes(head="5:2:1", turn=-1, cube="2:0:1:1") == Stakes(match, 2, Owner.MOVER, (1, 2))
    assert stakes(head="5:1:2", turn=-1, cube="2:0:1:0") == Stakes(match, 2, Owner.MOVER, (1, 2))
    assert stakes(head="5:2:1", cube="2:1:0:1") == Stakes(match, 2, Owner.MOVER, (2, 1))
    assert stakes(head="5:4:2", tail="0:0").crawford
    assert not stakes(head="5:4:2", tail="0:1").crawford


def test_each_kind_of_question_gets_its_answer(player):
    ahead, behind = sparse({2: 1, 5: 1}, {1: 2}), sparse({6: 4}, {1: 2})
    assert sorted(player.reply(line(START, dice="3:1")).split()) == ["6/5", "8/5"]
    assert player.reply(line(START)) == "roll"
    assert player.reply(line(sparse({2: 1, 3: 1}, {1: 2}))) == "double"
    assert player.reply(line(ahead.flipped(), turn=-1, cube="1:1:1:1")) == "take"
    assert player.reply(line(behind, turn=-1, cube="1:1:1:1")) == "drop"
    assert player.reply(line(START, cube="2:0:1:1")) == "take"
    assert player.reply(line(sparse({25: 1}, dict.fromkeys(range(1, 7), 2)), dice="6:5")) == ""
    assert player.reply(line(START, head="5:5:0")).startswith("Error: ")


@pytest.mark.parametrize("turn", [1, -1])
def test_a_beaver_and_a_raccoon_are_judged_from_our_own_side(turn):
    def asked(position, cube, roller_may, other_may, doubled):
        may = [roller_may, other_may][::turn]
        board = position if turn > 0 else position.flipped()
        return player.reply(line(board, turn=turn, cube=f"{cube}:{may[0]}:{may[1]}:{doubled}"))

    player = ExternalPlayer(Engine(), Computer(5), Rules.money(True, True))
    lost = sparse({6: 4}, {1: 2})
    assert [asked(lost, 1, 1, 1, 1), asked(lost, 4, 0, 1, 1)] == ["beaver", "take"]
    won = sparse({1: 1, 3: 1}, {1: 2})
    assert asked(won, 4, 0, 1, 1) == "drop"
    if turn > 0:
        assert [asked(won, 2, 1, 0, 0), asked(won, 4, 0, 1, 1)] == ["double", "take"]


def test_a_declined_resignation_is_not_offered_again(player):
    lost = line(sparse({6: 10}, {1: 1}))
    assert [player.reply(lost), player.reply(lost)] == ["resign 1", "roll"]


@contextmanager
def listening(*options):
    words = ["external", "--port", "0", "--level", "2", "--threads", "1", *options]
    command = [sys.executable, "-m", "videau", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.stdout.readline()
            yield int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def port():
    with listening("--beavers") as found:
        yield found


def test_a_bad_line_leaves_the_connection_open(port):
    with socket.create_connection(("127.0.0.1", port), timeout=30) as link:
        link.sendall(b"board:\xff\n\0" + line(START).encode() + b"\n\0")
        with link.makefile("rb") as replies:
            assert replies.readline().startswith(b"Error: ")
            assert replies.readline() == b"roll\n"


@pytest.mark.parametrize(("seat", "match_id"), [(1, "MAEAAAAAAAAA"), (0, "cAkAAAAAAAAA")])
def test_it_beavers_and_then_takes_the_redouble(gnubg, port, seat, match_id):
    commands = [
        f"set player {1 - seat} human",
        f"set player {seat} external 127.0.0.1:{port}",
        f"set gnubgid 2wAAgHZ3BwAAAA:{match_id}",
        *["double", "redouble", "show cube", ""],
    ]
    script = "\n".join(commands)
    run = subprocess.run([gnubg, "-tqr"], input=script, text=True, capture_output=True, timeout=60)
    assert "The cube is at 8" in run.stdout


def test_by_default_it_plays_on_where_beavers_are_not_allowed(gnubg):
    with listening() as port:
        script = f"""set beavers 0
            set player 0 human
            set player 1 external 127.0.0.1:{port}
            set gnubgid 2wAAgHZ3BwAAAA:MAEAAAAAAAAA
            double
            show cube
        """
        run = subprocess.run(
            [gnubg, "-tqr"], input=script, text=True, capture_output=True, timeout=60
        )
    assert "The cube is at 2" in run.stdout


def test_a_busy_port_is_explained(videau, port):
    run = videau("external", "--port", port)
    assert (run.status, "choose another with --port" in run.err) == (1, True)


@pytest.mark.parametrize(
    ("seat", "start"), [(0, "new match 7"), (1, "new match 7"), (1, "new session")]
)
def test_gnu_backgammon_plays_whole_games_against_it(gnubg, port, tmp_path, seat, start):
    session = start == "new session"
    commands = [
        "set display off",
        "set seed 7",
        "set beavers 1",
        f"set automatic game {'off' if session else 'on'}",
        f"set player {1 - seat} gnubg",
        f"set player {1 - seat} chequer evaluation plies 0",
        f"set player {1 - seat} cube evaluation plies 0",
        f"set player {seat} external 127.0.0.1:{port}",
        start,
        # After an external player takes a beaver, GNU Backgammon waits to be told to go on.
        *["play", *["new game", "play"] * 11] * session,
        f'save match "{tmp_path / "played.sgf"}"',
    ]
    script = "\n".join(commands) + "\n"
    run = subprocess.run([gnubg, "-tqr"], input=script, text=True, capture_output=True, timeout=120)
    record = read_match(tmp_path / "played.sgf")
    games = record.match.games
    assert not re.search("(?i)badly formed|illegal|error", run.stdout + run.stderr)
    assert record.marks == ()
    assert all(game.is_over for game in games)
    assert len(games) == 12 if session else record.match.is_over
    assert Double() in record.match.actions
