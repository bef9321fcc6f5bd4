"""A game's review as its page shows it."""

from bisect import bisect, bisect_left
from collections.abc import Mapping
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from videau.app.names import rematch_label
from videau.app.narrator import Narrator
from videau.app.table import held_sides
from videau.coach.decisions import Grade, is_played_out
from videau.coach.drills import WORTH_A_DRILL
from videau.coach.looks import Look
from videau.coach.report import story
from videau.coach.review import GameReview, ReviewStep
from videau.coach.settled import method
from videau.formats import Situation
from videau.locale import Translator
from videau.pages.shared import scenes
from videau.pages.shared.analysis_link import link
from videau.pages.shared.play_link import play_link
from videau.pages.shared.scenes import Colour, Scene, colour
from videau.pages.shared.verdicts import VerdictView, verdict_view
from videau.records import StoredMatch
from videau.rules import Side
from videau.rules.display import called

_LUCKY = 0.3


class ResultBar(TypedDict):
    """`x` and `width` are percentages."""

    kind: str
    label: str
    figure: str
    x: float
    width: float
    gain: bool


class SummaryView(TypedDict):
    title: str
    story: str
    bars: list[ResultBar]
    zero: NotRequired[float]
    units: NotRequired[str]


class DecisionView(VerdictView):
    """`look` names the deeper look or the rollout that gave the verdict, if one did.

    A `deeper` verdict was in doubt, and the review itself played it out.
    """

    number: int
    side: Colour
    name: str
    dice: str
    scene: Scene
    luck: str
    lucky: bool
    chance: str
    counted: bool
    link: str
    play: str
    look: str
    deeper: bool


class ChancePoint(NamedTuple):
    """In percentages of the graph's width and height, from the top left."""

    x: float
    y: float
    grade: str
    own: bool


class ReviewPage:
    """Speaks to `you`. With no side of their own, the reader sits behind White."""

    def __init__(
        self, _: Translator, record: StoredMatch, number: int, review: GameReview, you: Side | None
    ) -> None:
        self._, self.review, self.you = _, review, you
        self.game = record.match.games[number - 1]
        self.history = self.game.history
        self.narrator = Narrator(_, record.seats, you)
        self.bottom = you or Side.WHITE

    def summary(self) -> SummaryView:
        """The result, and its parts as bars on one scale."""
        _, result = self._, self.game.result
        if result is None or self.review.split is None:
            return {"title": _("This game was not finished"), "story": "", "bars": []}
        side = self.you or result.winner
        split, name = self.review.split.seen_by(side), self.narrator.names[side]
        in_match = self.game.rules.length
        # Rounded first, so that the figures shown add up.
        total, skill, other = (round(x, 3 if in_match else 2) for x in (sum(split), *split[1:]))
        parts = {"luck": (_("Dice"), total - skill - other), "skill": (_("Skill"), skill)}
        if other:
            parts["other"] = _("Not played out"), other
        parts["result"] = _("Result"), total
        values = [0, *(value for _label, value in parts.values())]
        low, span = min(values), (max(values) - min(values)) or 1
        bars: list[ResultBar] = [
            {
                "kind": kind,
                "label": label,
                "figure": ("+" * (value >= 0.0005) + _.percent(value))
                if in_match
                else _.number(value, 2, signed=True),
                "x": round(100 * (min(value, 0) - low) / span, 2),
                "width": round(100 * abs(value) / span, 2),
                "gain": value >= 0,
            }
            for kind, (label, value) in parts.items()
        ]
        if self.you is None:
            units = _("In points, for {name}.", name=name)
            match_units = _("In chances to win the match, for {name}.", name=name)
        else:
            units, match_units = _("In points."), _("In chances to win the match.")
        return {
            "title": self.narrator.outcome(self.game, result)[0],
            "story": story(_, self.game, self.review, side, name if self.you is None else None),
            "bars": bars,
            "zero": round(-100 * low / span, 2),
            "units": match_units if in_match else units,
        }

    def _chance(self, step: ReviewStep) -> float:
        """The near side's chance to win the game after this step."""
        on_roll = self.history[step.number].before.turn
        return step.verdict.win if on_roll is self.bottom else 1 - step.verdict.win

    def place_of(self, action: int) -> int:
        return bisect_left(self.review.steps, action, key=lambda step: step.number)

    def steps(self, looks: Mapping[int, Look]) -> list[DecisionView]:
        return [self._step(step, looks.get(step.number)) for step in self.review.steps]

    def _step(self, step: ReviewStep, look: Look | None) -> DecisionView:
        _, before, rolls = self._, self.history[step.number].before, self.review.rolls
        view = verdict_view(_, before, step.verdict, yours=step.side is self.you)
        luck = None
        latest = bisect(rolls, step.number, key=lambda roll: roll.number) - 1
        if before.dice and latest >= 0 and rolls[latest].side is step.side:
            luck = rolls[latest].equity
        return {
            **view,
            "number": step.number,
            "side": colour(step.side),
            "name": self.narrator.names[step.side],
            "dice": called(before.dice),
            "scene": scenes.scene(before, self.bottom),
            "luck": "" if luck is None else _.number(luck, 2, signed=True),
            "lucky": luck is not None and abs(luck) >= _LUCKY,
            "chance": _.percent(self._chance(step), 0),
            "counted": step.verdict.counted,
            "link": link(situation := Situation.of(before)),
            "play": play_link(situation),
            "look": look.name if look else "",
            "deeper": look is None and is_played_out(step.verdict),
            "method": method(_, look) if look else view["method"],
        }

    def worst(self) -> list[int]:
        """Three mistakes: the reader's own, then if need be the opponent's."""
        steps = self.review.worst(self.you) + (
            self.review.worst(self.you.other) if self.you else []
        )
        return [self.review.steps.index(step) for step in steps[:3]]

    def has_drills(self) -> bool:
        own = (step for step in self.review.steps if step.side is self.you)
        return any(Grade.of(step.verdict.loss) >= WORTH_A_DRILL for step in own)

    def graph(self) -> list[ChancePoint]:
        steps = self.review.steps
        return [
            ChancePoint(
                x=round(100 * place / max(len(steps) - 1, 1), 2),
                y=round(100 * (1 - self._chance(step)), 2),
                grade=grade.name.lower() if (grade := Grade.of(step.verdict.loss)) else "",
                own=self.you in (None, step.side),
            )
            for place, step in enumerate(steps)
        ]


class WayOn(TypedDict):
    """How a player gets to their next game."""

    label: str
    post: NotRequired[str]
    href: NotRequired[str]


def way_on(_: Translator, record: StoredMatch, visitor: str) -> WayOn | None:
    if not held_sides(record, visitor) or record.abandoned:
        return None
    if record.played_out:
        return {"label": rematch_label(_, record), "post": f"/matches/{record.id}/rematch"}
    between = _("Next game") if record.rules.length else _("Rematch")
    label = between if record.match.game.is_over else _("Back to the game")
    return {"label": label, "href": f"/matches/{record.id}"}
