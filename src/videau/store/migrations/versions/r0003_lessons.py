"""The exercises that each visitor has solved."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "lessons",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("exercise", sa.String(96), primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
