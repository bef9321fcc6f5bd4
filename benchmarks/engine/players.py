"""Videau and its two peers behind one interface. Times are processor time on one thread."""

import json
import os
import re
import shutil
import subprocess
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np

from videau import Engine, Position
from videau.engine import batch
from videau.engine.engine import runner_of
from videau.engine.kernel.moves import HIGH, LOW
from videau.engine.search.searcher import luck_by
from videau.formats import Situation
from videau.rules import DeclineResignation, Double, MakePlay, Owner, Pass, Phase, Take


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


class Videau:
    name = "Videau"

    def __init__(self, weights=None, filters=None):
        self.version = version("videau")
        self.engine = Engine(threads=1, weights=weights)
        self.engine.warm_up()
        if filters is not None:
            runner_of(self.engine).searcher.filters = filters
        self.plays([Situation(Position.start(), dice=(3, 1))], 0, False)

    def forget(self):
        """Empty the cache, so that an earlier run does not speed up the next."""
        runner_of(self.engine).searcher.model["cache"] = 0

    def plays(self, situations, depth, cubeful):
        """The board after each best play for money, and the seconds that it all took."""
        positions = batch.to_array(each.position for each in situations)
        dice = [tuple(each.dice) for each in situations]
        options = {"depth": depth, "cubeless": not cubeful, "engine": self.engine}
        self.forget()
        judged, seconds = timed(lambda: batch.best_plays(positions, dice, **options))
        return [Position(*row[::-1]).board for row in judged.positions], seconds

    def chooser(self, depth):
        """A player for `videau.engine.duel`, without a cube."""
        rank = self.engine.rank
        return lambda game: (
            rank(game.position, game.dice, depth=depth, top=1, cubeless=True)[0].play
        )

    def cubes(self, situations, depth):
        """(double, take) for each, and the seconds."""
        self.forget()
        cubes, seconds = timed(
            lambda: [self.engine.cube(s.position, s.stakes, depth=depth) for s in situations]
        )
        return [(cube.double, cube.accept) for cube in cubes], seconds


class Referee(Engine):
    """Judges luck one roll deeper, which leaves less of it in a duel. Its mean is still zero."""

    def luck(self, position, roll, stakes, *, cubeless, opening):
        return luck_by(self._equities, position, roll, stakes, cubeless, opening)

    def _equities(self, position, stakes, cubeless):
        options = {"cubeless": cubeless, "engine": self}
        positions, dice = batch.to_array([position] * len(HIGH)), np.column_stack([HIGH, LOW])
        after = batch.best_plays(positions, dice, stakes, **options)
        going_on = batch.points_lost(after.positions) == 0
        deeper = batch.evaluate(after.positions[going_on], stakes.flipped(), depth=1, **options)
        after.equities[going_on] = -deeper.equities
        return after.equities


class OpenSage:
    name = "Open Sage"

    def __init__(self):
        self.version = version("bgsage")

    @staticmethod
    def _analyzer(depth, cubeful):
        from bgsage import BgBotAnalyzer

        return BgBotAnalyzer(eval_level=f"{depth + 1}ply", cubeful=cubeful, parallel_threads=1)

    @staticmethod
    def _board(position):
        mine, theirs = position.mover, position.opponent
        return [theirs[25], *(mine[p] - theirs[25 - p] for p in range(1, 25)), mine[25]]

    @staticmethod
    def _position(board):
        mine = {point: board[point] for point in range(1, 26) if board[point] > 0}
        theirs = {25 - point: -board[point] for point in range(1, 25) if board[point] < 0}
        return Position.from_points(mine, theirs | {25: board[0]})

    def plays(self, situations, depth, cubeful):
        play = self._analyzer(depth, cubeful).checker_play
        questions = [(self._board(each.position), *each.dice) for each in situations]
        answers, seconds = timed(lambda: [play(*q, jacoby=False, beaver=False) for q in questions])
        return [self._position(answer.moves[0].board).board for answer in answers], seconds

    def plays_in_batch(self, situations):
        """Seconds for the same at depth 0, through its own batch call."""
        from bgsage import batch_checker_play

        questions = [
            {"board": self._board(each.position), "die1": each.dice[0], "die2": each.dice[1]}
            | {"cube_value": 1, "cube_owner": "centered"}
            for each in situations
        ]

        def seconds_for(some):
            return timed(lambda: batch_checker_play(some, eval_level="1ply", n_threads=1))[1]

        seconds_for(questions[:1])
        return seconds_for(questions) - seconds_for(questions[:1])  # less the loading of its nets

    def cubes(self, situations, depth):
        judge = self._analyzer(depth, True).cube_action
        owners = {Owner.CENTRED: "centered", Owner.MOVER: "player"}

        def answer(each):
            stakes = each.stakes
            away = dict(zip(("away1", "away2"), stakes.away or (0, 0), strict=True))
            board, owner = self._board(each.position), owners[stakes.owner]
            result = judge(board, stakes.cube, owner, jacoby=False, beaver=False, **away)
            return result.should_double, result.should_take

        return timed(lambda: [answer(each) for each in situations])

    def chooser(self, depth):
        """An opponent for `videau.engine.duel`, without a cube."""
        judge = self._analyzer(depth, False).checker_play

        def choose(game):
            answer = judge(self._board(game.position), *game.dice, jacoby=False, beaver=False)
            legal = {play.result.board: play for play in game.position.plays(game.dice)}
            return legal[self._position(answer.moves[0].board).board]

        return choose


