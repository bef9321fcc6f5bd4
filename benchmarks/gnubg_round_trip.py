"""Write our own matches as .mat and .sgf, and check that GNU Backgammon reads the same results.

    python benchmarks/gnubg_round_trip.py --matches 200

GNU Backgammon then saves each match again in both formats, and Videau must read those too.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from videau import Computer, Match, Roll, Rules
from videau.formats import Record, read_match, write_match
from videau.rules import Beaver, RollDice

RULES = [
    *map(Rules.match, (1, 3, 5, 7, 11)),
    Rules.money(),
    Rules.money(jacoby=True),
    Rules.money(jacoby=True, beavers=True),
]
SESSION_GAMES = 4

SCRIPT = """
import gnubg, json
for command in ("set display off", "set confirm new off", "set confirm save off"):
    gnubg.command(command)
for path in {paths!r}:
    gnubg.command("new session")
    gnubg.command(("import mat" if path.endswith("mat") else "load match") + ' "%s"' % path)
    games = [game["info"] for game in gnubg.match(analysis=0, boards=0)["games"]]
    with open(path + ".seen", "w") as file:
        json.dump([[game.get("winner"), game.get("points-won")] for game in games], file)
    gnubg.command('export match mat "%s.again.mat"' % path)
    gnubg.command('save match "%s.again.sgf"' % path)
"""


def computer_match(rules, seed):
    """A match between the two weakest levels, whose errors bring every kind of cube action."""
    dice, match = random.Random(seed), Match.new(rules)
    players = Computer(1, seed=seed), Computer(2, seed=seed)
    games = 0
    while (game := match.next_game) and (rules.length or games < SESSION_GAMES):
        match = match.apply(players[game.actor].act(game) or RollDice(Roll.random(dice)))
        games += match.game.is_over
    return match


def results(match):
    return [game.result and [game.result.winner, game.result.points] for game in match.games]


def disagreements(gnubg, matches, folder):
    """A line for each file that either program reads with other winners, points or plays."""
    written = {}
    for number, match in enumerate(matches):
        for extension in ("mat", "sgf"):
            path, record = folder / f"{number}.{extension}", Record(match, ("Zoé Martin", "Bob"))
            path.write_text(write_match(record, extension), encoding="utf-8")
            written[str(path)] = record
    script = folder / "script.py"
    script.write_text(SCRIPT.format(paths=list(written)), encoding="utf-8")
    subprocess.run([gnubg, "-tqr", "-p", script], check=True, capture_output=True, input=b"")

    found = []
    for path, record in written.items():
        seen = json.loads(Path(f"{path}.seen").read_text())
        theirs = [[{"X": 0, "O": 1}.get(winner), points] for winner, points in seen]
        if theirs != results(record.match):
            found.append(f"{path}: GNU Backgammon reads {theirs}, not {results(record.match)}")
        for extension in ("mat", "sgf"):
            again = read_match(f"{path}.again.{extension}")
            # Its own .mat files pay gammons that the Jacoby rule cancelled.
            unreliable = extension == "mat" and record.match.rules.jacoby
            same_points = unreliable or results(again.match) == theirs
            if again.fingerprint != record.fingerprint or not same_points:
                found.append(f"{path}: saved again as {extension}, it reads differently")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=200)
    count = parser.parse_args().matches
    gnubg = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if gnubg is None:
        sys.exit("GNU Backgammon is not installed.")
    matches = [computer_match(RULES[seed % len(RULES)], seed) for seed in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        found = disagreements(gnubg, matches, Path(folder))
    endings = Counter(str(game.result.ending) for match in matches for game in match.games)
    beavers = sum(match.actions.count(Beaver()) for match in matches)
    print(*found, sep="\n")
    print(f"{count} matches, {endings.total()} games {dict(endings)}, {beavers} beavers")
    print(f"{len(found)} disagreements")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
