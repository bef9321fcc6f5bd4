"""Train the nets by self-play: `python -m training.train --help`."""

import argparse
import itertools
import json
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import numpy as np

from training.cube import cube_errors
from training.nets import PRUNER, Pass, output_errors, pruner_gradients, random_layers
from training.optimizer import Soap
from training.replay import REPLAY_PAIRS, Batch, Replay
from training.rounding import to_layers, to_weights
from training.selfplay import Lessons, SelfPlay
from videau.engine.kernel.layout import CHANCES, FAMILIES, ORDINARY, RARE, Array, Shape
from videau.engine.net.file import read_nets, write_nets
from videau.engine.net.model import build_model
from videau.engine.net.shipped import SHIPPED
from videau.engine.net.weights import Weights, nearest_shape

PAIRS_A_ROUND = 8192
COOLING = 0.7  # the last share of a run's hours, over which the rate falls to nothing
PARTS = 4  # of a round, which threads share


@dataclass
class Progress:
    """All the training that went into a weights file; it is kept beside it."""

    core_hours: float = 0
    games: int = 0
    positions: int = 0

    @classmethod
    def beside(cls, weights: Path) -> "Progress":
        return cls(**json.loads(weights.with_suffix(".json").read_text()))

    def write_beside(self, weights: Path) -> None:
        fields = {**asdict(self), "core_hours": round(self.core_hours, 3)}
        weights.with_suffix(".json").write_text(json.dumps(fields, indent=2) + "\n")


