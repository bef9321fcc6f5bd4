"""The tables of the first release."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = None


def _match_id() -> sa.Column[str]:
    key = sa.ForeignKey("matches.id", ondelete="CASCADE")
    return sa.Column("match_id", sa.String(32), key, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.Column("dice", sa.String(32), nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("marks", sa.JSON, nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated", sa.DateTime(timezone=True), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("score", sa.JSON, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("fingerprint", sa.String(64)),
        sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
        sa.Column("clock", sa.JSON),
        sa.Column("rematch", sa.String(32)),
    )
    op.create_index("matches_by_owner", "matches", ["owner", "updated"])
    op.create_index("matches_by_fingerprint", "matches", ["owner", "fingerprint"], unique=True)
    op.create_table(
        "seats",
        _match_id(),
        sa.Column("side", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("owner", sa.String(64)),
        sa.Column("level", sa.Integer),
        sa.Column("key", sa.String(64)),
    )
    op.create_index("seats_by_owner", "seats", ["owner"])
    op.create_table(
        "actions",
        _match_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("body", sa.JSON, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "seeds",
        _match_id(),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("secret", sa.LargeBinary, nullable=False),
    )
    op.create_table("hints", _match_id(), sa.Column("version", sa.Integer, primary_key=True))
    op.create_table(
        "parts",
        _match_id(),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("side", sa.Integer, primary_key=True),
        sa.Column("part", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "reviews",
        _match_id(),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.JSON, nullable=False),
    )
    op.create_table("reviewed", _match_id(), sa.Column("version", sa.Integer, nullable=False))
    op.create_table(
        "performances",
        _match_id(),
        sa.Column("side", sa.Integer, primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("played", sa.DateTime(timezone=True), nullable=False),
        sa.Column("helped", sa.Boolean, nullable=False),
        sa.Column("decisions", sa.Integer, nullable=False),
        sa.Column("loss", sa.Float, nullable=False),
        sa.Column("themes", sa.JSON, nullable=False),
    )
    op.create_table(
        "mistakes",
        _match_id(),
        sa.Column("side", sa.Integer, primary_key=True),
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("game", sa.Integer, nullable=False),
        sa.Column("played", sa.DateTime(timezone=True), nullable=False),
        sa.Column("xgid", sa.Text, nullable=False),
        sa.Column("rules", sa.String(16), nullable=False),
        sa.Column("action", sa.JSON, nullable=False),
        sa.Column("loss", sa.Float, nullable=False),
        sa.Column("theme", sa.String(32), nullable=False),
    )
    op.create_table(
        "drills",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("card", sa.JSON, nullable=False),
        sa.Column("started", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("mistakes_by_key", "mistakes", ["key"])
    op.create_table(
        "lessons",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("exercise", sa.String(96), primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
