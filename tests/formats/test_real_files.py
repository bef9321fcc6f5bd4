"""Match files from sites and programs, as they came and as people save them again."""

import json
import re

import pytest

from videau.formats import Flaw, Format, read_match, write_match


@pytest.fixture(scope="module")
def expected(shared):
    return json.loads((shared / "matches" / "expected.json").read_text("utf-8"))["files"]


@pytest.fixture(scope="module")
def records(shared, expected):
    return {name: read_match(shared / "matches" / "public" / name) for name in expected}


def results(record):
    return [game.result and (game.result.winner, game.result.points) for game in record.match.games]


def test_every_file_gives_its_score_and_games(expected, records):
    assert len(records) == 37
    for name, facts in expected.items():
        record = records[name]
        match, length = record.match, facts["match_length"]
        players = [player.partition(",")[0] for player in facts["players"]]  # without ratings
        assert (match.rules.length, list(record.players)) == (length, players), name
        games = [
            (game["winner"], game.get("points") or game["points_in_file"])
            for game in facts.get("games", [])
        ]
        if name == "xgtext-04.txt":  # 7 points on a 1-cube stand for the match, which took 1.
            games[-1] = (0, 1)
        assert results(record) == (games or [None]), name
        assert list(match.score) == facts.get("final_score", facts.get("score", [*match.score])), (
            name
        )
        assert match.is_over == facts.get("match_finished", False), name


def test_broken_files_are_marked_and_sound_ones_are_not(expected, records):
    for name, facts in expected.items():
        flaws = [(mark.flaw, mark.game + 1) for mark in records[name].marks]
        spots = [int(re.search(r"game (\d+)", spot)[1]) for spot in facts.get("broken", [])]
        assert flaws[:1] == [(Flaw.ILLEGAL_PLAY, game) for game in spots], name
        assert len(flaws) <= 2, name


def test_twins_share_a_fingerprint_and_no_others_do(expected, records):
    prints = {name: record.fingerprint for name, record in records.items()}
    for name, facts in expected.items():
        same = {other for other in records if prints[other] == prints[name]}
        assert same == {name, *facts.get("twins", [])}


@pytest.mark.parametrize("to", Format)
def test_every_file_survives_being_written(records, to):
    for name, record in records.items():
        again = read_match(write_match(record, to).encode())
        assert (results(again), again.players) == (results(record), record.players), name
        assert again.match.game.position == record.match.game.position, name
        assert again.fingerprint == record.fingerprint, name


def tab_stops(text, width):
    def pack(gap):
        stops = (gap.end() - line_start(gap)) // width - (gap.start() - line_start(gap)) // width
        return "\t" * stops + " " * ((gap.end() - line_start(gap)) % width) if stops else gap[0]

    def line_start(gap):
        return text.rfind("\n", 0, gap.start()) + 1

    return re.sub(" {2,}", pack, text)


RESAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252", "replace"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: text.replace("\n", "\n \n").encode(),
    "capitals": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "title": lambda text: f"Club final (2026): 11 point match; [great]\n\n{text}".encode(),
    "tab stops": lambda text: tab_stops(text, 8).encode(),
    "a tab for two spaces": lambda text: text.replace("  ", "\t").encode(),
    "a tab for each gap": lambda text: re.sub(" {2,}", "\t", text).encode(),
}


@pytest.mark.parametrize("resave", RESAVED)
def test_a_file_saved_another_way_reads_the_same(shared, records, resave):
    names = [name for name in records if not name.endswith((".xg", ".xgp"))]
    # The layout of columns differs with every dialect; encodings need only a few files.
    for name in names if "tab" in resave else names[::3]:
        data = (shared / "matches" / "public" / name).read_bytes()
        text = data.decode(
            "latin-1" if name in ("studio-02.txt", "classic-04.mat") else "utf-8-sig"
        )
        again, record = read_match(RESAVED[resave](text.replace("\r\n", "\n"))), records[name]
        assert (results(again), again.fingerprint) == (results(record), record.fingerprint), name
        assert str(again.players).lower() == str(record.players).lower(), name
