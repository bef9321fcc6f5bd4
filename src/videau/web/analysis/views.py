"""What the analysis page is sent. The shapes are those of `static/study/types.js`."""

from __future__ import annotations

from videau.coach import explain_cube, explain_play
from videau.coach.wording import notation
from videau.engine import Candidate, Chances, Engine
from videau.formats import Situation
from videau.formats.captions import turn_line
from videau.locale import Translator, use
from videau.rules import Phase, Side
from videau.rules.stakes import crawford_possible
from videau.store import Seat
from videau.web import scenes
from videau.web.analysis.links import link
from videau.web.analysis.setup import Setup, cube_field
from videau.web.names import rules_name
from videau.web.narrator import Narrator
from videau.web.scenes import Json

PLAYS_SHOWN = 30
SECONDS = 20


def board_view(_: Translator, situation: Situation) -> Json:
    game, stakes = situation.game(), situation.stakes
    narrator = Narrator(_, (Seat(), Seat()), None)
    turn = scenes.turn(game.position, game.dice) if game.dice and not game.is_over else None
    use(_.language)
    headline = turn_line(situation)
    if game.result is not None:
        title, text = narrator.outcome(game, game.result)
        headline = f"{_('{title}.', title=title)} {text}"
    white, black = game.position_for(Side.WHITE).pip_counts
    pips = _("Pips: White {white}, Black {black}", white=white, black=black)
    moving = "play" if turn else "skip"
    return {
        "link": link(situation),
        "xgid": situation.xgid,
        "gnu": situation.gnu_id,
        "setup": Setup.of(situation).model_dump(),
        "cubes": _cubes(_, situation),
        "mayCrawford": crawford_possible(stakes.rules, stakes.score),
        "scene": scenes.scene(game, Side.WHITE),
        "steps": turn and turn["steps"],
        "headline": headline,
        "details": f"{rules_name(_, stakes.rules)}\u00a0· {pips}",
        "position": narrator.position(game),
        "next": {Phase.ROLL: "roll", Phase.MOVE: moving, Phase.DOUBLED: "take"}.get(game.phase),
        "mayDouble": game.may_double,
    }


def _cubes(_: Translator, situation: Situation) -> list[tuple[str, str]]:
    """The usual states of the cube, and the present one."""
    names = {
        None: _("{cube}, in the centre"),
        Side.WHITE: _("{cube}, White’s"),
        Side.BLACK: _("{cube}, Black’s"),
    }
    usual = [(1, None), *((1 << power, side) for power in range(1, 7) for side in Side)]
    states = dict.fromkeys([*usual, (situation.stakes.cube, situation.cube_owner)])
    return [(cube_field(value, side), names[side].format(cube=value)) for value, side in states]


def verdict_view(_: Translator, engine: Engine, situation: Situation, depth: int) -> Json:
    """The ranked plays; before the roll, or when it is blocked, the cube and the chances."""
    position, stakes, dice = situation.position, situation.stakes, situation.dice
    if dice is None:
        return _cube_view(_, engine, situation, depth)
    ranked = engine.rank(position, dice, stakes, depth=depth, time_limit=SECONDS)
    if not ranked:
        after = engine.evaluate(
            position.flipped(), stakes.flipped(), depth=depth, time_limit=SECONDS
        )
        text = _("No legal move: the turn passes.")
        return {
            "rows": [],
            "text": text,
            "chances": _chances(_, situation, after.chances.flipped()),
        }
    text = _.ngettext("{count} legal play.", "{count} legal plays.", len(ranked))
    if len(ranked) > PLAYS_SHOWN:
        text += " " + _("The best {count} are listed.", count=PLAYS_SHOWN)
    rows = [_play_row(_, situation, ranked, each) for each in ranked[:PLAYS_SHOWN]]
    return {"rows": rows, "text": text, "chances": ""}


def _play_row(
    _: Translator, situation: Situation, ranked: tuple[Candidate, ...], each: Candidate
) -> Json:
    best, play = ranked[0], each.play
    rival = each if each is not best else next(iter(ranked[1:]), None)
    why = ""
    if situation.dice and rival is not None and best.equity - rival.equity >= 0.01:
        question = situation.position, situation.dice, best, rival, situation.stakes
        why = explain_play(_, *question, yours=False).text
    return {
        "name": notation(_, play),
        "equity": _.number(each.equity, signed=True),
        "loss": "" if each is best else _.number(each.equity - best.equity, signed=True),
        "best": each is best,
        "moves": scenes.moves_of(play.moves),
        "chances": _chances(_, situation, each.chances),
        "depth": each.depth,
        "why": why,
    }


def _cube_view(_: Translator, engine: Engine, situation: Situation, depth: int) -> Json:
    position, stakes = situation.position, situation.stakes
    cube = engine.cube(position, stakes, depth=depth, time_limit=SECONDS)
    if cube is None or (stakes.cube_is_dead and not situation.doubled):
        worth = engine.evaluate(position, stakes, depth=depth, time_limit=SECONDS)
        equity = _.number(worth.equity, signed=True)
        text = _("No cube decision here. Equity: {equity}.", equity=equity)
        return {"rows": [], "text": text, "chances": _chances(_, situation, worth.chances)}
    outcomes = [
        (_("No double"), cube.no_double, not cube.double),
        (_("Double, take"), cube.take, cube.double and cube.accept),
        (_("Double, pass"), cube.pass_, cube.double and not cube.accept),
    ]
    right = next(equity for _name, equity, best in outcomes if best)
    rows = [
        {
            "name": name,
            "equity": _.number(equity, signed=True),
            "loss": "" if best else _.number(equity - right, signed=True),
            "best": best,
        }
        for name, equity, best in outcomes
    ]
    why = explain_cube(_, position, cube, stakes, taker=situation.doubled, yours=False)
    return {"rows": rows, "text": why.text, "chances": _chances(_, situation, cube.chances)}


def _chances(_: Translator, situation: Situation, chances: Chances) -> str:
    """Those of the side on roll."""
    win, lose = _.percent(chances.win), _.percent(1 - chances.win)
    if not situation.stakes.rules.gammons:
        return _("Wins {win}, loses {lose}.", win=win, lose=lose)
    return _(
        "Wins {win} (gammons {gammon}, backgammons {backgammon}). "
        "Loses {lose} (gammons {gammoned}, backgammons {backgammoned}).",
        win=win,
        gammon=_.percent(chances.win_gammon),
        backgammon=_.percent(chances.win_backgammon),
        lose=lose,
        gammoned=_.percent(chances.lose_gammon),
        backgammoned=_.percent(chances.lose_backgammon),
    )
