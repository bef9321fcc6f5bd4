"""Time searches beside another checkout: `python -m benchmarks.engine.against_release FOLDER`.

Each side runs in a process of its own, in turn, and keeps its best time of three. Then each sits
the whole exam of real plays, to show what its speed costs.
"""

import gzip
import inspect
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
EXAM = ROOT.parent / "shared" / "positions" / "real-checker-exam.jsonl.gz"


def exam():
    with gzip.open(EXAM, "rt") as lines:
        return [json.loads(line) for line in lines]


def best_alone(engine):
    return {"top": 1} if "top" in inspect.signature(engine.rank).parameters else {}


def marks():
    """Their mean is the PR. A play that the exam does not list is charged as its worst."""
    from videau import Engine
    from videau.formats import parse_id

    engine, found = Engine(threads=1), []
    alone = best_alone(engine)
    for row in exam():
        each, losses = parse_id(row["xgid"]), row["loss"]
        best = engine.rank(each.position, each.dice, each.stakes, **alone)[0]
        found.append(500 * losses.get(best.play.result.board, max(losses.values())))
    return found


def times():
    """Milliseconds a position for each kind of search, in whichever Videau is imported."""
    from videau import Engine, Stakes
    from videau.engine import batch
    from videau.formats import parse_id

    some = [parse_id(row["xgid"]) for row in exam()[::40]]
    rows, dice = batch.to_array(s.position for s in some), [tuple(s.dice) for s in some]
    engine = Engine(threads=1)
    alone = best_alone(engine)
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
    taken = {}
    for name, search in searches.items():
        started = time.process_time()
        search()
        taken[name] = 1000 * (time.process_time() - started) / len(some)
    return taken


def run(checkout, measure):
    environment = os.environ | {"PYTHONPATH": str(Path(checkout) / "src")}
    command = [sys.executable, "-P", __file__, measure.__name__]
    return json.loads(
        subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
    )


if __name__ == "__main__":
    if __spec__ is None:  # as `run` starts it
        print(json.dumps({"times": times, "marks": marks}[sys.argv[1]]()))
    else:
        checkouts = ROOT, sys.argv[1]
        runs = ([run(checkout, times) for checkout in checkouts] for _ in range(3))
        ours, theirs = zip(*runs, strict=True)
        print("| At depth 2 | ms here | ms there | Ratio |\n|---|---|---|---|")
        for name in ours[0]:
            here, there = (min(taken[name] for taken in side) for side in (ours, theirs))
            print(f"| {name} | {here:.2f} | {there:.2f} | {here / there:.2f} |", flush=True)
        here, there = (np.array(run(checkout, marks)) for checkout in checkouts)
        margin = 1.96 * (here - there).std(ddof=1) / len(here) ** 0.5
        print(f"PR here {here.mean():.3f}, there {there.mean():.3f}; paired ± {margin:.3f}")
