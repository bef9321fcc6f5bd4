"""Where a player's own games lead: the one thing to do next, and their positions for a lesson."""

from collections.abc import Collection
from datetime import UTC, datetime
from itertools import takewhile
from typing import NamedTuple

from videau.app import work
from videau.app.allowance import Allowance
from videau.app.backlog import Pending
from videau.app.drills import upcoming
from videau.app.errors import NotFoundError
from videau.app.reviews import Reviews
from videau.app.table import Tables
from videau.coach import stored
from videau.coach.lessons import Lesson, courses
from videau.coach.lessons.subjects import SUBJECTS, Slip
from videau.coach.lessons.teaching import lessons_on
from videau.coach.progress import LATEST_GAMES, RECENT_GAMES, costliest
from videau.coach.review import rating
from videau.engine.players.computer import LEVELS
from videau.records import Summary, Theme, stored_situation
from videau.rules import Game, MakePlay, action_from_json
from videau.store import Store, path, reviews
from videau.store.cells import intact
from videau.store.database import Row
from videau.store.lessons import solved_when

_ENOUGH_GAMES, _ENOUGH_DECISIONS = 3, 50
_FIRST_ADVANCED_LESSON = "tempo"
_MISTAKES_READ, _POSITIONS_GIVEN = 300, 12


class RulesStep(NamedTuple):
    lesson: Lesson
    begun: bool


class GoOverStep(NamedTuple):
    match_id: str


class LessonStep(NamedTuple):
    """`theme` has that `share` of what was lost; with none, the lesson is just the next one."""

    lesson: Lesson
    theme: Theme | None = None
    share: float = 0
    costliest: bool = False


class DrillsStep(NamedTuple):
    waiting: int


class RecentForm(NamedTuple):
    pr: float
    games: int


class PlayStep(NamedTuple):
    """With `earned`, this is a higher level than usual, and that is how they have played."""

    level: int
    earned: RecentForm | None = None


Step = RulesStep | GoOverStep | LessonStep | DrillsStep | PlayStep


class OwnPosition(NamedTuple):
    """`key` is that of its drill."""

    key: str
    game: Game
    loss: float
    played: datetime | None


class LearningPath:
    def __init__(self, tables: Tables, reviewing: Reviews) -> None:
        self._store, self._reviews = tables.store, reviewing

    async def next_step(self, visitor: str, level: int) -> Step:
        """From what is stored, with no engine. `level` is the one that they usually play."""
        return await work.blocking(next_step, self._store, visitor, level, datetime.now(UTC))

    async def own_positions(
        self, visitor: str, allowance: Allowance, lesson: Lesson
    ) -> tuple[list[OwnPosition], Pending]:
        """Their latest mistakes of the kind that a lesson of the second course teaches."""
        if lesson.id not in SUBJECTS:
            raise NotFoundError
        return await self._reviews.caught_up(
            visitor, allowance, lambda: _own_positions(self._store, visitor, lesson)
        )


def next_step(store: Store, visitor: str, level: int, now: datetime) -> Step:
    """After each game, one lesson, then the new drills, then another game.

    Drills that have come due cannot wait, and nor can a level that has been outgrown.
    """
    solved, games = solved_when(store, visitor), path.latest_games(store, visitor, RECENT_GAMES)
    matches = [each for each in store.summaries(visitor, limit=20) if not each.damaged]
    ended = [each for each in matches if each.finished or each.imported]
    rules, playing_well = courses()
    if not (games or ended or any(any(each.score) for each in matches)):
        if any(exercise.id in solved for exercise in playing_well.exercises):
            return _next_lesson(solved, games) or PlayStep(level)
        lesson = _unfinished(rules.lessons, solved)
        return RulesStep(lesson, bool(solved)) if lesson else PlayStep(level)
    if ended and _awaits_review(store, visitor, ended[0]):
        return GoOverStep(ended[0].id)

    agenda, drill = upcoming(store, visitor, now)
    if drill and drill.due:
        return DrillsStep(agenda.waiting)
    play = _next_game(games, level)
    if play.earned and games[0]["level"] == level:
        return play
    if left := _rules_left(solved, games):
        return left
    if not _has_studied(solved, games) and (step := _next_lesson(solved, games)):
        return step
    return DrillsStep(agenda.waiting) if drill else play


