"""A match's notes and rollouts: from its file, into its exports, and from one copy to another.

Every function blocks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from videau import formats
from videau.app.allowance import Quotas
from videau.app.spots import MatchSpots, NoteSpot, position_key, situation_of
from videau.formats import Situation, limits
from videau.formats.annotations import Comment, FileRollout
from videau.locale import N_
from videau.records import StoredMatch
from videau.store import Store, file_rollouts, notes
from videau.store.cells import intact
from videau.store.file_rollouts import KeptRollout
from videau.store.note import Note
from videau.store.notes import Connection

TOO_MANY_NOTES = N_("This would pass the server’s limit of {limit} notes. Delete some.")


class Annotations(NamedTuple):
    """Each bears its position, by which it is found in any copy of its match."""

    notes: Sequence[Note] = ()
    rollouts: Sequence[KeptRollout] = ()


def of_file(file: formats.Record) -> Annotations:
    spots, now, found = MatchSpots(file.match), datetime.now(UTC), []
    for text, game, action in file.comments:
        spot = spots.at(game, action)
        subject = spot.note() if spot else Note(game=game if spots.in_game(game or 0) else None)
        found.append(replace(subject, text=text, imported=True, from_file=True, updated=now))
    placed = ((spots.at(each.game, each.action), each) for each in file.rollouts)
    return Annotations(found, [_kept(spot, rollout) for spot, rollout in placed if spot])


def of_match(store: Store, visitor: str, record: StoredMatch) -> Annotations:
    """The visitor's own. Those that were removed are among them."""
    with store.transaction(snapshot=True) as connection:
        found = notes.from_match(connection, visitor, record.id)
        rollouts = file_rollouts.of_match(connection, record.id) * record.belongs_to(visitor)
    return _placed(record, Annotations(found, rollouts))


def annotated(store: Store, visitor: str, record: StoredMatch) -> formats.Record:
    """The match as a file, with the notes that the visitor has made or imported in it."""
    return as_file(record, of_match(store, visitor, record))


def as_file(record: StoredMatch, found: Annotations) -> formats.Record:
    said = [note for note in found.notes if note.text and (note.action is not None or not note.key)]
    said.sort(key=lambda note: (note.game or 0, note.action is not None, note.action, note.updated))
    comments = tuple(Comment(note.text, note.game, note.action) for note in said)
    rollouts = tuple(kept.rollout for kept in found.rollouts if kept.rollout.game)
    return replace(record.as_file(), comments=comments, rollouts=rollouts)


def write_strays(found: Annotations) -> list[dict[str, Any]]:
    """The rollouts that a file has no place for, since no game holds their position."""
    return [kept.to_json() for kept in found.rollouts if not kept.rollout.game]


def read_strays(items: Iterable[Any]) -> list[KeptRollout]:
    """Those that are not damaged."""
    found = (intact(lambda it: _stray(*file_rollouts.from_json(it)), item) for item in items)
    return list(filter(None, found))


def keep(
    connection: Connection,
    visitor: str,
    record: StoredMatch,
    found: Annotations,
    quotas: Quotas | None = None,
) -> int:
    """Give a stored match what it lacks of these. Returns how many notes were new."""
    found = _placed(record, found)
    if found.rollouts:
        file_rollouts.add(connection, record.id, found.rollouts)
    if not found.notes:
        return 0
    held = notes.from_match(connection, visitor, record.id)
    said = _paragraphs(held)
    fresh = [note for note in found.notes if not _is_echo(note, said)]
    if record.superseded:  # The file's comments may since have moved to another game or score.
        known = {version for note in held for version in (note.version, *note.earlier)}
        fresh = [note for note in fresh if not (note.from_file and note.version in known)]
    return add_notes(connection, visitor, fresh, quotas)


