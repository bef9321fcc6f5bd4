"""A match with other names or details, which remembers those that it came with."""

from collections.abc import Mapping
from dataclasses import replace

from videau.records import DETAILS, StoredMatch, name_key
from videau.rules import Side


def edited(
    record: StoredMatch, names: Mapping[Side, str], details: Mapping[str, str]
) -> StoredMatch:
    first, changed = record.unedited, replace(record, details=details, original={})
    for side, name in names.items():
        changed = changed.with_seat(side, name=name)
    if (changed.seats, changed.details) == (first.seats, first.details):
        return changed
    white, black = first.seats
    return replace(changed, original={"white": white.name, "black": black.name, **first.details})


def carried(old: StoredMatch, new: StoredMatch) -> StoredMatch:
    """A fuller copy, with the edits of the one that it replaces. Its columns may be swapped."""
    if new.original or not old.original:
        return new
    first = old.unedited
    renamed = {name_key(first.seats[side].name): old.seats[side].name for side in Side}
    if len(renamed) == 1:  # Namesakes cannot be told apart.
        names = {side: old.seats[side].name for side in Side}
    else:
        names = {
            side: renamed.get(name_key(seat.name), seat.name)
            for side, seat in zip(Side, new.seats, strict=True)
        }
    changes = {
        name: old.details.get(name, "")
        for name in DETAILS
        if old.details.get(name) != first.details.get(name)
    }
    return edited(new, names, {**new.details, **changes})
