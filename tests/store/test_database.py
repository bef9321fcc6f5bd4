"""Opening the database: what is refused, and that a refusal changes nothing."""

import os
import sqlite3
import tempfile
from contextlib import closing
from types import SimpleNamespace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from app.table.stand_ins import placed, stored_match

from videau.app.backups import back_up
from videau.store import Store, StoreError, data_folder, schema
from videau.store.sqlite import FILE_NAME, open_sqlite


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.execute(statement)


def test_a_new_database_has_the_schema_and_the_newest_revision(tmp_path):
    engine = open_sqlite(tmp_path)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
    engine.dispose()


def test_a_new_database_has_the_same_schema_in_postgresql(cluster):
    with closing(Store.open(cluster.new_database())) as store, store.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


@pytest.mark.parametrize("address", ["club", "mysql://localhost/club", "postgresql://a:b:c@h:x/"])
def test_a_database_address_that_is_not_postgresqls_is_refused(address):
    with pytest.raises(StoreError, match="is given as postgresql://"):
        Store.open(address)


def test_a_database_that_cannot_be_reached_is_named_without_its_password(tmp_path):
    with pytest.raises(StoreError, match="cannot open the database") as raised:
        Store.open(f"postgresql://club:hunter2@/videau?host={tmp_path}")
    assert "hunter2" not in str(raised.value)


def test_videau_home_moves_the_data(monkeypatch, tmp_path):
    monkeypatch.setenv("VIDEAU_HOME", str(tmp_path / "100% à moi?" / "jeux"))
    Store.open(data_folder()).close()
    assert (tmp_path / "100% à moi?" / "jeux" / FILE_NAME).is_file()


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(StoreError, match=r"cannot write in .*file.home.*VIDEAU_HOME"):
        Store.open(tmp_path / "file" / "home")


def test_a_forbidden_folder_is_tried_once_on_windows_too(tmp_path, monkeypatch):
    """There `os.access` calls it writable, and `tempfile` then tries two billion names."""
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        assert len(tries) < 5
        raise PermissionError(13, "Access is denied")

    with closing(Store.open(tmp_path)) as store, monkeypatch.context() as patch:
        patch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        for module in (os, tempfile._os):
            patch.setattr(module, "mkdir", refuse)
            patch.setattr(module, "open", refuse)
        with pytest.raises(StoreError, match=r"cannot write in .*Access is denied"):
            Store.open(tmp_path)
        with pytest.raises(PermissionError):
            back_up(store, tmp_path / "copy")


def test_a_sqlite_that_is_too_old_is_named_at_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(StoreError, match=r"needs SQLite 3\.33 or later"):
        Store.open(tmp_path)


def test_a_first_start_that_is_cut_short_is_not_taken_for_a_loss(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("videau.store.sqlite.bring_up_to_date", interrupt)
        with pytest.raises(KeyboardInterrupt):
            Store.open(tmp_path)
    with closing(Store.open(tmp_path)) as store:
        assert store.summaries("anyone") == []


def not_a_database(folder):
    (folder / FILE_NAME).write_text("a shopping list\n" * 100)


def cut_short(folder):
    Store.open(folder).close()
    (folder / FILE_NAME).write_bytes((folder / FILE_NAME).read_bytes()[:9000])


def scrambled(folder):
    with closing(Store.open(folder)) as store:
        stored_match(store, placed())
    data = (folder / FILE_NAME).read_bytes()
    (folder / FILE_NAME).write_bytes(data[:-4096] + b"\xff" * 4096)


def garbled_schema(folder):
    Store.open(folder).close()
    data = (folder / FILE_NAME).read_bytes()
    (folder / FILE_NAME).write_bytes(data.replace(b"CREATE TABLE seats", b"CREATE T\xffBLE seats"))


def emptied(folder):
    Store.open(folder).close()
    (folder / FILE_NAME).write_bytes(b"")


def another_programs(folder):
    run_sql(folder, "CREATE TABLE recipes (name)")


def from_the_future(folder):
    Store.open(folder).close()
    run_sql(folder, "UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (not_a_database, "is damaged"),
        (cut_short, "is damaged"),
        (scrambled, "is damaged"),
        (garbled_schema, "is damaged"),
        (emptied, "has been emptied.*Restore a backup"),
        (another_programs, "not Videau’s"),
        (from_the_future, "newer Videau"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_alone(tmp_path, spoil, complaint):
    spoil(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=complaint):
        Store.open(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize(
    "statement",
    [
        """UPDATE actions SET body = '{"type": "take"}'""",
        "UPDATE actions SET body = 'not JSON'",
        "UPDATE matches SET format = 99",
    ],
)
def test_one_unreadable_match_is_an_error_of_ours(tmp_path, statement):
    with closing(Store.open(tmp_path)) as store:
        record = stored_match(store, placed())
        run_sql(tmp_path, statement)
        with pytest.raises(StoreError, match="is damaged and cannot be read"):
            store.load(record.id)
        assert len(store.summaries(record.owner)) == 1
