"""Typing in a match that was played on a real board, and correcting one that is stored."""

from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from videau.app import work
from videau.app.allowance import UNLIMITED, Allowance, Effort
from videau.app.errors import NotFoundError
from videau.app.table import Refusal, TableError, Tables
from videau.app.transcripts import keeping
from videau.app.transcripts.draft import Draft, TranscriptSetup
from videau.app.transcripts.editing import Cursor, Typing, edited
from videau.app.transcripts.finishing import finish
from videau.app.transcripts.reopening import draft_of
from videau.app.transcripts.replay import ReplayedDraft, replayed
from videau.engine import Candidate
from videau.locale import N_
from videau.records import NAME_LIMIT
from videau.rules import VideauError
from videau.store import ConflictError, claims, transcripts

_KEPT_OPEN = 16
# The list only puts the likely plays first, and must be there before the next key.
_DEPTH, _SEARCHED = 1, 9


class OvertakenError(VideauError):
    """A command was given on a revision that is no longer the latest."""

    def __init__(self) -> None:
        super().__init__(
            N_("This transcription was changed in another tab. Nothing was overwritten.")
        )


class Transcripts:
    """The drafts used last stay replayed, so that a turn costs its own game and not the match."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._store = tables, tables.store
        self._open: OrderedDict[str, ReplayedDraft] = OrderedDict()

    async def drafts(self, visitor: str) -> list[Draft]:
        """The latest first, without their games."""
        return await work.blocking(keeping.listed, self._store, visitor)

    async def usual_setup(self, visitor: str, today: date) -> TranscriptSetup:
        """The visitor is White, under the name that they have claimed most often."""
        names = await work.blocking(claims.imported_names, self._store, visitor)
        own = next((name for name, claimed in names.items() if claimed), "")
        return TranscriptSetup(white=own[:NAME_LIMIT], date=today.isoformat())

    async def start(
        self, visitor: str, setup: TranscriptSetup, allowance: Allowance = UNLIMITED
    ) -> str:
        allowance.spend(Effort.GLANCE)
        setup.first_game()
        draft = Draft(owner=visitor, setup=setup)
        await work.blocking(keeping.add, self._store, draft, allowance.quotas)
        return draft.id

    async def reopen(self, visitor: str, match_id: str, allowance: Allowance = UNLIMITED) -> str:
        """The draft that corrects a match played elsewhere, which stays as it is until `finish`."""
        allowance.spend(Effort.REVIEW)
        record = (await self._tables.get(match_id, visitor)).record
        if not record.imported:
            raise TableError(Refusal.NOT_SEATED)

        def opened() -> str:
            if not keeping.listed(self._store, visitor, corrects=match_id):
                with suppress(ConflictError):  # Another tab was quicker.
                    keeping.add(self._store, draft_of(record), allowance.quotas)
            for draft in keeping.listed(self._store, visitor, corrects=match_id):
                return draft.id
            raise NotFoundError

        return await work.blocking(opened)

    async def get(self, visitor: str, draft_id: str) -> ReplayedDraft:
        """As the database has it now."""
        known = self._open.get(draft_id)

        def latest() -> ReplayedDraft:
            store, whole = self._store, known
            if not (
                whole and transcripts.revision(store, visitor, draft_id) == whole.draft.revision
            ):
                if (draft := keeping.load(store, visitor, draft_id)) is None:
                    raise NotFoundError
                whole = replayed(draft)
            [draft] = keeping.up_to_date(store, visitor, [replace(whole.draft, owner=visitor)])
            return whole._replace(draft=draft)

        return self._keep_open(await work.blocking(latest))

    async def type_in(
        self, visitor: str, draft_id: str, typing: Typing, allowance: Allowance = UNLIMITED
    ) -> ReplayedDraft:
        """Stores the command before it answers. Raises `OvertakenError` if it comes too late."""
        before = await self.get(visitor, draft_id)
        if typing.token and typing.token == before.draft.steps.token:
            return before
        _check_latest(before, typing.revision)
        after = await work.blocking(edited, before, typing)
        keeping.check_length(after.draft, allowance.quotas)
        return await self._advance(before, after)

    async def set_up(
        self, visitor: str, draft_id: str, revision: int, setup: TranscriptSetup
    ) -> None:
        before = await self.get(visitor, draft_id)
        _check_latest(before, revision)
        draft = replace(before.draft, setup=setup, revision=revision + 1)
        await self._advance(before, await work.blocking(replayed, draft, before))

    async def ranked(self, cursor: Cursor) -> Sequence[Candidate]:
        """The plays of the turn at the cursor, the best first."""
        if cursor.question is None or cursor.line is None:
            return ()
        game, engine = cursor.game, await self._tables.advisor.engine()
        stakes = game.stakes if cursor.line.side is game.turn else game.stakes.flipped()
        return await work.blocking(
            engine.rank, *cursor.question, stakes, depth=_DEPTH, top=_SEARCHED
        )

    async def finish(
        self, visitor: str, draft_id: str, revision: int, allowance: Allowance = UNLIMITED
    ) -> str:
        """Store it as a match, whole or not, and return the id of that."""
        allowance.spend(Effort.REVIEW)
        whole = await self.get(visitor, draft_id)
        _check_latest(whole, revision)
        try:
            return await work.blocking(finish, self._store, whole, allowance.quotas)
        except ConflictError:
            raise OvertakenError from None

    async def delete(self, visitor: str, draft_id: str) -> None:
        await work.blocking(self._store.write, transcripts.deleting(visitor, draft_id))

    async def _advance(self, before: ReplayedDraft, after: ReplayedDraft) -> ReplayedDraft:
        try:
            await work.blocking(keeping.advance, self._store, before.draft, after.draft)
        except ConflictError:
            raise OvertakenError from None
        return self._keep_open(after)

    def _keep_open(self, whole: ReplayedDraft) -> ReplayedDraft:
        self._open[whole.draft.id] = whole
        self._open.move_to_end(whole.draft.id)
        if len(self._open) > _KEPT_OPEN:
            self._open.popitem(last=False)
        return whole


def _check_latest(whole: ReplayedDraft, revision: int) -> None:
    if whole.draft.revision != revision:
        raise OvertakenError
