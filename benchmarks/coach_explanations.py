"""The coach's explanations of real mistakes: those of 0.08 or more in ../shared/matches.

It gives their time, how often no reason is found, and how often the score is named where the
choice made would be right for money. Whether a reason is the real one takes a reader: `--sample`
writes `blind.md`, from which to give one's own reason first, and `explained.md`.

    python benchmarks/coach_explanations.py [--keep FILE] [--self-play GAMES] [--lang fr]
        [--sample FOLDER --size 100 --seed 1 [--cubes] [--seen FOLDER ...]]
"""

import argparse
import pickle
import random
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean, quantiles
from typing import NamedTuple

from videau import Computer, Engine
from videau.coach.decisions import THRESHOLDS, CubeVerdict, Verdict, explain, judge
from videau.coach.explanation import ReasonKind
from videau.formats import FormatError, Situation, read_match
from videau.locale import translator
from videau.rules import BAR, OFF, Game, Phase, Roll, RollDice, Rules, Stakes

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "matches" / "public"
RIGHT = 0.005  # a choice that loses less is as good as the best


class Mistake(NamedTuple):
    situation: Situation
    verdict: Verdict
    right_for_money: bool


def real_games():
    for path in sorted(FOLDER.iterdir()):
        try:
            yield from read_match(path).match.games
        except FormatError:
            continue


def own_games(engine, count):
    """The weaker levels against each other, under every rule set and at varied scores."""
    chance = random.Random(0)
    for number in range(count):
        length = chance.choice((3, 5, 5, 7, 7, 11))
        score = chance.randrange(length), chance.randrange(length)
        crawford = score.count(length - 1) == 1 and chance.random() < 0.6
        stakes = Stakes(Rules.match(length), score=score, crawford=crawford)
        stakes = chance.choices([stakes, Stakes(), Stakes(Rules.classic())], (8, 1, 1))[0]
        game = Game.new(stakes.rules, score=stakes.score, crawford=stakes.crawford)
        player = Computer(chance.choice((2, 2, 3)), engine=engine, seed=number)
        while not game.is_over:
            dice = chance.choices(range(1, 7), k=2)
            dice = chance.sample(range(1, 7), 2) if game.phase is Phase.OPENING else dice
            game = game.apply(player.act(game) or RollDice(Roll.of(dice)))
        yield game


def mistakes(engine, games):
    found = {}
    for event in (event for game in games for event in game.history):
        verdict = judge(engine, event.before, event.action)
        if verdict is None or verdict.loss < THRESHOLDS[-1]:
            continue
        situation, for_money = Situation.of(event.before), None
        if (stakes := situation.stakes).away:
            money = replace(situation, stakes=Stakes(Rules.money(), stakes.cube, stakes.owner))
            for_money = judge(engine, money.game(), event.action)
        right = for_money is not None and for_money.loss < RIGHT
        found[situation] = Mistake(situation, verdict, right)
    return list(found.values())


def chances(of):
    return (
        f"wins {of.win:.1%} (gammons {of.win_gammon:.1%}, backgammons {of.win_backgammon:.1%}), "
        f"loses {1 - of.win:.1%} (gammons {of.lose_gammon:.1%}, "
        f"backgammons {of.lose_backgammon:.1%})"
    )


def drawn(position):
    """X is the side that decides. Every point has its number for X."""

    def cell(point):
        own, other = position.mover[point], position.opponent[BAR - point]
        return f"{own}X" if own else f"{other}O" if other else "."

    def row(points, text):
        return " |".join(
            "".join(f"{text(p):>4}" for p in half) for half in (points[:6], points[6:])
        )

    top, bottom = range(13, 25), range(12, 0, -1)
    lines = [row(top, str), row(top, cell), row(bottom, cell), row(bottom, str)]
    for name, checkers, pips in zip(
        "XO", (position.mover, position.opponent), position.pip_counts, strict=True
    ):
        lines.append(f"{name}: {checkers[BAR]} on the bar, {checkers[OFF]} off, {pips} pips")
    return "\n".join(lines)


