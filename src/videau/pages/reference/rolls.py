"""A roll with its plays, as they were rolled out."""

from typing import NamedTuple
from urllib.parse import urlencode

from videau.coach.openings import OpeningBook, Ranking, reply
from videau.coach.wording import translated
from videau.formats import Situation
from videau.locale import N_, Translator
from videau.pages.shared import scenes
from videau.pages.shared.analysis_link import link
from videau.rules import Position, Roll, Side

AS_GOOD = 0.01

SCORE_NAMES = {
    "money": (N_("Money play"), N_("The cube is in the centre, with no Jacoby rule.")),
    "dmp": (N_("Double match point"), N_("Both sides need one point: gammons count for nothing.")),
    "gammon-go": (
        N_("Gammon-go"),
        N_("You need 2 points in the Crawford game: only your gammons count."),
    ),
    "gammon-save": (
        N_("Gammon-save"),
        N_("Your opponent needs 2 points in the Crawford game: only their gammons count."),
    ),
}


class RolledRow(NamedTuple):
    play: str
    trials: str
    equity: str
    error: str
    loss: str
    wins: str
    gammons: str


class RolledRoll(NamedTuple):
    """`others` are the plays that are about as good as the first of `rows`."""

    roll: Roll
    rows: list[RolledRow]
    others: list[str]
    scene: scenes.Scene
    link: str


def roll_view(_: Translator, situation: Situation, ranking: Ranking) -> RolledRoll:
    game, best = situation.game(), ranking[0]
    rows = [
        RolledRow(
            play=translated(_, each.notation),
            trials=_("{count} trials", count=each.trials),
            equity=_.number(each.equity, signed=True),
            error=_.number(each.error),
            loss="" if each is best else _.number(round(best.equity, 3) - round(each.equity, 3)),
            wins=_.percent(each.win),
            gammons=f"{_.number(100 * each.win_gammon, 1)} / {_.number(100 * each.lose_gammon, 1)}",
        )
        for each in ranking
    ]
    close = sum(best.equity - each.equity < AS_GOOD for each in ranking)
    scene = scenes.scene(game, Side.WHITE)
    scene["arrows"] = scenes.drawn_play(Side.WHITE, game.parse_play(best.notation))
    assert situation.dice is not None
    return RolledRoll(situation.dice, rows, [r.play for r in rows[1:close]], scene, link(situation))


def after_opening(roll: Roll, play: str) -> scenes.Scene:
    scene = scenes.scene(reply(roll, play).game(), Side.WHITE)
    scene["marks"] = scenes.drawn_play(Side.BLACK, Position.start().parse_play(play, roll))
    return scene


def reply_links(book: OpeningBook) -> dict[Roll, dict[str, str]]:
    """The address of the replies to each usual play."""
    return {
        roll: {
            play: f"/reference/replies?{urlencode({'roll': roll, 'play': play})}" for play in plays
        }
        for roll, plays in book.replies.items()
    }


def method_text(_: Translator, book: OpeningBook, name: str) -> list[str]:
    method = book.methods[name]
    return [
        _(
            "Videau rolled out the best {fewest} plays of each roll at depth 2, and up to {most} "
            "if they were within {window} of the first. Each had {block} trials, and close calls "
            "up to {trials}.",
            **method._asdict() | {"window": _.number(method.window, 2)},
        ),
        _(
            "A trial plays {turns} more turns at depth 0, with any cube action that the score "
            "allows, then judges the position at depth 1. The luck of every roll is taken out.",
            turns=method.turns,
        ),
        _(
            "The figure after ± is the standard error. It covers the dice, but not what the net "
            "misjudges, so treat plays within {gap} of each other as equal: “or” joins those.",
            gap=_.number(AS_GOOD, 2),
        ),
        _("Net: {name}.", name=book.net),
    ]