class Trainer:
    """Plays with a running average of the layers, which is also what it saves."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.random, self.dice = np.random.default_rng(options.seed).spawn(2)
        self.family = RARE if options.rare else ORDINARY
        if options.fresh:
            layers = random_layers(self.random, Shape(*options.shape))
            self.nets, self.progress = [to_weights(layers)] * FAMILIES, Progress()
        else:
            self.nets, self.progress = read_nets(options.start), Progress.beside(options.start)
        self.layers = to_layers(self.nets[self.family])
        self.last_hour = self.progress.core_hours + options.hours
        self.average = [layer.copy() for layer in self.layers]
        self.optimizers = [Soap(layer) for layer in self.layers]
        self.model = build_model(self.nets)
        self.self_play = SelfPlay(
            self.model, options.keep, options.window, options.fade, self.family
        )
        self.pool = ThreadPoolExecutor(options.threads)
        self.played = self._play()  # It compiles, which is not training time.
        self.replay = Replay()
        self.rounds = 0

    def train_round(self) -> Array:
        """Learn from the last round's games while the next are played. Returns what `save` says."""
        started, last = time.process_time(), self.played
        learning = self.pool.submit(self._learn_from, last)
        self.played = self._play()
        errors = learning.result()
        self.rounds += 1
        # Only now is no game reading the model.
        if self.rounds % (1 + int(self._memory) // 4) == 0:
            self._rounded().install(self.model["nets"][self.family])
            self.model["cache"] = 0
        self.progress.games += sum(part.games for part in last)
        self.progress.positions += 2 * PAIRS_A_ROUND
        self.progress.core_hours += (time.process_time() - started) / 3600
        return errors

    def _play(self) -> list[Lessons]:
        seeds = self.dice.integers(1 << 32, size=PARTS).tolist()
        return list(self.pool.map(partial(self.self_play.lessons, PAIRS_A_ROUND // PARTS), seeds))

    @property
    def _age(self) -> int:
        """In rounds. A young net changes fast, so it forgets old targets and weights soon."""
        return self.progress.positions // (2 * PAIRS_A_ROUND)

    @property
    def _memory(self) -> float:
        return min(1 + self._age / 60, self.options.average)

    @property
    def rate(self) -> float:
        rate: float = self.options.rate / (1 + self._age / 400) ** 0.5
        left, cooling = self.last_hour - self.progress.core_hours, COOLING * self.options.hours
        return rate * max(left, 0) / cooling if left < cooling else rate

    def _learn_from(self, parts: list[Lessons]) -> Array:
        options, errors, rate = self.options, self.errors_on(parts[0]), self.rate
        for part in parts:
            self.replay.add(part)
        pruner_loss = np.mean([self._train_pruner(part, rate) for part in parts])
        # Just after a start there are too few pairs to go through them several times.
        reuse = min(options.reuse, 1 + self.rounds / 12)
        newest = PAIRS_A_ROUND * (1 + self._age // 20)
        for _ in range(round(reuse * PAIRS_A_ROUND / options.batch)):
            self.learn(self.replay.sample(options.batch, newest, self.random), rate)
        for average, layer in zip(self.average, self.layers, strict=True):
            average += (layer - average) / self._memory
        return np.array([*errors, pruner_loss])

    def learn(self, batch: Batch, rate: float) -> None:
        forward = Pass(self.layers, batch.boards)
        gradients = forward.gradients(self._errors(forward.logits, batch)[0])
        for optimizer, gradient in zip(self.optimizers, gradients, strict=False):
            optimizer.step(gradient, rate, self.options.decay)

    def _errors(self, logits: Array, batch: Batch) -> tuple[Array, Array, Array]:
        """The loss's slope in each logit, then the errors in equity without the cube and for it."""
        rivalry = batch.rivals, self.options.rivalry
        slopes, wrong = output_errors(logits[:, :CHANCES], batch.boards, batch.targets, *rivalry)
        more, cube = cube_errors(self.model, logits[:, CHANCES:], batch.cube_targets, *rivalry)
        return np.hstack([slopes, more * np.float32(self.options.cube)]), wrong, cube

    def errors_on(self, lessons: Lessons) -> tuple[float, float, float]:
        """The mean error in equity, in the difference between rivals, and for a centred cube."""
        held = lessons.pairs, lessons.targets, lessons.cube_targets, lessons.rivals
        batch = Batch.of(slice(1024), *held)
        _, wrong, cube = self._errors(Pass(self.average, batch.boards).logits, batch)
        apart = (wrong[0::2] - wrong[1::2])[batch.rivals]
        return np.abs(wrong).mean(), np.abs(apart).mean(), np.abs(cube[:, 0]).mean()

    def _train_pruner(self, lessons: Lessons, rate: float) -> float:
        listed = lessons.plays, lessons.chances, lessons.lists
        gradients, loss = pruner_gradients(self.layers[PRUNER], *listed)
        for optimizer, gradient in zip(self.optimizers[PRUNER], gradients, strict=True):
            optimizer.step(gradient, rate, self.options.decay)
        return loss

    def _rounded(self) -> Weights:
        return to_weights(self.average, self.replay.sample(4096, REPLAY_PAIRS, self.random).boards)

    def save(self, errors: Array) -> None:
        self.nets[self.family] = self._rounded()
        write_nets(self.options.out, self.nets)
        self.progress.write_beside(self.options.out)
        print(
            f"{self.progress.core_hours:.3f} h, {self.progress.positions / 1e6:.1f} M positions:"
            " equity off by {:.5f}, between rivals by {:.5f}, for the cube by {:.5f};"
            " pruner loses {:.5f}".format(*errors),
            flush=True,
        )


def options(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--start", type=Path, default=SHIPPED, help="weights to go on from")
    add("--rare", action="store_true", help="train the net for back games and containment games")
    add("--fresh", action="store_true", help="start from random weights instead")
    add(
        "--shape",
        type=int,
        nargs=2,
        default=(512, 128),
        help="a fresh net's wide and narrow layers",
    )
    add("--out", type=Path, default=Path("runs/net.npz"), help="where to save")
    add("--hours", type=float, default=float("inf"), help="core-hours to add, cooling to the end")
    add("--threads", type=int, default=1, help="cores to use; beyond two, few are kept busy")
    add("--save-every", type=float, default=120, help="seconds between saves")
    add("--rate", type=float, default=8e-4, help="first learning rate; it falls as the net learns")
    add("--decay", type=float, default=0.003, help="weight decay")
    add("--rivalry", type=float, default=3, help="weight of the loss between rival plays")
    add("--cube", type=float, default=0.15, help="weight of the loss for each state of the cube")
    add(
        "--fade", type=float, default=0.75, help="λ: the share of the next turn's error in a target"
    )
    add("--batch", type=int, default=2048, help="pairs in a step")
    add("--reuse", type=float, default=4, help="times that each pair is learned")
    add("--average", type=float, default=60, help="rounds in the running average of the weights")
    add("--keep", type=int, default=3, help="replies that the pruner passes on, for targets")
    add("--window", type=float, default=0.05, help="and how far behind they may be")
    add("--seed", type=int, help="for a run that can be repeated")
    chosen = parser.parse_args(arguments)
    if (nearest := nearest_shape(Shape(*chosen.shape))) != tuple(chosen.shape):
        parser.error(f"the kernel cannot run that shape; try {nearest.wide} {nearest.narrow}")
    return chosen


def set_aside(weights: Path) -> Path | None:
    """Copy an earlier run, and its progress, to the first free name like `net-1.npz`."""
    if not weights.exists():
        return None
    names = (weights.with_stem(f"{weights.stem}-{number}") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    shutil.copy2(weights, kept)
    if (progress := weights.with_suffix(".json")).exists():
        shutil.copy2(progress, kept.with_suffix(".json"))
    return kept


def main() -> None:
    chosen = options()
    chosen.out.parent.mkdir(parents=True, exist_ok=True)
    trainer = Trainer(chosen)
    if kept := set_aside(chosen.out):
        print(f"The last run is kept as {kept}.", flush=True)
    stops: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, frame: stops.append(received))
    errors, saved = [], time.monotonic()
    while True:
        errors.append(trainer.train_round())
        finished = stops or trainer.progress.core_hours >= trainer.last_hour
        if finished or time.monotonic() - saved > chosen.save_every:
            trainer.save(np.mean(errors, axis=0))
            errors, saved = [], time.monotonic()
        if finished:
            return


if __name__ == "__main__":
    main()
