"""Drafts to and from the store and the archive. Every function blocks."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter

from videau.app.allowance import QuotaError, Quotas
from videau.app.archive import GARBLED
from videau.app.transcripts.draft import MOST_GAMES, Draft, DraftSteps, Lines, TranscriptSetup
from videau.app.transcripts.replay import replayed
from videau.formats import FormatError, limits
from videau.locale import N_
from videau.records import NAME_LIMIT, Summary
from videau.rules import Kind
from videau.store import ConflictError, Store, catalogue, transcripts
from videau.store.cells import intact, moment
from videau.store.database import Row

_TOO_MANY = N_(
    "You have {limit} transcriptions under way, which is this server’s limit. Finish or delete one."
)
_UNDATED = datetime(1971, 1, 1, tzinfo=UTC)


_Name = Annotated[str, Field(max_length=NAME_LIMIT)]
_Seen = Annotated[dict[_Name, _Name], Field(max_length=len(TranscriptSetup.model_fields))]


class _StoredSetup(TranscriptSetup, frozen=True):
    seen: _Seen


class _ArchivedDraft(BaseModel):
    """`created` tells one draft from another, and `revision` the later of two copies."""

    created: AwareDatetime = Field(ge=_UNDATED, lt=datetime(9000, 1, 1, tzinfo=UTC))
    revision: int = Field(ge=0, le=10**9)
    corrects: Annotated[str, Field(pattern="^[0-9a-f]{20}$")] | None = None
    seen: _Seen = Field(default_factory=dict)
    setup: TranscriptSetup
    games: tuple[Lines, ...] = Field(min_length=1, max_length=MOST_GAMES)


@cache
def _codec() -> TypeAdapter[Lines]:
    return TypeAdapter(Lines)


def _text(lines: Lines) -> str:
    return _codec().dump_json(lines, exclude_defaults=True).decode()


def _head(draft: Draft) -> Row:
    return {
        "id": draft.id,
        "owner": draft.owner,
        "corrects": draft.corrects,
        "revision": draft.revision,
        "setup": json.dumps(draft.setup.model_dump(mode="json") | {"seen": draft.seen}),
        "steps": draft.steps.model_dump_json(exclude_defaults=True),
        "created": draft.created,
    }


def _setup(text: str) -> TranscriptSetup:
    setup = TranscriptSetup.model_validate_json(text)
    setup.first_game()
    return setup


def _without_games(row: Row) -> Draft:
    """A damaged set-up gives way to money play, under which every game still counts."""
    return Draft(
        id=row["id"],
        owner=row["owner"],
        corrects=row["corrects"],
        revision=row["revision"],
        setup=intact(_setup, row["setup"]) or TranscriptSetup(kind=Kind.MONEY),
        seen=intact(lambda text: _StoredSetup.model_validate_json(text).seen, row["setup"]) or {},
        created=intact(moment, row["created"]) or _UNDATED,
    )


def _correctable(store: Store, visitor: str, ids: Collection[str | None]) -> dict[str, Summary]:
    """Those of these matches that are the visitor's, and were played elsewhere."""
    held = catalogue.held(store, visitor, ids) if any(ids) else {}
    return {match_id: line for match_id, line in held.items() if line.imported}


def up_to_date(store: Store, visitor: str, drafts: Collection[Draft]) -> list[Draft]:
    """Each correction with the edits that its match has had meanwhile."""
    found = _correctable(store, visitor, [draft.corrects for draft in drafts])
    return [
        draft.following(match) if (match := found.get(draft.corrects or "")) else draft
        for draft in drafts
    ]


def listed(store: Store, visitor: str, **which: str) -> list[Draft]:
    """The latest first, without their games."""
    heads = transcripts.heads(store, visitor, **which)
    return up_to_date(store, visitor, list(map(_without_games, heads)))


def load(store: Store, visitor: str, draft_id: str) -> Draft | None:
    """A game that is damaged comes back empty, and is marked as one that has no end."""
    if (found := transcripts.load(store, visitor, draft_id)) is None:
        return None
    games = [intact(_codec().validate_json, text) for text in found[1]]
    steps = None if None in games else intact(DraftSteps.model_validate_json, found[0]["steps"])
    readable = tuple(lines or () for lines in games) or ((),)
    return replace(_without_games(found[0]), games=readable, steps=steps or DraftSteps())


def check_length(draft: Draft, quotas: Quotas | None) -> None:
    most = quotas.upload_turns if quotas else limits.MAX_ENTRIES
    limits.check(sum(map(len, draft.games)), most, limits.TOO_MANY_ENTRIES)


def add(store: Store, draft: Draft, quotas: Quotas | None, replacing: str | None = None) -> None:
    """Raises `ConflictError` if the match that it corrects is gone, or has a draft already."""
    check_length(draft, quotas)
    if quotas and not replacing and len(listed(store, draft.owner)) >= quotas.unfinished:
        raise QuotaError(_TOO_MANY, limit=quotas.unfinished)
    transcripts.add(store, _head(draft), list(map(_text, draft.games)), replacing)


def advance(store: Store, before: Draft, after: Draft) -> None:
    """Writes only the games that changed. Raises `ConflictError` if another change came first."""
    changed = {
        number: _text(lines)
        for number, lines in enumerate(after.games)
        if number >= len(before.games) or lines is not before.games[number]
    }
    transcripts.advance(store, _head(after), changed, len(after.games))


def archived(store: Store, visitor: str) -> list[dict[str, Any]]:
    """Each of the visitor's drafts, as plain JSON values, in the order in which to add them."""
    drafts = filter(None, (load(store, visitor, it.id) for it in listed(store, visitor)[::-1]))
    kept = (_ArchivedDraft.model_validate(draft, from_attributes=True) for draft in drafts)
    return [each.model_dump(mode="json", exclude_none=True) for each in kept]


def restore(store: Store, visitor: str, item: object, quotas: Quotas | None = None) -> bool:
    """Add a draft that `archived` gave, unless the visitor has it as far. Raises `FormatError`."""
    if (kept := intact(_ArchivedDraft.model_validate, item)) is None:
        raise FormatError(GARBLED, field="transcripts")
    draft = replace(Draft(owner=visitor, **dict(kept)), created=kept.created.astimezone(UTC))
    check_length(draft, quotas)
    if intact(replayed, draft) is None:
        raise FormatError(GARBLED, field="transcripts")
    own = next((each for each in listed(store, visitor) if each.created == draft.created), None)
    if own and own.revision >= draft.revision:
        return False
    lesser = own.id if own else None
    try:
        with suppress(ConflictError):
            if _correctable(store, visitor, [draft.corrects]):
                add(store, draft, quotas, lesser)
                return True
        add(store, replace(draft, corrects=None), quotas, lesser)
    except QuotaError as error:
        raise FormatError(error.template, **error.values) from None
    return True
