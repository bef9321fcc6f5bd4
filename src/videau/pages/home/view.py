"""The next step, in words."""

from typing import NamedTuple

from videau.app.names import level_name
from videau.app.path import DrillsStep, GoOverStep, LessonStep, PlayStep, RulesStep, Step
from videau.coach.lessons import Lesson
from videau.coach.themes import THEME_NAMES
from videau.locale import Translator


class StepView(NamedTuple):
    """It leads to an `address`, or starts a game at a `level`."""

    title: str
    why: str
    address: str | None = None
    level: int | None = None


def step_view(_: Translator, step: Step) -> StepView:
    match step:
        case RulesStep(lesson, begun=False):
            return _lesson(
                _, lesson, _("A quarter of an hour at the board, and you know the rules.")
            )
        case RulesStep(lesson):
            return _lesson(_, lesson, _("Take up the rules where you left them."))
        case LessonStep(lesson):
            return _lesson(_, lesson, _why_this_lesson(_, step))
        case GoOverStep(match_id):
            why = _("The review shows your mistakes, and what to work on next.")
            return StepView(_("Go over your last game"), why, f"/matches/{match_id}/review")
        case DrillsStep(waiting):
            why = _.ngettext(
                "{count} of your mistakes is waiting for another try.",
                "{count} of your mistakes are waiting for another try.",
                waiting,
            )
            return StepView(_("Practise your mistakes"), why, "/drills")
        case PlayStep(level, None):
            why = _("Try out what you know: your games decide what comes next.")
            title = _("Play a game at {level}", level=level_name(_, level).lower())
            return StepView(title, why, level=level)
        case PlayStep(level, earned):
            assert earned is not None
            why = _(
                "With a PR of {pr} in your last {count} games, you are ready for it.",
                pr=_.number(earned.pr, 1),
                count=earned.games,
            )
            title = _("Move up to {level}", level=level_name(_, level).lower())
            return StepView(title, why, level=level)


def _lesson(_: Translator, lesson: Lesson, why: str) -> StepView:
    return StepView(_("Lesson: {title}", title=lesson.title(_)), why, f"/learn/{lesson.id}")


def _why_this_lesson(_: Translator, step: LessonStep) -> str:
    if step.theme is None:
        return _("It is the next one that you have not finished.")
    values = {"kind": _(THEME_NAMES[step.theme]), "share": _.percent(step.share, 0)}
    if step.costliest:
        return _("“{kind}” costs you most: {share} of what you lose in your games.", **values)
    return _("“{kind}” makes up {share} of what you lose in your games.", **values)
