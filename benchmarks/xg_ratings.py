"""Review PRs less those that eXtreme Gammon's analysis gives, in the same .xg files.

A file holds each decision's error, and no PR. That is worked out here by the rules in eXtreme
Gammon's help, with the file's own mark on each play that is no decision. One rule is left out, here
as in reviews: the help passes over doubles in "very negative" positions, and gives no figure.

    python benchmarks/xg_ratings.py [--depth 2] [FILE ...]
"""

import argparse
import struct
import time
from pathlib import Path
from statistics import mean, stdev

from videau import Engine
from videau.coach import review_match
from videau.coach.decisions import is_played_out
from videau.coach.review import rating
from videau.formats import limits
from videau.formats.xg_container import XgContainer, integer

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "matches" / "public"
RECORD_SIZE = 2560
CUBE, PLAY = 2, 3
NOT_ANALYSED = -1000


def error_at(record, offset):
    (error,) = struct.unpack_from("<d", record, offset)
    return None if error == NOT_ANALYSED else abs(error)


def decisions(record):
    """The player, 0 or 1, and the error of each decision in a record."""
    if record[8] == PLAY:
        obvious, illegal = record[2304], integer(record, 2480) == 2
        if not obvious and not illegal:
            yield int(integer(record, 64) < 0), error_at(record, 2312)
    elif record[8] == CUBE:
        player, error = int(integer(record, 12) < 0), error_at(record, 200)
        waited, taken, passed = struct.unpack_from("<3f", record, 152)
        if integer(record, 16) == 1:
            yield player, error
            yield 1 - player, error_at(record, 216)
        elif error or 1e-6 < waited - min(taken, passed) <= 0.2:
            yield player, error


def stored_errors(path):
    errors, container = ([], []), XgContainer(path.read_bytes())
    for record in container.pieces(b"temp.xg", limits.MAX_UNPACKED_BYTES, RECORD_SIZE):
        for player, error in decisions(record):
            if error is not None:
                errors[player].append(error)
    return errors


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(FOLDER.glob("*.xg")))
    parser.add_argument("--depth", type=int, help="0 to 3, or 10 for the deep level")
    options = parser.parse_args()
    engine, gaps = Engine(threads=1), []
    engine.warm_up()
    for path in options.files:
        started = time.process_time()
        review = review_match(path, depth=options.depth, engine=engine)
        seconds, found = time.process_time() - started, []
        for ours, errors in zip(review.totals, stored_errors(path), strict=True):
            if ours.decisions and errors:
                theirs = rating(sum(errors), len(errors))
                gaps.append(ours.pr - theirs)
                found.append(f"{ours.pr:.2f}/{theirs:.2f} in {ours.decisions}/{len(errors)}")
        deeper = sum(is_played_out(each._verdict) for each in review.decisions)
        print(f"{path.name}: {'; '.join(found)}; {deeper} deeper; {seconds:.1f} s", flush=True)
    print(f"{len(gaps)} ratings: mean {mean(gaps):+.2f}, deviation {stdev(gaps):.2f}")


if __name__ == "__main__":
    main()
