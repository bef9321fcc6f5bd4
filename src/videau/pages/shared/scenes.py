"""What the board is handed: a scene to draw, and the legal steps of a roll.

The shapes are those of `static/board/types.js`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from videau.rules import (
    OFF,
    Event,
    Game,
    Move,
    Phase,
    Play,
    Position,
    Roll,
    RollDice,
    SetPosition,
    Side,
    TakeBack,
    TakeBackRoll,
)
from videau.rules.moves import Board, Dice, without

Json = dict[str, Any]


def colour(side: Side | None) -> str | None:
    return None if side is None else ("white", "black")[side]


def moves_of(moves: Iterable[Move]) -> list[Json]:
    return [{"from": move.start, "to": move.end, "hit": move.hit} for move in moves]


def drawn_play(side: Side, play: Play) -> Json:
    return {"side": colour(side), "moves": moves_of(play.moves)}


def opening_roll(event: Event | None) -> Roll | None:
    """The dice of an event that is an opening roll, tied or not."""
    if event and isinstance(event.action, RollDice) and event.before.phase is Phase.OPENING:
        return event.action.dice
    return None


def numbered_for(game: Game) -> Side:
    """Whose numbers the points show: the side on roll, or the one that must answer an offer."""
    return game.actor or game.turn


def scene(game: Game, bottom: Side) -> Json:
    position = game.position_for(Side.WHITE)
    doubled = game.phase is Phase.DOUBLED
    cube = {
        "value": game.cube * 2 if doubled else game.cube,
        "owner": colour(game.cube_owner),
        "offeredTo": colour(game.actor) if doubled else None,
    }
    return {
        "checkers": {"white": position.mover, "black": position.opponent},
        "bottom": colour(bottom),
        "turn": colour(bottom if game.phase is Phase.OPENING else numbered_for(game)),
        "dice": dice(game),
        "cube": None if game.crawford else cube,
        "crawford": game.crawford,
    }


def dice(game: Game) -> list[Json]:
    if opening := opening_roll(game.last_event):
        thrown = [(opening[side], side) for side in Side]
    else:
        thrown = [(die, game.turn) for die in game.dice or () if not game.is_over]
    return [{"value": die, "side": colour(side)} for die, side in sorted(thrown, reverse=True)]


def events_backwards(game: Game) -> Iterator[Event]:
    """`game.history` from its end, at the cost of what is read of it."""
    while (event := game.last_event) and not isinstance(event.action, TakeBack | TakeBackRoll):
        yield event
        game = event.before
    yield from reversed(game.history)


def latest_play(game: Game) -> tuple[Side, Play] | None:
    """The play that last changed the board."""
    for event in events_backwards(game):
        if isinstance(event.action, SetPosition):
            break
        if event.play is not None and event.play.moves:
            return event.side, event.play
    return None


def legal_steps(position: Position, roll: Roll) -> list[list[Json]]:
    """Every stage that the turn can pass through, each with the steps that lead out of it.

    The turn starts at stage 0. Stage 1, which has no steps, follows every last die.
    """
    start = Board(position.mover, position.opponent)
    stages = [(start, roll.steps), (start, ())]
    numbers: dict[tuple[Board, Dice], int] = {}

    def step(board: Board, dice: Dice, move: Move) -> Json:
        after = board.after(move), without(dice, move.die)
        number = numbers.setdefault(after, len(stages))
        if number == len(stages):
            stages.append(after)
        return _last_step(move) | {"next": number}

    return [
        list(map(_last_step, board.moves(dice[0])))
        if len(dice) == 1
        else [step(board, dice, move) for move in board.steps(dice)]
        for board, dice in stages  # The list grows while it is read.
    ]


@cache
def _last_step(move: Move) -> Json:
    return {"from": move.start, "to": move.end, "hit": move.hit, "die": move.die, "next": 1}


def _is_forced(position: Position, roll: Roll) -> bool:
    ends = (end for end, _ in Board(position.mover, position.opponent).plays(roll.steps))
    first = next(ends)
    return all(end == first for end in ends)


def quick_bear_off(position: Position, roll: Roll) -> Play | None:
    """Once nothing can be hit, the play that bears off most and then leaves fewest gaps."""
    if not (position.is_race and position.all_home):
        return None

    def merit(play: Play) -> tuple[int, int, int]:
        left = play.result.mover
        return left[OFF], -play.result.pip_counts[0], sum(map(bool, left[1:]))

    return max(position.plays(roll), key=merit, default=None)


def turn(position: Position, roll: Roll) -> Json | None:
    """What a player needs to move without asking the server; None when the roll is blocked."""
    if position.begin(roll).is_complete:
        return None
    quick = quick_bear_off(position, roll)
    return {
        "steps": legal_steps(position, roll),
        "forced": moves_of(position.plays(roll)[0].moves) if _is_forced(position, roll) else None,
        "quick": moves_of(quick.moves) if quick else None,
    }
