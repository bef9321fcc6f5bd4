"""Part of the revision that follows 0005."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "transcripts",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("corrects", sa.String(32), sa.ForeignKey("matches.id", ondelete="CASCADE")),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("steps", sa.Text, nullable=False),
        sa.Column("created", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated", sa.DateTime(timezone=True), nullable=False),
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
