"""Tables and columns that are yet to join schema.py."""

from typing import Any

import sqlalchemy as sa

from videau.store.schema import matches, performances, seats

CHECKED = ("helped", "decisions", "loss", "cube_decisions", "cube_loss", "luck")
"""The figures that `performances.checksum` adds up, so that SQL can tell a damaged row."""


def _checksum(context: Any) -> float:
    row = context.get_current_parameters()
    return float(sum(row.get(name) or 0 for name in CHECKED))


# Null until the match is edited: its first names and details, and the fingerprint of the new ones.
matches.append_column(sa.Column("original", sa.JSON(none_as_null=True)))
matches.append_column(sa.Column("alias", sa.String(64)))
sa.Index("matches_by_alias", matches.c.alias)
# What lists are searched and sorted by, as `store/keys.py` works it out.
matches.append_column(sa.Column("dated", sa.DateTime(timezone=True)))
matches.append_column(sa.Column("event", sa.Text, nullable=False, server_default=""))
matches.append_column(sa.Column("words", sa.Text, nullable=False, server_default=""))
matches.append_column(sa.Column("lead", sa.Integer, nullable=False, server_default="0"))
seats.append_column(sa.Column("player", sa.Text, nullable=False, server_default=""))

# The cube's share of `decisions` and `loss`. These three are null in an older review's figures.
performances.append_column(sa.Column("cube_decisions", sa.Integer))
performances.append_column(sa.Column("cube_loss", sa.Float))
performances.append_column(sa.Column("luck", sa.Float))
performances.append_column(sa.Column("checksum", sa.Float, default=_checksum))
