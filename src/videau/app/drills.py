"""A player's mistakes and chosen positions, asked until they are learnt, and the tutor."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any, NamedTuple

from videau.app import work
from videau.app.allowance import Allowance
from videau.app.backlog import Pending
from videau.app.corrections import corrected_verdict
from videau.app.decisions import decided, mistake_row
from videau.app.errors import NotFoundError
from videau.app.reviews import Reviews
from videau.app.search import REACH, Criteria, positions
from videau.app.spots import situation_of
from videau.app.table import Refusal, Table, TableError, Tables, may_hint
from videau.coach.decisions import ACTION_FOR, Grade, Verdict, judge
from videau.coach.drills import (
    NEW_A_DAY,
    WORTH_A_DRILL,
    any_answer,
    as_solved,
    exercise,
    has_a_choice,
    reschedule,
)
from videau.coach.looks import Look
from videau.records import Theme, stored_situation
from videau.rules import (
    Action,
    Game,
    MakePlay,
    Play,
    action_from_json,
)
from videau.store import Store, decisions, notes, practice
from videau.store.note import Note

MOST_HELD = 1000
"""The drills that are kept for later are counted no further."""

BRIEF = 4
"""So much of its key tells a drill from the others of a set, and all of them fit in an address."""

_DAY = timedelta(hours=20)  # so that the same hour tomorrow counts as another day


class Drill(NamedTuple):
    """`action` is what was done in the game, or meant if the tutor `stopped` it: the player's `own`
    or someone else's. A saved position has none.

    A new drill has no `card` and no `due`; one from an undated match has no `played`.
    """

    key: str
    game: Game
    action: Action | None = None
    own: bool = False
    played: datetime | None = None
    stopped: bool = False
    card: dict[str, Any] | None = None
    due: datetime | None = None


class Agenda(NamedTuple):
    """How many drills wait now, the key of the first, and when the next one after them is due.

    `held` counts the new ones that the daily ration keeps for later.
    """

    waiting: int
    first: str | None
    later: datetime | None
    held: int = 0


class SetStage(NamedTuple):
    """A set's next drill, unless it is at its end, and how many are `left` with that one."""

    drill: Drill | None
    left: int


class Drills:
    def __init__(self, tables: Tables, reviewing: Reviews) -> None:
        self._store, self._advisor, self._reviews = tables.store, tables.advisor, reviewing

    async def next(
        self, visitor: str, allowance: Allowance, theme: Theme | None = None, key: str | None = None
    ) -> tuple[Drill | None, Agenda, Pending]:
        """The first drill that waits, unless `key` names another; and the reviews still to do."""

        def read() -> tuple[Drill | None, Agenda]:
            plan, first = upcoming(self._store, visitor, datetime.now(UTC), theme)
            return (find(self._store, visitor, key) if key else None) or first, plan

        found, pending = await self._reviews.caught_up(visitor, allowance, read)
        return *found, pending

    async def in_set(
        self, visitor: str, allowance: Allowance, wanted: Criteria, asked: Sequence[str] = ()
    ) -> tuple[SetStage, Pending]:
        """A search's positions are asked in its order, due or not, and with no daily ration.

        That order changes as reviews and rollouts come in, so `asked` names those that are done,
        each by the first `BRIEF` digits of its key.
        """

        def read() -> SetStage:
            keys = [*_unasked(positions(self._store, visitor, wanted), asked)][: REACH - len(asked)]
            for number, key in enumerate(keys):
                if drill := find(self._store, visitor, key):
                    return SetStage(drill, len(keys) - number)
            return SetStage(None, 0)

        return await self._reviews.caught_up(visitor, allowance, read)

    async def get(self, visitor: str, key: str) -> Drill:
        if drill := await work.blocking(find, self._store, visitor, key):
            return drill
        raise NotFoundError

    async def verdict(
        self, visitor: str, drill: Drill, action: Action | None
    ) -> tuple[Verdict, Look | None]:
        """With the look that gave it, if one did. With no `action`, it is on the best choice."""
        searched = await self._judge(drill.game, action or any_answer(drill.game))
        if searched is None:
            raise TableError(Refusal.NO_HINT)
        searched = searched if action else as_solved(searched)
        verdict, look = await work.blocking(
            corrected_verdict, self._store, visitor, drill.game, searched
        )
        return verdict if action else as_solved(verdict), look

    async def answer(
        self,
        visitor: str,
        drill: Drill,
        action: Action,
        *,
        clued: bool = False,
        chosen: bool = False,
    ) -> tuple[Verdict, Look | None, datetime]:
        """Also when it comes back. If it was not due, as on a second try, that does not change.

        One that is `chosen`, in a set, joins the daily drills whether it was a mistake or not.
        """
        verdict, look = await self.verdict(visitor, drill, action)
        now, due = datetime.now(UTC), drill.due
        if due is None or due <= now:
            card, due = await work.blocking(reschedule, drill.card, verdict.loss, now, clued=clued)
            await work.blocking(practice.save_card, self._store, visitor, drill.key, card, due, now)
        if chosen:
            await work.blocking(practice.choose, self._store, visitor, drill.key)
        return verdict, look, due

    async def notes(self, visitor: str, drill: Drill) -> list[Note]:
        return await work.blocking(notes.on_positions, self._store, visitor, [drill.key])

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


