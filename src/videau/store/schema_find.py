"""Tables and columns that are yet to join schema.py."""

import sqlalchemy as sa

from videau.store.schema import _key, _match_id, _required, drills, metadata, mistakes

PLANES = ("ones", "twos", "fours", "eights")

# Every counted decision of a reviewed game, seen by the side that made it. A review makes them.
decisions = sa.Table(
    "decisions",
    metadata,
    _match_id(),
    _key("side", sa.Integer),
    _key("game", sa.Integer),
    _key("action", sa.Integer),
    _required("loss", sa.Float),
    _required("theme", sa.String(32)),
    # The points that each side needs, or 0 outside a match.
    _required("away", sa.Integer),
    _required("their_away", sa.Integer),
    _required("crawford", sa.Boolean),
    # How often the cube has been turned, and who holds it: 1 this side, -1 the other, 0 neither.
    _required("turned", sa.Integer),
    _required("holder", sa.Integer),
    # 63 for 6-3, and 0 for a cube action.
    _required("dice", sa.Integer),
    # The checkers on each place, a binary digit to a column: see `store/patterns.py`.
    *(_required(name, sa.BigInteger) for name in PLANES),
    _required("key", sa.String(32)),
    _required("xgid", sa.Text),
    _required("rules", sa.String(16)),
    # A play in English notation, or a cube action. `best` is null if nothing was lost.
    _required("made", sa.Text),
    sa.Column("best", sa.Text),
    sa.Index("decisions_by_key", "key"),
    sqlite_with_rowid=False,
)

# The player started this card from a search or a tag, so it needs no mistake behind it.
drills.append_column(_required("chosen", sa.Boolean, server_default=sa.false()))

# The next new drill is found without reading a row of the table.
sa.Index("mistakes_by_date", *mistakes.c["match_id", "side", "played", "loss", "key"])
