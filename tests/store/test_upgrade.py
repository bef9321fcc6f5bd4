"""What the first release stored opens whole. The dump was written through that release's pages."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from app.histories import rated_games
from app.table.stand_ins import PlainComputer
from pages.visitors import Visitors

from videau.app import backups, drills
from videau.app.reviews import keep, reviewable
from videau.app.table import Tables, dice
from videau.app.table.seats import hashed
from videau.coach.review import GameReview, review_game
from videau.engine import Engine
from videau.records import LOCAL, Mode
from videau.rules import Side
from videau.server.identity import GUEST_COOKIE
from videau.server.site import Site
from videau.store import Store, keys, performances, reviews, schema
from videau.store.sqlite import FILE_NAME

HERE = Path(__file__).parent
DUMP = (HERE / "revision_0004.sql").read_text("utf-8")
MATCHES = json.loads((HERE / "revision_0004.json").read_text("utf-8"))
"""Each match as the release itself read it back."""

ANN, BOB = "a" * 43, "b" * 43
BOBS_SEAT = "_o-7vIXPgH-jLlvvVvHJDR-MQoY2t5FbfHqir7cfu08"
LATER = datetime(2100, 1, 1, tzinfo=UTC)


def written(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(DUMP)
    return path


@pytest.fixture
def upgraded(tmp_path):
    written(tmp_path / FILE_NAME)
    with closing(Store.open(tmp_path)) as store:
        yield store


def assert_has_the_schema(store):
    with store.transaction() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION


def test_the_migrations_lead_to_the_schema_that_the_code_expects(upgraded):
    assert_has_the_schema(upgraded)


@pytest.mark.usefixtures("upgraded")
def test_every_cell_is_still_there(tmp_path):
    with closing(sqlite3.connect(written(tmp_path / "old"))) as old:
        old.execute("ATTACH ? AS new", [str(tmp_path / FILE_NAME)])
        tables = {name for (name,) in old.execute("SELECT tbl_name FROM main.sqlite_master")}
        assert len(tables) == 13
        # `reviewed` only says which reviews need not be made again.
        for table in tables - {"alembic_version", "reviewed"}:
            before = old.execute(f"SELECT * FROM main.{table}")
            columns = ", ".join(f'"{column[0]}"' for column in before.description)
            rows = set(before)
            assert rows == set(old.execute(f"SELECT {columns} FROM new.{table}")) != set(), table


@pytest.mark.parametrize("kind", MATCHES)
def test_a_match_stands_where_it_stood_and_has_the_same_roll_to_come(upgraded, kind):
    expected = MATCHES[kind]
    record = upgraded.load(expected["id"])
    seed, game = dice.next_seed(record), record.match.next_game
    assert expected == {
        "id": record.id,
        "version": record.version,
        "score": list(record.match.score),
        "board": record.match.game.position_for(Side.WHITE).board,
        "finished": record.finished,
        "next_roll": seed and list(dice.seeded_roll(seed, len(dice.rolls(game)) + 1)),
    }


def test_each_match_learns_how_it_was_played(upgraded):
    modes = {kind: upgraded.load(match["id"]).mode for kind, match in MATCHES.items()}
    assert modes == dict.fromkeys(MATCHES, Mode.COMPUTER) | {
        "one screen": Mode.ONE_SCREEN,
        **dict.fromkeys(("by link", "rematch", "invitation"), Mode.LINK),
        **dict.fromkeys(("imported", "undated"), Mode.IMPORTED),
    }


def test_progress_and_drills_show_at_once_and_every_review_is_to_be_made_again(upgraded):
    assert len(rated_games(upgraded, LOCAL)) == 3
    assert len(rated_games(upgraded, hashed(ANN))) == 2
    assert drills.agenda(upgraded, LOCAL, LATER).waiting > 2
    assert MATCHES["computer"]["id"] in reviews.pending(upgraded, LOCAL, "any")


def test_matches_are_searchable_at_once_and_a_new_review_fills_in_their_figures(upgraded):
    with upgraded.transaction() as connection:
        lines = connection.execute(schema.matches.select()).all()
        seated = connection.execute(schema.seats.select()).all()
    for line in lines:
        record = upgraded.load(line.id)
        assert (line.dated and line.dated.replace(tzinfo=UTC)) == keys.dated(record)
        assert line.words == keys.occasion(record.details)["words"]
        assert line.lead == record.match.score[0] - record.match.score[1]
    assert [seat.player for seat in seated] == [keys.player(s.name, s.level) for s in seated]
    assert any(line.dated for line in lines)
    record = upgraded.load(MATCHES["computer"]["id"])
    assert performances.of_matches(upgraded, [record.id])[record.id, 0].luck is None
    for number in reviewable(record):
        game = record.match.games[number - 1]
        keep(upgraded, record, number, review_game(Engine(threads=1), game, depth=0))
    assert performances.of_matches(upgraded, [record.id])[record.id, 0].luck


def test_practised_drills_and_the_tutors_stops_outlast_a_review_that_finds_no_fault(upgraded):
    with upgraded.transaction() as connection:
        practised = connection.execute(schema.drills.select()).all()
        stops = connection.execute(schema.mistakes.select().filter_by(stopped=True)).all()
    assert (len(practised), len(stops)) == (3, 1)
    for kind in ("tutored", "undated", "guest"):
        keep(upgraded, upgraded.load(MATCHES[kind]["id"]), 1, GameReview((), (), None))
    for row in practised:
        drill = drills.find(upgraded, row.owner, row.key)
        assert (drill.card, drill.due) == (row.card, row.due.replace(tzinfo=UTC))
    assert drills.find(upgraded, LOCAL, stops[0].key) is not None


def test_guests_find_their_games_and_a_seats_link_still_opens_it(upgraded):
    with Visitors(Tables(upgraded, PlainComputer()), Site()) as visitors:
        ann, phone = visitors.stranger(), visitors.guest()
        ann.cookies.set(GUEST_COOKIE, ANN)
        page = ann.get("/matches").text
        assert {kind for kind in MATCHES if MATCHES[kind]["id"] in page} == {
            "guest",
            "by link",
            "rematch",
        }
        linked = MATCHES["by link"]["id"]
        phone.post(f"/matches/{linked}/seat", data={"key": BOBS_SEAT}).raise_for_status()
        assert linked in phone.get("/matches").text
        owner = visitors.owner()
        for kind in ("computer", "unfinished", "one screen", "real dice", "imported", "undated"):
            for path in ("", "/replay", "/dice", "/export?to=json"):
                owner.get(f"/matches/{MATCHES[kind]['id']}{path}").raise_for_status()


def portable_tables(connection):
    """The dump's tables, with the types that the release declared and SQLite only approximates."""
    (tables := sa.MetaData()).reflect(connection)
    for table in tables.sorted_tables:
        for column in table.c:
            is_moment = isinstance(column.type, sa.DateTime)
            column.type = sa.DateTime(timezone=True) if is_moment else column.type.as_generic()
    return tables


