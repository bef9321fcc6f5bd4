from contextlib import closing

import pytest
from table.stand_ins import change, linked_match, placed, stored_match

from videau.rules import Double
from videau.store import LOCAL, Store, StoreError, backup
from videau.store.lessons import note_solved, solved
from videau.table.clock import new_clock


def test_a_backup_restores_into_either_kind_of_database(store, cluster, tmp_path):
    records = [stored_match(store, placed()), linked_match(store, placed(), clock=new_clock(60, 5))]
    note_solved(store, LOCAL, "cube/1")
    assert backup.back_up(store, file := tmp_path / "copy") == 2
    for where in (tmp_path / "new", cluster.new_database()):
        assert backup.restore(file, where) == 2
        with closing(Store.open(where)) as restored:
            assert [restored.load(record.id) for record in records] == records
            assert solved(restored, LOCAL) == {"cube/1"}


def test_a_backup_holds_one_moment_although_play_goes_on(store, tmp_path, monkeypatch):
    record, aware = stored_match(store, placed()), backup.aware
    moves = [change(record, Double())]

    def play_meanwhile(moment):
        if moves:
            store.save([moves.pop()])
        return aware(moment)

    monkeypatch.setattr(backup, "aware", play_meanwhile)
    backup.back_up(store, tmp_path / "copy")
    assert store.load(record.id).version == 2
    backup.restore(tmp_path / "copy", tmp_path / "new")
    with closing(Store.open(tmp_path / "new")) as restored:
        assert restored.load(record.id) == record


def test_neither_a_file_nor_a_database_is_overwritten(store, database, tmp_path):
    record = stored_match(store, placed())
    backup.back_up(store, file := tmp_path / "copy")
    before = file.read_bytes()
    with pytest.raises(StoreError, match="already exists"):
        backup.back_up(store, file)
    with pytest.raises(StoreError, match="empty database"):
        backup.restore(file, database)
    assert (file.read_bytes(), store.load(record.id)) == (before, record)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"notes" * 999, "txt is damaged, or is not a backup")]
)
def test_what_is_no_backup_is_refused_and_starts_no_database(tmp_path, content, cause):
    (tmp_path / "notes.txt").write_bytes(content)
    with pytest.raises(StoreError, match=cause):
        backup.restore(tmp_path / "notes.txt", tmp_path / "new")
    assert not (tmp_path / "new").exists()
