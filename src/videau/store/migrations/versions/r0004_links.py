"""Matches by link: seat keys, the players' parts of the dice, clocks and rematches."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("matches", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.add_column("matches", sa.Column("clock", sa.JSON))
    op.add_column("matches", sa.Column("rematch", sa.String(32)))
    op.add_column("seats", sa.Column("key", sa.String(64)))
    key = sa.ForeignKey("matches.id", ondelete="CASCADE")
    op.create_table(
        "parts",
        sa.Column("match_id", sa.String(32), key, primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("side", sa.Integer, primary_key=True),
        sa.Column("part", sa.LargeBinary, nullable=False),
    )
