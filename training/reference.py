"""Roll out the openings and replies of the reference pages: `python -m training.reference`.

It takes 5 to 15 minutes of one core. Stopped and run again, it goes on where it was.
"""

import argparse
import json
import math
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from videau.coach import openings
from videau.coach.openings import OPENING_ROLLS, SCORES, Ranking, RolledPlay, RolloutMethod
from videau.engine import Engine
from videau.engine.jobs.rollouts import trials_of
from videau.engine.net.shipped import net_name
from videau.engine.results import Estimate
from videau.formats import Situation
from videau.rules import Play
from videau.rules.dice import ROLLS

# With luck removed, a trial's deviation is 0.05 after 7 turns, 0.07 after 11 and 0.24 at the end of
# the game, for 1, 1.6 and 5 units of time. Playing at depth 1 takes 4.5 times as long.
_AT_A_SCORE = RolloutMethod(window=0.04, fewest=3, most=5, turns=11, block=648, trials=1944)
METHODS = dict.fromkeys(SCORES, _AT_A_SCORE) | {
    "money": RolloutMethod(window=0.05, fewest=3, most=6, turns=11, block=1296, trials=5184),
    "replies": RolloutMethod(window=0.04, fewest=3, most=5, turns=7, block=216, trials=1296),
}
USUAL = 0.03  # an opening play that loses less than this has its replies rolled out
_CLOSE = 2.5  # standard errors within which a play may yet be the best


@dataclass
class _Tally:
    """One play's blocks of trials, which are all of one size."""

    play: Play
    blocks: list[Estimate] = field(default_factory=list)

    def summed(self) -> RolledPlay:
        trials = np.concatenate([trials_of(block) for block in self.blocks])
        win, gammon, _, gammoned, _ = np.mean([block.chances for block in self.blocks], axis=0)
        equity, error = trials.mean(), trials.std(ddof=1) / math.sqrt(len(trials))
        chances = (round(float(chance), 3) for chance in (win, gammon, gammoned))
        figures = round(float(equity), 4), round(float(error), 4), len(trials)
        return RolledPlay(str(self.play), *figures, *chances)


def roll_out(engine: Engine, situation: Situation, method: RolloutMethod) -> Ranking:
    """The plays that are worth a look, with more trials for as long as they may be the best."""
    question = situation.position, situation.dice, situation.stakes
    ranked = engine.rank(*question, depth=2, top=method.most)[: method.most]
    near = sum(ranked[0].equity - each.equity <= method.window for each in ranked)
    tallies = {each.play: _Tally(each.play) for each in ranked[: max(near, method.fewest)]}
    contenders, seed = list(tallies), zlib.crc32(situation.xgid.encode())
    for block in range(method.trials // method.block):
        rollout = engine.rollout(
            *question,
            plays=contenders,
            trials=method.block,
            truncate=method.turns,
            seed=seed + block,
        )
        for estimate in rollout.estimates:
            assert estimate.play is not None
            tallies[estimate.play].blocks.append(estimate)
        standing = {play: tally.summed() for play, tally in tallies.items()}
        best = max(standing.values(), key=lambda each: each.equity)
        contenders = [
            play
            for play, each in standing.items()
            if best.equity - each.equity <= _CLOSE * math.hypot(best.error, each.error)
        ]
        if len(contenders) == 1:
            break
    return tuple(sorted(standing.values(), key=lambda each: -each.equity))


class Journal:
    """Keeps each finished rollout as a line of a file, under all that its result depends on."""

    def __init__(self, path: Path, engine: Engine) -> None:
        self._path, self._engine = path, engine
        path.parent.mkdir(parents=True, exist_ok=True)
        # What follows the last line's end was cut short.
        whole = path.read_text().split("\n")[:-1] if path.exists() else []
        path.write_text("".join(f"{line}\n" for line in whole))
        self._done = dict(map(json.loads, whole))

    def ranking(self, situation: Situation, method: RolloutMethod) -> Ranking:
        key = f"{net_name()} {situation.xgid} {tuple(method)}"
        if key not in self._done:
            self._done[key] = roll_out(self._engine, situation, method)
            with self._path.open("a") as file:
                print(json.dumps([key, self._done[key]]), file=file)
        return tuple(map(RolledPlay._make, self._done[key]))


def book(ranking: Callable[[Situation, RolloutMethod], Ranking]) -> dict[str, Any]:
    """What `OpeningBook.from_json` reads."""
    first: dict[str, dict[str, Ranking]] = {}
    for score in SCORES:
        first[score] = {
            str(roll): ranking(openings.opening(roll, score), METHODS[score])
            for roll in OPENING_ROLLS
        }
        _report(score)
    replies: dict[str, dict[str, dict[str, Ranking]]] = {}
    for opened in OPENING_ROLLS:
        plays = first["money"][str(opened)]
        for play in (each.notation for each in plays if plays[0].equity - each.equity < USUAL):
            replies.setdefault(str(opened), {})[play] = {
                str(roll): ranking(openings.reply(opened, play, roll), METHODS["replies"])
                for roll in ROLLS
            }
            _report(f"replies to {opened} {play}")
    methods = {name: method._asdict() for name, method in METHODS.items()}
    return {"net": net_name(), "methods": methods, "openings": first, "replies": replies}


def _report(done: str) -> None:
    print(f"{time.process_time():4.0f} s  {done}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, help="all the cores by default")
    parser.add_argument("--journal", type=Path, default=Path("build/reference.jsonl"))
    given = parser.parse_args()
    data = book(Journal(given.journal, Engine(threads=given.threads)).ranking)
    # A line for each roll.
    text = json.dumps(data, separators=(",", ":")).replace("]],", "]],\n")
    openings.SHIPPED.write_text(text + "\n")


if __name__ == "__main__":
    main()
