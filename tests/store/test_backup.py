import random
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest
from app.table.stand_ins import change, linked_match, placed, stored_match

from videau.app.backups import back_up, restore
from videau.app.table import dice
from videau.app.table.clock import new_clock
from videau.records import LOCAL, NOBODY, DiceSource
from videau.rules import Double, MakePlay, Pass, RollDice, Rules
from videau.store import Store, StoreError, dump, sessions
from videau.store.lessons import note_solved, solved
from videau.store.schema import REVISION
from videau.store.sqlite import FILE_NAME

OPENED = (RollDice((3, 1)), MakePlay([(8, 5), (6, 5)]))


def loaded(where, record):
    with closing(Store.open(where)) as store:
        return store.load(record.id)


def but_for_dice(record):
    return replace(record, reseeds={})


@pytest.fixture
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("backups") / "monday.sqlite"


def test_a_backup_restores_into_either_kind_of_database(store, cluster, file, tmp_path):
    records = [stored_match(store, placed()), linked_match(store, placed(), clock=new_clock(60, 5))]
    note_solved(store, LOCAL, "cube/1")
    assert back_up(store, file) == (2, [], None)
    for where in (tmp_path / "new", cluster.new_database()):
        assert restore(file, where) == (2, [], None)
        with closing(Store.open(where)) as restored:
            assert [but_for_dice(restored.load(record.id)) for record in records] == records
            assert solved(restored, LOCAL) == {"cube/1"}


def test_a_backup_of_postgresql_holds_one_moment_although_play_goes_on(cluster, file, monkeypatch):
    with closing(Store.open(cluster.new_database())) as store:
        record, aware = stored_match(store, placed()), dump.aware
        moves = [change(record, Double())]

        def play_meanwhile(moment):
            if moves:
                store.save([moves.pop()])
            return aware(moment)

        monkeypatch.setattr(dump, "aware", play_meanwhile)
        back_up(store, file)
        assert store.load(record.id).version == 2
    restore(file, file.parent / "new")
    assert but_for_dice(loaded(file.parent / "new", record)) == record


def test_a_backup_overwrites_nothing_and_leaves_nothing_else_behind(store, file):
    back_up(store, file)
    before = file.read_bytes()
    with pytest.raises(StoreError, match="already exists"):
        back_up(store, file)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert file.stat().st_mode & 0o077 == 0


def test_every_game_still_to_be_played_gets_dice_that_differ_at_each_restore(store, file, tmp_path):
    going = [
        stored_match(store),
        stored_match(store, *OPENED),
        stored_match(store, placed(), Double(), Pass(), rules=Rules.match(5)),
        linked_match(store, *OPENED),
    ]
    ended = [
        stored_match(store, placed(), Double(), Pass(), rules=Rules.money(), dice=DiceSource.REAL),
        linked_match(store, *OPENED, black=NOBODY),
    ]
    back_up(store, file)
    for name in "ab":
        restore(file, tmp_path / name)
    for record in going:
        copies = [loaded(tmp_path / name, record) for name in "ab"]
        assert len({dice.next_seed(each) for each in (record, *copies)} - {None}) == 3
        assert copies[0].seeds == record.seeds
    assert list(loaded(tmp_path / "a", going[1]).reseeds) == [(1, 2)]
    assert [loaded(tmp_path / "a", record) for record in ended] == ended


def test_a_restored_game_by_link_still_waits_for_both_players_to_be_ready(store):
    assert dice.next_seed(dice.restored(linked_match(store))) is None


def test_what_a_restore_replaces_is_set_aside_and_can_be_brought_back(database, file):
    with closing(Store.open(database)) as store:
        old = stored_match(store, placed())
        back_up(store, file)
        new = stored_match(store, *OPENED)
    aside = restore(file, database).set_aside
    assert (but_for_dice(loaded(database, old)), loaded(database, new)) == (old, None)
    assert restore(aside, database).set_aside not in (None, aside)
    assert but_for_dice(loaded(database, new)) == new