def test_postgresql_is_migrated_with_its_rows_too(cluster, upgraded, tmp_path):
    address = cluster.new_database()
    old = sa.create_engine(f"sqlite:///{written(tmp_path / 'old')}")
    new = sa.create_engine(sa.make_url(address).set(drivername="postgresql+psycopg"))
    with old.begin() as reading, new.begin() as writing:
        writing.exec_driver_sql("SET TIME ZONE 'UTC'")
        (tables := portable_tables(reading)).create_all(writing)
        for table in tables.sorted_tables:
            writing.execute(table.insert(), reading.execute(table.select()).mappings().all())
    for engine in (old, new):
        engine.dispose()
    with closing(Store.open(address)) as migrated:
        assert_has_the_schema(migrated)
        for each in MATCHES.values():
            assert migrated.load(each["id"]) == upgraded.load(each["id"])
        with migrated.transaction() as connection:
            stops = connection.execute(schema.mistakes.select().filter_by(stopped=True))
            assert [row.match_id for row in stops] == [MATCHES["tutored"]["id"]]


def test_a_backup_of_the_release_restores(database, upgraded, tmp_path):
    where = tmp_path / "new" if database == tmp_path else database
    assert backups.restore(written(tmp_path / "old"), where) == (len(MATCHES), [], None)
    with closing(Store.open(where)) as restored:
        for each in MATCHES.values():
            assert restored.load(each["id"]).match == upgraded.load(each["id"]).match
        assert rated_games(restored, LOCAL) == rated_games(upgraded, LOCAL)