def blind(mistake):
    situation, verdict = mistake.situation, mistake.verdict
    position, stakes = situation.position, situation.stakes
    if situation.doubled:
        position, stakes = position.flipped(), stakes.flipped()
    score = repr(stakes.rules)
    if stakes.away:
        score = "X needs {} points and O needs {}".format(*stakes.away)
        score += ", Crawford game" * stakes.crawford
    owner = {"centred": "centred", "mover": "owned by X", "opponent": "owned by O"}[stakes.owner]
    lines = [f"```\n{drawn(position)}\n```", situation.xgid]
    lines.append(f"{score}. Cube on {stakes.cube}, {owner}.")
    if isinstance(verdict, CubeVerdict):
        cube, equities = verdict.cube, verdict.equities
        lines.append(
            f"O, on roll, doubles to {2 * stakes.cube}." if verdict.answers else "X on roll."
        )
        lines.append(f"Best: {max(equities, key=equities.get)}. Chosen: {verdict.action}.")
        lines.append(f"X {chances(cube.chances.flipped() if verdict.answers else cube.chances)}.")
        lines.append(
            f"For the doubler: no double {cube.no_double:+.3f}, double and take {cube.take:+.3f}, "
            f"double and pass {cube.pass_:+.3f}."
        )
    else:
        lines.append("X to play {}-{}.".format(*sorted(situation.dice, reverse=True)))
        for name, option in (
            ("Best", verdict.options[0]),
            ("Chosen", verdict.options[verdict.chosen]),
        ):
            play = position.play_to(option.result, situation.dice)
            lines.append(f"{name}: {play}, equity {option.equity:+.3f}, {chances(option.chances)}.")
    return "\n".join(lines)


def write_sample(folder, sample):
    key = (
        "X decides, and moves from 24 down to 1: X's home board is 1 to 6. O moves upwards: its "
        "home board is 19 to 24. `3X` is three checkers of X. Points are numbered for X throughout."
    )
    boards = [f"## {n}\n{blind(mistake)}" for n, (mistake, _said) in enumerate(sample, 1)]
    texts = [f"## {n}\n{said.text}\n({said.figures})" for n, (_, said) in enumerate(sample, 1)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "blind.md").write_text("\n\n".join([key, *boards]) + "\n")
    (folder / "explained.md").write_text("\n\n".join(["The coach speaks to X.", *texts]) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="keep the mistakes in this file, and reuse them")
    parser.add_argument("--self-play", type=int, help="take them from so many games of our own")
    parser.add_argument("--sample", type=Path, help="write a random sample in this folder")
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cubes", action="store_true", help="sample cube decisions alone")
    parser.add_argument("--seen", type=Path, nargs="*", default=[], help="samples to leave out")
    parser.add_argument("--lang", default="en")
    options = parser.parse_args()
    engine, _ = Engine(threads=1), translator(options.lang)
    engine.warm_up()
    if options.keep and options.keep.exists():
        found = pickle.loads(options.keep.read_bytes())
    else:
        games = own_games(engine, options.self_play) if options.self_play else real_games()
        found = mistakes(engine, games)
        if options.keep:
            options.keep.write_bytes(pickle.dumps(found))
    told, times = [], []
    for mistake in found:
        game, started = mistake.situation.game(), time.process_time()
        told.append((mistake, explain(_, engine, game, mistake.verdict, yours=True)))
        times.append(1000 * (time.process_time() - started))
    cubes = [pair for pair in told if isinstance(pair[0].verdict, CubeVerdict)]
    kinds = [{each.kind for each in said.reasons} for each, said in told if each.right_for_money]
    first = Counter(said.reasons[0].kind if said.reasons else "none" for _each, said in told)
    print(f"{len(told)} mistakes, {len(cubes)} of them with the cube")
    print(
        f"Processor time: mean {mean(times):.1f} ms, 99 in 100 within "
        f"{quantiles(times, n=100)[-1]:.1f} ms, {sum(each > 30 for each in times)} over 30 ms"
    )
    print(f"No reason found: {first['none']}")
    named = sum(ReasonKind.SCORE in each for each in kinds)
    print(f"The score is named for {named} of the {len(kinds)} that would be right for money")
    print("First reasons:", ", ".join(f"{kind} {count}" for kind, count in first.most_common()))
    if options.sample:
        pool = cubes if options.cubes else told
        seen = "".join((folder / "blind.md").read_text() for folder in options.seen)
        pool = [pair for pair in pool if f"{pair[0].situation.xgid}\n" not in seen]
        size = min(options.size, len(pool))
        write_sample(options.sample, random.Random(options.seed).sample(pool, size))


if __name__ == "__main__":
    main()
