"""Compute the match equity table: `python -m training.match_equities`.

One game is rolled out at each score, shortest scores first, so that every rollout only needs
entries that are already known.
"""

import argparse
import json
from itertools import combinations

import numpy as np

from videau.engine import Engine
from videau.engine.engine import runner_of
from videau.engine.jobs.rollouts import Line, Trials
from videau.engine.kernel.layout import EQUITY
from videau.engine.search.match_equities import SHIPPED, MatchEquities
from videau.rules import Position, Rules, Stakes

LENGTH = 25
_SPREAD = 0.2  # about the deviation of one trial's equity, once its luck is removed


def roll_out_game(engine: Engine, table: MatchEquities, stakes: Stakes, error: float) -> float:
    """The chance in the match of the side whose score comes first, before the opening roll."""
    assert stakes.away is not None
    won, lost = table.after_game(*stakes.away, 1, 0), table.after_game(*stakes.away, 0, 1)
    trials = max(round((_SPREAD * (won - lost) / 2 / error) ** 2 / 30), 4)
    start, equities = Position.start(), []
    for sign, opener in (1, stakes), (-1, stakes.flipped()):
        for roll in combinations(range(1, 7), 2):
            reply = Line(engine.rank(start, roll, opener)[0].result.flipped())
            seed = hash((*stakes.away, sign, *roll)) % 2**63
            job = Trials((reply,), opener.flipped(), False, 0, None, seed, table)
            equities.append(-sign * runner_of(engine).run(job, 0, trials)[:, 0, EQUITY].mean())
    return round((won + lost + float(np.mean(equities)) * (won - lost)) / 2, 9)


def compute(engine: Engine, error: float) -> MatchEquities:
    table = MatchEquities([[]], [0.5])

    def chance(mine: int, theirs: int, crawford: bool) -> float:
        stakes = Stakes(Rules.match(mine), score=(0, mine - theirs), crawford=crawford)
        return roll_out_game(engine, table, stakes, error)

    for mine in range(2, LENGTH + 1):
        # Needing more can never help, whatever the sampling error says.
        table.after.append(min(chance(mine, 1, crawford=False), table.after[-1]))
        table.before.append([])
        for theirs in range(1, mine):
            table.before[-1].append(chance(mine, theirs, crawford=theirs == 1))
        print(mine, table.after[-1], table.before[-1], flush=True)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--error", type=float, default=0.0008, help="standard error to aim for")
    table = compute(Engine(), parser.parse_args().error)
    rows = ",\n  ".join(map(json.dumps, table.before))
    SHIPPED.write_text(f'{{"after": {json.dumps(table.after)},\n "before": [\n  {rows}\n]}}\n')


if __name__ == "__main__":
    main()
