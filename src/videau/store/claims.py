"""Which player of an imported match is the visitor. Every function blocks."""

from collections import Counter
from collections.abc import Iterable

import sqlalchemy as sa

from videau.records import name_key
from videau.store.listing import is_imported
from videau.store.matches import Store
from videau.store.schema import matches, seats


def imported_names(store: Store, visitor: str) -> dict[str, bool]:
    """Whether each imported player is the visitor: their names first, then the commonest.

    The spellings of one name count as one, under the commonest.
    """
    count = sa.func.count()
    query = (
        sa.select(seats.c.name, sa.func.count(seats.c.owner), count)
        .where(_imported_by(visitor), seats.c.name != "")
        .group_by(seats.c.name)
        .order_by(count.desc(), seats.c.name)
    )
    spellings: dict[str, str] = {}
    own: Counter[str] = Counter()
    met: Counter[str] = Counter()
    for written, held, seen in store.read(query):
        name = spellings.setdefault(name_key(str(written)), str(written))
        own[name] += held
        met[name] += seen
    return {name: own[name] > 0 for name in sorted(met, key=lambda n: (-own[n], -met[n], n))}


def own_names(store: Store, visitor: str) -> set[str]:
    """As `name_key` gives them."""
    query = sa.select(seats.c.name).where(_imported_by(visitor), seats.c.owner == visitor)
    return {name_key(str(name)) for name in store.column(query.distinct())}


def claim(store: Store, visitor: str, names: Iterable[str], others: Iterable[str] = ()) -> None:
    """Seat the visitor under `names`, in each imported match that has no seat of theirs.

    First they leave the seats that they hold under the `others`.
    """
    wanted = set(map(name_key, names))
    disowned = set(map(name_key, others)) - wanted
    found = store.read(seats.select().where(_imported_by(visitor)))
    keys = {seat.name: name_key(str(seat.name)) for seat in found}
    held = [seat for seat in found if seat.owner is not None]
    left = [seat for seat in held if keys[seat.name] in disowned]
    seated = {seat.match_id for seat in held if keys[seat.name] not in disowned}
    named = {seat.match_id: seat for seat in found if keys[seat.name] in wanted}
    taken = [seat for match_id, seat in named.items() if match_id not in seated]
    place = seats.update().filter_by(match_id=sa.bindparam("match"), side=sa.bindparam("at"))
    with store.transaction() as connection:
        for changed, owner in ((left, None), (taken, visitor)):
            if changed:
                places = [{"match": seat.match_id, "at": seat.side} for seat in changed]
                connection.execute(place.values(owner=owner), places)


def _imported_by(visitor: str) -> sa.ColumnElement[bool]:
    imported = sa.select(matches.c.id).where(matches.c.owner == visitor, is_imported)
    return seats.c.match_id.in_(imported)


def count_imported(store: Store, visitor: str) -> tuple[int, int]:
    """How many imported matches the visitor has, and in how many of them they have no seat."""
    seated = sa.exists().where(seats.c.match_id == matches.c.id, seats.c.owner.is_not(None))
    counts = sa.select(sa.func.count(), sa.func.count().filter(~seated)).select_from(matches)
    imported, unclaimed = store.read(counts.where(matches.c.owner == visitor, is_imported))[0]
    return imported, unclaimed