class GnuBackgammon:
    name = "GNU Backgammon"

    def __init__(self):
        self._program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
        if self._program is None:
            raise SystemExit("GNU Backgammon is not installed")
        self.version = re.search(r"Backgammon (\S+)", self._console("")).group(1)
        (its_input, ours_out), (ours_in, its_output) = os.pipe(), os.pipe()
        self._process = subprocess.Popen(
            [self._program, "-t", "-q", "-r", "-p", Path(__file__).with_name("inside_gnubg.py")],
            pass_fds=(its_input, its_output),
            env=os.environ | {"VIDEAU_PIPES": f"{its_input} {its_output}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        os.close(its_input)
        os.close(its_output)
        self._requests, self._replies = os.fdopen(ours_out, "w"), os.fdopen(ours_in)
        self._commands("set threads 1")

    def _console(self, commands):
        command = [self._program, "-t", "-q", "-r"]
        return subprocess.run(command, input=commands, capture_output=True, text=True).stdout

    def _ask(self, requests):
        print(json.dumps(requests), file=self._requests, flush=True)
        return json.loads(self._replies.readline())

    def _commands(self, *commands):
        return self._ask([("command", command) for command in commands])[1]

    @staticmethod
    def _question(situation, depth, cubeful, dice):
        position, stakes = situation.position, situation.stakes
        cube = {
            "cube": stakes.cube,
            "cubeowner": {Owner.CENTRED: -1, Owner.MOVER: 1, Owner.OPPONENT: 0}[stakes.owner],
            "move": 1,
            "matchto": stakes.rules.length,
            "score": stakes.score[::-1],
            "crawford": int(stakes.crawford),
            "jacoby": 0,
            "beavers": 0,
            "bgv": 0,
        }
        board = position.opponent[1:], position.mover[1:]
        return "judge", board, cube, depth, int(cubeful), dice and tuple(dice)

    def _best(self, situations, depth, cubeful):
        answers, seconds = self._ask(
            [self._question(s, depth, cubeful, s.dice) for s in situations]
        )
        hops = [
            [(start, max(end, 0)) for start, end in zip(a[::2], a[1::2], strict=True) if start > 0]
            for a in answers
        ]
        return hops, seconds

    def plays(self, situations, depth, cubeful):
        self._commands("clear cache")
        hops, seconds = self._best(situations, depth, cubeful)
        pairs = zip(situations, hops, strict=True)
        return [s.position.play_moves(moves, s.dice).result.board for s, moves in pairs], seconds

    def _cubes(self, situations, depth):
        answers, seconds = self._ask([self._question(s, depth, True, None) for s in situations])
        return [
            (min(take, drop) > keep, take <= drop) for _, keep, take, drop, *_ in answers
        ], seconds

    def cubes(self, situations, depth):
        self._commands("clear cache")
        return self._cubes(situations, depth)

    def evaluations_a_second(self):
        return int(re.search(r"result: (\d+)", self._console("calibrate 20\n")).group(1))

    def rollout(self, situation, trials):
        """Seconds for a cubeful rollout at depth 0 with its variance reduction, as ours is."""
        self._commands(
            f"set xgid {situation.xgid}",
            f"set rollout trials {trials}",
            "set rollout cubedecision plies 0",
            "clear cache",
        )
        return self._commands("rollout")

    def player(self, depth, cubeful):
        """An opponent for `videau.engine.duel`."""
        return _GnuPlayer(self, depth, cubeful)


class _GnuPlayer:
    def __init__(self, gnu, depth, cubeful):
        self._gnu, self._depth, self._cubeful = gnu, depth, cubeful

    def act(self, game):
        now = [Situation.of(game)]
        if game.phase is Phase.MOVE:
            return MakePlay(self._gnu._best(now, self._depth, self._cubeful)[0][0])
        if game.phase is Phase.RESIGNING:
            return DeclineResignation()
        if game.phase is Phase.ROLL and not game.may_double:
            return None
        double, take = self._gnu._cubes(now, self._depth)[0][0]
        if game.phase is Phase.DOUBLED:
            return Take() if take else Pass()
        return Double() if double else None
