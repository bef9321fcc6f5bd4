"""Tables and columns that are yet to join schema.py."""

import sqlalchemy as sa

from videau.store.schema import _MOMENT, _key, _match_id, _required, metadata, reviewed, reviews

# The name of the net that made them. Null in those of the first release.
reviews.append_column(sa.Column("net", sa.String(16)))
reviewed.append_column(sa.Column("net", sa.String(16)))

# The positions of a reviewed game, so that a look finds the games that it corrects. A game is
# `stale` from then until its figures have been written again.
review_positions = sa.Table(
    "review_positions",
    metadata,
    _match_id(),
    _key("game", sa.Integer),
    _required("stale", sa.Boolean),
    _required("marks", sa.Text),
    sa.Index("review_positions_by_stale", "stale"),
)

# A deeper search or a rollout. `key` is its position's, and `name` tells its net and settings.
looks = sa.Table(
    "looks",
    metadata,
    _key("owner", sa.String(64)),
    _key("key", sa.String(32)),
    _key("name", sa.String(48)),
    _required("updated", _MOMENT),
    _required("body", sa.Text),
)
