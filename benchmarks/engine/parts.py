"""The parts of the benchmark. Each prints one table."""

import json
import os
import platform
import random
import subprocess
import sys
import time
from functools import cache

import numpy as np

from benchmarks.engine import exams, plot
from benchmarks.engine.paths import PATHS
from benchmarks.engine.players import GnuBackgammon, OpenSage, Referee, Videau, timed
from videau import Engine, Game, Position
from videau.cli.common import progress_bar
from videau.engine import LEVELS, Computer, batch, duel
from videau.engine.engine import runner_of
from videau.engine.kernel.backends import BACKEND
from videau.engine.players.computer import TOP_SEARCH_LEVEL
from videau.engine.search.searcher import NORMAL, UNFILTERED
from videau.formats import Situation

ours, gnu, sage = cache(Videau), cache(GnuBackgammon), cache(OpenSage)


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def ms(seconds, count=1):
    return float(f"{1000 * seconds / count:.3g}")


def versions(options):
    """What is compared, and on what."""
    print(
        ", ".join(f"{each.name} {each.version}" for each in (ours(options.weights), gnu(), sage()))
    )
    print(f"{platform.machine()}, {BACKEND.name} path, Python {platform.python_version()}")


def strength(options):
    """PR and time on both exams, for each engine at each depth."""
    checker, cube = exams.read("checker"), exams.read("cube")
    curves, marks = {"checker": {}, "cube": {}}, {}
    header("Engine", "Depth", "Checker PR", "ms a cubeless play", "Cube PR", "ms a cube decision")
    for player, depths in ((ours(options.weights), 4), (gnu(), 3), (sage(), 3)):
        for depth in range(depths):
            boards, play_time = player.plays(checker.situations, depth, False)
            actions, cube_time = player.cubes(cube.situations, depth)
            both = exams.checker_marks(checker, boards), exams.cube_marks(cube, actions)
            marks[player.name, depth] = both
            cells = []
            for exam, each, seconds in zip(curves, both, (play_time, cube_time), strict=True):
                point = depth, each.mean(), ms(seconds, len(each))
                curves[exam].setdefault(player.name, []).append(point)
                cells += [f"{point[1]:.2f}", point[2]]
            row(player.name, depth, *cells)
    header("Videau's PR less that of", "Depth", "Checker (paired, 95%)", "Cube")
    for (name, depth), theirs in marks.items():
        if name != Videau.name:
            pairs = zip(marks[Videau.name, depth], theirs, strict=True)
            row(name, depth, *(exams.with_interval(mine - other) for mine, other in pairs))
    plot.draw(curves, options.plot)


def _our_speeds(player):
    """Milliseconds for each kind of work that `speed` compares."""
    checker, cube = exams.read("checker"), exams.read("cube").every(4)
    some, work = (
        checker.every(10).situations,
        runner_of(player.engine).searcher.workers.idle[0].work,
    )
    # A static evaluation is timed as one of all the plays of a roll, their generation included.
    work["evaluations"], runner_of(player.engine).searcher.filters = 0, UNFILTERED
    evaluation = ms(player.plays(checker.situations, 0, False)[1], int(work["evaluations"]))
    runner_of(player.engine).searcher.filters = NORMAL
    seconds = player.plays(checker.situations, 0, False)[1]
    start, rollout = Position.start(), player.engine.rollout
    rollout(start, trials=2)
    player.forget()
    ranking = timed(lambda: [player.engine.rank(s, depth=2, top=1) for s in some])[1]
    return [
        evaluation,
        ms(seconds, len(checker.situations)),
        ms(ranking, len(some)),
        ms(player.cubes(cube.situations, 2)[1], len(cube.situations)),
        ms(timed(lambda: rollout(start, (3, 1), plays=["8/5 6/5"]))[1]),
    ]


