"""Tables and columns that are yet to join schema.py."""

import sqlalchemy as sa

from videau.store.schema import _MOMENT, _key, _required, metadata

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
