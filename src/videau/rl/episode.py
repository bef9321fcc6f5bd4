"""One game as numbered actions and arrays: what both environments are made of."""

from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces

from videau.engine.limits import checked_game_rules
from videau.formats import Situation, to_text
from videau.rules import (
    Action,
    Beaver,
    Double,
    Game,
    MakePlay,
    PartialPlay,
    Pass,
    Phase,
    Roll,
    RollDice,
    Rules,
    SetResult,
    Side,
    Take,
    Win,
)

Observation: TypeAlias = dict[str, Any]

ROLL, DOUBLE, TAKE, PASS, BEAVER, ACTIONS = range(150, 156)

_CUBE_ACTIONS: dict[int, Action] = {DOUBLE: Double(), TAKE: Take(), PASS: Pass(), BEAVER: Beaver()}
# Checkers of both sides, moves left with each die, log2 of the cube, then four flags.
_HIGHEST = np.array([15] * 52 + [4] * 6 + [127] + [1] * 4, np.int8)


def move_action(start: int, die: int) -> int:
    """The action that moves the checker on `start`, from 1 to 25, by `die`."""
    if not (1 <= start <= 25 and 1 <= die <= 6):
        raise ValueError(f"a move starts on 1 to 25 and uses a die of 1 to 6, not {start}, {die}")
    return 6 * (start - 1) + die - 1


def observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(np.zeros_like(_HIGHEST), _HIGHEST, dtype=np.int8),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )


def checked_options(rules: Rules | None, render_mode: str | None) -> Rules:
    if render_mode not in (None, "ansi", "human"):
        raise ValueError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}")
    return checked_game_rules(rules)


class Episode:
    """A game that rolls and passes blocked turns by itself, and stops at each choice."""

    def __init__(self, rules: Rules, cube: bool, dice: np.random.Generator) -> None:
        self.game = Game.new(rules)
        self._cube, self._dice = cube, dice
        self._turn: PartialPlay | None = None
        self._run_to_a_choice()

    def legal_actions(self) -> list[int]:
        if self._turn is not None:
            return [move_action(move.start, move.die) for move in self._turn.steps()]
        if self.game.phase is Phase.DOUBLED:
            return [TAKE, PASS, BEAVER] if self.game.rules.beavers else [TAKE, PASS]
        return [] if self.game.is_over else [ROLL, DOUBLE]

    def step(self, action: int) -> bool:
        """Take an action, and say whether it was legal. An illegal one is the worst loss."""
        game = self.game
        if game.actor is None:
            raise RuntimeError("the game is over: call reset()")
        if action not in self.legal_actions():
            worst = Win.BACKGAMMON if game.stakes.gammons_count else Win.SINGLE
            self.apply(SetResult(game.actor.other, worst * game.cube))
            return False
        if self._turn is None:
            self.apply(_CUBE_ACTIONS.get(action))
            return True
        start, die = divmod(action, 6)
        self._turn = self._turn.step(start + 1, die + 1)
        if self._turn.is_complete:
            self.apply(MakePlay(self._turn.moves))
        return True

    def apply(self, action: Action | None) -> None:
        """Take a whole action of the rules; None rolls the dice."""
        self.game = self.game.apply(action or self._roll())
        self._run_to_a_choice()

    def _roll(self) -> Action:
        return RollDice(Roll(*self._dice.integers(1, 7, 2)))

    def _run_to_a_choice(self) -> None:
        self._turn = None
        while (game := self.game).phase not in (Phase.DOUBLED, Phase.OVER):
            if game.dice is None:
                if self._cube and game.may_double:
                    return
                self.game = game.apply(self._roll())
            elif (turn := game.position.begin(game.dice)).is_complete:
                self.game = game.play()
            else:
                self._turn = turn
                return

    def reward(self, side: Side) -> float:
        result = self.game.result
        return (
            0.0 if result is None else float(result.points * (1 if result.winner is side else -1))
        )

    def observe(self, side: Side) -> Observation:
        game, turn = self.game, self._turn
        position = turn.position if turn else game.position
        if side is not game.turn:
            position = position.flipped()
        dice = turn.dice_left if turn else ()
        values = (
            *position.mover,
            *position.opponent,
            *(dice.count(die) for die in range(1, 7)),
            game.cube.bit_length() - 1,
            game.cube_owner is side,
            game.cube_owner is side.other,
            game.phase is Phase.DOUBLED,
            game.turn is side,
        )
        mask = np.zeros(ACTIONS, np.int8)
        if game.actor is side:
            mask[self.legal_actions()] = 1
        return {"observation": np.array(values, np.int8), "action_mask": mask}

    def render(self, mode: str | None) -> str | None:
        situation = Situation.of(self.game)
        if self._turn is not None:
            situation = replace(situation, position=self._turn.position)
        if mode == "human":
            print(to_text(situation))
        return to_text(situation) if mode == "ansi" else None
