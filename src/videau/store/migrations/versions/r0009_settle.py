"""Part of the revision that follows 0005."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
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
        sa.Column("updated", sa.DateTime(timezone=True), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
