"""A hint as the match page shows it."""

from typing_extensions import TypedDict

from videau.app.table import CubeAdvice, PlayAdvice
from videau.coach.decisions import DEPTH, CubeAction, CubeVerdict, Option, PlayVerdict, Verdict
from videau.coach.explanation import Explanation
from videau.coach.wording import notation
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.reasons import ReasonsView, reasons_view
from videau.pages.shared.scenes import MoveView
from videau.rules import Game, Phase


class HintView(TypedDict):
    moves: list[MoveView]
    text: str
    detail: str
    reasons: ReasonsView | None


def hint_view(
    _: Translator, game: Game, advice: PlayAdvice | CubeAdvice, said: Explanation | None = None
) -> HintView:
    moves, win = [], advice.win
    if isinstance(advice, PlayAdvice):
        moves = scenes.moves_of(advice.play.moves)
        text = _("Hint: play {play}.", play=notation(_, advice.play))
    elif game.phase is Phase.DOUBLED:
        text, win = _("Hint: take.") if advice.accept else _("Hint: pass."), 1 - win
    elif advice.too_good:
        text = _("Hint: too good to double. Play on for a gammon.")
    else:
        text = _("Hint: double.") if advice.double else _("Hint: do not double. Roll the dice.")
    detail, reasons = _("Your winning chances: {chance}.", chance=_.percent(win, 0)), None
    if said and said.reasons and (verdict := behind(game, advice)):
        detail = said.reasons[0].text  # A phone has room for no more.
        reasons = reasons_view(_, game, verdict, said, yours=True)
    return {"moves": moves, "text": text, "detail": detail, "reasons": reasons}


def behind(game: Game, advice: PlayAdvice | CubeAdvice) -> Verdict | None:
    """What there is to explain: the best play against the runner-up, or the cube."""
    if isinstance(advice, CubeAdvice):
        action = CubeAction.TAKE if game.phase is Phase.DOUBLED else CubeAction.DOUBLE
        return CubeVerdict(advice.decision, action, DEPTH) if advice.decision else None
    options = [
        Option(each.result, each.equity, each.chances, each.depth, rank)
        for rank, each in enumerate(advice.two_best or (), 1)
    ]
    return PlayVerdict(tuple(options), 0, counted=True) if options else None
