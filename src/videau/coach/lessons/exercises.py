"""What a lesson is made of, and how an answer is judged. The learner is always White."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from videau.coach.explain import plain_flaw
from videau.locale import N_, Translator
from videau.rules import BAR, OFF, Action, Event, Game, Play, Position, Side, VideauError


@dataclass(frozen=True)
class Words:
    """The same sentences in each language."""

    en: str
    fr: str

    def __call__(self, _: Translator) -> str:
        return self.fr if _.language == "fr" else self.en


class LessonAnswer(NamedTuple):
    """The moves made, the places tapped or the option picked, as the exercise calls for."""

    moves: Sequence[tuple[int, int]] = ()
    places: Sequence[int] = ()
    option: str = ""


class Feedback(NamedTuple):
    right: bool
    text: str


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """`hint` also answers a wrong try, and `done` a right one. `reply` is Black's turn just before.

    A `strategic` exercise asks for the best choice, not just for a legal one. Progress is stored
    under `id`, which therefore never changes.
    """

    id: str
    game: Game
    teach: Words
    ask: Words
    hint: Words
    done: Words
    reply: Event | None = None
    lit: tuple[int, ...] = ()
    arrows: tuple[tuple[int, int], ...] = ()
    shows_pips: bool = False
    shows_trays: bool = True
    strategic: bool = False

    @property
    @abstractmethod
    def solution(self) -> LessonAnswer:
        """The best of the right answers."""

    @abstractmethod
    def fault(self, _: Translator, answer: LessonAnswer) -> str | None:
        """Why the answer is wrong, if it is. One that is no answer at all raises."""

    def judge(self, _: Translator, answer: LessonAnswer) -> Feedback:
        fault = self.fault(_, answer)
        return Feedback(True, self.done(_)) if fault is None else Feedback(False, fault)


@dataclass(frozen=True, kw_only=True)
class PlayExercise(Exercise):
    """Play the dice. With `rolls`, the learner throws them first."""

    plays: tuple[Play, ...]
    rolls: bool = False

    @property
    def solution(self) -> LessonAnswer:
        return LessonAnswer(moves=[(move.start, move.end) for move in self.plays[0].moves])

    def fault(self, _: Translator, answer: LessonAnswer) -> str | None:
        assert self.game.dice is not None
        play = self.game.position.play_moves(answer.moves, self.game.dice)
        if play in self.plays:
            return None
        flaw = plain_flaw(_, self.game.position, self.plays[0].result, play.result)
        return f"{flaw} {self.hint(_)}" if flaw and self.strategic else self.hint(_)


@dataclass(frozen=True, kw_only=True)
class PointExercise(Exercise):
    """Tap one of `points`."""

    points: tuple[int, ...]

    @property
    def solution(self) -> LessonAnswer:
        return LessonAnswer(places=self.points[:1])

    def fault(self, _: Translator, answer: LessonAnswer) -> str | None:
        if len(answer.places) != 1:
            raise VideauError(N_("Choose one point."))
        (place,) = answer.places
        return None if place in self.points else f"{_name(_, place)} {self.hint(_)}"


@dataclass(frozen=True, kw_only=True)
class SetupExercise(Exercise):
    """Put White's checkers where they start, one tap for each."""

    @property
    def solution(self) -> LessonAnswer:
        counts = Counter(dict(enumerate(Position.start().mover)))
        return LessonAnswer(places=sorted(counts.elements(), reverse=True))

    def fault(self, _: Translator, answer: LessonAnswer) -> str | None:
        wanted, placed = Counter(self.solution.places), Counter(answer.places)
        for place in placed - wanted:
            if wanted[place]:
                return _(
                    "Point {point} has its {count} checkers.", point=place, count=wanted[place]
                )
            return f"{_name(_, place)} {self.hint(_)}"
        return None if placed == wanted else self.hint(_)


@dataclass(frozen=True, kw_only=True)
class ChoiceExercise(Exercise):
    """Pick the option `right`; the actions of `then` follow on the board.

    `question` is `double`, `take`, a number that can be counted (`shots`, `entries`, `pips`),
    or `choice` for any other.
    """

    question: str
    options: Mapping[str, Words]
    right: str
    then: tuple[Action, ...] = ()

    @property
    def solution(self) -> LessonAnswer:
        return LessonAnswer(option=self.right)

    def fault(self, _: Translator, answer: LessonAnswer) -> str | None:
        if answer.option not in self.options:
            raise VideauError(N_("Choose one of the answers offered."))
        return None if answer.option == self.right else self.hint(_)


def _name(_: Translator, place: int) -> str:
    if place == BAR:
        return _("That is the bar.")
    if place == OFF:
        return _("That is the tray, for checkers borne off.")
    return _("That is point {point}.", point=place)


@dataclass(frozen=True)
class Lesson:
    """`rule` is the number of the rule that it teaches, if any."""

    id: str
    title: Words
    rule: int | None
    exercises: tuple[Exercise, ...]

    @property
    def to_play_out(self) -> Exercise:
        """The exercise with the longest game ahead. A double to answer may end it at once."""

        def promise(exercise: Exercise) -> tuple[bool, bool, int]:
            game = exercise.game
            return exercise.strategic, game.turn is Side.WHITE, sum(game.position.pip_counts)

        return max(self.exercises, key=promise)

    def is_solved(self, solved: Collection[str]) -> bool:
        return all(exercise.id in solved for exercise in self.exercises)


@dataclass(frozen=True)
class Course:
    id: str
    title: Words
    summary: Words
    lessons: tuple[Lesson, ...]

    @property
    def exercises(self) -> list[Exercise]:
        return [exercise for lesson in self.lessons for exercise in lesson.exercises]
