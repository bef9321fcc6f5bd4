"""The tables as they are today. Every change needs a revision in `migrations/versions`."""

import sqlalchemy as sa

REVISION = "0005"
"""The newest revision, so that a start with nothing to migrate need not load Alembic."""

FORMAT = 1
"""The version of the JSON in `matches.rules` and `actions.body`."""

metadata = sa.MetaData()


def _match_id() -> sa.Column[str]:
    key = sa.ForeignKey("matches.id", ondelete="CASCADE")
    return sa.Column("match_id", sa.String(32), key, primary_key=True)


matches = sa.Table(
    "matches",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("owner", sa.String(64), nullable=False),
    sa.Column("rules", sa.JSON, nullable=False),
    sa.Column("mode", sa.String(32), nullable=False, server_default="friend"),
    sa.Column("dice", sa.String(32), nullable=False),
    sa.Column("details", sa.JSON, nullable=False),
    sa.Column("marks", sa.JSON, nullable=False),
    sa.Column("created", sa.DateTime(timezone=True), nullable=False),
    # Counts every change, actions or not. A write names the revision that it follows.
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
    sa.Column("clock", sa.JSON),
    sa.Column("rematch", sa.String(32)),
    # The rest follows from the actions, and is kept so that lists need not replay them.
    sa.Column("updated", sa.DateTime(timezone=True), nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("score", sa.JSON, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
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
    sa.Column("side", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("owner", sa.String(64)),
    sa.Column("level", sa.Integer),
    sa.Column("key", sa.String(64)),
    sa.Index("seats_by_owner", "owner"),
)

actions = sa.Table(
    "actions",
    metadata,
    _match_id(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("body", sa.JSON, nullable=False),
    sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    sqlite_with_rowid=False,
)

seeds = sa.Table(
    "seeds",
    metadata,
    _match_id(),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("secret", sa.LargeBinary, nullable=False),
)

# From that roll on, this secret takes the place of the game's seed.
reseeds = sa.Table(
    "reseeds",
    metadata,
    _match_id(),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("roll", sa.Integer, primary_key=True),
    sa.Column("secret", sa.LargeBinary, nullable=False),
)

contributions = sa.Table(
    "parts",
    metadata,
    _match_id(),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("side", sa.Integer, primary_key=True),
    sa.Column("part", sa.LargeBinary, nullable=False),
)

hints = sa.Table("hints", metadata, _match_id(), sa.Column("version", sa.Integer, primary_key=True))

# The next three follow from the actions and the engine, and can be worked out again.
reviews = sa.Table(
    "reviews",
    metadata,
    _match_id(),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("body", sa.JSON, nullable=False),
)

reviewed = sa.Table(
    "reviewed", metadata, _match_id(), sa.Column("version", sa.Integer, nullable=False)
)

performances = sa.Table(
    "performances",
    metadata,
    _match_id(),
    sa.Column("side", sa.Integer, primary_key=True),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("played", sa.DateTime(timezone=True)),
    sa.Column("helped", sa.Boolean, nullable=False),
    sa.Column("decisions", sa.Integer, nullable=False),
    sa.Column("loss", sa.Float, nullable=False),
    sa.Column("themes", sa.JSON, nullable=False),
)

mistakes = sa.Table(
    "mistakes",
    metadata,
    _match_id(),
    sa.Column("side", sa.Integer, primary_key=True),
    sa.Column("key", sa.String(32), primary_key=True),
    sa.Column("game", sa.Integer, nullable=False),
    sa.Column("played", sa.DateTime(timezone=True)),
    sa.Column("xgid", sa.Text, nullable=False),
    sa.Column("rules", sa.String(16), nullable=False),
    sa.Column("action", sa.JSON, nullable=False),
    sa.Column("loss", sa.Float, nullable=False),
    sa.Column("theme", sa.String(32), nullable=False),
    # The tutor stopped this action, so it was never made and no review will find it again.
    sa.Column("stopped", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("mistakes_by_key", "key"),
)

drills = sa.Table(
    "drills",
    metadata,
    sa.Column("owner", sa.String(64), primary_key=True),
    sa.Column("key", sa.String(32), primary_key=True),
    sa.Column("card", sa.JSON, nullable=False),
    sa.Column("started", sa.DateTime(timezone=True), nullable=False),
    sa.Column("due", sa.DateTime(timezone=True), nullable=False),
)

lessons = sa.Table(
    "lessons",
    metadata,
    sa.Column("owner", sa.String(64), primary_key=True),
    sa.Column("exercise", sa.String(96), primary_key=True),
    sa.Column("at", sa.DateTime(timezone=True), nullable=False),
)

# In these two, `key` is the hash of a secret: a browser's cookie, or the end of a link.
sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False),
    sa.Column("started", sa.DateTime(timezone=True), nullable=False),
    sa.Index("sessions_by_owner", "owner"),
)

recoveries = sa.Table(
    "recoveries",
    metadata,
    sa.Column("owner", sa.String(64), primary_key=True),
    sa.Column("key", sa.String(64), nullable=False),
    sa.Column("made", sa.DateTime(timezone=True), nullable=False),
    sa.Index("recoveries_by_key", "key", unique=True),
)
