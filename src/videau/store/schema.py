"""The tables as they are today. Every change needs a revision in `migrations/versions`."""

from functools import partial
from typing import Any

import sqlalchemy as sa

REVISION = "0010"
"""The newest revision, so that a start with nothing to migrate need not load Alembic."""

FORMAT = 1
"""The version of the JSON in `matches.rules` and `actions.body`."""

metadata = sa.MetaData()
_MOMENT = sa.DateTime(timezone=True)
_key = partial(sa.Column[Any], primary_key=True)
_required = partial(sa.Column[Any], nullable=False)


def _match_id() -> sa.Column[str]:
    return _key("match_id", sa.String(32), sa.ForeignKey("matches.id", ondelete="CASCADE"))


matches = sa.Table(
    "matches",
    metadata,
    _key("id", sa.String(32)),
    _required("format", sa.Integer),
    _required("owner", sa.String(64)),
    _required("rules", sa.JSON),
    _required("mode", sa.String(32), server_default="friend"),
    _required("dice", sa.String(32)),
    _required("details", sa.JSON),
    _required("marks", sa.JSON),
    _required("created", _MOMENT),
    # Counts every change, actions or not. A write names the revision that it follows.
    _required("revision", sa.Integer, server_default="0"),
    sa.Column("clock", sa.JSON),
    sa.Column("rematch", sa.String(32)),
    # The rest follows from the actions, and is kept so that lists need not replay them.
    _required("updated", _MOMENT),
    _required("version", sa.Integer),
    _required("score", sa.JSON),
    _required("finished", sa.Boolean),
    sa.Column("fingerprint", sa.String(64)),
    # The same for a match's shorter and longer copies. Null until it is worked out.
    sa.Column("opening", sa.String(64)),
    sa.Index("matches_by_owner", "owner", "updated"),
    sa.Index("matches_by_opening", "owner", "opening"),
    sa.Index("matches_by_fingerprint", "owner", "fingerprint", unique=True),
)

seats = sa.Table(
    "seats",
    metadata,
    _match_id(),
    _key("side", sa.Integer),
    _required("name", sa.Text),
    sa.Column("owner", sa.String(64)),
    sa.Column("level", sa.Integer),
    sa.Column("key", sa.String(64)),
    sa.Index("seats_by_owner", "owner"),
)

actions = sa.Table(
    "actions",
    metadata,
    _match_id(),
    _key("number", sa.Integer),
    _required("body", sa.JSON),
    _required("at", _MOMENT),
    sqlite_with_rowid=False,
)

seeds = sa.Table(
    "seeds",
    metadata,
    _match_id(),
    _key("game", sa.Integer),
    _required("secret", sa.LargeBinary),
)

# From that roll on, this secret takes the place of the game's seed.
reseeds = sa.Table(
    "reseeds",
    metadata,
    _match_id(),
    _key("game", sa.Integer),
    _key("roll", sa.Integer),
    _required("secret", sa.LargeBinary),
)

contributions = sa.Table(
    "parts",
    metadata,
    _match_id(),
    _key("game", sa.Integer),
    _key("side", sa.Integer),
    _required("part", sa.LargeBinary),
)

hints = sa.Table("hints", metadata, _match_id(), _key("version", sa.Integer))

# The next three follow from the actions and the engine, and can be worked out again.
reviews = sa.Table(
    "reviews",
    metadata,
    _match_id(),
    _key("game", sa.Integer),
    _required("format", sa.Integer),
    _required("body", sa.JSON),
)

reviewed = sa.Table("reviewed", metadata, _match_id(), _required("version", sa.Integer))

performances = sa.Table(
    "performances",
    metadata,
    _match_id(),
    _key("side", sa.Integer),
    _key("game", sa.Integer),
    sa.Column("played", _MOMENT),
    _required("helped", sa.Boolean),
    _required("decisions", sa.Integer),
    _required("loss", sa.Float),
    _required("themes", sa.JSON),
)

mistakes = sa.Table(
    "mistakes",
    metadata,
    _match_id(),
    _key("side", sa.Integer),
    _key("key", sa.String(32)),
    _required("game", sa.Integer),
    sa.Column("played", _MOMENT),
    _required("xgid", sa.Text),
    _required("rules", sa.String(16)),
    _required("action", sa.JSON),
    _required("loss", sa.Float),
    _required("theme", sa.String(32)),
    # The tutor stopped this action, so it was never made and no review will find it again.
    _required("stopped", sa.Boolean, server_default=sa.false()),
    sa.Index("mistakes_by_key", "key"),
)

drills = sa.Table(
    "drills",
    metadata,
    _key("owner", sa.String(64)),
    _key("key", sa.String(32)),
    _required("card", sa.JSON),
    _required("started", _MOMENT),
    _required("due", _MOMENT),
)

lessons = sa.Table(
    "lessons",
    metadata,
    _key("owner", sa.String(64)),
    _key("exercise", sa.String(96)),
    _required("at", _MOMENT),
)

# In these two, `key` is the hash of a secret: a browser's cookie, or the end of a link.
sessions = sa.Table(
    "sessions",
    metadata,
    _key("key", sa.String(64)),
    _required("owner", sa.String(64)),
    _required("started", _MOMENT),
    sa.Index("sessions_by_owner", "owner"),
)

recoveries = sa.Table(
    "recoveries",
    metadata,
    _key("owner", sa.String(64)),
    _required("key", sa.String(64)),
    _required("made", _MOMENT),
    sa.Index("recoveries_by_key", "key", unique=True),
)
