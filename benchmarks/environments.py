"""Games a second in the learning environments, on one core: `python -m benchmarks.environments`."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from videau import Engine, rl

SECONDS = 4


def any_legal(masks: NDArray[np.int8], random: np.random.Generator) -> NDArray[np.intp]:
    rows, actions = np.divmod(np.flatnonzero(masks.view(bool)), rl.ACTIONS)
    counts = np.bincount(rows, minlength=len(masks))
    places = counts.cumsum() - counts + (random.random(len(masks)) * counts).astype(int)
    return np.append(actions, 0)[places]


def two_players(random: np.random.Generator) -> Callable[[], int]:
    env = rl.TwoPlayerEnv()

    def game() -> int:
        env.reset(seed=int(random.integers(1 << 32)))
        while not env.game.is_over:
            legal = np.flatnonzero(env.observe(env.agent_selection)["action_mask"])
            env.step(legal[random.integers(len(legal))])
        return 1

    return game


def solo(random: np.random.Generator, level: int) -> Callable[[], int]:
    env = rl.SoloEnv(level=level)

    def game() -> int:
        seen, ended = env.reset(seed=int(random.integers(1 << 32)))[0], False
        while not ended:
            legal = np.flatnonzero(seen["action_mask"])
            seen, _, ended, _, _ = env.step(legal[random.integers(len(legal))])
        return 1

    return game


def vector(random: np.random.Generator, opponent: str | int) -> Callable[[], int]:
    env = rl.VectorEnv(4096, opponent=opponent, engine=Engine(threads=1))
    seen, _ = env.reset(seed=0)

    def step() -> int:
        nonlocal seen
        seen, _, ended, _, _ = env.step(any_legal(seen["action_mask"], random))
        return int(ended.sum())

    for _ in range(200):  # until the games no longer end together
        step()
    return step


def games_a_second(make: Callable[[np.random.Generator], Callable[[], int]]) -> float:
    play = make(np.random.default_rng(0))
    play()
    games, started = 0, time.process_time()
    while (spent := time.process_time() - started) < SECONDS:
        games += play()
    return games / spent


def main() -> None:
    for name, one, many in (
        ("random play", two_players, partial(vector, opponent="random")),
        ("level 1", partial(solo, level=1), partial(vector, opponent=1)),
        ("level 4", partial(solo, level=4), partial(vector, opponent=4)),
    ):
        slow, fast = games_a_second(one), games_a_second(many)
        print(f"Against {name}: {slow:.1f} one by one, {fast:.0f} at once; {fast / slow:.0f} times")


if __name__ == "__main__":
    main()
