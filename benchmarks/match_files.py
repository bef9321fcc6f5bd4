"""Time and memory of the match-file readers as files grow, and of refusals past their limits.

python benchmarks/match_files.py
"""

import random
import sys
import time
import tracemalloc
from pathlib import Path

from videau.formats import Format, read_match, read_matches, write_match
from videau.rules import Match, Rules

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from formats.test_hostile_files import PAST_A_LIMIT
from support import random_action

LONG_MATCH = 3_000  # actions, about those of a real match to 25


def session(actions):
    chance, match = random.Random(0), Match.new(Rules.money())
    for _ in range(actions):
        match = match.apply(random_action(match.next_game, chance))
    return match


def seconds(call, *arguments):
    started = time.process_time()
    call(*arguments)
    return time.process_time() - started


def main():
    for times in (1, 10):
        match = session(times * LONG_MATCH)
        for to in Format:
            data = write_match(match, to).encode()
            took = min(seconds(read_match, data) for _ in range(3))
            tracemalloc.start()
            read_match(data)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"{to:4} {len(match.actions):6} actions: {took:.2f} s, {peak / 1e6:.1f} MB")
    for complaint, build in PAST_A_LIMIT.items():
        print(f"refused in {seconds(list, read_matches('big', build())):.2f} s: {complaint}")


if __name__ == "__main__":
    main()
