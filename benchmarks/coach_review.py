"""Reviews of the real matches in ../shared/matches, against GNU Backgammon's at 2-ply.

Both get the same games and one core, and both are timed in processor seconds.

    python benchmarks/coach_review.py [--only NAME ...] [--gaps 8] [--keep FOLDER]
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean

from videau import Engine
from videau.coach import review_match
from videau.coach.decisions import PlayVerdict
from videau.coach.review import Totals
from videau.formats import FormatError, Situation, read_match, write_match
from videau.rules import MakePlay, SetPosition, Side

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "matches" / "public"
KINDS = ("checker", "cube")

# Runs inside GNU Backgammon, with its default ("normal") move filter and luck at 0-ply.
INSIDE = """
import json, time, gnubg
gnubg.command("set threads 1")
for kind in ("chequerplay", "cubedecision"):
    for setting in ("plies 2", "prune on", "cubeful on", "noise 0"):
        gnubg.command(f"set analysis {kind} evaluation {setting}")
gnubg.command("import mat match.mat")
started = time.process_time()
gnubg.command("analyse match")
seconds = time.process_time() - started
with open("analysis.json", "w") as sink:
    json.dump([seconds, gnubg.match(analysis=1, boards=0, statistics=1, verbose=0)], sink)
"""


def analysis(record):
    program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if program is None:
        raise SystemExit("GNU Backgammon is not installed")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "match.mat").write_text(write_match(record.match, "mat"))
        (folder / "inside.py").write_text(INSIDE)
        command, env = [program, "-t", "-q", "-r", "-p", "inside.py"], os.environ | {"HOME": name}
        subprocess.run(command, cwd=name, env=env, input=b"", capture_output=True, check=True)
        return (folder / "analysis.json").read_text()


def by_gnubg(record, keep):
    """Its processor time; for each player the total losses, and the loss of each play."""
    kept = keep and keep / f"{record.fingerprint[:16]}.json"
    text = kept.read_text() if kept and kept.exists() else analysis(record)
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(text)
    seconds, match = json.loads(text)
    keys = {match["match-info"][key]["name"]: key for key in "XO"}
    entries = [entry for game in match["games"] for entry in game["game"]]
    sides = []
    for key in (keys[str(side)] for side in Side):
        stats = match["stats"][key]
        # The cube's own "error-skill" is a rate, not a sum.
        cube = [loss for name, loss in stats["cube"].items() if re.fullmatch("err-.*-skill", name)]
        moves = [
            e.get("analysis", {}) for e in entries if (e["action"], e["player"]) == ("move", key)
        ]
        each = [
            made["moves"][0]["score"] - made["moves"][made["imove"]]["score"]
            if made.get("moves")
            else 0
            for made in moves
        ]
        sides.append({"checker": stats["moves"]["error-skill"], "cube": sum(cube), "plays": each})
    return seconds, sides


def by_videau(engine, record):
    games, started = record.match.games, time.process_time()
    reviews = [each._review for each in review_match(record, engine=engine).games]
    seconds, sides = time.process_time() - started, []
    for side in Side:
        totals = Totals.of(reviews, side)
        each = [
            (step.verdict.loss, game.history[step.number])
            for game, review in zip(games, reviews, strict=True)
            for step in review.steps
            if step.side is side and isinstance(step.verdict, PlayVerdict)
        ]
        sides.append({"checker": totals.checker_loss, "cube": totals.cube_loss, "plays": each})
    return seconds, sides


def print_disputes(ours, theirs):
    """The plays behind a gap."""
    pairs = list(zip(ours["plays"], theirs["plays"], strict=False))
    for (loss, event), other in sorted(pairs, key=lambda pair: -abs(pair[0][0] - pair[1]))[:3]:
        print(
            f"    {loss:.3f} against {other:.3f}: {event.play} in {Situation.of(event.before).xgid}"
        )


def plays(record):
    return sum(isinstance(action, MakePlay) for action in record.match.actions)


def records(only):
    """Each distinct match that a .mat file can carry whole."""
    seen = set()
    for path in sorted(FOLDER.iterdir()):
        if only and path.stem not in only:
            continue
        try:
            record = read_match(path)
        except FormatError:
            continue
        if any(isinstance(action, SetPosition) for action in record.match.actions):
            print(f"{path.stem}: left out, for a set position or an illegal play")
        elif plays(record) and record.fingerprint not in seen:
            seen.add(record.fingerprint)
            yield path.stem, record


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", help="file names without their suffix")
    parser.add_argument("--gaps", type=int, default=2, help="how many of the largest to list")
    parser.add_argument("--keep", type=Path, help="a folder to keep and reuse its analyses in")
    options = parser.parse_args()
    Engine(threads=1).warm_up()
    players, times = [], []
    for name, record in sorted(records(options.only), key=lambda named: plays(named[1])):
        ours, our_sides = by_videau(Engine(threads=1), record)
        theirs, their_sides = by_gnubg(record, options.keep)
        times.append((record.match.rules.length, ours, theirs))
        players += [(f"{name} {side}", our_sides[side], their_sides[side]) for side in Side]
        losses = [f"{a[kind]:.3f}/{b[kind]:.3f}" for _, a, b in players[-2:] for kind in KINDS]
        print(f"{name:13} {plays(record):4} plays {ours:5.2f}/{theirs:6.2f} s", *losses, flush=True)
    for label, chosen in (("All", times), ("7-point", [each for each in times if each[0] == 7])):
        if chosen:
            ours, theirs = (sum(each[column] for each in chosen) for column in (1, 2))
            seconds = f"{ours:.1f} s against {theirs:.1f} s"
            print(f"{label} ({len(chosen)}): {seconds}, {theirs / ours:.1f} times faster")
    for kind in KINDS:
        ours, theirs = (mean(player[column][kind] for player in players) for column in (1, 2))
        gaps = [(abs(a[kind] - b[kind]), who, a, b) for who, a, b in players]
        gap = mean(each[0] for each in gaps)
        print(f"{kind}: mean loss {ours:.3f} against {theirs:.3f}, mean gap {gap:.3f}")
        for _, who, a, b in sorted(gaps, reverse=True)[: options.gaps]:
            print(f"  {who}: {a[kind]:.3f} against {b[kind]:.3f}")
            if kind == "checker":
                print_disputes(a, b)


if __name__ == "__main__":
    main()
