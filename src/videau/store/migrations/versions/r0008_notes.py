"""Notes with their tags, and the rollouts of imported files."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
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
        sa.Column("updated", sa.DateTime(timezone=True), nullable=False),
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
