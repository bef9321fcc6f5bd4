"""A draft becomes a match like any other. Every function blocks."""

from dataclasses import replace

from videau.app import annotations, duplicates, edits, sequels
from videau.app.allowance import QuotaError, Quotas
from videau.app.transcripts.reopening import moved_games, unchanged_games
from videau.app.transcripts.replay import ReplayedDraft
from videau.locale import N_
from videau.records import DETAILS, DiceSource, Mode, StoredMatch
from videau.rules import Side, VideauError
from videau.store import Store, corrections, fingerprints, history, transcripts

_MISFITS = N_("Some turns do not fit: correct, accept or delete those that are marked.")
_KNOWN = N_("This match is already in My games. The transcription stays as a draft.")


def finish(store: Store, whole: ReplayedDraft, quotas: Quotas | None) -> str:
    """Returns the match's id. The draft goes once that is stored, unless it has moved on."""
    draft, setup = whole.draft, whole.draft.setup
    if whole.misfits():
        raise VideauError(_MISFITS)
    match, marks = whole.whole()
    if not match.games:
        raise VideauError(N_("Nothing has been played in this match."))
    record = StoredMatch(
        owner=draft.owner,
        seats=setup.seats(draft.owner),
        mode=Mode.TRANSCRIBED,
        dice=DiceSource.IMPORTED,
        match=match,
        version=len(match.actions),
        details={name: getattr(setup, name) for name in DETAILS},
        marks=marks,
    )
    old = store.load(draft.corrects) if draft.corrects else None
    match_id = _correct(store, old, record) if old else _add(store, record, quotas)
    store.write(transcripts.deleting(draft.owner, draft.id, revision=draft.revision))
    return match_id


def _add(store: Store, record: StoredMatch, quotas: Quotas | None) -> str:
    room = quotas is None or history.holdings(store, record.owner).matches < quotas.matches
    try:
        taken = duplicates.take_in(store, record.owner, record, room=room)
    except duplicates.NoRoomError:
        raise QuotaError(duplicates.TOO_MANY_MATCHES, limit=quotas and quotas.matches) from None
    if taken is None:
        raise VideauError(_KNOWN)
    return taken[0].id


def _correct(store: Store, old: StoredMatch, typed: StoredMatch) -> str:
    new = replace(
        edits.edited(old, {side: typed.seats[side].name for side in Side}, typed.details),
        seats=typed.seats,
        match=typed.match,
        version=typed.version,
        marks=typed.marks,
        revision=old.revision + 1,
    )
    if (was := old.unedited.as_file().fingerprint) != new.unedited.as_file().fingerprint:
        new = replace(new, superseded=sequels.superseding(old, was))
    # A review's figures bear the match's date.
    same_day = old.details.get("date", "") == new.details["date"]
    unchanged = unchanged_games(old.match, new.match) if same_day else []
    moved = moved_games(old.match, new.match)
    with store.editing() as connection, annotations.moving(connection, [old], new, moved):
        corrections.rewrite(store, connection, old, new, unchanged)
    fingerprints.index(store, new, new.first_fingerprint)
    return new.id
