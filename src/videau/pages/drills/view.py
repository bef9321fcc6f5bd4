"""A drill's question, and what is said of its answer."""

from datetime import datetime

from typing_extensions import TypedDict

from videau.app.drills import Drill
from videau.app.names import rules_name
from videau.app.narrator import Narrator
from videau.coach.decisions import Grade, Verdict
from videau.coach.drills import is_solved
from videau.coach.explanation import Explanation
from videau.coach.report import choice_made
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.agenda import in_how_long
from videau.pages.shared.verdicts import VerdictView, verdict_view
from videau.records import Seat
from videau.rules import Phase, Side


class DrillView(TypedDict):
    key: str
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
    title: str
    verdict: VerdictView
    note: str


def drill_view(_: Translator, drill: Drill) -> DrillView:
    game = drill.game
    narrator = Narrator(_, (Seat(_("You")), Seat(_("Opponent"))), Side.WHITE)
    if game.dice:
        verbs = ["play"]
        question = _("How do you play {high}-{low}?", high=game.dice.high, low=game.dice.low)
    elif game.phase is Phase.DOUBLED:
        verbs = ["pass", "take", *["beaver"] * game.rules.beavers]
        question = _("You are doubled to {cube}. Take or pass?", cube=2 * game.cube)
    else:
        verbs, question = ["roll", "double"], _("You are on roll. Do you double?")
    about = [rules_name(_, game.rules), *[_("Crawford game, no cube")] * game.crawford]
    return {
        "key": drill.key,
        "scene": scenes.scene(game, Side.WHITE),
        "players": scenes.players(narrator, game, game.score),
        "steps": scenes.legal_steps(game.position, game.dice) if game.dice else None,
        "verbs": verbs,
        "question": question,
        "about": "\u00a0· ".join(about),
        "position": narrator.position(game),
    }


def answer_view(
    _: Translator,
    drill: Drill,
    now: Verdict,
    then: Verdict,
    due: datetime,
    said: Explanation | None,
) -> AnswerView:
    made = choice_made(_, drill.game, then)
    if drill.stopped:
        origin = _("The tutor stopped this choice: {choice}.", choice=made)
    else:
        origin = _("In the game: {choice}.", choice=made)
    if not is_solved(now.loss):
        title = _("Not this time.")
    else:
        title = _("Close enough.") if Grade.of(now.loss) else _("Well played.")
    back = _("This drill comes back {when}.", when=in_how_long(_, due))
    verdict = verdict_view(_, drill.game, now, yours=True, said=said)
    return {"title": title, "verdict": verdict, "note": f"{origin} {back}"}
