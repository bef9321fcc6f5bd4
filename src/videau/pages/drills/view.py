"""A drill's question, and what is said of its answer."""

from datetime import datetime

from typing_extensions import TypedDict

from videau.app.drills import Drill
from videau.app.names import rules_name
from videau.coach.decisions import CUBE_ACTIONS, Grade
from videau.coach.drills import is_solved
from videau.coach.report import ACTION_NAMES
from videau.coach.wording import notation
from videau.formats import Situation
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.agenda import day, in_how_long
from videau.pages.shared.analysis_link import link
from videau.pages.shared.questions import narrator, question
from videau.pages.shared.verdicts import VerdictView
from videau.rules import MakePlay, Phase, Side


class DrillView(TypedDict):
    key: str
    link: str
    inSet: bool
    scene: scenes.Scene
    players: scenes.PlayersView
    steps: list[list[scenes.LegalStep]] | None
    verbs: list[str]
    question: str
    about: str
    position: str


class ClueView(TypedDict):
    clue: str


class AnswerView(TypedDict):
    """`note` is the drill's past and future, and `remark` what the player noted on its position."""

    solved: bool
    title: str
    verdict: VerdictView
    note: str
    remark: str


def drill_view(_: Translator, drill: Drill, stage: str = "") -> DrillView:
    """`stage` says how far a set has come."""
    game, teller = drill.game, narrator(_)
    if game.dice:
        verbs = ["play"]
    elif game.phase is Phase.DOUBLED:
        verbs = ["pass", "take", *["beaver"] * game.rules.beavers]
    else:
        verbs = ["roll", "double"]
    about = [stage, rules_name(_, game.rules), *[_("Crawford game, no cube")] * game.crawford]
    return {
        "key": drill.key,
        "link": link(Situation.of(game)),
        "inSet": bool(stage),
        "scene": scenes.scene(game, Side.WHITE),
        "players": scenes.players(teller, game, game.score),
        "steps": scenes.legal_steps(game.position, game.dice) if game.dice else None,
        "verbs": verbs,
        "question": question(_, game),
        "about": "\u00a0· ".join(filter(None, about)),
        "position": teller.position(game),
    }


def origin(_: Translator, drill: Drill) -> str:
    if drill.action is None:
        return _("From your notebook")
    if drill.played is None:
        return _("From an undated match")
    if drill.own:
        return _("From your game of {day}", day=day(_, drill.played))
    return _("From a game of {day}", day=day(_, drill.played))


def outcome_title(_: Translator, loss: float) -> str:
    if not is_solved(loss):
        return _("Not this time.")
    return _("Close enough.") if Grade.of(loss) else _("Well played.")


def history_line(_: Translator, drill: Drill, due: datetime) -> str:
    back = _("This drill comes back {when}.", when=in_how_long(_, due))
    game, action = drill.game, drill.action
    if action is None:
        return back
    if isinstance(action, MakePlay):
        made = notation(_, game.position.play_moves(action.moves, game.dice or ()))
    else:
        made = _(ACTION_NAMES[CUBE_ACTIONS[type(action)]])
    if drill.stopped:
        past = _("The tutor stopped this choice: {choice}.", choice=made)
    else:
        past = _("In the game: {choice}.", choice=made)
    return f"{past} {back}"