def _unasked(keys: Sequence[str], asked: Sequence[str]) -> Iterator[str]:
    """Of two keys that begin alike, the earlier is the first to be asked."""
    unmet = Counter(asked)
    for key in keys:
        unmet[key[:BRIEF]] -= 1
        if unmet[key[:BRIEF]] < 0:
            yield key


def agenda(store: Store, visitor: str, now: datetime, theme: Theme | None = None) -> Agenda:
    """Drills that are due come first; then the day's new ones, latest and costliest first."""
    cards = practice.schedules(store, visitor)
    new = practice.count_new(store, visitor, theme, NEW_A_DAY + MOST_HELD)
    started = [card.started for card in cards if now - _DAY < card.started < now + _DAY]
    allowed = min(new, max(NEW_A_DAY - len(started), 0))
    past = sum(card.due <= now for card in cards)
    due = list(practice.still_asked(store, visitor, theme, cards[:past]))
    coming = practice.still_asked(store, visitor, theme, cards[past:])
    later = [card.due for card in islice(coming, 1)]
    if started and new > allowed:
        later.append(min(started) + _DAY)
    if due:
        key: str | None = due[0].key
    else:
        key = practice.first_new(store, visitor, theme) if allowed else None
    return Agenda(len(due) + allowed, key, min(later, default=None), min(new - allowed, MOST_HELD))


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
    """From the visitor's own mistake, or else a decision in their matches or a saved position."""
    drill = (
        _mistake(store, visitor, key) or _met(store, visitor, key) or _saved(store, visitor, key)
    )
    if drill and (card := practice.card(store, visitor, key)):
        return drill._replace(card=card["card"], due=card["due"])
    return drill


def _mistake(store: Store, visitor: str, key: str) -> Drill | None:
    if (row := practice.mistake(store, visitor, key)) is None:
        return None
    game, action = (
        stored_situation(row["xgid"], row["rules"]).game(),
        action_from_json(row["action"]),
    )
    return Drill(key, game, action, True, row["played"], row["stopped"])


def _met(store: Store, visitor: str, key: str) -> Drill | None:
    found = decisions.sound(store, decisions.latest(store, visitor, key), decided)
    if (met := next(iter(found), None)) is None:
        return None
    if isinstance(met.made, Play):
        action: Action = MakePlay([(move.start, move.end) for move in met.made.moves])
    else:
        action = ACTION_FOR[met.made]
    return Drill(key, met.asked, action, met.own, met.played)


def _saved(store: Store, visitor: str, key: str) -> Drill | None:
    for situation in map(situation_of, notes.on_positions(store, visitor, [key])):
        if situation and has_a_choice(game := situation.game()):
            return Drill(key, exercise(game).game())
    return None