def _unfinished(lessons: Collection[Lesson], solved: Collection[str]) -> Lesson | None:
    return next((each for each in lessons if not each.is_solved(solved)), None)


def _awaits_review(store: Store, visitor: str, match: Summary) -> bool:
    has_a_side = [seat.owner for seat in match.seats].count(visitor) == 1
    if not has_a_side or path.has_figures(store, match.id):
        return False
    return match.id in reviews.pending(store, visitor, stored.net())


def _has_studied(solved: dict[str, datetime], games: list[Row]) -> bool:
    """Whether a lesson has been finished since the latest game."""
    since = games[0]["played"] if games else None
    return bool(games) and any(
        since is None or max(solved[each.id] for each in lesson.exercises) > since
        for lesson in courses()[1].lessons
        if lesson.is_solved(solved)
    )


def _rules_left(solved: Collection[str], games: list[Row]) -> RulesStep | None:
    """For a beginner who broke off the first course to try a game."""
    rules, playing_well = courses()
    has_gone_on = any(each.id in solved for each in playing_well.exercises)
    if not solved or has_gone_on or len(games) >= _ENOUGH_GAMES:
        return None
    lesson = _unfinished(rules.lessons, solved)
    return RulesStep(lesson, begun=True) if lesson else None


def _next_lesson(solved: Collection[str], games: list[Row]) -> LessonStep | None:
    costs = costliest(game["themes"] for game in games)
    course = courses()[1].lessons
    basics = {each.id for each in takewhile(lambda each: each.id != _FIRST_ADVANCED_LESSON, course)}
    for cost in costs:
        fitting = lessons_on(cost.theme)
        if len(games) < _ENOUGH_GAMES:  # One lost back game is no reason to begin with back games.
            fitting = [each for each in fitting if each.id in basics]
        if lesson := _unfinished(fitting, solved):
            share = cost.loss / sum(each.loss for each in costs)
            return LessonStep(lesson, cost.theme, share, cost is costs[0])
    lesson = _unfinished(course, solved)
    return LessonStep(lesson) if lesson else None


def _next_game(games: list[Row], level: int) -> PlayStep:
    """Against the first level that plays better than they do unaided, if that is a higher one."""
    rated = [game for game in games if game["decisions"] and not game["helped"]][:LATEST_GAMES]
    decisions = sum(game["decisions"] for game in rated)
    if len(rated) < _ENOUGH_GAMES or decisions < _ENOUGH_DECISIONS:
        return PlayStep(level)
    pr = rating(sum(game["loss"] for game in rated), decisions) or 0
    better = (each for each in LEVELS if each.pr is None or each.pr < pr)
    worthy = next(better).number
    return PlayStep(worthy, RecentForm(pr, len(rated))) if worthy > level else PlayStep(level)


def _own_positions(store: Store, visitor: str, lesson: Lesson) -> list[OwnPosition]:
    subject, found = SUBJECTS[lesson.id], dict[str, OwnPosition]()
    for row in path.latest_mistakes(store, visitor, subject.themes, _MISTAKES_READ):
        if (slip := intact(_slip, row)) and subject.fits(slip):
            own = OwnPosition(row["key"], slip.game, row["loss"], row["played"])
            found.setdefault(own.key, own)
        if len(found) == _POSITIONS_GIVEN:
            break
    return list(found.values())


def _slip(row: Row) -> Slip:
    """Where no best play is stored, as after a stop by the tutor, the two plays are alike."""
    game = stored_situation(row["xgid"], row["rules"]).game()
    action = action_from_json(row["action"])
    if game.dice is None or not isinstance(action, MakePlay):
        return Slip(game, game.position, game.position)
    made = game.position.play_moves(action.moves, game.dice).result
    return Slip(game, made, game.parse_play(row["best"]).result if row["best"] else made)
