"""The tables as they are today. Every change needs a revision in `migrations/versions`."""

from functools import partial
from typing import Any

import sqlalchemy as sa

REVISION = "0006"
"""The newest revision, so that a start with nothing to migrate need not load Alembic."""

FORMAT = 1
"""The version of the JSON in `matches.rules` and `actions.body`."""

PLANES = ("ones", "twos", "fours", "eights")
CHECKED = ("helped", "decisions", "loss", "cube_decisions", "cube_loss", "luck")
"""The figures that `performances.checksum` adds up, so that SQL can tell a damaged row."""

metadata = sa.MetaData()
_MOMENT = sa.DateTime(timezone=True)
_key = partial(sa.Column[Any], primary_key=True)
_required = partial(sa.Column[Any], nullable=False)


def _match_id() -> sa.Column[str]:
    return _key("match_id", sa.String(32), sa.ForeignKey("matches.id", ondelete="CASCADE"))


def _checksum(context: Any) -> float:
    row = context.get_current_parameters()
    return float(sum(row.get(name) or 0 for name in CHECKED))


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
    # Null until the match is edited: its first names and details, and the new ones' fingerprint.
    sa.Column("original", sa.JSON(none_as_null=True)),
    sa.Column("alias", sa.String(64)),
    # What lists are searched and sorted by, as `store/keys.py` works it out.
    sa.Column("dated", _MOMENT),
    _required("event", sa.Text, server_default=""),
    _required("words", sa.Text, server_default=""),
    _required("lead", sa.Integer, server_default="0"),
    sa.Index("matches_by_alias", "alias"),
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
    _required("player", sa.Text, server_default=""),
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

# From here to `mistakes`, rows follow from the actions and the engine, and can be worked out again.
# `net` names the net that made them, and is null in those of the first release.
reviews = sa.Table(
    "reviews",
    metadata,
    _match_id(),
    _key("game", sa.Integer),
    _required("format", sa.Integer),
    _required("body", sa.JSON),
    sa.Column("net", sa.String(16)),
)

reviewed = sa.Table(
    "reviewed",
    metadata,
    _match_id(),
    _required("version", sa.Integer),
    sa.Column("net", sa.String(16)),
)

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
    # The cube's share of `decisions` and `loss`, then the luck. Null in an older review's figures.
    sa.Column("cube_decisions", sa.Integer),
    sa.Column("cube_loss", sa.Float),
    sa.Column("luck", sa.Float),
    sa.Column("checksum", sa.Float, default=_checksum),
)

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
    # The next new drill is found without reading a row of the table.
    sa.Index("mistakes_by_date", "match_id", "side", "played", "loss", "key"),
)

drills = sa.Table(
    "drills",
    metadata,
    _key("owner", sa.String(64)),
    _key("key", sa.String(32)),
    _required("card", sa.JSON),
    _required("started", _MOMENT),
    _required("due", _MOMENT),
    # The player started this card from a search or a tag, so it needs no mistake behind it.
    _required("chosen", sa.Boolean, server_default=sa.false()),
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

# A note outlives the match that it names as its `source`, unless it `goes_with` it, as a file's
# comment does until it is edited. One on a whole game or match has no position.
notes = sa.Table(
    "notes",
    metadata,
    _key("id", sa.String(32)),
    _required("owner", sa.String(64)),
    sa.Column("key", sa.String(32)),
    sa.Column("xgid", sa.Text),
    sa.Column("rules", sa.String(16)),
    sa.Column("source", sa.String(32)),
    sa.Column("game", sa.Integer),
    sa.Column("action", sa.Integer),
    sa.Column("goes_with", sa.String(32), sa.ForeignKey("matches.id", ondelete="CASCADE")),
    _required("text", sa.Text),
    # The text and the tags without case or accents, to be searched.
    _required("words", sa.Text),
    _required("earlier", sa.Text),
    _required("imported", sa.Boolean),
    _required("removed", sa.Boolean),
    _required("updated", _MOMENT),
    sa.Index("notes_by_key", "owner", "key"),
    sa.Index("notes_by_source", "source"),
    sa.Index("notes_by_match", "goes_with"),
)

tags = sa.Table(
    "tags",
    metadata,
    _key("note", sa.String(32), sa.ForeignKey("notes.id", ondelete="CASCADE")),
    _key("tag", sa.Text),
    _required("label", sa.Text),
)

# What another program rolled out, as an imported file had it.
file_rollouts = sa.Table(
    "file_rollouts",
    metadata,
    _match_id(),
    _key("game", sa.Integer),
    _key("key", sa.String(32)),
    _required("body", sa.JSON),
    sa.Index("file_rollouts_by_key", "key"),
)

# A match that is being typed in. `setup`, `steps` and `lines` hold JSON.
transcripts = sa.Table(
    "transcripts",
    metadata,
    _key("id", sa.String(32)),
    _required("owner", sa.String(64)),
    # The stored match whose place it will take, if it was opened from one.
    sa.Column("corrects", sa.String(32), sa.ForeignKey("matches.id", ondelete="CASCADE")),
    _required("revision", sa.Integer),
    _required("setup", sa.Text),
    _required("steps", sa.Text),
    _required("created", _MOMENT),
    _required("updated", _MOMENT),
    sa.Index("transcripts_by_owner", "owner"),
    sa.Index("transcripts_by_match", "corrects", unique=True),
)

transcript_games = sa.Table(
    "transcript_games",
    metadata,
    _key("transcript", sa.String(32), sa.ForeignKey("transcripts.id", ondelete="CASCADE")),
    _key("number", sa.Integer),
    _required("lines", sa.Text),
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
