"""What the board is handed: a scene to draw, and the legal steps of a roll.

The shapes are those of `static/board/types.js`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from videau.rules import (
    OFF,
    Event,
    Game,
    Move,
    PartialPlay,
    Phase,
    Play,
    Position,
    Roll,
    RollDice,
    SetPosition,
    Side,
)

Json = dict[str, Any]


def colour(side: Side | None) -> str | None:
    return None if side is None else side.name.lower()


def moves_of(moves: Iterable[Move]) -> list[Json]:
    return [{"from": move.start, "to": move.end, "hit": move.hit} for move in moves]


def drawn_play(side: Side, play: Play) -> Json:
    return {"side": colour(side), "moves": moves_of(play.moves)}


def opening_roll(event: Event | None) -> Roll | None:
    """The dice of an event that is an opening roll, tied or not."""
    if event and isinstance(event.action, RollDice) and event.before.phase is Phase.OPENING:
        return event.action.dice
    return None


def scene(game: Game, bottom: Side) -> Json:
    """The game as it stands, with the points numbered for the side on roll."""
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
        "turn": colour(game.turn),
        "dice": dice(game),
        "cube": None if game.crawford else cube,
    }


def dice(game: Game) -> list[Json]:
    if opening := opening_roll(game.last_event):
        thrown = [(opening[side], side) for side in Side]
    else:
        thrown = [(die, game.turn) for die in game.dice or () if not game.is_over]
    return [{"value": die, "side": colour(side)} for die, side in sorted(thrown, reverse=True)]


def latest_play(game: Game) -> tuple[Side, Play] | None:
    """The play that last changed the board."""
    for event in reversed(game.history):
        if isinstance(event.action, SetPosition):
            break
        if event.play is not None and event.play.moves:
            return event.side, event.play
    return None


def legal_steps(position: Position, roll: Roll) -> list[list[Json]]:
    """Every stage that the turn can pass through, each with the steps that lead out of it."""
    start = position.begin(roll)
    stages = [start]
    numbers = {(start.position, start.dice_left): 0}

    def stage_after(partial: PartialPlay, move: Move) -> int:
        after = partial.step(move.start, move.die)
        number = numbers.setdefault((after.position, after.dice_left), len(stages))
        if number == len(stages):
            stages.append(after)
        return number

    return [
        [
            {"from": m.start, "to": m.end, "hit": m.hit, "die": m.die, "next": stage_after(at, m)}
            for m in at.steps()
        ]
        for at in stages  # The list grows while it is read.
    ]


def quick_bear_off(position: Position, plays: Iterable[Play]) -> Play | None:
    """Once nothing can be hit, the play that bears off most and then leaves fewest gaps."""
    if not (position.is_race and position.all_home):
        return None

    def merit(play: Play) -> tuple[int, int, int]:
        left = play.result.mover
        return left[OFF], -play.result.pip_counts[0], sum(map(bool, left[1:]))

    return max(plays, key=merit, default=None)


def turn(position: Position, roll: Roll) -> Json | None:
    """What a player needs to move without asking the server; None when the roll is blocked."""
    plays = position.plays(roll)
    if not plays:
        return None
    quick = quick_bear_off(position, plays)
    return {
        "steps": legal_steps(position, roll),
        "forced": moves_of(plays[0].moves) if len(plays) == 1 else None,
        "quick": moves_of(quick.moves) if quick else None,
    }
