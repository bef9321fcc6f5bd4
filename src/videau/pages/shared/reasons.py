"""The coach's reasons as a page shows them, and the question with which a page asks for them."""

from typing import Annotated

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from videau.coach.decisions import CubeAction, CubeVerdict, Option, PlayVerdict, Verdict, is_clear
from videau.coach.explanation import Explanation
from videau.coach.lessons import lesson_for
from videau.engine.results import cube_decision, tidy_chances
from videau.formats import Situation
from videau.locale import N_, Translator
from videau.pages.shared.analysis_link import link, read_pasted
from videau.rules import Game, Phase, Position, VideauError

_Equity = Annotated[float, Field(ge=-1e4, le=1e4)]
_Chances = Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(min_length=5, max_length=5)]


class JudgedChoice(BaseModel):
    """A play, by the board that it leaves. With no board: no double, then a double taken."""

    board: str = Field(default="", max_length=26)
    equity: _Equity
    chances: _Chances


class ReasonsQuestion(BaseModel):
    """It holds the verdict's own figures, which may be a rollout's. Nothing is searched again."""

    link: str = Field(max_length=200)
    choices: tuple[JudgedChoice, JudgedChoice]
    yours: bool
    made: bool

    def read(self) -> tuple[Game, Verdict]:
        game, (first, second) = read_pasted(self.link).game(), self.choices
        if game.dice is not None:
            options = []
            for rank, each in enumerate(self.choices, 1):
                play = game.position.play_to(Position.from_board(each.board), game.dice)
                options.append(
                    Option(play.result, each.equity, tidy_chances(each.chances), 0, rank)
                )
            verdict = PlayVerdict(tuple(options), int(self.made), counted=True)
            if options[0].result != options[1].result and is_clear(verdict):
                return game, verdict
        elif game.stakes.may_double and not game.is_over:
            cube = cube_decision(
                first.equity, second.equity, tidy_chances(first.chances), game.stakes
            )
            action = CubeAction.TAKE if game.phase is Phase.DOUBLED else CubeAction.DOUBLE
            return game, CubeVerdict(cube, action, 0)
        raise VideauError(N_("There is no decision to explain here."))


def question(game: Game, verdict: Verdict, *, yours: bool) -> str:
    """A `ReasonsQuestion` as JSON; empty when the choices are too close to have a reason."""
    if not is_clear(verdict):
        return ""
    if isinstance(verdict, CubeVerdict):
        cube, made = verdict.cube, False
        figures = [("", equity, cube.chances) for equity in (cube.no_double, cube.take)]
    else:
        figures = [(each.result.board, each.equity, each.chances) for each in verdict.compared]
        made = verdict.chosen > 0
    first, second = (JudgedChoice(board=b, equity=e, chances=list(c)) for b, e, c in figures)
    address = link(Situation.of(game))
    return ReasonsQuestion(
        link=address, choices=(first, second), yours=yours, made=made
    ).model_dump_json()


class SentenceView(TypedDict):
    """`points` light up with it. They are those of the scene's `turn`, and 0 is the other bar."""

    text: str
    points: list[int]


class ReasonsView(TypedDict):
    """`question` asks for the rolls behind them, and is empty if the game ends first."""

    summary: str
    sentences: list[SentenceView]
    figures: str
    lesson: str
    lessonTitle: str
    question: str


def reasons_view(
    _: Translator, game: Game, verdict: Verdict, said: Explanation, *, yours: bool
) -> ReasonsView:
    lesson = lesson_for(game, said.reasons[0].kind if said.reasons else None)
    ends = isinstance(verdict, PlayVerdict) and any(x.result.is_over for x in verdict.compared)
    return {
        "summary": said.summary,
        "sentences": [{"text": each.text, "points": list(each.points)} for each in said.reasons],
        "figures": said.figures,
        "lesson": f"/learn/{lesson.id}",
        "lessonTitle": _("Lesson: {title}", title=lesson.title(_)),
        "question": "" if ends else question(game, verdict, yours=yours),
    }