def _on_path(name, options):
    """Our speeds and our depth-2 plays, from a process compiled for another path."""
    command = [sys.executable, "-m", "benchmarks.engine.parts", *filter(None, [options.weights])]
    done = subprocess.run(command, env=os.environ | PATHS[name], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def _speeds_and_plays(weights):
    player = ours(weights)
    return _our_speeds(player), player.plays(exams.read("checker").every(4).situations, 2, True)[0]


def speed(options):
    """Time for each kind of work, on each vector path, beside the peers'."""
    checker, cube = exams.read("checker"), exams.read("cube").every(4)
    some = checker.every(10).situations
    peers = []
    for peer in gnu(), sage():
        seconds = peer.plays(checker.situations, 0, False)[1]
        if peer is sage():
            seconds = min(seconds, peer.plays_in_batch(checker.situations))
        deep, cubes = peer.plays(some, 2, True)[1], peer.cubes(cube.situations, 2)[1]
        times = ms(seconds, len(checker.labels)), ms(deep, len(some)), ms(cubes, len(cube.labels))
        peers.append([None, *times, None])
    after = Position.start().parse_play("8/5 6/5", (3, 1)).result.flipped()
    peers[0][0] = ms(1, gnu().evaluations_a_second())
    peers[0][-1] = ms(gnu().rollout(Situation(after), 1296))
    paths = {BACKEND.name: _speeds_and_plays(options.weights)}
    if platform.machine() == "x86_64":
        paths |= {name: _on_path(name, options) for name in PATHS if name != BACKEND.name}
    header("Milliseconds (times the faster peer's speed)", gnu().name, sage().name, *paths)
    kinds = (
        "Static evaluation",
        "Depth 0 play, in a batch",
        "Depth 2 cubeful play",
        "Depth 2 cube decision",
        "1,296-game rollout, luck removed",
    )
    for number, kind in enumerate(kinds):
        theirs = [peer[number] for peer in peers]
        fastest = min(filter(None, theirs))
        cells = [f"{own[number]:g} ({fastest / own[number]:.1f} ×)" for own, _ in paths.values()]
        row(kind, *(f"{each:g}" if each else "" for each in theirs), *cells)
    best = paths[BACKEND.name][1]
    differing = [sum(map(str.__ne__, best, plays)) for _, plays in paths.values()]
    row(f"Depth 2 plays that differ, of {len(best)}", "", "", *differing)


def filters(options):
    """What the move filters and the pruning net cost at depth 2."""
    exam = exams.read("checker")
    header("Depth 2 search", "Checker PR", "ms a play")
    marks = []
    for name, player in (
        ("Normal", ours(options.weights)),
        ("Unfiltered", Videau(options.weights, UNFILTERED)),
    ):
        boards, seconds = player.plays(exam.situations, 2, False)
        marks.append(exams.checker_marks(exam, boards))
        row(name, f"{marks[-1].mean():.3f}", ms(seconds, len(boards)))
    row("Difference (paired, 95%)", exams.with_interval(marks[0] - marks[1]), "")


def disputes(options):
    """Our own rollouts of the plays that cost us most of our PR at depth 2, and of the exam's."""
    exam, player = exams.read("checker"), ours(options.weights)
    boards, _ = player.plays(exam.situations, 2, False)
    marks, losses = exams.checker_marks(exam, boards), []
    disputed = np.flatnonzero(marks > 2)
    for number in disputed.tolist():
        each, labels = exam.situations[number], exam.labels[number]["loss"]
        legal = {play.result.board: play for play in each.position.plays(each.dice)}
        pair = legal[boards[number]], legal[min(labels, key=labels.get)]
        trials = {"plays": pair, "trials": 360, "cubeless": True, "seed": number}
        rollout = player.engine.rollout(each.position, each.dice, **trials)
        equities = {estimate.play: estimate.equity for estimate in rollout.estimates}
        losses.append(500 * (equities[pair[1]] - equities[pair[0]]))
    by_rollout = np.pad(losses, (0, len(marks) - len(losses)))
    header("Plays that lose over 0.004", "Ours is better in", "PR by the exam", "By rollouts (95%)")
    by_exam = f"{marks[disputed].sum() / len(marks):.2f} of {marks.mean():.2f}"
    row(len(losses), (by_rollout < 0).sum(), by_exam, exams.with_interval(by_rollout))


def threads(options):
    """Two threads against one, by the clock. It needs two idle cores."""
    some = exams.read("checker").every(40).situations
    works = {
        "Depth 3 plays": lambda e: [e.rank(s, depth=3, top=1) for s in some],
        "Rollout": lambda e: e.rollout(Position.start(), (6, 4), plays=2),
    }
    header("Work", "One thread, s", "Two threads, s", "Gain")
    for name, work in works.items():
        seconds = {1: [], 2: []}
        for count in (1, 2) * (5 if name != "Rollout" else 2):
            engine = Engine(threads=count, weights=options.weights)
            engine.rollout(Position.start(), trials=12)
            runner_of(engine).searcher.model["cache"] = 0
            started = time.perf_counter()
            work(engine)
            seconds[count].append(time.perf_counter() - started)
        one, two = min(seconds[1]), min(seconds[2])
        row(name, f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f} ×")


def memory(options):
    """Peak memory of a fresh process through 100,000 decisions, at depths 0 to 2."""
    script = """
from videau.engine.signature import bench
runs = [bench(games, depth, 0) for depth, games in ((0, 700), (1, 450), (2, 100))]
peak = next(line for line in open("/proc/self/status") if "VmHWM" in line)
print(sum(run.decisions for run in runs), peak)
"""
    done = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, check=True)
    decisions, _, kilobytes, _ = done.stdout.split()
    header("Decisions", "Peak memory, MB")
    row(int(decisions), int(kilobytes) // 1024)


def levels(options):
    """The PR of each level on the checker exam, over five seeds for the levels that err."""
    exam, engine = exams.read("checker"), ours(options.weights).engine
    games = [Game.from_position(each.position, dice=each.dice) for each in exam.situations]
    header("Level", "PR shown", "PR measured", "Worst play")
    for level in LEVELS[:TOP_SEARCH_LEVEL]:  # The exam cannot rate a deeper one.
        marks = []
        for seed in range(1 if level.depth else 5):
            player = Computer(level.number, engine=engine, seed=seed, cubeless=True)
            boards = [game.apply(player.act(game)).last_event.play.result.board for game in games]
            marks.append(exams.checker_marks(exam, boards))
        row(level.number, level.pr, f"{np.mean(marks):.2f}", f"{np.max(marks) / 500:.2f}")


def random_games(options):
    """Whole games of random plays from Python, beside OpenSpiel's."""
    import pyspiel

    def theirs(count):
        game = pyspiel.load_game("backgammon")
        for _ in range(count):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))

    def own(count):
        dice = np.random.default_rng(0)
        start = batch.to_array([Position.start()])
        for _ in range(count // 4000):
            positions = start.repeat(4000, axis=0)
            while len(positions):
                after, starts = batch.plays(positions, dice.integers(1, 7, (len(positions), 2)))
                positions = after[dice.integers(starts[:-1], starts[1:])]
                positions = positions[batch.points_lost(positions) == 0]

    own(4000)
    speeds = 2000 / timed(lambda: theirs(2000))[1], 40000 / timed(lambda: own(40000))[1]
    header("Random games a second: OpenSpiel", "Videau's batches", "Gain")
    row(round(speeds[0]), round(speeds[1]), f"{speeds[1] / speeds[0]:.0f} ×")


def _duel_row(name, count, player, rival, **settings):
    if count:
        with progress_bar(name, count) as progress:
            result = duel(player, rival, count, progress=progress, **settings)
        row(name, count, f"{result.edge:+.4f} ± {result.margin:.4f}", f"{result.score:+.3f}")


def games(options):
    """Money games against GNU Backgammon, with swapped dice and the luck removed."""
    own, (shallow, deep) = ours(options.weights), options.games
    referee = Referee(threads=1, weights=options.weights)
    header("Against GNU Backgammon", "Games", "Points a game (95%)", "With the luck left in")
    players = own.chooser(0), gnu().player(0, cubeful=False)
    _duel_row("Cubeless, both at depth 0", shallow, *players, cubeless=True, engine=own.engine)
    players = Computer(engine=own.engine), gnu().player(2, cubeful=True)
    _duel_row("Cubeful, depth 2 against 2-ply", deep, *players, engine=referee)


def sage_games(options):
    """The same against Open Sage, but without a cube: with one, it is too slow at depth 2."""
    own, referee = ours(options.weights), Referee(threads=1, weights=options.weights)
    header("Against Open Sage", "Games", "Points a game (95%)", "With the luck left in")
    for depth, count in zip((0, 2), options.games, strict=True):
        name = f"Cubeless, both at depth {depth}"
        players = own.chooser(depth), sage().chooser(depth)
        _duel_row(name, count, *players, cubeless=True, engine=referee if depth else own.engine)


if __name__ == "__main__":
    print(json.dumps(_speeds_and_plays(sys.argv[1] if len(sys.argv) > 1 else None)))