@pytest.mark.parametrize("spoil", [lambda _: b"", lambda data: data[:9000], lambda _: b"x" * 9000])
def test_a_restore_replaces_a_damaged_database_and_keeps_its_bytes(tmp_path, file, spoil):
    with closing(Store.open(tmp_path)) as store:
        record = stored_match(store, placed())
        back_up(store, file)
    (tmp_path / FILE_NAME).write_bytes(spoilt := spoil((tmp_path / FILE_NAME).read_bytes()))
    assert restore(file, tmp_path).set_aside.read_bytes() == spoilt
    assert but_for_dice(loaded(tmp_path, record)) == record


def test_a_restore_works_over_one_garbled_byte_wherever_it_is(tmp_path, file, fuzz_rounds):
    with closing(Store.open(tmp_path)) as store:
        record = stored_match(store, *OPENED)
        sessions.begin(store, "browser", LOCAL)
        back_up(store, file)
    data, chance = (tmp_path / FILE_NAME).read_bytes(), random.Random(1)
    used = [at for at, byte in enumerate(data) if byte]
    words = b"CREATE TABLE", b"version_num", REVISION.encode(), b"browser"
    named = [data.index(word) for word in words]
    for at in [16, 18, 19, 47, *named, *chance.sample(used, fuzz_rounds // 10)]:
        (home := tmp_path / str(at)).mkdir(exist_ok=True)
        (home / FILE_NAME).write_bytes(data[:at] + bytes([data[at] ^ 0x85]) + data[at + 1 :])
        assert restore(file, home).set_aside.exists()
        assert but_for_dice(loaded(home, record)) == record


def test_matches_are_not_wound_back_under_a_running_server(store, database, file):
    record = stored_match(store, placed())
    back_up(store, file)
    if store.channel:
        listening = []
        store.channel.listen(print, lambda: listening.append(True))
        while not listening:
            time.sleep(0.01)
    with pytest.raises(StoreError, match="Stop it, then restore"):
        restore(file, database)
    assert store.load(record.id) == record


def test_a_new_server_that_is_running_takes_a_backup_and_stays_signed_in(store, database, file):
    with closing(Store.open(file.parent / "old")) as old:
        record = stored_match(old, placed())
        back_up(old, file)
    sessions.begin(store, "browser", LOCAL)
    stored_match(store)
    restore(file, database)
    assert but_for_dice(store.load(record.id)) == record
    assert sessions.holder(store, "browser").visitor == LOCAL


def test_a_restore_revives_no_session_and_no_link_that_was_ended_since(database, file):
    with closing(Store.open(database)) as store:
        stored_match(store, placed())
        sessions.begin(store, "lost phone", LOCAL)
        sessions.set_link(store, "ann", "leaked")
        back_up(store, file)
        sessions.begin(store, "lost phone", NOBODY)
        sessions.set_link(store, "ann", "new")
    restore(file, database)
    with closing(Store.open(database)) as store:
        assert sessions.holder(store, "lost phone").visitor == NOBODY
        assert [sessions.linked_to(store, key) for key in ("leaked", "new")] == [None, "ann"]


@pytest.mark.parametrize(
    "garble",
    [
        'UPDATE actions SET body = \'{"type": "ro\' WHERE match_id = ?',
        "UPDATE actions SET body = CAST(x'7bff007d' AS TEXT) WHERE match_id = ?",
        "UPDATE actions SET body = x'ff00' WHERE match_id = ?",
        "UPDATE matches SET details = '{\"date' WHERE id = ?",
        "UPDATE matches SET rules = '{', created = 'x026' WHERE id = ?",
    ],
)
def test_a_garbled_match_is_named_and_the_rest_are_copied(tmp_path, cluster, file, garble):
    with closing(Store.open(tmp_path)) as store:
        good, bad = stored_match(store, *OPENED), stored_match(store, *OPENED)
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
            connection.execute(garble, [bad.id])
        assert back_up(store, file) == (2, [bad.id], None)
    for where in (tmp_path, cluster.new_database()):
        assert restore(file, where)[:2] == (2, [bad.id])
        assert but_for_dice(loaded(where, good)) == good


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"notes" * 999, "txt is damaged, or is not a backup")]
)
def test_what_is_no_backup_is_refused_and_starts_no_database(tmp_path, content, cause):
    (tmp_path / "notes.txt").write_bytes(content)
    with pytest.raises(StoreError, match=cause):
        restore(tmp_path / "notes.txt", tmp_path / "new")
    assert not (tmp_path / "new").exists()
