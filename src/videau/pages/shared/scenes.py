"""What the board is handed: a scene to draw, the legal steps of a roll, and the players."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from videau.app.narrator import LogLine, Narrator, events_backwards, numbered_for, opening_roll
from videau.rules import OFF, Game, Move, Phase, Play, Position, Roll, SetPosition, Side
from videau.rules.moves import Board, Dice, without
from videau.rules.position import has_several_plays

Colour = Literal["white", "black"]
COLOURS: tuple[Colour, Colour] = ("white", "black")

# A place is counted by the checker's owner: 0 is off, 1 to 24 are the points and 25 is the bar.
MoveView = TypedDict("MoveView", {"from": int, "to": int, "hit": bool})
LegalStep = TypedDict("LegalStep", {"from": int, "to": int, "hit": bool, "die": int, "next": int})


class PlayView(TypedDict):
    side: Colour
    moves: list[MoveView]


class DieView(TypedDict):
    """One that shows 0 waits to be rolled."""

    value: int
    side: Colour
    used: NotRequired[bool]


class CubeView(TypedDict):
    value: int
    owner: Colour | None
    offeredTo: Colour | None


class Checkers(TypedDict):
    """How many stand on each of a side's 26 places."""

    white: tuple[int, ...]
    black: tuple[int, ...]


class Scene(TypedDict):
    """`bottom` has the nearer home board, and `turn` its numbers on the points.

    `marks` is a play already made, `arrows` one suggested, and `lit` the places to look at.
    """

    checkers: Checkers
    bottom: Colour
    turn: Colour
    dice: list[DieView]
    cube: CubeView | None
    crawford: NotRequired[bool]
    marks: NotRequired[PlayView | None]
    arrows: NotRequired[PlayView | None]
    lit: NotRequired[list[int]]


class TurnView(TypedDict):
    steps: list[list[LegalStep]]
    forced: list[MoveView] | None
    quick: list[MoveView] | None


class PlayerView(TypedDict):
    name: str
    pips: int
    score: int


class PlayersView(TypedDict):
    white: PlayerView
    black: PlayerView


class LogLineView(TypedDict):
    side: Colour
    dice: str
    text: str


def colour(side: Side) -> Colour:
    return COLOURS[side]


def colour_if_any(side: Side | None) -> Colour | None:
    return None if side is None else COLOURS[side]


def moves_of(moves: Iterable[Move]) -> list[MoveView]:
    return [{"from": move.start, "to": move.end, "hit": move.hit} for move in moves]


def drawn_play(side: Side, play: Play) -> PlayView:
    return {"side": colour(side), "moves": moves_of(play.moves)}


def players(narrator: Narrator, game: Game, score: tuple[int, int]) -> PlayersView:
    pips = game.position_for(Side.WHITE).pip_counts
    white, black = (PlayerView(name=narrator.names[s], pips=pips[s], score=score[s]) for s in Side)
    return {"white": white, "black": black}


def log_line(line: LogLine) -> LogLineView:
    return {"side": colour(line.side), "dice": line.dice, "text": line.text}


def scene(game: Game, bottom: Side) -> Scene:
    position = game.position_for(Side.WHITE)
    doubled = game.phase is Phase.DOUBLED
    cube: CubeView = {
        "value": game.cube * 2 if doubled else game.cube,
        "owner": colour_if_any(game.cube_owner),
        "offeredTo": colour_if_any(game.actor) if doubled else None,
    }
    return {
        "checkers": {"white": position.mover, "black": position.opponent},
        "bottom": colour(bottom),
        "turn": colour(bottom if game.phase is Phase.OPENING else numbered_for(game)),
        "dice": dice(game),
        "cube": None if game.crawford else cube,
        "crawford": game.crawford,
    }


def dice(game: Game) -> list[DieView]:
    if opening := opening_roll(game.last_event):
        thrown = [(opening[side], side) for side in Side]
    else:
        thrown = [(die, game.turn) for die in game.dice or () if not game.is_over]
    return [{"value": die, "side": colour(side)} for die, side in sorted(thrown, reverse=True)]


def latest_play(game: Game) -> tuple[Side, Play] | None:
    """The play that last changed the board."""
    for event in events_backwards(game):
        if isinstance(event.action, SetPosition):
            break
        if event.play is not None and event.play.moves:
            return event.side, event.play
    return None


def legal_steps(position: Position, roll: Roll) -> list[list[LegalStep]]:
    """Every stage that the turn can pass through, each with the steps that lead out of it.

    The turn starts at stage 0. Stage 1, which has no steps, follows every last die.
    """
    start = Board(position.mover, position.opponent)
    stages = [(start, roll.steps), (start, ())]
    numbers: dict[tuple[Board, Dice], int] = {}

    def step(board: Board, dice: Dice, move: Move) -> LegalStep:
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
def _last_step(move: Move) -> LegalStep:
    return {"from": move.start, "to": move.end, "hit": move.hit, "die": move.die, "next": 1}


def quick_bear_off(position: Position, roll: Roll) -> Play | None:
    """Once nothing can be hit, the play that bears off most and then leaves fewest gaps."""
    if not (position.is_race and position.all_home):
        return None

    def merit(play: Play) -> tuple[int, int, int]:
        left = play.result.mover
        return left[OFF], -play.result.pip_counts[0], sum(map(bool, left[1:]))

    return max(position.plays(roll), key=merit, default=None)


def turn(position: Position, roll: Roll) -> TurnView | None:
    """What a player needs to move without asking the server; None when the roll is blocked."""
    if position.begin(roll).is_complete:
        return None
    forced = None if has_several_plays(position, roll) else position.plays(roll)[0]
    quick = quick_bear_off(position, roll)
    return {
        "steps": legal_steps(position, roll),
        "forced": moves_of(forced.moves) if forced else None,
        "quick": moves_of(quick.moves) if quick else None,
    }


FIRST_SCREEN = scene(Game.from_position(Position.start(), dice=(3, 1)), Side.WHITE)
