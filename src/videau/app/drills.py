"""A player's own mistakes, asked again until they are learnt, and the tutor who stops new ones."""

from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from videau.app import work
from videau.app.allowance import Allowance
from videau.app.decisions import mistake_row
from videau.app.errors import NotFoundError
from videau.app.reviews import Reviews
from videau.app.table import Refusal, Table, TableError, Tables, may_hint
from videau.coach.decisions import Grade, Verdict, judge
from videau.coach.drills import NEW_A_DAY, WORTH_A_DRILL, reschedule
from videau.formats import parse_id
from videau.records import Theme
from videau.rules import Action, Game, RollDice, action_from_json
from videau.store import Store, practice

NO_DOUBLE = RollDice((2, 1))
"""Any roll stands for the choice not to double."""

_DAY = timedelta(hours=20)  # so that the same hour tomorrow counts as another day


class Drill(NamedTuple):
    """`action` is what the player did in the game, or meant to if the tutor `stopped` them.

    A new drill has no `card` and no `due`; one from an undated match has no `played`.
    """

    key: str
    game: Game
    action: Action
    stopped: bool
    played: datetime | None
    card: dict[str, Any] | None
    due: datetime | None


class Agenda(NamedTuple):
    """How many drills wait now, the key of the first, and when the next one after them is due.

    `held` counts the new ones that the daily ration keeps for later.
    """

    waiting: int
    first: str | None
    later: datetime | None
    held: int = 0


class Drills:
    def __init__(self, tables: Tables, reviewing: Reviews) -> None:
        self._store, self._advisor, self._reviews = tables.store, tables.advisor, reviewing

    async def next(
        self, visitor: str, allowance: Allowance, theme: Theme | None = None, key: str | None = None
    ) -> tuple[Drill | None, Agenda, int]:
        """The first drill that waits, unless `key` names another; and the reviews still to do."""

        def read() -> tuple[Drill | None, Agenda]:
            plan, first = upcoming(self._store, visitor, datetime.now(UTC), theme)
            return (find(self._store, visitor, key) if key else None) or first, plan

        found, pending = await self._reviews.caught_up(visitor, allowance, read)
        return *found, pending

    async def get(self, visitor: str, key: str) -> Drill:
        if drill := await work.blocking(find, self._store, visitor, key):
            return drill
        raise NotFoundError

    async def verdict(self, drill: Drill, action: Action) -> Verdict:
        """On `drill.action`, it gives the clue."""
        if verdict := await self._judge(drill.game, action):
            return verdict
        raise TableError(Refusal.NO_HINT)

    async def answer(
        self, visitor: str, drill: Drill, action: Action, *, clued: bool = False
    ) -> tuple[Verdict, datetime]:
        """Also when it comes back. If it was not due, as on a second try, that does not change."""
        now, verdict, due = datetime.now(UTC), await self.verdict(drill, action), drill.due
        if due is None or due <= now:
            card, due = await work.blocking(reschedule, drill.card, verdict.loss, now, clued=clued)
            await work.blocking(practice.save_card, self._store, visitor, drill.key, card, due, now)
        return verdict, due

    async def ask_tutor(
        self, visitor: str, table: Table, version: int, action: Action
    ) -> Verdict | None:
        """The verdict on an action that is about to be made, only if it would be a blunder.

        Being stopped is stored as a hint, and as a drill, since no review will see that action.
        The tutor is silent wherever a hint cannot be had.
        """
        record = await table.at(version)
        game = record.match.game
        verdict = await self._judge(game, action) if may_hint(record, visitor) else None
        if verdict is None or Grade.of(verdict.loss) < WORTH_A_DRILL:
            return None
        await table.note_help(version)
        place = {"match_id": record.id, "game": len(record.match.games), "stopped": True}
        row = place | mistake_row(game, action, verdict.loss) | {"played": datetime.now(UTC)}
        await work.blocking(practice.add_mistake, self._store, row)
        return verdict

    async def _judge(self, game: Game, action: Action) -> Verdict | None:
        game.apply(action)
        return await work.blocking(judge, await self._advisor.engine(), game, action)


def agenda(store: Store, visitor: str, now: datetime, theme: Theme | None = None) -> Agenda:
    """Drills that are due come first; then the day's new ones, latest and costliest first."""
    cards = practice.cards(store, visitor, theme)
    new, first = practice.without_card(store, visitor, theme)
    known = [(card["due"], card["key"]) for card, is_asked in cards if is_asked]
    started = [at for card, _ in cards if abs(now - (at := card["started"])) < _DAY]
    allowed = min(new, max(NEW_A_DAY - len(started), 0))
    due = [each for each in known if each[0] <= now]
    later = [at for at, _ in known if at > now]
    if started and new > allowed:
        later.append(min(started) + _DAY)
    key = first if allowed else None
    key = min(due, key=lambda each: each[0])[1] if due else key
    return Agenda(len(due) + allowed, key, min(later, default=None), new - allowed)


def upcoming(
    store: Store, visitor: str, now: datetime, theme: Theme | None = None
) -> tuple[Agenda, Drill | None]:
    """The agenda, and its first drill that is not damaged."""
    tried = set()
    while (key := (plan := agenda(store, visitor, now, theme)).first) and key not in tried:
        if drill := find(store, visitor, key):
            return plan, drill
        tried.add(key)
        practice.mend_key(store, visitor, key)
    return plan, None


def find(store: Store, visitor: str, key: str) -> Drill | None:
    if (row := practice.mistake(store, visitor, key)) is None:
        return None
    game, action = parse_id(row["xgid"]).under(row["rules"]).game(), action_from_json(row["action"])
    return Drill(key, game, action, row["stopped"], row["played"], row.get("card"), row.get("due"))
