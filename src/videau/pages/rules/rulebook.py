"""The rules page: R1 to R12 for someone who has never played, with a picture where it helps."""

from typing import NamedTuple

from videau.locale import N_
from videau.pages.shared import scenes
from videau.pages.shared.scenes import Scene
from videau.rules import Game, Position, Side


class Illustration(NamedTuple):
    scene: Scene
    caption: str


class Rule(NamedTuple):
    title: str
    text: str
    picture: Illustration | None = None


def _example(position: Position, dice: tuple[int, int], play: str) -> Scene:
    """White's play as arrows. It goes through the rules, so no picture can show an illegal one."""
    game = Game.from_position(position, dice=dice)
    arrows = scenes.drawn_play(Side.WHITE, game.parse_play(play))
    return scenes.scene(game, Side.WHITE) | {"arrows": arrows}


_START = Position.start()
_HIT = Position.from_points({25: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 4, 8: 3, 6: 5, 4: 1})
_HOME = Position.from_points({5: 2, 4: 3, 3: 3, 2: 2, 1: 2}, {6: 4, 5: 3, 4: 3, 2: 2})

_WAY_HOME: Scene = scenes.scene(Game.new(), Side.WHITE) | {
    "checkers": {"white": (0,) * 24 + (1, 0), "black": (0,) * 26},
    "cube": None,
    "arrows": {
        "side": "white",
        "moves": [{"from": a, "to": b, "hit": False} for a, b in ((24, 13), (13, 12), (12, 1))],
    },
}


RULES = (
    Rule(
        N_("The goal"),
        N_(
            "Backgammon is a race. Each player has 15 checkers, brings them all into their home "
            "board, then bears them off. The first with none left wins."
        ),
    ),
    Rule(
        N_("The board"),
        N_(
            "The 24 triangles are the points, in four quarters of six. The bar, down the middle, "
            "parts your home board (points 1 to 6) from your outer board (7 to 12). You move from "
            "24 towards 1 and never back. Your opponent comes the other way and counts from the "
            "other end: your 24 is their 1. The numbers on the board are those of the player on "
            "roll."
        ),
        Illustration(_WAY_HOME, N_("White’s way home. Black goes round the other way.")),
    ),
    Rule(
        N_("Setting up"),
        N_(
            "Each player puts 2 checkers on their 24, 5 on their 13, 3 on their 8 and 5 on their 6."
        ),
        Illustration(
            scenes.scene(Game.new(), Side.WHITE),
            N_("The starting position. White’s home board is at the bottom right."),
        ),
    ),
    Rule(
        N_("Who starts"),
        N_(
            "Each player rolls one die, and again if they tie. The higher starts, and plays those "
            "two dice. From then on you take turns, each rolling two dice."
        ),
    ),
    Rule(
        N_("One die, one move"),
        N_(
            "Each die moves one checker forward by that many points. You may move two checkers, or "
            "the same one twice, provided that the point where it touches down in between is open."
        ),
        Illustration(
            _example(_START, (5, 3), "13/8 24/21"),
            N_("With 5-3, White moves one checker from 13 to 8 and another from 24 to 21."),
        ),
    ),
    Rule(
        N_("Open and closed points"),
        N_(
            "You may land on an empty point, on your own checkers, or on a lone opposing checker. "
            "Two or more opposing checkers close a point: you may pass over it, but not stop there."
        ),
        Illustration(
            _example(_START, (6, 5), "24/18 18/13"),
            N_("Point 19 is closed, so this checker plays its 6 first, and then its 5."),
        ),
    ),
    Rule(
        N_("Doubles"),
        N_("When both dice show the same number, you play it four times: 3-3 is four moves of 3."),
    ),
    Rule(
        N_("Play all that you can"),
        N_(
            "You must play as many dice as you can, even when it hurts. If either die can be "
            "played but not both, play the higher. If none can, your turn passes."
        ),
    ),
    Rule(
        N_("Hitting and entering"),
        N_(
            "A lone checker is a blot. Land on one, even in passing, and it is hit: it goes to the "
            "bar. With checkers on the bar you must enter them all before any other move, in your "
            "opponent’s home board: a 1 enters on your 24, a 2 on your 23, and so on."
        ),
        Illustration(
            _example(_HIT, (4, 2), "bar/21* 13/11"),
            N_("White enters with the 4 and hits the blot on 21, then is free to play the 2."),
        ),
    ),
    Rule(
        N_("Bearing off"),
        N_(
            "Once all your checkers are home, a die bears off a checker from the point of the same "
            "number. If that point is empty, you must move a checker from a higher point; with "
            "none higher, bear off from your highest point. You may always move inside your board "
            "instead of bearing off."
        ),
        Illustration(
            _example(_HOME, (6, 2), "5/off 2/off"),
            N_("The 2 bears off from the 2. The 6 point is empty, so the 6 takes from the 5."),
        ),
    ),
    Rule(
        N_("Hit while bearing off"),
        N_(
            "If one of your checkers is hit, it must enter and come all the way home before you "
            "bear off another. Those already off stay off."
        ),
    ),
    Rule(
        N_("The doubling cube"),
        N_(
            "A game is worth 1 point. Before rolling, you may offer to double that stake. Your "
            "opponent either passes and loses the present stake, or takes: the game goes on for "
            "twice as much, and they own the cube, so only they may double next. The cube goes 2, "
            "4, 8, 16, 32, and under the classic rules it stops at 64."
        ),
    ),
)
