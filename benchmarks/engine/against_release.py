"""Time searches beside another checkout: `python -m benchmarks.engine.against_release FOLDER`.

Each side runs in a process of its own, in turn, and keeps its best time of three.
"""

import gzip
import inspect
import json
import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAM = ROOT.parent / "shared" / "positions" / "real-checker-exam.jsonl.gz"


def measure():
    """Milliseconds a position for each kind of search, in whichever Videau is imported."""
    from videau import Engine, Stakes
    from videau.engine import batch
    from videau.formats import parse_id

    with gzip.open(EXAM, "rt") as lines:
        some = [parse_id(json.loads(line)["xgid"]) for line in list(lines)[::40]]
    rows, dice = batch.to_array(s.position for s in some), [tuple(s.dice) for s in some]
    engine, alone = (
        Engine(threads=1),
        {"top": 1} if "top" in inspect.signature(Engine.rank).parameters else {},
    )
    engine.warm_up()
    batch.best_plays(rows[:1], dice[:1], engine=engine)

    def ranks(**options):
        return [engine.rank(s.position, s.dice, s.stakes, **options) for s in some]

    searches = {
        "Best play, money, in a batch": lambda: batch.best_plays(
            rows, dice, Stakes(), depth=2, engine=engine
        ),
        "Best play, match scores, `Engine.rank`": lambda: ranks(**alone),
        "The usual ranking, match scores": ranks,
    }
    times = {}
    for name, search in searches.items():
        started = time.process_time()
        search()
        times[name] = 1000 * (time.process_time() - started) / len(some)
    return times


def run(checkout):
    environment = os.environ | {"PYTHONPATH": str(Path(checkout) / "src")}
    command = [sys.executable, "-P", __file__]
    return json.loads(
        subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
    )


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print(json.dumps(measure()))
    else:
        ours, theirs = zip(*((run(ROOT), run(sys.argv[1])) for _ in range(3)), strict=True)
        print("| At depth 2 | ms here | ms there | Ratio |\n|---|---|---|---|")
        for name in ours[0]:
            here, there = (min(times[name] for times in side) for side in (ours, theirs))
            print(f"| {name} | {here:.2f} | {there:.2f} | {here / there:.2f} |")
