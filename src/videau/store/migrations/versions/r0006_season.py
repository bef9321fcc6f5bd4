"""Edited matches, the keys of lists, and figures for the cube and for luck."""

import json
from contextlib import suppress
from datetime import datetime

import sqlalchemy as sa
from alembic import op

from videau.store import cells, keys
from videau.store.database import aware

revision = "0006"
down_revision = "0005"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    for table, column in (
        ("matches", sa.Column("original", sa.JSON)),
        ("matches", sa.Column("alias", sa.String(64))),
        ("matches", sa.Column("dated", _MOMENT)),
        ("matches", sa.Column("event", sa.Text, nullable=False, server_default="")),
        ("matches", sa.Column("words", sa.Text, nullable=False, server_default="")),
        ("matches", sa.Column("lead", sa.Integer, nullable=False, server_default="0")),
        ("seats", sa.Column("player", sa.Text, nullable=False, server_default="")),
        ("performances", sa.Column("cube_decisions", sa.Integer)),
        ("performances", sa.Column("cube_loss", sa.Float)),
        ("performances", sa.Column("luck", sa.Float)),
        ("performances", sa.Column("checksum", sa.Float)),
    ):
        op.add_column(table, column)
    op.create_index("matches_by_alias", "matches", ["alias"])
    op.execute("UPDATE performances SET checksum = CAST(helped AS INTEGER) + decisions + loss")
    _fill_keys(op.get_bind())


def _fill_keys(connection: sa.Connection) -> None:
    """A damaged match is left without them."""
    texts = ", ".join(f"CAST({name} AS TEXT)" for name in ("details", "score", "created"))
    found = connection.exec_driver_sql(f"SELECT id, {texts} FROM matches").all()
    keyed = []
    for match_id, written, score, created in found:
        with suppress(*cells.GARBLED):
            details, (white, black) = (
                cells.details(json.loads(written)),
                cells.score(json.loads(score)),
            )
            dated = keys.stated_day(details, aware(datetime.fromisoformat(created)))
            keyed.append(
                {"id": match_id, "dated": dated, "lead": white - black} | keys.occasion(details)
            )
    seated = connection.exec_driver_sql("SELECT match_id, side, name, level FROM seats").all()
    named = [
        {"id": match_id, "side": side, "player": keys.player(str(name), level)}
        for match_id, side, name, level in seated
    ]
    matches = sa.text(
        "UPDATE matches SET dated = :dated, event = :event, words = :words, lead = :lead "
        "WHERE id = :id"
    ).bindparams(sa.bindparam("dated", type_=_MOMENT))
    seats = sa.text("UPDATE seats SET player = :player WHERE match_id = :id AND side = :side")
    for update, rows in ((matches, keyed), (seats, named)):
        if rows:
            connection.execute(update, rows)
