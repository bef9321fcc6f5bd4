"""Tables and columns that are yet to join schema.py."""

import sqlalchemy as sa

from videau.store.schema import _MOMENT, _key, _match_id, _required, metadata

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
