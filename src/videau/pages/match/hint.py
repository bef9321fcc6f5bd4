"""A hint as the match page shows it."""

from typing_extensions import TypedDict

from videau.app.table import CubeAdvice, PlayAdvice
from videau.coach.decisions import Grade
from videau.coach.explain import explain_play
from videau.coach.wording import notation
from videau.engine.engine import default_engine
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.scenes import MoveView
from videau.rules import Game, Phase


class HintView(TypedDict):
    moves: list[MoveView]
    text: str
    detail: str


def hint_view(_: Translator, game: Game, advice: PlayAdvice | CubeAdvice) -> HintView:
    moves, win, reason = [], advice.win, ""
    if isinstance(advice, PlayAdvice):
        moves, reason = scenes.moves_of(advice.play.moves), _reason(_, game, advice)
        text = _("Hint: play {play}.", play=notation(_, advice.play))
    elif game.phase is Phase.DOUBLED:
        text, win = _("Hint: take.") if advice.accept else _("Hint: pass."), 1 - win
    elif advice.too_good:
        text = _("Hint: too good to double. Play on for a gammon.")
    else:
        text = _("Hint: double.") if advice.double else _("Hint: do not double. Roll the dice.")
    detail = reason or _("Your winning chances: {chance}.", chance=_.percent(win, 0))
    return {"moves": moves, "text": text, "detail": detail}


def _reason(_: Translator, game: Game, advice: PlayAdvice) -> str:
    if advice.two_best is None or game.dice is None:
        return ""
    best, second = advice.two_best
    if not Grade.of(best.equity - second.equity):  # Too close to have a reason.
        return ""
    why = explain_play(
        _, default_engine(), game.position, game.dice, best, second, game.stakes, yours=False
    )
    return why.reasons[0].text if why.reasons else ""  # A phone has room for no more.
