"""How often the coach has a concrete reason, on the checker exam.

The exam's best play is set against each play that it marks 0.04 to 0.20 worse.

    python benchmarks/coach_explanations.py [--every N] [--read 50 --seed 1 --lang fr]
"""

import argparse
import random
import time
from collections import Counter

from engine.exams import read

from videau import Engine
from videau.coach.explain import explain_play
from videau.locale import translator


def pairs(every):
    engine, exam = Engine(threads=1), read("checker").every(every)
    for situation, label in zip(exam.situations, exam.labels, strict=True):
        ranked = engine.rank(situation.position, situation.dice, depth=0, cubeless=True)
        loss = {candidate: label["loss"][candidate.result.board] for candidate in ranked}
        best = min(loss, key=loss.get)
        yield from (
            (situation, best, each, loss[each]) for each in loss if 0.04 <= loss[each] <= 0.2
        )


def layout(position):
    own = [f"{point}:{n}" for point, n in enumerate(position.mover) if n][::-1]
    other = [f"{25 - point}:{n}" for point, n in enumerate(position.opponent) if n and point]
    return f"own {' '.join(own)} | other {' '.join(other)} | pips {position.pip_counts}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="use one position in so many")
    parser.add_argument("--read", type=int, default=0, help="print so many explanations instead")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lang", default="en")
    options = parser.parse_args()
    _, found = translator(options.lang), list(pairs(options.every))
    if options.read:
        found = random.Random(options.seed).sample(found, options.read)
    topics, concrete, started = Counter(), 0, time.process_time()
    for situation, best, worse, loss in found:
        said = explain_play(_, situation.position, situation.dice, best, worse)
        concrete += bool(said.reasons)
        topics.update(reason.topic for reason in said.reasons[:1])
        if options.read:
            print(f"{layout(situation.position)}\n  {worse.play} (-{loss:.2f}): {said.text}")
    milliseconds = 1000 * (time.process_time() - started) / len(found)
    print(f"{concrete} of {len(found)} pairs have a concrete reason: {concrete / len(found):.1%}")
    print(f"{milliseconds:.1f} ms of processor time each. First reasons:")
    print(", ".join(f"{topic} {count}" for topic, count in topics.most_common()))


if __name__ == "__main__":
    main()