def add_notes(
    connection: Connection, visitor: str, arriving: Sequence[Note], quotas: Quotas | None
) -> int:
    """Returns how many were new. Raises `FormatError` past a guest's limit."""
    if quotas:
        limits.check(len(arriving), quotas.notes, TOO_MANY_NOTES)
    kept = {note.id for note in notes.merge(connection, visitor, arriving) if not note.removed}
    added = sum(note.id in kept for note in arriving)
    if quotas and added:
        limits.check(notes.count(connection, visitor), quotas.notes, TOO_MANY_NOTES)
    return added


@contextmanager
def moving(
    connection: Connection,
    old: Iterable[StoredMatch],
    to: StoredMatch,
    games: Mapping[int, int] | None = None,
) -> Iterator[None]:
    """Around the deletion or correction of copies of a match: the one that stays gets all theirs.

    Where its games have other numbers, `games` gives those of the ones that it still holds.
    A rollout that loses its place has its position saved in the notebook, to be found there.
    """

    def now(game: int | None) -> int | None:
        return game if games is None else games.get(game or 0)

    ids = [record.id for record in old]
    taken = [notes.take_out(connection, match_id) for match_id in ids]
    before = [kept for match_id in ids for kept in file_rollouts.of_match(connection, match_id)]
    rollouts = [
        kept._replace(rollout=replace(kept.rollout, game=now(kept.rollout.game) or 0))
        for kept in before
    ]
    yield
    after = _placed(to, Annotations((), rollouts)).rollouts
    if after:
        file_rollouts.add(connection, to.id, after)
    for by_owner in taken:
        for owner, theirs in by_owner.items():
            moved = [replace(note, game=now(note.game)) for note in theirs]
            notes.merge(connection, owner, _placed(to, Annotations(moved)).notes)
    for was, kept in zip(before, after, strict=True):
        if was.rollout.game and not kept.rollout.game:
            notes.merge(connection, to.owner, [NoteSpot(kept.situation, to.id).note()])


def _placed(record: StoredMatch, found: Annotations) -> Annotations:
    """A note whose position is not in the match stays as a saved position.

    So does a rollout, which says nothing of another match score either.
    """
    spots, placed = MatchSpots(record.match, record.id), []
    for note in found.notes:
        situation = situation_of(note)
        if spot := situation and spots.find(situation, note.game, note.action):
            here = spot.note()
            place = {name: getattr(here, name) for name in ("key", "xgid", "rules", "action")}
            placed.append(replace(note, source=record.id, **place))
        else:
            placed.append(replace(note, source=record.id, action=None))
    rollouts = [
        _kept(spot, rollout)
        if (spot := spots.find(situation, rollout.game, rollout.action))
        and (not record.rules.length or spot.situation.stakes.score == situation.stakes.score)
        else _stray(situation, rollout)
        for _key, situation, rollout in found.rollouts
    ]
    return Annotations(placed, rollouts)


def _kept(spot: NoteSpot, rollout: FileRollout) -> KeptRollout:
    placed = replace(rollout, action=spot.action or 0)
    return KeptRollout(position_key(spot.situation), spot.situation, placed)


def _stray(situation: Situation, rollout: FileRollout) -> KeptRollout:
    return _kept(NoteSpot(situation), replace(rollout, game=0))


_Said = dict[tuple[int | None, int | None], set[str]]


def _paragraphs(held: Iterable[Note]) -> _Said:
    said: _Said = defaultdict(set)
    for note in held:
        said[note.game, note.action].update(" ".join(p.split()) for p in note.text.split("\n\n"))
    return said


def _is_echo(note: Note, said: _Said) -> bool:
    """Whether it is what an export made of our own notes, joining those of one turn."""
    if not note.from_file or note.removed:
        return False
    near = [None] if note.action is None else range(note.action - 2, note.action + 2)
    known = set[str]().union(*(said.get((note.game, action), ()) for action in near))
    return all(" ".join(paragraph.split()) in known for paragraph in note.text.split("\n\n"))
