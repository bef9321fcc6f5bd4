"""Sessions and recovery links, modes, fresh dice, undated matches, and the tutor's stops."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# A review dates a game's mistakes and its performances alike, while the tutor reads the clock.
_FIND_STOPS = """
UPDATE mistakes SET stopped = TRUE WHERE NOT EXISTS (
    SELECT 1 FROM performances
    WHERE performances.match_id = mistakes.match_id
    AND performances.game = mistakes.game
    AND performances.played = mistakes.played
)
"""

_FIND_MODES = """
UPDATE matches SET mode = CASE
    WHEN dice = 'imported' THEN 'imported'
    WHEN dice = 'hmac-sha256-joint-v1' THEN 'link'
    WHEN id IN (SELECT match_id FROM seats WHERE level IS NOT NULL) THEN 'computer'
    ELSE mode
END
"""


def upgrade() -> None:
    op.create_table(
        "sessions",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("started", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("sessions_by_owner", "sessions", ["owner"])
    op.create_table(
        "recoveries",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("key", sa.String(64), nullable=False),
        sa.Column("made", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("recoveries_by_key", "recoveries", ["key"], unique=True)
    match = sa.ForeignKey("matches.id", ondelete="CASCADE")
    op.create_table(
        "reseeds",
        sa.Column("match_id", sa.String(32), match, primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("roll", sa.Integer, primary_key=True),
        sa.Column("secret", sa.LargeBinary, nullable=False),
    )
    mode = sa.Column("mode", sa.String(32), nullable=False, server_default="friend")
    op.add_column("matches", mode)
    op.execute(_FIND_MODES)
    op.add_column("matches", sa.Column("opening", sa.String(64)))
    op.create_index("matches_by_opening", "matches", ["owner", "opening"])
    with op.batch_alter_table("performances") as table:
        table.alter_column("played", nullable=True)
    with op.batch_alter_table("mistakes") as table:
        table.alter_column("played", nullable=True)
        table.add_column(
            sa.Column("stopped", sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.execute(_FIND_STOPS)
    op.execute("DELETE FROM reviewed")  # The engine that made those reviews has been corrected.
