import pytest
from app.table.stand_ins import change, placed, stored_match

from videau.formats import Flaw, Mark
from videau.records import LOCAL, Clock, DiceSource, Mode, Seat, StoredMatch
from videau.rules import Double, MakePlay, Match, Pass, RollDice, Rules, Side
from videau.store import ConflictError, schema

OPENING = (RollDice((3, 1)), MakePlay([(8, 5), (6, 5)]))


def test_a_match_comes_back_as_it_went_in(store):
    record = StoredMatch(
        owner=LOCAL,
        seats=(Seat("Zoé'); DROP TABLE seats;--", LOCAL), Seat(level=3)),
        mode=Mode.COMPUTER,
        dice=DiceSource.SEEDED,
        match=Match.from_actions(Rules.money(jacoby=True), OPENING),
        version=2,
        seeds={1: bytes(range(32))},
        reseeds={(1, 2): bytes(32)},
        contributions={(1, Side.BLACK): bytes(16)},
        clock=Clock(600, 12, (12.5, 600), 1e9),
        hints=frozenset({1}),
        details={"event": "Open"},
        marks=(Mark(Flaw.ILLEGAL_PLAY, 0, 1, 12, "31: 13/9"),),
    )
    store.add(record)
    assert store.load(record.id) == record
    assert store.load("other") is None


def test_of_two_actions_for_one_state_only_the_first_is_kept(store):
    record = stored_match(store, *OPENING)
    store.save([first := change(record, Double())])
    with pytest.raises(ConflictError):
        store.save([change(record, RollDice((6, 6)), seeds={2: b"seed"})])
    assert store.load(record.id) == store.load(record.id, record) == first.after


def test_changes_saved_together_are_kept_all_or_none(store):
    fresh, moved_on = stored_match(store, *OPENING), stored_match(store, *OPENING)
    store.save([change(moved_on, Double())])
    with pytest.raises(ConflictError):
        store.save([change(fresh, Double()), change(moved_on, Double())])
    assert store.load(fresh.id) == fresh


def test_lists_hold_the_visitors_own_matches_latest_first(store):
    first = stored_match(store, *OPENING)
    guest = stored_match(store, *OPENING, owner="ann", seats=(Seat(owner="ann"), Seat(owner=LOCAL)))
    stored_match(store, *OPENING, owner="ann", seats=(Seat(owner="ann"), Seat(level=1)))
    stored_match(store)
    assert [each.id for each in store.summaries(LOCAL)] == [guest.id, first.id]
    store.save([change(first, Double())])
    assert [each.id for each in store.summaries(LOCAL, limit=1)] == [first.id]


def test_between_two_games_a_match_is_unfinished_but_a_session_is_not(store):
    ended = (placed(), Double(), Pass())
    stored_match(store, *ended)
    stored_match(store, *ended, rules=Rules.match(1))
    match = stored_match(store, *ended, rules=Rules.match(3))
    (summary,) = store.summaries(LOCAL, unfinished=True)
    assert (summary.id, summary.score) == (match.id, (1, 0))


def test_deleting_a_match_leaves_nothing_of_it(store):
    record = stored_match(store, *OPENING)
    store.save(
        [change(record, Double(), hints=frozenset({2}), contributions={(1, Side.WHITE): b"part"})]
    )
    store.delete(record.id)
    with store.transaction() as connection:
        for table in schema.metadata.sorted_tables:
            assert connection.execute(table.select()).all() == []
