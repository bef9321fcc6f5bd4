"""Learn from wins and losses alone to beat random play: `python examples/beat_random.py`.

The policy scores a move by where it starts and ends, and by what stands on those two points.
REINFORCE moves the scores towards the moves of the games that were won.
"""

import numpy as np
from numpy.typing import NDArray

from videau import Rules, rl

GAMES_AT_ONCE, RATE = 512, 0.02
KINDS = 26 * 4 + 26 * 4  # of starts, then of ends


def kinds_of(seen: NDArray[np.int8], games: NDArray[np.intp], moves: NDArray[np.intp]) -> NDArray:
    """Two numbers for each move: the kind of its start, and the kind of its end."""
    start = moves // 6 + 1
    end = np.maximum(start - moves % 6 - 1, 0)
    hits = (seen[games, 26 + 25 - end] == 1) & (end > 0)
    leaves = 4 * start + np.minimum(seen[games, start], 4) - 1
    lands = 4 * end + np.where(hits, 3, np.minimum(seen[games, end], 2))
    return np.stack([leaves, KINDS // 2 + lands], axis=1)


def play(scores: NDArray[np.float64], games: int, rate: float, seed: int) -> float:
    """Play about so many games, learning at `rate`. Returns the share that was won."""
    env, random = rl.VectorEnv(GAMES_AT_ONCE, rules=Rules.classic()), np.random.default_rng(seed)
    seen, _ = env.reset(seed=seed)
    credit = np.zeros((GAMES_AT_ONCE, KINDS))  # for each game: what was chosen, less the odds of it
    results: list[float] = []
    usual = 0.0
    while len(results) < games:
        rows, moves = np.nonzero(seen["action_mask"])
        kinds = kinds_of(seen["observation"], rows, moves)
        worth = scores[kinds].sum(axis=1)
        odds = np.exp(worth) / np.bincount(rows, np.exp(worth))[rows]

        drawn, best = worth + random.gumbel(size=len(worth)), np.full(GAMES_AT_ONCE, -np.inf)
        np.maximum.at(best, rows, drawn)
        chosen, actions = drawn == best[rows], np.zeros(GAMES_AT_ONCE, int)
        actions[rows[chosen]] = moves[chosen]
        np.add.at(credit, (rows[:, None], kinds), (chosen - odds)[:, None])

        seen, rewards, ended, _, _ = env.step(actions)
        scores += rate * (rewards[ended] - usual) @ credit[ended]
        usual += (rewards[ended] - usual).sum() / GAMES_AT_ONCE
        credit[ended] = 0
        results += rewards[ended].tolist()
    return float(np.mean(np.array(results) > 0))


def main() -> None:
    scores = np.zeros(KINDS)
    print(f"Before: {play(scores, 2000, 0, seed=1):.0%} of games won")
    play(scores, 10_000, RATE, seed=2)
    print(f"After: {play(scores, 2000, 0, seed=3):.0%} of games won")


if __name__ == "__main__":
    main()
