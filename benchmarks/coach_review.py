"""Reviews of the real matches in ../shared/matches, against GNU Backgammon's at 2-ply.

Both get the same games and one core, and both are timed in processor seconds.

    python benchmarks/coach_review.py [--only NAME ...] [--gaps 8] [--keep FOLDER]
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean

from videau import Engine
from videau.coach.review import Totals, review_game
from videau.formats import FormatError, read_match, write_match
from videau.rules import MakePlay, SetPosition, Side

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "matches" / "public"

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
    """Its processor time, and each player's checker and cube loss."""
    kept = keep and keep / f"{record.fingerprint[:16]}.json"
    text = kept.read_text() if kept and kept.exists() else analysis(record)
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(text)
    seconds, match = json.loads(text)
    stats = {match["match-info"][key]["name"]: match["stats"][key] for key in "XO"}
    own = [stats[name] for name in ("White", "Black")]
    return seconds, [(each["moves"]["error-skill"], each["cube"]["error-skill"]) for each in own]


def by_videau(engine, record):
    started = time.process_time()
    reviews = [review_game(engine, game) for game in record.match.games]
    seconds = time.process_time() - started
    totals = [Totals.of(reviews, side) for side in Side]
    return seconds, [(each.checker_loss, each.cube_loss) for each in totals]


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
    parser.add_argument("--gaps", type=int, default=5, help="how many of the largest to list")
    parser.add_argument("--keep", type=Path, help="a folder to keep and reuse its analyses in")
    options = parser.parse_args()
    Engine(threads=1).warm_up()
    rows, times = [], []
    for name, record in sorted(records(options.only), key=lambda named: plays(named[1])):
        ours, our_losses = by_videau(Engine(threads=1), record)
        theirs, their_losses = by_gnubg(record, options.keep)
        times.append((record.match.rules.length, ours, theirs))
        for side in Side:
            for kind, *pair in zip(
                ("checker", "cube"), our_losses[side], their_losses[side], strict=True
            ):
                rows.append((kind, f"{name} {side}", *pair))
        losses = "  ".join(f"{row[2]:.3f}/{row[3]:.3f}" for row in rows[-4:])
        print(f"{name:13} to {times[-1][0]:2}  {ours:5.2f} s/{theirs:6.2f} s  {losses}", flush=True)
    for label, chosen in (("All", times), ("7-point", [each for each in times if each[0] == 7])):
        if chosen:
            ours, theirs = (sum(each[column] for each in chosen) for column in (1, 2))
            seconds = f"{ours:.1f} s against {theirs:.1f} s"
            print(f"{label} ({len(chosen)}): {seconds}, {theirs / ours:.1f} times faster")
    for kind in ("checker", "cube"):
        own = [row for row in rows if row[0] == kind]
        ours, theirs = (mean(row[column] for row in own) for column in (2, 3))
        gap = mean(abs(row[2] - row[3]) for row in own)
        print(f"{kind}: mean loss {ours:.3f} against {theirs:.3f}, mean gap {gap:.3f}")
    for kind, who, ours, theirs in sorted(rows, key=lambda r: -abs(r[2] - r[3]))[: options.gaps]:
        print(f"  {who}, {kind}: {ours:.3f} against {theirs:.3f}")


if __name__ == "__main__":
    main()
