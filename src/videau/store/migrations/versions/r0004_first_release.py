"""The first release, where migrations begin. A new database is made from `schema`."""

revision = "0004"
down_revision = None


def upgrade() -> None:
    """Nothing came before."""
