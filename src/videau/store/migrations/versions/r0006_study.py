"""What a club player studies with: a season's figures, decisions, notes, looks and transcripts."""

import json
from contextlib import suppress
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

from videau.store import cells, keys
from videau.store.database import aware

revision = "0006"
down_revision = "0005"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _season()
    _decisions()
    _notes()
    _looks()
    _transcripts()


def _season() -> None:
    for table, column in (
        ("matches", sa.Column("original", sa.JSON)),
        ("matches", sa.Column("alias", sa.String(64))),
        ("matches", sa.Column("dated", _MOMENT)),
        ("matches", sa.Column("event", sa.Text, nullable=False, server_default="")),
        ("matches", sa.Column("words", sa.Text, nullable=False, server_default="")),
        ("matches", sa.Column("lead", sa.Integer, nullable=False, server_default="0")),
        ("seats", sa.Column("player", sa.Text, nullable=False, server_default="")),
        ("performances", sa.Column("cube_decisions", sa.Integer)),
        ("performances", sa.Column("cube_loss", sa.Float)),
        ("performances", sa.Column("luck", sa.Float)),
        ("performances", sa.Column("checksum", sa.Float)),
    ):
        op.add_column(table, column)
    op.create_index("matches_by_alias", "matches", ["alias"])
    op.execute("UPDATE performances SET checksum = CAST(helped AS INTEGER) + decisions + loss")
    _fill_keys(op.get_bind())


def _fill_keys(connection: sa.Connection) -> None:
    """A damaged match is left without them."""
    texts = ", ".join(f"CAST({name} AS TEXT)" for name in ("details", "score", "created"))
    found = connection.exec_driver_sql(f"SELECT id, {texts} FROM matches").all()
    keyed = []
    for match_id, written, score, created in found:
        with suppress(*cells.GARBLED):
            details, (white, black) = (
                cells.details(json.loads(written)),
                cells.score(json.loads(score)),
            )
            dated = keys.stated_day(details, aware(datetime.fromisoformat(created)))
            keyed.append(
                {"id": match_id, "dated": dated, "lead": white - black} | keys.occasion(details)
            )
    seated = connection.exec_driver_sql("SELECT match_id, side, name, level FROM seats").all()
    named = [
        {"id": match_id, "side": side, "player": keys.player(str(name), level)}
        for match_id, side, name, level in seated
    ]
    matches = sa.text(
        "UPDATE matches SET dated = :dated, event = :event, words = :words, lead = :lead "
        "WHERE id = :id"
    ).bindparams(sa.bindparam("dated", type_=_MOMENT))
    seats = sa.text("UPDATE seats SET player = :player WHERE match_id = :id AND side = :side")
    for update, rows in ((matches, keyed), (seats, named)):
        if rows:
            connection.execute(update, rows)


def _decisions() -> None:
    match = sa.ForeignKey("matches.id", ondelete="CASCADE")
    required: dict[str, Any] = {
        "loss": sa.Float(),
        "theme": sa.String(32),
        **dict.fromkeys(("away", "their_away"), sa.Integer()),
        "crawford": sa.Boolean(),
        **dict.fromkeys(("turned", "holder", "dice"), sa.Integer()),
        **dict.fromkeys(("ones", "twos", "fours", "eights"), sa.BigInteger()),
        "key": sa.String(32),
        "xgid": sa.Text(),
        "rules": sa.String(16),
        "made": sa.Text(),
    }
    op.create_table(
        "decisions",
        sa.Column("match_id", sa.String(32), match, primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("side", "game", "action")),
        *(sa.Column(name, kind, nullable=False) for name, kind in required.items()),
        sa.Column("best", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_index("decisions_by_key", "decisions", ["key"])
    chosen = sa.Column("chosen", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("drills", chosen)
    op.create_index("mistakes_by_date", "mistakes", ["match_id", "side", "played", "loss", "key"])


def _notes() -> None:
    op.create_table(
        "notes",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("key", sa.String(32)),
        sa.Column("xgid", sa.Text),
        sa.Column("rules", sa.String(16)),
        sa.Column("source", sa.String(32)),
        sa.Column("game", sa.Integer),
        sa.Column("action", sa.Integer),
        sa.Column("goes_with", sa.String(32), sa.ForeignKey("matches.id", ondelete="CASCADE")),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("earlier", sa.Text, nullable=False),
        sa.Column("imported", sa.Boolean, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("updated", _MOMENT, nullable=False),
    )
    op.create_index("notes_by_key", "notes", ["owner", "key"])
    op.create_index("notes_by_source", "notes", ["source"])
    op.create_index("notes_by_match", "notes", ["goes_with"])
    note = sa.ForeignKey("notes.id", ondelete="CASCADE")
    op.create_table(
        "tags",
        sa.Column("note", sa.String(32), note, primary_key=True),
        sa.Column("tag", sa.Text, primary_key=True),
        sa.Column("label", sa.Text, nullable=False),
    )
    match = sa.ForeignKey("matches.id", ondelete="CASCADE")
    op.create_table(
        "file_rollouts",
        sa.Column("match_id", sa.String(32), match, primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("body", sa.JSON, nullable=False),
    )
    op.create_index("file_rollouts_by_key", "file_rollouts", ["key"])


def _looks() -> None:
    for table in ("reviews", "reviewed"):
        op.add_column(table, sa.Column("net", sa.String(16)))
    match = sa.ForeignKey("matches.id", ondelete="CASCADE")
    op.create_table(
        "review_positions",
        sa.Column("match_id", sa.String(32), match, primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("stale", sa.Boolean, nullable=False),
        sa.Column("marks", sa.Text, nullable=False),
    )
    op.create_index("review_positions_by_stale", "review_positions", ["stale"])
    op.create_table(
        "looks",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("name", sa.String(48), primary_key=True),
        sa.Column("updated", _MOMENT, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )


def _transcripts() -> None:
    op.create_table(
        "transcripts",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("corrects", sa.String(32), sa.ForeignKey("matches.id", ondelete="CASCADE")),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("steps", sa.Text, nullable=False),
        sa.Column("created", _MOMENT, nullable=False),
        sa.Column("updated", _MOMENT, nullable=False),
    )
    op.create_index("transcripts_by_owner", "transcripts", ["owner"])
    op.create_index("transcripts_by_match", "transcripts", ["corrects"], unique=True)
    transcript = sa.ForeignKey("transcripts.id", ondelete="CASCADE")
    op.create_table(
        "transcript_games",
        sa.Column("transcript", sa.String(32), transcript, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("lines", sa.Text, nullable=False),
    )
