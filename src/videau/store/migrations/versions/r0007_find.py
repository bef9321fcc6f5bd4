"""Part of the revision that follows 0005."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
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
