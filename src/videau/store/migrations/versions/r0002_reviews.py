"""Reviews, the figures and mistakes drawn from them, and drills."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _match_id() -> sa.Column[str]:
    key = sa.ForeignKey("matches.id", ondelete="CASCADE")
    return sa.Column("match_id", sa.String(32), key, primary_key=True)


def upgrade() -> None:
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
