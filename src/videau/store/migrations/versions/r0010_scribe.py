"""Part of the revision that follows 0005."""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass
