"""An exercise as its lesson's page shows it."""

from typing import Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from videau.app.names import rules_name
from videau.app.narrator import Narrator
from videau.app.path import OwnPosition
from videau.coach.lessons import ChoiceExercise, Exercise, PlayExercise, PointExercise
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.agenda import day
from videau.pages.shared.scenes import LegalStep, MoveView, Scene
from videau.records import Seat
from videau.rules import Game, Phase, Side


class ExerciseView(TypedDict):
    """`before` is the board before Black's turn, which `scene.marks` holds, and `after` the board
    once the right option is picked. `moves` is the best play, and `places` are those to tap.
    """

    id: str
    kind: Literal["play", "point", "setup", "choice"]
    solved: bool
    teach: str
    ask: str
    facts: list[str]
    position: str
    scene: Scene
    places: list[int]
    before: NotRequired[Scene]
    after: NotRequired[Scene]
    rolls: NotRequired[bool]
    steps: NotRequired[list[list[LegalStep]]]
    moves: NotRequired[list[MoveView]]
    options: NotRequired[list[tuple[str, str]]]


class FeedbackView(TypedDict):
    right: bool
    text: str


class OwnPositionView(NamedTuple):
    key: str
    scene: Scene
    described: str
    question: str
    details: str


def own_position_view(_: Translator, own: OwnPosition) -> OwnPositionView:
    game = own.game
    if game.dice:
        question = _("How do you play {high}-{low}?", high=game.dice.high, low=game.dice.low)
    else:
        question = _("Do you take?") if game.phase is Phase.DOUBLED else _("Do you double?")
    details = [day(_, own.played)] if own.played else []
    details.append(_("It cost {loss}", loss=_.number(own.loss)))
    scene = scenes.scene(game, Side.WHITE)
    return OwnPositionView(own.key, scene, _described(_, game), question, "\u00a0· ".join(details))


def exercise_view(_: Translator, exercise: Exercise, *, solved: bool) -> ExerciseView:
    game, reply = exercise.game, exercise.reply
    cube = isinstance(exercise, ChoiceExercise) and exercise.question in ("double", "take")
    scene = _scene(game, with_cube=cube)
    scene["lit"] = list(exercise.lit)
    if not exercise.shows_trays:
        for colour in scenes.COLOURS:
            scene["checkers"][colour] = (0, *scene["checkers"][colour][1:])
    if exercise.arrows:
        moves: list[MoveView] = [{"from": a, "to": b, "hit": False} for a, b in exercise.arrows]
        scene["arrows"] = {"side": "white", "moves": moves}
    view: ExerciseView = {
        "id": exercise.id,
        "kind": "setup",
        "solved": solved,
        "teach": exercise.teach(_),
        "ask": exercise.ask(_),
        "facts": _facts(_, exercise),
        "position": _described(_, game),
        "scene": scene,
        "places": list(exercise.solution.places),
    }
    if reply is not None and reply.play is not None:
        scene["marks"] = scenes.drawn_play(reply.side, reply.play)
        view["before"] = _scene(reply.before, with_cube=cube)
    match exercise:
        case PlayExercise() if game.dice:
            view["kind"], view["rolls"] = "play", exercise.rolls
            view["steps"] = scenes.legal_steps(game.position, game.dice)
            view["moves"] = scenes.moves_of(exercise.plays[0].moves)
        case PointExercise():
            view["kind"], view["places"] = "point", list(exercise.points)
        case ChoiceExercise():
            view["kind"] = "choice"
            view["options"] = [(key, label(_)) for key, label in exercise.options.items()]
            view["after"] = _scene(game.apply_all(exercise.then), with_cube=cube)
    return view


def _described(_: Translator, game: Game) -> str:
    stakes = game.stakes if game.turn is Side.WHITE else game.stakes.flipped()
    whites = Game.from_position(game.position_for(Side.WHITE), stakes)
    return Narrator(_, (Seat(), Seat()), None).position(whites)


def _scene(game: Game, *, with_cube: bool) -> Scene:
    """Lessons speak of points by White's numbers, whoever is on roll."""
    scene = scenes.scene(game, Side.WHITE)
    return scene | {"turn": "white", "cube": scene["cube"] if with_cube else None}


def _facts(_: Translator, exercise: Exercise) -> list[str]:
    """What the answer depends on and the board does not show."""
    game, facts = exercise.game, []
    if game.rules.length:
        score = {"yours": game.score[0], "theirs": game.score[1]}
        match = rules_name(_, game.rules)
        facts.append(_("{match}: you {yours}, Black {theirs}.", match=match, **score))
    if exercise.shows_pips:
        yours, theirs = game.position_for(Side.WHITE).pip_counts
        facts.append(_("Pips: you {yours}, Black {theirs}.", yours=yours, theirs=theirs))
    return facts
