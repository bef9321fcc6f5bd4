"""The harder yardsticks in ../shared/positions. They measure: nothing is tuned on them."""

import gzip
import json
import time
from argparse import Namespace

import numpy as np

from benchmarks.engine.exams import FOLDER
from videau import Engine
from videau.engine import DEEP
from videau.engine.jobs.deep import WINDOW
from videau.formats import parse_id

SAMPLE = 1000  # positions for the deep level
DISPUTES, JUDGE = 60, {"trials": 1296, "truncate": 20, "seed": 1}


def _rows(name: str) -> list[dict]:
    with (gzip.open if name.endswith(".gz") else open)(FOLDER / name, "rt") as lines:
        return [json.loads(line) for line in lines]


def _interval(values: np.ndarray, digits: int) -> str:
    return (
        f"{values.mean():.{digits}f} ± {1.96 * values.std(ddof=1) / len(values) ** 0.5:.{digits}f}"
    )


def _errors(engine: Engine, rows: list[dict], depth: int) -> np.ndarray:
    """In thousandths of cubeless money equity."""
    judged = [engine.evaluate(row["xgid"], depth=depth, cubeless=True).equity for row in rows]
    rolled = np.array([row["chances"] for row in rows]) @ (2, 1, 1, -1, -1) - 1
    return 1000 * np.abs(judged - rolled)


def rolled_out(options: Namespace) -> None:
    """The error at depth 0 on rolled-out ordinary positions and back games."""
    engine, rows = Engine(threads=1, weights=options.weights), _rows("rolled-out.jsonl.gz")
    for family in ("ordinary", "backgame"):
        errors = _errors(engine, [row for row in rows if row["family"] == family], 0)
        print(f"{family}: {_interval(errors, 1)} on {len(errors)} positions")


def snakes(options: Namespace) -> None:
    """The mean equity of snakes to the side that holds the prime: judged, and played out."""
    engine, judged, played = Engine(threads=1, weights=options.weights), [], []
    for seed, row in enumerate(_rows("hard-starts.jsonl")):
        if row["family"] == "snake":
            pips = parse_id(row["xgid"]).position.pip_counts
            sign = 1 if pips[0] > pips[1] else -1
            judged.append(sign * engine.evaluate(row["xgid"], depth=0, cubeless=True).equity)
            rollout = engine.rollout(row["xgid"], trials=4, cubeless=True, seed=seed)
            played.append(sign * rollout.estimates[0].equity)
    gaps = np.array(played) - judged
    print(f"judged {np.mean(judged):+.3f}, played {np.mean(played):+.3f}: {_interval(gaps, 3)}")


def deep(options: Namespace) -> None:
    """The deep level's error on rolled-out ordinary positions, against depth 2's."""
    engine = Engine(threads=1, weights=options.weights)
    rows = [row for row in _rows("rolled-out.jsonl.gz") if row["family"] == "ordinary"]
    rows = rows[:: len(rows) // SAMPLE][:SAMPLE]
    searched, started = _errors(engine, rows, 2), time.process_time()
    deeper = _errors(engine, rows, DEEP)
    seconds, ratio = (time.process_time() - started) / SAMPLE, deeper.mean() / searched.mean()
    spread = ratio + (deeper - ratio * searched) / searched.mean()
    print(f"depth 2: {searched.mean():.1f}; deep: {deeper.mean():.1f} in {seconds:.2f} s")
    print(f"ratio: {_interval(spread, 2)}")


def deep_disputes(options: Namespace) -> None:
    """Real plays on which the deep level and depth 2 disagree, judged by longer rollouts."""
    engine, losses, seconds = Engine(threads=1, weights=options.weights), [], []
    rows = _rows("real-checker-exam.jsonl.gz")
    for place in np.random.default_rng(0).permutation(len(rows)):
        xgid, started = rows[place]["xgid"], time.process_time()
        ranked = engine.rank(xgid)
        # With no rival the deep level cannot disagree.
        if len(ranked) < 2 or ranked[0].equity - ranked[1].equity > WINDOW:
            continue
        plays = ranked[0].play, engine.rank(xgid, depth=DEEP)[0].play
        seconds.append(time.process_time() - started)
        if plays[0] != plays[1]:
            found = {
                it.play: it.equity for it in engine.rollout(xgid, plays=plays, **JUDGE).estimates
            }
            losses.append([1000 * (max(found.values()) - found[play]) for play in plays])
            if len(losses) == DISPUTES:
                break
    searched, deeper = np.array(losses).T
    print(f"{len(losses)} disputes in {len(seconds)} close plays, at {np.mean(seconds):.2f} s each")
    print(f"thousandths lost: depth 2 {searched.mean():.2f}, deep {deeper.mean():.2f}")
    print(f"gain: {_interval(searched - deeper, 2)}")
